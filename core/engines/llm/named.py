"""Checks the names and tables that a model gave for each experiment against the paper."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graphmind.core.engines.local.extraction.setups import Setups, tables_cited
from graphmind.core.experiments import read_experiments
from graphmind.core.experiments.passages import key_of
from graphmind.core.experiments.places import find_entry
from graphmind.core.records.experiments import KINDS, Entry, Experiments, Kind
from graphmind.core.records.graph import Named, Node, PaperGraph, Setup
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import count

MAX_NAMES = 300  # Each is a search of the paper.


class Answer(NamedTuple):
    node_id: str
    names: Mapping[Kind, Sequence[str]]
    tables: Sequence[str]


def with_setups(graph: PaperGraph, paper: Paper, answers: Sequence[Answer]) -> PaperGraph:
    """The graph with the model's names, in the paper's spelling and with places found by code.

    A name that the paper lacks is dropped. The paper's lists also keep the names that only the
    local engine read, since the model sees no appendix and perhaps not every section.
    """
    local = read_experiments(paper)
    known = {key_of(n): e for kind in KINDS for e in local.entries(kind) for n in e.names}
    given = [(name, kind) for a in answers for kind, names in a.names.items() for name in names]
    entries: dict[str, Entry | None] = {}
    kinds: dict[Entry, Kind] = {}
    for name, kind in [*dict.fromkeys(given)][:MAX_NAMES]:
        entry = entries[name] = known.get(key_of(name)) or find_entry(paper, name)
        if entry and entry not in local.own:
            known[key_of(name)] = entry
            kinds.setdefault(entry, kind)
    found = _merged(kinds, local)
    by_section = Setups(paper, found)
    setups = [_setup(n, answers, entries, by_section) for n in graph.of_type("experiment")]
    dropped = sum(entry is None for entry in entries.values())
    notice = f"Left out: {count(dropped, 'name')} from the model that the paper does not have."
    return graph.but(experiments=found, setups=setups, notices=[notice] if dropped else [])


def _merged(kinds: Mapping[Entry, Kind], local: Experiments) -> Experiments:
    """The model's entries first. Where the two differ on a name's kind, the model's stands."""
    merged = {
        kind: [
            *(entry for entry, its_kind in kinds.items() if its_kind == kind),
            *(entry for entry in local.entries(kind) if entry not in kinds),
        ]
        for kind in KINDS
    }
    return local.but(empirical=local.empirical or bool(kinds), **merged)


def _setup(
    node: Node, answers: Sequence[Answer], entries: Mapping[str, Entry | None], by_section: Setups
) -> Setup:
    """What the model says of a node. Where it gives no names or no table, its section's."""
    own, read = [answer for answer in answers if answer.node_id == node.id], by_section.of(node)
    said = (label for a in own for text in a.tables for label in tables_cited(text) or [text])
    labels = {table.label for table in by_section.paper.tables if table.label}
    tables = tuple(dict.fromkeys(label for label in said if label in labels)) or read.tables
    nearby = {named.name: named.place for named in read.names}

    def named(entry: Entry) -> Named:
        in_tables = (place for place in entry.places if place.table in tables)
        return Named(name=entry.name, place=next(in_tables, nearby.get(entry.name)))

    given = (entries.get(name) for a in own for names in a.names.values() for name in names)
    names = tuple(map(named, dict.fromkeys(filter(None, given))))
    return Setup(node_id=node.id, names=names or read.names, tables=tables)
