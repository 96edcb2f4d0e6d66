"""Storing the user's own records so that deleting one leaves no trace, without a VACUUM.

SQLite's `secure_delete` zeroes a deleted row and every freed page. But when it rebalances a B-tree,
it may leave a stale copy of a row in the unused middle of a page. Overflow pages are never copied,
so a long text is safe if all of it overflows. Short ones are kept in small tables, written anew.
"""

import sqlite3

OWN_IMPORT = 5_000  # Works. A larger list, like a download, is taken to be public records.
_PAGE = 4096  # Bytes. No more of a row than this stays in the B-tree's own page.
_SMALL_TABLES = ("own_keys", "imports")


def erasable(json: str) -> str:
    """The same JSON after a page of spaces, which pushes it onto overflow pages."""
    return " " * _PAGE + json


def rewrite_small_tables(db: sqlite3.Connection) -> None:
    """Empty and refill them, which zeroes their pages. The caller wraps it in a transaction."""
    for table in _SMALL_TABLES:
        rows = db.execute(f"SELECT * FROM {table}").fetchall()
        db.execute(f"DELETE FROM {table}")
        if rows:
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def flush(db: sqlite3.Connection, compact: bool) -> None:
    """Empty the write-ahead log, which holds old pages. `compact` first rewrites the whole file."""
    if compact:
        db.execute("VACUUM")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
