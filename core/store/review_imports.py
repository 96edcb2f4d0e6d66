"""Storing an import of reviews, all or nothing, and taking it back."""

import datetime as dt
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.reviews import Review
from graphmind.core.records.revisions import Change, reverted
from graphmind.core.store.reviews import delete_review, load_reviews, merge_reviews, save_review
from graphmind.core.store.rows import insert, load
from graphmind.core.store.workspace import Workspace, set_submission_date, submission_date
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import Record, fingerprint


class Delivery(NamedTuple):
    """The reviews for one paper."""

    paper_id: str
    reviews: Sequence[Review]
    date: dt.date | None  # For a paper that has no submission date yet.
    new_paper: tuple[Dossier, bytes] | None
    is_deadline: bool = False  # The user gave the date, so it also replaces an earlier import's.


class Effect(Record):
    """What an import did to one paper."""

    files: str
    created: bool
    date: dt.date | None  # The submission date that it filled in.
    earlier_date: dt.date | None = None
    added: dict[str, str]  # These two hold a fingerprint of the text, by reviewer.
    revised: dict[str, str]

    @property
    def is_change(self) -> bool:
        return bool(self.added or self.revised or self.date)


class LastImport(NamedTuple):
    number: int
    files: str
    is_change: bool


class Saved(NamedTuple):
    """What became of a delivery."""

    changes: list[Change]
    is_dated: bool  # The paper got a new submission date.
    kept_own_date: bool  # It has another than the deadline, which no import gave it.


class Undone(NamedTuple):
    removed: int
    restored: int
    kept: int  # Reviews that the chair has worked on since.


def save_import(workspace: Workspace, files: str, deliveries: Sequence[Delivery]) -> list[Saved]:
    """Store the reviews. An import that changes nothing is recorded too, as Undo refers to it."""
    outcome: list[Saved] = []
    with workspace.database.writing() as db:
        number = db.execute("SELECT ifnull(max(number), 0) + 1 FROM review_imports").fetchone()[0]
        for paper_id, reviews, date, new_paper, is_deadline in deliveries:
            created = bool(new_paper and insert(db, *new_paper))
            old = None if created or not date else submission_date(db, paper_id)
            is_other = date not in (None, old)
            may_change = not old or (is_deadline and _is_imported(db, paper_id, old))
            if is_other and may_change and not created:
                set_submission_date(db, paper_id, old, date)
            changes = merge_reviews(db, paper_id, reviews, revise=True)
            effect = Effect(
                files=files,
                created=created,
                date=date if is_other and may_change else None,
                earlier_date=old,
                added=_marks([change.after for change in changes if not change.before]),
                revised=_marks([change.after for change in changes if change.is_revision]),
            )
            if effect.is_change or not outcome:
                row = number, paper_id, effect.model_dump_json()
                db.execute("INSERT INTO review_imports VALUES (?, ?, ?)", row)
            is_dated = bool(effect.date and not created)
            outcome.append(Saved(changes, is_dated, is_deadline and is_other and not may_change))
    return outcome


def last_import(workspace: Workspace) -> LastImport | None:
    """Its first paper is recorded in any case, and the others only where they changed."""
    select = """
        SELECT * FROM review_imports WHERE number = (SELECT max(number) FROM review_imports) LIMIT 2
    """
    with workspace.database.reading() as db:
        rows = db.execute(select).fetchall()
    if not (effects := [Effect.model_validate_json(row["effect"]) for row in rows]):
        return None
    return LastImport(rows[0]["number"], effects[0].files, any(e.is_change for e in effects))


def undo_import(workspace: Workspace, number: int) -> Undone:
    """Only the latest can be undone, as a later one may build on it."""
    with workspace.database.writing() as db:
        if db.execute("SELECT max(number) FROM review_imports").fetchone()[0] != number:
            raise BadInput("That import has been undone already, or another has followed it.")
        rows = db.execute("SELECT * FROM review_imports WHERE number = ?", (number,)).fetchall()
        db.execute("DELETE FROM review_imports WHERE number = ?", (number,))
        counts = [_undo(db, r["paper_id"], Effect.model_validate_json(r["effect"])) for r in rows]
    return Undone(*map(sum, zip(*counts, strict=True)))


def move_effects(db: sqlite3.Connection, source_id: str, target_id: str) -> None:
    """Let the imports follow their reviews to another paper, which an undo will not delete."""
    move = """
        UPDATE OR IGNORE review_imports
        SET paper_id = ?, effect = json_set(effect, '$.created', json('false')) WHERE paper_id = ?
    """
    db.execute(move, (target_id, source_id))


def _is_imported(db: sqlite3.Connection, paper_id: str, date: dt.date) -> bool:
    """Whether a paper's date is the one that an import gave it, and not the user's own."""
    rows = db.execute("SELECT effect FROM review_imports WHERE paper_id = ?", (paper_id,))
    effects = [Effect.model_validate_json(effect) for (effect,) in rows]
    (revision,) = db.execute("SELECT revision FROM papers WHERE id = ?", (paper_id,)).fetchone()
    return any(effect.date == date or (effect.created and revision == 0) for effect in effects)


def _undo(db: sqlite3.Connection, paper_id: str, effect: Effect) -> Undone:
    removed = restored = kept = 0
    for review in load_reviews(db, paper_id):
        mark = fingerprint(review.text)  # Another review may have taken a removed one's name.
        if effect.revised.get(review.reviewer) == mark:
            save_review(db, paper_id, reverted(review))
            restored += 1
        elif effect.added.get(review.reviewer) == mark:
            if review.rulings or review.pasted_replies or review.misplaced is not None:
                kept += 1
            else:
                delete_review(db, paper_id, review.reviewer)
                removed += 1
    if effect.date and not effect.created:
        set_submission_date(db, paper_id, effect.date, effect.earlier_date)
    if effect.created and not load_reviews(db, paper_id):
        _delete_if_untouched(db, paper_id)
    return Undone(removed, restored, kept)


def _delete_if_untouched(db: sqlite3.Connection, paper_id: str) -> None:
    paper = load(db, paper_id)
    if not paper.extracted and paper.choices == Choices(policy=paper.choices.policy):
        unqueued = "id NOT IN (SELECT paper_id FROM queue)"
        db.execute(f"DELETE FROM papers WHERE id = ? AND {unqueued}", (paper_id,))


def _marks(reviews: Sequence[Review]) -> dict[str, str]:
    return {review.reviewer: fingerprint(review.text) for review in reviews}
