"""Checking a paper's novelty objections, ruling on them, and exporting the rulings."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from graphmind.core.chair.importing.review_files import check_length
from graphmind.core.chair.objections.analysis import ReviewAnalysis, analyse_reviews
from graphmind.core.chair.objections.detection import Objection, with_rulings
from graphmind.core.chair.objections.evidence import (
    ObjectionGroup,
    ObjectionRow,
    grouped,
    objection_rows,
)
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export import meta_review
from graphmind.core.records.reviews import Decision, Reply, Review, Ruling
from graphmind.core.store.reviews import change_review, reviews_of
from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows import papers

ExportFormat = Literal["md", "csv"]


class Panel(NamedTuple):
    """A paper's reviews, the dissenters first, and their objections."""

    readings: list[ReviewAnalysis]
    groups: list[ObjectionGroup]
    dismissed: list[ObjectionRow]  # What the chair called no objection.


def readings_of(dossier: Dossier) -> list[ReviewAnalysis]:
    return analyse_reviews(dossier, reviews_of(Workspace(), dossier.id))


def panel_of(dossier: Dossier) -> Panel:
    readings = readings_of(dossier)
    rows = objection_rows(dossier, readings)
    kept = [row for row in rows if row.objection.decision != "dismissed"]
    return Panel(readings, grouped(kept), [row for row in rows if row not in kept])


def decide(paper_id: str, reviewer: str, objection: Objection, decision: Decision | None) -> None:
    """None opens the objection again."""
    _rule(paper_id, reviewer, objection, decision=decision, words=objection.text)


def write_note(paper_id: str, reviewer: str, objection: Objection, note: str) -> None:
    _rule(paper_id, reviewer, objection, note=note)


def add_objection(paper_id: str, reviewer: str, objection: Objection) -> None:
    """One that the classifier missed."""
    _rule(paper_id, reviewer, objection)


def paste_reply(paper_id: str, reviewer: str, text: str) -> None:
    """It replaces the reply pasted before, and empty text removes that."""
    check_length(text, "This reply")
    pasted = [Reply(text=text.replace("\r\n", "\n").strip(), pasted=True)] if text.strip() else []

    def with_reply(review: Review) -> Review:
        return review.but(replies=[*(r for r in review.replies if not r.pasted), *pasted])

    change_review(Workspace(), paper_id, reviewer, with_reply)


def export(paper_ids: Sequence[str], format_: ExportFormat) -> bytes:
    ruled = []
    for dossier in map(papers.get, paper_ids):
        reviews = reviews_of(Workspace(), dossier.id)
        ruled.append((dossier, reviews, objection_rows(dossier, analyse_reviews(dossier, reviews))))
    return meta_review.to_notes(ruled) if format_ == "md" else meta_review.to_table(ruled)


def _rule(paper_id: str, reviewer: str, shown: Objection, **changes: Any) -> None:
    """Changes the ruling as it is stored now, which may be newer than the one shown."""

    def with_ruling(review: Review) -> Review:
        old = next((o.ruling for o in with_rulings(review) if o.text == shown.text), None)
        new = (old or Ruling(words=shown.text)).but(**changes)
        return review.but(rulings=[*(ruling for ruling in review.rulings if ruling != old), new])

    change_review(Workspace(), paper_id, reviewer, with_ruling)
