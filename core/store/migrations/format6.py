"""Fills in the table of titles, which format 6 added."""

import sqlite3

from graphmind.core.store import rows

_TITLES = """
    SELECT id, json_extract(overview, '$.name'),
        coalesce(json_extract(choices, '$.title'), json_extract(as_read, '$.title'), file_name),
        ifnull(json_array_length(as_read, '$.sections'), 0) > 0
    FROM papers
    WHERE json_valid(overview) AND json_valid(choices) AND json_valid(ifnull(as_read, '{}'))
    ORDER BY rowid
"""
_DAMAGED = "INSERT OR IGNORE INTO titles SELECT id, file_name, '', '', 0 FROM papers"


def list_titles(db: sqlite3.Connection) -> None:
    """A damaged paper is listed under its file's name, and reported when it is opened."""
    for id_, name, title, is_full_text in db.execute(_TITLES).fetchall():
        rows.list_title(db, id_, str(name or ""), str(title), is_full_text=is_full_text)
    db.execute(_DAMAGED)
