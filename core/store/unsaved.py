"""Text that was typed but is not in force: the losing side of a conflict, or an unsent form.

It is kept here, and not in the browser, so that it outlives its tab and goes with its paper.
"""

import sqlite3
from collections.abc import Sequence

from graphmind.core.store.workspace import Workspace


def kept(workspace: Workspace, prefix: str) -> list[tuple[str, str, str]]:
    """The field, writer and entry of all that is kept for fields with this prefix, oldest first."""
    select = "SELECT field, writer, entry FROM unsaved WHERE instr(field, ?) = 1 ORDER BY rowid"
    with workspace.database.reading() as db:
        return [tuple(row) for row in db.execute(select, (prefix,))]


def keep(workspace: Workspace, paper_id: str | None, field: str, writer: str, entry: str) -> None:
    """Replace what this writer had for the field."""
    with workspace.database.writing() as db:
        insert = "INSERT OR REPLACE INTO unsaved VALUES (?, ?, ?, ?)"
        db.execute(insert, (paper_id, field, writer, entry))


def discard(workspace: Workspace, field: str, writers: Sequence[str]) -> None:
    with workspace.database.writing() as db:
        delete = "DELETE FROM unsaved WHERE field = ? AND writer = ?"
        db.executemany(delete, [(field, writer) for writer in writers])


def discard_all(db: sqlite3.Connection, prefix: str) -> None:
    db.execute("DELETE FROM unsaved WHERE instr(field, ?) = 1", (prefix,))
