"""An experiment node's names and tables as plain text, for every export."""

from collections.abc import Iterator, Sequence

from graphmind.core.records.experiments import Entry
from graphmind.core.records.graph import SETUP_NAMES, Node, PaperGraph
from graphmind.core.records.paper import Paper
from graphmind.core.records.questions import place_name


def setup_lines(node: Node, graph: PaperGraph, paper: Paper) -> Iterator[str]:
    for kind, entries in graph.named_in(node).items():
        yield f"{SETUP_NAMES[kind]}: {described(entries, paper)}"
    captions = {table.label: table.caption for table in reversed(graph.tables_of(node, paper))}
    yield from (f"Table {label}: {caption}" for label, caption in reversed(captions.items()))


def described(entries: Sequence[Entry], paper: Paper) -> str:
    """As in "Adam (Table 1, page 5; “A method for stochastic optimization”), SGD (Results)"."""
    titles = {r.id: f"“{r.title}”" for r in paper.references if r.title}

    def one(entry: Entry) -> str:
        place = place_name(entry.places[0]) if entry.places else "added by the reviewer"
        facts = "; ".join(filter(None, [place, titles.get(entry.reference_id or "")]))
        return f"{entry.name} ({facts})" if facts else entry.name

    return ", ".join(map(one, entries))
