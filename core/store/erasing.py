"""Erases a work from the stored results, stages and logged requests of every paper."""

import json
import sqlite3
from contextlib import suppress

from graphmind.core.dossier.erasing import without_work
from graphmind.core.records.neighbours import Work
from graphmind.core.store import rows
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import StorageFailed

_HOLDING = """
    SELECT id FROM papers
    WHERE instr(found, :title) OR instr(choices, :title) OR instr(differences, :title)
    UNION SELECT paper_id FROM assessments WHERE instr(assessment, :title)
"""
_BLANK_REQUESTS = """
    UPDATE requests SET request = json_set(request, '$.content', 'Erased with a deleted paper.')
    WHERE instr(request, :title)
"""


def erase_work(workspace: Workspace, work: Work, remaining: Work | None) -> None:
    as_stored = {"title": json.dumps(work.title, ensure_ascii=False)[1:-1]}
    with workspace.database.writing() as db:
        for (id_,) in db.execute(_HOLDING, as_stored).fetchall():
            with suppress(StorageFailed):  # A damaged paper must not stand in the way of deleting.
                _erase_from(db, id_, work, remaining)
        db.execute("DELETE FROM stages WHERE instr(result, :title)", as_stored)
        db.execute("DELETE FROM summaries")
        db.execute(_BLANK_REQUESTS, as_stored)


def _erase_from(db: sqlite3.Connection, id_: str, work: Work, remaining: Work | None) -> None:
    stored = rows.load(db, id_)
    if (erased := without_work(stored, work, remaining)) == stored:
        return
    erased = erased.but(revision=stored.revision + 1)
    rows.update(db, erased, "found", "choices", "differences", "revision")
    rows.replace_runs(db, erased)
    db.execute("DELETE FROM stages WHERE paper_id = ?", (id_,))
