"""The reviewer's corrections to the experiments. They lie over what was read, and so outlast it."""

from collections.abc import Callable
from typing import Self

from graphmind.core.experiments.passages import key_of
from graphmind.core.experiments.places import MAX_NAME_LENGTH, find_entry
from graphmind.core.records.experiments import KINDS, Entry, Experiments, Kind
from graphmind.core.records.graph import (
    SETUP_NAMES,
    UNNAMED_EXPERIMENT,
    Named,
    Node,
    PaperGraph,
    setup_label,
)
from graphmind.core.records.neighbours import Treatment
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.support.errors import EditRefused
from graphmind.core.support.record import Record
from graphmind.core.support.text import fold, squeeze

# Given a reference's id and the treatment that was read, the one to show.
CorrectTreatment = Callable[[str, Treatment | None], Treatment | None]


class Put(Record):
    """Adds a name, or gives one another spelling, kind or reference."""

    was: str  # The name before. For an added one, its own.
    kind: Kind
    entry: Entry
    cites: str = ""  # See `reference_key`. Empty for no reference.
    node_id: str = ""  # The experiment that it was added to.


class Removal(Record):
    removed: str
    node_id: str = ""  # Empty where it is removed from the whole paper.


class ChosenTreatment(Record):
    reference: str  # See `reference_key`.
    treatment: Treatment


class ExperimentEdits(Record):
    names: tuple[Put | Removal, ...] = ()  # In the order in which they were made.
    chosen: tuple[ChosenTreatment, ...] = ()

    def apply(self, graph: PaperGraph, paper: Paper) -> PaperGraph:
        """The graph with its experiments, their nodes and the labels made of names corrected."""
        if graph.experiments is None or not (self.names or self.chosen):
            return graph
        found = self._corrected(graph.experiments, paper)
        denied = {chosen.reference for chosen in self.chosen if chosen.treatment != "compared"}
        ids = {r.id for r in paper.references if reference_key(r) in denied}
        found = found.but(baselines=[e for e in found.baselines if e.reference_id not in ids])
        corrected = graph.but(experiments=found)
        for edit in self.names:
            corrected = _in_node(corrected, edit) if edit.node_id else corrected
        return corrected.but(nodes=[_relabelled(node, graph, corrected) for node in graph.nodes])

    def treatments(self, extracted: PaperGraph | None, paper: Paper) -> CorrectTreatment:
        """How the names and the reviewer's choices change the treatment that a run gave.

        The work behind a baseline is compared with, and that behind any other name is at least
        used. A treatment that rested on a name goes with that name.
        """
        read = (extracted and extracted.experiments) or Experiments()
        references = {reference.id: reference for reference in paper.references}
        before, after = (_implied(e, references) for e in (read, self._corrected(read, paper)))
        chosen = {chosen.reference: chosen.treatment for chosen in self.chosen}

        def correct(id_: str, given: Treatment | None) -> Treatment | None:
            if id_ not in references:
                return given
            key = reference_key(references[id_])
            if key in chosen:
                return chosen[key]
            if given == "compared" and before.get(key) != "compared":
                return given
            passing: Treatment = "discussed" if len(references[id_].citations) > 1 else "mentioned"
            return after.get(key) or (passing if key in before else given)

        return correct

    def add(
        self, graph: PaperGraph, paper: Paper, node_id: str, kind: Kind, name: str, cites: str = ""
    ) -> Self:
        """Add a name to an experiment. Without the id of a reference, it gets the paper's own."""
        known = _called(graph.experiments or Experiments(), name)
        entry = known[0] if known else _entry(paper, name)
        entry = entry.but(reference_id=cites or entry.reference_id)
        return self._put(Put(was=entry.name, kind=kind, entry=entry, node_id=node_id), paper)

    def change(self, paper: Paper, was: str, kind: Kind, name: str, cites: str = "") -> Self:
        """Give a name another kind, spelling or reference, wherever it stands."""
        entry = _entry(paper, name).but(name=squeeze(name), reference_id=cites or None)
        return self._put(Put(was=was, kind=kind, entry=entry), paper)

    def remove(self, name: str, node_id: str = "") -> Self:
        """Take a name out of one experiment, or else out of the whole paper."""
        return self.but(names=[*self.names, Removal(removed=name, node_id=node_id)])

    def treat(self, reference: Reference, treatment: Treatment | None) -> Self:
        """Say how the paper treats a reference. None goes back to what the names show."""
        key = reference_key(reference)
        others = [chosen for chosen in self.chosen if chosen.reference != key]
        new = [ChosenTreatment(reference=key, treatment=treatment)] if treatment else []
        return self.but(chosen=[*others, *new])

    def has_chosen(self, reference: Reference) -> bool:
        return any(chosen.reference == reference_key(reference) for chosen in self.chosen)

    def has_put(self, entry: Entry) -> bool:
        return any(isinstance(edit, Put) and edit.entry.name == entry.name for edit in self.names)

    def _put(self, put: Put, paper: Paper) -> Self:
        """Marking a work as a baseline takes back the treatment that was chosen for it before."""
        cited = next((r for r in paper.references if r.id == put.entry.reference_id), None)
        edits = self.treat(cited, None) if cited and put.kind == "baselines" else self
        return edits.but(names=[*self.names, put.but(cites=reference_key(cited) if cited else "")])

    def _corrected(self, found: Experiments, paper: Paper) -> Experiments:
        for edit in self.names:
            if isinstance(edit, Put):
                found = _with(found, edit, paper)
            elif not edit.node_id:
                found = _without(found, _called(found, edit.removed))
        return found


def reference_key(reference: Reference) -> str:
    """What finds a reference again in a later reading, which may give it another id."""
    return fold(reference.title or reference.raw) or reference.id


def _entry(paper: Paper, name: str) -> Entry:
    """A name that the text lacks, as one in a figure does, is taken without a place."""
    name = squeeze(name)
    if not fold(name) or len(name) > MAX_NAME_LENGTH:
        raise EditRefused(f"Type a name of at most {MAX_NAME_LENGTH} characters.")
    return find_entry(paper, name) or Entry(name=name)


def _called(found: Experiments, *names: str) -> list[Entry]:
    keys = set(map(key_of, names))
    entries = (entry for kind in KINDS for entry in found.entries(kind))
    return [entry for entry in entries if keys.intersection(map(key_of, entry.names))]


def _without(found: Experiments, gone: list[Entry]) -> Experiments:
    return found.but(**{k: [e for e in found.entries(k) if e not in gone] for k in KINDS})


def _with(found: Experiments, put: Put, paper: Paper) -> Experiments:
    """Old spellings are kept, so that nodes and table rows still find the entry."""
    old = _called(found, put.was, put.entry.name)
    name, *spellings = dict.fromkeys(name for e in (put.entry, *old) for name in e.names)
    entry = Entry(
        name=name,
        spellings=tuple(spellings),
        places=tuple(dict.fromkeys(place for e in (*old, put.entry) for place in e.places)),
        reference_id=next((r.id for r in paper.references if reference_key(r) == put.cites), None),
    )
    in_place = dict.fromkeys(entry if e in old else e for e in (*found.entries(put.kind), entry))
    empirical = found.empirical or put.kind != "own"
    return _without(found, old).but(empirical=empirical, **{put.kind: list(in_place)})


def _in_node(graph: PaperGraph, edit: Put | Removal) -> PaperGraph:
    """The graph with a name added to one experiment, or removed from it."""
    setup = graph.setup(edit.node_id)
    name = edit.entry.name if isinstance(edit, Put) else edit.removed
    if isinstance(edit, Put):
        in_tables = (place for place in edit.entry.places if place.table in setup.tables)
        names = [*setup.names, Named(name=name, place=next(in_tables, None))]
    else:
        entries = _called(graph.experiments or Experiments(), name)
        names = [n for n in setup.names if not any(n.name in entry.names for entry in entries)]
    others = [other for other in graph.setups if other.node_id != edit.node_id]
    return graph.but(setups=[*others, setup.but(names=names)])


def _relabelled(node: Node, read: PaperGraph, corrected: PaperGraph) -> Node:
    if node.edited or node.label != setup_label(read.named_in(node)):
        return node
    return node.but(label=setup_label(corrected.named_in(node)) or UNNAMED_EXPERIMENT)


def _implied(found: Experiments, references: dict[str, Reference]) -> dict[str, Treatment]:
    """The treatment that the names give each reference, by its key. A baseline's wins."""
    return {
        reference_key(references[entry.reference_id]): "compared" if kind == "baselines" else "uses"
        for kind in reversed(SETUP_NAMES)
        for entry in found.entries(kind)
        if entry.reference_id in references
    }
