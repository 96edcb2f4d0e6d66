"""Pasting, listing and removing reviews, and where each paper stands."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence

from graphmind.core.chair import overview
from graphmind.core.chair.importing.confidential import without_confidential
from graphmind.core.chair.importing.review_files import check_length
from graphmind.core.chair.overview import PanelSummary
from graphmind.core.library import Library
from graphmind.core.records.reviews import Review
from graphmind.core.store import reviews as stored
from graphmind.core.store.summaries import summaries
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.workflows import objections, review_import


def paste_review(
    paper_id: str, text: str, reviewer: str = "", novelty: float | None = None
) -> bool:
    """Add one review, or all those of a forum page. False if they were there already."""
    if not text.strip():
        raise BadInput("Paste the text of the review.")
    if review_import.is_listing(text):
        files, corrections = review_import.pasted(text, paper_id)
        changes = review_import.store(review_import.preview(files, corrections)).changes
        return any(change.before != change.after for each in changes.values() for change in each)
    check_length(text, "This review")
    if not (kept := without_confidential(text.replace("\r\n", "\n").strip())):
        raise BadInput("All of this text is headed as confidential, so none of it can be kept.")
    review = Review(
        text=kept,
        reviewer=reviewer.strip(),
        scores={} if novelty is None else {"novelty": novelty},
    )
    return bool(stored.add_reviews(Workspace(), paper_id, [review]))


def reviewed_papers() -> list[str]:
    """The ids of the papers that have a review, in the order they got one."""
    return stored.reviewed_papers(Workspace())


def last_reviewed() -> str | None:
    return stored.last_reviewed(Workspace())


def reviews_of(paper_id: str) -> list[Review]:
    return stored.reviews_of(Workspace(), paper_id)


def remove_review(paper_id: str, reviewer: str) -> None:
    stored.remove_review(Workspace(), paper_id, reviewer)


def standings() -> list[PanelSummary]:
    """Every reviewed paper, the most urgent first. `with_flags` adds their flags."""
    return overview.overview(Workspace())


def standings_of(paper_ids: Sequence[str]) -> list[PanelSummary]:
    return overview.panel_summaries(Workspace(), paper_ids)


def notes(paper_ids: Sequence[str], format_: objections.ExportFormat) -> bytes:
    """The export of many papers' rulings. Only those that changed are worked out again."""
    start = objections.export([], format_).decode() if format_ == "csv" else ""

    def of_one(paper_id: str) -> str:
        return objections.export([paper_id], format_).decode().removeprefix(start)

    between = "" if format_ == "csv" else "\n"
    return (start + between.join(kept_for_each(f"notes.{format_}", paper_ids, of_one))).encode()


def kept_for_each(kind: str, paper_ids: Sequence[str], work_out: Callable[[str], str]) -> list[str]:
    """A text about each paper's reviews, kept while they, the paper and the library stay."""
    also = Library.default().version(), dt.date.today()  # An undated paper is taken to be today's.
    return summaries(Workspace(), kind, paper_ids, work_out, also)


def with_flags(rows: Iterable[PanelSummary]) -> Iterator[PanelSummary]:
    return overview.with_flags(Workspace(), rows)


def standings_csv() -> bytes:
    return overview.overview_csv(with_flags(standings()))
