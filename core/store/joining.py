"""Joins a paper that was known by its title or abstract to its full text."""

import sqlite3

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.merging import merge
from graphmind.core.store import review_imports, rows
from graphmind.core.store.reviews import load_reviews
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import Conflict

_MOVES = (
    "UPDATE reviews SET paper_id = :to WHERE paper_id = :from",
    "UPDATE requests SET paper_id = :to WHERE paper_id = :from",
    "UPDATE matches SET paper_id = :to, match = json_set(match, '$.paper', :to)"
    " WHERE paper_id = :from",
    "UPDATE OR IGNORE unsaved SET paper_id = :to, field = replace(field, :from, :to)"
    " WHERE paper_id = :from",
)


def join_papers(workspace: Workspace, bare_id: str, full_id: str) -> None:
    """Give the full text all that the bare paper has, and delete that.

    Where the user has decided the same thing differently on each, the bare one stays, without its
    reviews and votes, so that neither decision is lost.
    """
    with workspace.database.writing() as db:
        if not load_reviews(db, bare_id) or load_reviews(db, full_id):
            return  # They have been joined since this was offered.
        bare, full = rows.load(db, bare_id), rows.load(db, full_id)
        for move in _MOVES:
            db.execute(move, {"from": bare_id, "to": full_id})
        review_imports.move_effects(db, bare_id, full_id)
        policy = full.choices.policy
        choices = full.choices.but(policy=policy.but(date=policy.date or bare.choices.policy.date))
        try:
            choices = _joined_choices(bare.choices, choices)
            db.execute("DELETE FROM papers WHERE id = ?", (bare_id,))
        except Conflict:
            db.execute("DELETE FROM summaries WHERE paper_id = ?", (bare_id,))
        _save(db, bare, full.but(choices=choices, revision=full.revision + 1))


def _joined_choices(bare: Choices, full: Choices) -> Choices:
    """The full text keeps its own policy, title and abstract."""
    notes = "\n\n".join(filter(None, dict.fromkeys([bare.notes, full.notes])))
    own = bare.but(policy=Choices().policy, title=None, abstract=None, notes="")
    return merge(Choices(), own, full).but(notes=notes)


def _save(db: sqlite3.Connection, bare: Dossier, full: Dossier) -> None:
    """The bare paper's runs come first, and are out of date, as they did not see the full text."""
    earlier = [run.but(provenance=run.provenance.but(inputs="")) for run in bare.assessments]
    if not full.assessments and earlier:
        full = full.but(extracted=bare.extracted, found=bare.found, differences=bare.differences)
    full = full.but(assessments=[*earlier, *full.assessments])
    rows.update(db, full, "choices", "revision", "extracted", "found", "differences")
    rows.replace_runs(db, full)
