"""Storing an import of reviews, all or nothing, and taking it back."""

import datetime as dt
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.reviews import Review
from graphmind.core.records.revisions import Change, reverted
from graphmind.core.store.reviews import delete_review, load_reviews, merge_reviews, save_review
from graphmind.core.store.rows import insert
from graphmind.core.store.workspace import Workspace, set_submission_date
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import Record, fingerprint


class Delivery(NamedTuple):
    """The reviews for one paper."""

    paper_id: str
    reviews: Sequence[Review]
    date: dt.date | None  # For a paper that has no submission date yet.
    new_paper: tuple[Dossier, bytes] | None


class Effect(Record):
    """What an import did to one paper."""

    files: str
    created: bool
    date: dt.date | None  # The submission date that it filled in.
    added: dict[str, str]  # These two hold a fingerprint of the text, by reviewer.
    revised: dict[str, str]


class LastImport(NamedTuple):
    number: int
    files: str


class Undone(NamedTuple):
    removed: int
    restored: int
    kept: int  # Reviews that the chair has worked on since.


def save_import(
    workspace: Workspace, files: str, deliveries: Sequence[Delivery]
) -> list[list[Change]]:
    """The changes to each paper's reviews. An import that changes nothing leaves no record."""
    outcome = []
    with workspace.database.writing() as db:
        number = db.execute("SELECT ifnull(max(number), 0) + 1 FROM review_imports").fetchone()[0]
        for paper_id, reviews, date, new_paper in deliveries:
            created = bool(new_paper and insert(db, *new_paper))
            dated = date and not created and set_submission_date(db, paper_id, None, date)
            outcome.append(changes := merge_reviews(db, paper_id, reviews, revise=True))
            effect = Effect(
                files=files,
                created=created,
                date=date if dated else None,
                added=_marks([change.after for change in changes if not change.before]),
                revised=_marks([change.after for change in changes if change.is_revision]),
            )
            if effect.added or effect.revised or effect.date:
                row = number, paper_id, effect.model_dump_json()
                db.execute("INSERT INTO review_imports VALUES (?, ?, ?)", row)
    return outcome


def last_import(workspace: Workspace) -> LastImport | None:
    with workspace.database.reading() as db:
        row = db.execute("SELECT * FROM review_imports ORDER BY number DESC LIMIT 1").fetchone()
    return (
        LastImport(row["number"], Effect.model_validate_json(row["effect"]).files) if row else None
    )


def undo_import(workspace: Workspace, number: int) -> Undone:
    """Only the latest can be undone, as a later one may build on it."""
    with workspace.database.writing() as db:
        if db.execute("SELECT max(number) FROM review_imports").fetchone()[0] != number:
            raise BadInput("That import has been undone already, or another has followed it.")
        rows = db.execute("SELECT * FROM review_imports WHERE number = ?", (number,)).fetchall()
        db.execute("DELETE FROM review_imports WHERE number = ?", (number,))
        counts = [_undo(db, r["paper_id"], Effect.model_validate_json(r["effect"])) for r in rows]
    return Undone(*map(sum, zip(*counts, strict=True)))


def move_reviews(workspace: Workspace, source: Dossier, target_id: str) -> None:
    """With their rulings, their date and their imports. A paper made only for them goes."""
    with workspace.database.writing() as db:
        if not (reviews := load_reviews(db, source.id)) or load_reviews(db, target_id):
            return  # They have been moved since this was offered.
        for review in reviews:
            save_review(db, target_id, review)
            delete_review(db, source.id, review.reviewer)
        if date := source.choices.policy.date:
            set_submission_date(db, target_id, None, date)
        rows = db.execute("SELECT * FROM review_imports WHERE paper_id = ?", (source.id,))
        effects = {row["number"]: Effect.model_validate_json(row["effect"]) for row in rows}
        db.execute("DELETE FROM review_imports WHERE paper_id = ?", (source.id,))
        for number, effect in effects.items():
            row = number, target_id, effect.but(created=False, date=None).model_dump_json()
            db.execute("INSERT OR IGNORE INTO review_imports VALUES (?, ?, ?)", row)
        if any(effect.created for effect in effects.values()):
            _delete_if_untouched(db, source.id)


def _undo(db: sqlite3.Connection, paper_id: str, effect: Effect) -> Undone:
    removed = restored = kept = 0
    for review in load_reviews(db, paper_id):
        mark = fingerprint(review.text)  # Another review may have taken a removed one's name.
        if effect.revised.get(review.reviewer) == mark:
            save_review(db, paper_id, reverted(review))
            restored += 1
        elif effect.added.get(review.reviewer) == mark:
            if review.rulings or review.pasted_replies:
                kept += 1
            else:
                delete_review(db, paper_id, review.reviewer)
                removed += 1
    if effect.date:
        set_submission_date(db, paper_id, effect.date, None)
    if effect.created and not load_reviews(db, paper_id):
        _delete_if_untouched(db, paper_id)
    return Undone(removed, restored, kept)


def _delete_if_untouched(db: sqlite3.Connection, paper_id: str) -> None:
    untouched = "revision = 0 AND extracted IS NULL AND id NOT IN (SELECT paper_id FROM queue)"
    db.execute(f"DELETE FROM papers WHERE id = ? AND {untouched}", (paper_id,))


def _marks(reviews: Sequence[Review]) -> dict[str, str]:
    return {review.reviewer: fingerprint(review.text) for review in reviews}
