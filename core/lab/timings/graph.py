"""Editing and ruling, as a paper's graph grows."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.lab._assessing import PAPER, assess, reword_a_claim, stored_offline
from graphmind.core.lab._dashboard import running_dashboard
from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.records.graph import PARENT_TYPE, NodeType
from graphmind.core.support.text import sentences, shorten
from graphmind.core.workflows import papers
from graphmind.core.workflows.review_text import RulingField
from graphmind.core.workflows.saving import Entry

NODES = 40
_ADDED: tuple[NodeType, ...] = ("claim", "method", "experiment")


def timings(data: Path, scale: int) -> Iterator[Timing]:
    assess(paper_id := stored_offline(data / PAPER))
    clock, dossier = Clock(f"{NODES * scale} nodes"), _grown(papers.get(paper_id), NODES * scale)
    claims = [ruling.claim for ruling in dossier.rulings.claims]

    def rule(turn: int) -> None:
        RulingField(paper_id=paper_id, claim=claims[turn]).change(lambda _: Entry(choice="new"))

    def undo(_: int) -> None:
        shown = papers.get(paper_id)
        papers.choose(shown, graph_edits=shown.choices.graph_edits.undo())

    yield clock.thrice("Editing a node", lambda turn: reword_a_claim(paper_id, turn))
    yield clock.thrice("Undoing an edit", undo)
    yield clock.thrice("Storing a ruling", rule)
    with running_dashboard() as dashboard:
        yield clock.page("Structure page", dashboard, f"structure?paper={paper_id}")
        yield clock.click("Clicking a node", dashboard, ".zone.claim .card")
        yield clock.page("Assessment page", dashboard, f"assessment?paper={paper_id}")
        yield clock.click("Ruling on a claim", dashboard, "button[value=incremental]")


def _grown(dossier: Dossier, size: int) -> Dossier:
    """The paper with nodes added one at a time, so that each is a step to undo."""
    assert dossier.extracted, "It has been assessed."
    history, extracted = dossier.choices.graph_edits, dossier.extracted
    texts = cycle(line for section in dossier.paper.body for line in sentences(section.text))
    latest = {node.type: node.id for node in extracted.nodes}
    for _, kind, text in zip(range(size - len(extracted.nodes)), cycle(_ADDED), texts):
        parent = latest[PARENT_TYPE[kind]]
        history = history.then(history.now.add(extracted, kind, shorten(text, 60), text, parent))
        latest[kind] = history.now.nodes[-1].id
    return papers.choose(dossier, graph_edits=history)
