"""The reviews that a chair has brought in, with the replies to them and the chair's rulings."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence

from graphmind.core.records.reviews import Review
from graphmind.core.records.revisions import Change, merge
from graphmind.core.store import unsaved
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import fingerprint


def reviews_of(workspace: Workspace, paper_id: str) -> list[Review]:
    with workspace.database.reading() as db:
        return load_reviews(db, paper_id)


def reviews_by_paper(workspace: Workspace) -> dict[str, list[Review]]:
    reviews = defaultdict(list)
    with workspace.database.reading() as db:
        for row in db.execute("SELECT paper_id, review FROM reviews ORDER BY rowid"):
            reviews[row["paper_id"]].append(Review.model_validate_json(row["review"]))
    return dict(reviews)


def reviewed_papers(workspace: Workspace) -> list[str]:
    """The ids of the papers that have a review, in the order they got one."""
    select = "SELECT paper_id FROM reviews GROUP BY paper_id ORDER BY min(rowid)"
    with workspace.database.reading() as db:
        return [row["paper_id"] for row in db.execute(select)]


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


def standing_inputs(workspace: Workspace) -> dict[str, str]:
    """For each reviewed paper, a fingerprint that changes with it or with its reviews."""
    select = """
        SELECT id, revision, overview, length(as_read), group_concat(review)
        FROM papers JOIN reviews ON paper_id = id GROUP BY id
    """
    with workspace.database.reading() as db:
        return {row["id"]: fingerprint(*row) for row in db.execute(select)}


def kept_standings(workspace: Workspace) -> dict[str, str]:
    """As JSON, by the inputs that each was worked out from."""
    with workspace.database.reading() as db:
        return {row["inputs"]: row["standing"] for row in db.execute("SELECT * FROM standings")}


def keep_standings(workspace: Workspace, standings: Sequence[tuple[str, str, str]]) -> None:
    """Each is a paper's id, the inputs and the JSON. One of a deleted paper is dropped."""
    keep = "INSERT OR REPLACE INTO standings SELECT id, ?, ? FROM papers WHERE id = ?"
    with workspace.database.writing() as db:
        db.executemany(keep, [(inputs, json, id_) for id_, inputs, json in standings])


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
    save = "INSERT INTO reviews VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET review = excluded.review"
    db.execute(save, (paper_id, review.reviewer, review.model_dump_json()))


def delete_review(db: sqlite3.Connection, paper_id: str, reviewer: str) -> None:
    db.execute("DELETE FROM reviews WHERE paper_id = ? AND reviewer = ?", (paper_id, reviewer))
    db.execute("DELETE FROM standings WHERE paper_id = ?", (paper_id,))
    unsaved.discard_all(db, review_key(paper_id, reviewer))
