"""Brings a workspace of any earlier format up to today's. Nothing else knows the old formats.

N.sql takes format N-1 to format N. `format5` then rewrites the records, here and for a bundle.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from graphmind.core.store import rows
from graphmind.core.store.migrations import format5, format6

LATEST = 6


def migrate(db: sqlite3.Connection) -> None:
    """Run inside the caller's transaction, so that a failure leaves the old format whole."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    for number in range(version + 1, LATEST + 1):
        script = Path(__file__).with_name(f"{number}.sql").read_text(encoding="utf-8")
        for statement in _statements(script):
            db.execute(statement)
    if version < 6:
        format6.list_titles(db)
    if version == 5:  # An older paper gets its steps as it is rewritten.
        for (id_,) in db.execute("SELECT id FROM papers").fetchall():
            _rewrite_choices(db, id_)
    if version < 5:
        for (id_,) in db.execute("SELECT id FROM papers ORDER BY rowid").fetchall():
            _rewrite_paper(db, id_)
    db.execute(f"PRAGMA user_version = {LATEST}")


def _rewrite_paper(db: sqlite3.Connection, id_: str) -> None:
    try:
        stored = rows.stored_json(db, id_)
        stored["assessments"] = list(map(json.loads, stored["assessments"]))
        dossier = format5.upgrade(stored)
    except format5.DAMAGE:
        return  # It is left as it is, and reported when it is opened.
    rows.update(db, dossier, *rows.RECORD_COLUMNS)
    rows.replace_runs(db, dossier)


def _rewrite_choices(db: sqlite3.Connection, id_: str) -> None:
    [stored] = db.execute("SELECT choices FROM papers WHERE id = ?", (id_,)).fetchone()
    with suppress(*format5.DAMAGE):  # It is left as it is, and reported when it is opened.
        choices = json.dumps(format6.with_steps(json.loads(stored)))
        db.execute("UPDATE papers SET choices = ? WHERE id = ?", (choices, id_))


def _statements(script: str) -> Iterator[str]:
    """Splits a script, as `executescript` would commit first and so let go of the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
