"""The catalogue's SQLite file: creating it, opening it, and migrating an older format."""

import re
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from graphmind.core.support.errors import StorageFailed
from graphmind.core.support.storage import write_failure

UNRECORDED = "Added by an earlier release"  # The import that holds the works of format 1.

_FORMAT_1 = """
CREATE TABLE identity (token TEXT NOT NULL);
CREATE TABLE works (
    row INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL UNIQUE,  -- Counts changes across the table, for the index to follow.
    id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,  -- Folded.
    title_reversed TEXT NOT NULL,
    doi TEXT,
    arxiv_id TEXT,
    venue TEXT NOT NULL,
    year INTEGER,
    json TEXT NOT NULL
);
CREATE INDEX by_title ON works (title);
CREATE INDEX by_title_reversed ON works (title_reversed);
CREATE INDEX by_doi ON works (doi) WHERE doi IS NOT NULL;
CREATE INDEX by_arxiv_id ON works (arxiv_id) WHERE arxiv_id IS NOT NULL;
CREATE INDEX by_venue ON works (venue, year);
"""
_FORMAT_2 = f"""
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    day TEXT,  -- On which it last ran.
    bookmark TEXT NOT NULL DEFAULT ''  -- Where a download goes on.
);
CREATE TABLE imported (row INTEGER, import INTEGER, PRIMARY KEY (row, import)) WITHOUT ROWID;
CREATE INDEX by_import ON imported (import);
CREATE TABLE full_texts (row INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE removed (revision INTEGER PRIMARY KEY, row INTEGER NOT NULL);
CREATE VIEW latest AS SELECT max(
    (SELECT coalesce(max(revision), 0) FROM works), (SELECT coalesce(max(revision), 0) FROM removed)
) AS revision;
INSERT INTO imports (name) SELECT '{UNRECORDED}' FROM works LIMIT 1;
INSERT INTO imported SELECT row, 1 FROM works;
"""
_MIGRATIONS = (_FORMAT_1, _FORMAT_2)
FORMAT = len(_MIGRATIONS)


@contextmanager
def connect(path: Path, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """A library that has no file yet reads as an empty one, and leaves none behind."""
    try:
        with closing(_open(path) if writing else _open_to_read(path)) as db:
            yield db
    except sqlite3.OperationalError as error:
        cause = write_failure(error, path.parent)
        raise StorageFailed(f"The library in {path.parent} cannot be used: {cause}.") from error
    except sqlite3.Error as error:
        raise StorageFailed(
            f"The library in {path.parent} cannot be used, as {path.name} is damaged ({error}). "
            "Restore it from a backup, or move the folder away and import again."
        ) from error


def create(path: Path) -> None:
    """The file appears whole, so that a reader never finds it without its tables."""
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    partial.touch(0o600)
    with closing(sqlite3.connect(partial)) as db:
        _migrate(db)
        with db:
            db.execute("INSERT INTO identity VALUES (?)", (uuid.uuid4().hex,))
        db.execute("PRAGMA journal_mode = WAL")
    partial.replace(path)


def erase_deleted(db: sqlite3.Connection) -> None:
    """Deleted rows linger in the slack of pages and in the write-ahead log. Rewrite both."""
    db.execute("VACUUM")
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _open(path: Path) -> sqlite3.Connection:
    exists = path.exists()
    with ExitStack() as on_failure:
        db = sqlite3.connect(path if exists else ":memory:", timeout=60)
        on_failure.callback(db.close)
        db.execute("PRAGMA cache_size = -64000")
        db.execute("PRAGMA secure_delete = ON")
        if not exists or _checked_format(db, path) < FORMAT:
            _migrate(db)
        on_failure.pop_all()
    return db


def _open_to_read(path: Path) -> sqlite3.Connection:
    """Even to read, SQLite writes files beside this one. Where it cannot, it does without."""
    try:
        return _open(path)
    except sqlite3.OperationalError as error:
        log = path.with_name(f"{path.name}-wal")
        if error.sqlite_errorname == "SQLITE_BUSY" or (log.exists() and log.stat().st_size):
            raise  # The file alone is not the whole library.
    db = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
    if _checked_format(db, path) == 1:  # It cannot be migrated, so what it lacks is made in memory.
        db.execute("PRAGMA temp_store = MEMORY")
        for statement in re.findall(r"CREATE ((?:TABLE|VIEW) [^;]+)", _FORMAT_2):
            db.execute(f"CREATE TEMP {statement}")
    return db


def _checked_format(db: sqlite3.Connection, path: Path) -> int:
    if (found := _format(db)) > FORMAT:
        raise StorageFailed(
            f"The library in {path.parent} was written by a newer GraphMind. "
            "Upgrade GraphMind to use it."
        )
    if not found:  # `create` leaves no such file.
        raise sqlite3.DatabaseError("it holds no catalogue")
    return found


def _migrate(db: sqlite3.Connection) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")  # Then ask again: another process may have been first.
        for script in _MIGRATIONS[_format(db) :]:
            for statement in script.split(";"):
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {FORMAT}")


def _format(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
