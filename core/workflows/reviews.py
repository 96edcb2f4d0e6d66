"""Pasting, listing and removing reviews, and where each paper stands."""

from collections.abc import Iterable, Iterator

from graphmind.core.chair import overview
from graphmind.core.chair.importing.review_files import check_length
from graphmind.core.chair.overview import PanelSummary
from graphmind.core.records.reviews import Review
from graphmind.core.store import reviews as stored
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput


def paste_review(
    paper_id: str, text: str, reviewer: str = "", novelty: float | None = None
) -> bool:
    """False if it was there already."""
    if not text.strip():
        raise BadInput("Paste the text of the review.")
    scores = {} if novelty is None else {"novelty": novelty}
    review = Review(
        text=text.replace("\r\n", "\n").strip(), reviewer=reviewer.strip(), scores=scores
    )
    check_length(review.text, "This review")
    return bool(stored.add_reviews(Workspace(), paper_id, [review]))


def reviewed_papers() -> list[str]:
    """The ids of the papers that have a review, in the order they got one."""
    return stored.reviewed_papers(Workspace())


def reviews_of(paper_id: str) -> list[Review]:
    return stored.reviews_of(Workspace(), paper_id)


def remove_review(paper_id: str, reviewer: str) -> None:
    stored.remove_review(Workspace(), paper_id, reviewer)


def standings() -> list[PanelSummary]:
    """Some may lack their flags until `with_flags` has seen them."""
    return overview.overview(Workspace())


def with_flags(rows: Iterable[PanelSummary]) -> Iterator[PanelSummary]:
    return overview.with_flags(Workspace(), rows)


def standings_csv() -> bytes:
    return overview.overview_csv(with_flags(standings()))
