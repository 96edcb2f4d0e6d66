"""Pinning and dismissing works, asking the authors about them, and attaching evidence."""

from collections.abc import Callable

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import Request
from graphmind.core.dossier.saved_rulings import SavedRulings
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import fold
from graphmind.core.workflows import library, papers


def pin(paper_id: str, candidate: Candidate) -> Dossier:
    restore(paper_id, candidate.work)
    return _change(paper_id, lambda rulings: rulings.add_to("pinned", candidate))


def unpin(paper_id: str, work: Work) -> Dossier:
    return _change(paper_id, lambda rulings: rulings.remove_from("pinned", work))


def ask(paper_id: str, request: Request, candidate: Candidate) -> Dossier:
    """Have the review ask the authors to cite a work, or to compare with it."""
    restore(paper_id, candidate.work)
    return _change(paper_id, lambda rulings: rulings.add_to(request, candidate))


def withdraw(paper_id: str, request: Request, work: Work) -> Dossier:
    return _change(paper_id, lambda rulings: rulings.remove_from(request, work))


def dismiss(paper_id: str, work: Work) -> Dossier:
    """Take a work off every list and out of later runs. Restoring it brings all of it back."""
    edits = (dossier := papers.get(paper_id)).choices.neighbour_edits
    return papers.choose(dossier, neighbour_edits=edits.then(edits.now.exclude(work)))


def restore(paper_id: str, work: Work) -> Dossier:
    edits = (dossier := papers.get(paper_id)).choices.neighbour_edits
    return papers.choose(dossier, neighbour_edits=edits.then(edits.now.restore(work)))


def attach(paper_id: str, claim: Node, passage: Passage) -> Dossier:
    """Add a passage to a claim's evidence, if its words stand in the earlier work."""
    work = passage.candidate.work
    texts = Paper(title=work.title, abstract=work.abstract), library.text_of(work)
    if not any(text.quote(passage.sentence).verified for text in texts):
        raise BadInput(f"That passage was not found in {work.titled}, so it is no evidence.")
    restore(paper_id, work)
    return _change(paper_id, lambda rulings: rulings.attach(claim, passage.but(verified=True)))


def attach_work(paper_id: str, claim: Node, candidate: Candidate, searched: str) -> Dossier:
    """Attach the passage closest to what was searched for, or to the claim if that is a title."""
    from graphmind.core.models.embeddings import SentenceEmbedder
    from graphmind.core.pipeline.findings.claims import closest_passage

    wanted = claim.statement if fold(searched) in fold(candidate.work.title) else searched
    return attach(paper_id, claim, closest_passage(wanted, candidate, SentenceEmbedder()))


def detach(paper_id: str, claim: Node, passage: Passage) -> Dossier:
    return _change(paper_id, lambda rulings: rulings.detach(claim, passage))


def _change(paper_id: str, change: Callable[[SavedRulings], SavedRulings]) -> Dossier:
    """Apply a change to the rulings as they are stored now. None overwrites typed text."""
    return papers.change(paper_id, lambda now: now.choices.but(rulings=change(now.choices.rulings)))
