"""The reviews that a chair has brought in, with the replies to them and the chair's rulings."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence

from graphmind.core.records.reviews import Review, Scale
from graphmind.core.records.revisions import Change, merge
from graphmind.core.store import unsaved
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import fingerprint

_ASSUMED = "json_extract(review, '$.scale.assumed')"
_SAVE = """
    INSERT INTO reviews VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
    SET review = excluded.review, forum = excluded.forum, form = excluded.form
"""


def reviews_of(workspace: Workspace, paper_id: str) -> list[Review]:
    with workspace.database.reading() as db:
        return load_reviews(db, paper_id)


def reviews_by_paper(workspace: Workspace, paper_ids: Iterable[str]) -> dict[str, list[Review]]:
    with workspace.database.reading() as db:
        return {id_: load_reviews(db, id_) for id_ in paper_ids}


def reviewed_papers(workspace: Workspace) -> list[str]:
    """The ids of the papers that have a review, in the order they got one."""
    select = "SELECT paper_id FROM reviews GROUP BY paper_id ORDER BY min(rowid)"
    with workspace.database.reading() as db:
        return [row["paper_id"] for row in db.execute(select)]


def last_reviewed(workspace: Workspace) -> str | None:
    """The id of the paper that has the latest review."""
    with workspace.database.reading() as db:
        row = db.execute("SELECT paper_id FROM reviews ORDER BY rowid DESC").fetchone()
    return row["paper_id"] if row else None


def add_reviews(workspace: Workspace, paper_id: str, reviews: Sequence[Review]) -> int:
    """Says how many were new. A review that is there already keeps its name."""
    with workspace.database.writing() as db:
        changes = merge_reviews(db, paper_id, reviews, revise=False)
    return sum(change.before is None for change in changes)


def change_review(
    workspace: Workspace, paper_id: str, reviewer: str, change: Callable[[Review], Review]
) -> Review:
    """Save what `change` makes of the review as it is stored now, in one transaction."""
    with workspace.database.writing() as db:
        review = review_by(load_reviews(db, paper_id), reviewer)
        if (changed := change(review)) != review:
            save_review(db, paper_id, changed)
        return changed


def review_by(reviews: Sequence[Review], reviewer: str) -> Review:
    if review := next((review for review in reviews if review.reviewer == reviewer), None):
        return review
    raise BadInput(f"The review by {reviewer} has been removed.")


def review_key(paper_id: str, reviewer: str) -> str:
    """How the key of each field that belongs to a review begins."""
    return f"{paper_id}/review/{fingerprint(reviewer)}"


def remove_review(workspace: Workspace, paper_id: str, reviewer: str) -> None:
    with workspace.database.writing() as db:
        delete_review(db, paper_id, reviewer)


def known_scales(workspace: Workspace, forms: Iterable[str]) -> dict[str, Scale]:
    """The scale of the latest review on each form, of those whose scale was not just assumed."""
    select = f"SELECT review FROM reviews WHERE form = ? AND NOT {_ASSUMED} ORDER BY rowid DESC"
    with workspace.database.reading() as db:
        latest = {form: db.execute(select, (form,)).fetchone() for form in forms}
    return {form: Review.model_validate_json(row[0]).scale for form, row in latest.items() if row}


def settle_scale(workspace: Workspace, form: str, scale: Scale) -> int:
    """Put the reviews of a form whose scale was assumed on this one. Says how many there were."""
    select = f"SELECT paper_id, review FROM reviews WHERE form = ? AND {_ASSUMED}"
    with workspace.database.writing() as db:
        rows = db.execute(select, (form,)).fetchall()
        for paper_id, stored in rows:
            review = Review.model_validate_json(stored)
            if review.novelty is not None and not scale.low <= review.novelty <= scale.high:
                raise BadInput(f"A review has the score {review.novelty:g}, outside {scale}.")
            save_review(db, paper_id, review.but(scale=scale))
    return len(rows)


def load_reviews(db: sqlite3.Connection, paper_id: str) -> list[Review]:
    rows = db.execute("SELECT review FROM reviews WHERE paper_id = ? ORDER BY rowid", (paper_id,))
    return [Review.model_validate_json(row["review"]) for row in rows]


def merge_reviews(
    db: sqlite3.Connection, paper_id: str, reviews: Sequence[Review], *, revise: bool
) -> list[Change]:
    changes = merge(load_reviews(db, paper_id), reviews, revise=revise)
    for change in changes:
        if change.after != change.before:
            save_review(db, paper_id, change.after)
    return changes


def save_review(db: sqlite3.Connection, paper_id: str, review: Review) -> None:
    row = paper_id, review.reviewer, review.model_dump_json(), review.forum, review.form
    db.execute(_SAVE, row)
    db.execute("DELETE FROM summaries WHERE paper_id = ?", (paper_id,))


def delete_review(db: sqlite3.Connection, paper_id: str, reviewer: str) -> None:
    db.execute("DELETE FROM reviews WHERE paper_id = ? AND reviewer = ?", (paper_id, reviewer))
    db.execute("DELETE FROM summaries WHERE paper_id = ?", (paper_id,))
    unsaved.discard_all(db, review_key(paper_id, reviewer))
