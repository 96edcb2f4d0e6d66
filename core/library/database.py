"""The catalogue's SQLite file: creating and opening it."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from graphmind.core.library.migrations import FORMAT, adapt_read_only, format_of, migrate
from graphmind.core.support.errors import StorageFailed
from graphmind.core.support.storage import write_failure


@contextmanager
def connect(path: Path, *, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """Open the catalogue, migrated if it is older. A missing file reads as an empty one."""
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
    """Create an empty catalogue atomically, so that no reader finds it without its tables."""
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    partial.touch(0o600)
    with closing(sqlite3.connect(partial)) as db:
        migrate(db)
        with db:
            db.execute("INSERT INTO identity VALUES (?)", (uuid.uuid4().hex,))
        db.execute("PRAGMA journal_mode = WAL")
    partial.replace(path)


@contextmanager
def in_memory() -> Iterator[sqlite3.Connection]:
    """Open an empty catalogue that leaves nothing on disk."""
    with closing(sqlite3.connect(":memory:")) as db:
        migrate(db)
        yield db


def _open(path: Path) -> sqlite3.Connection:
    exists = path.exists()
    with ExitStack() as on_failure:
        db = sqlite3.connect(path if exists else ":memory:", timeout=60)
        on_failure.callback(db.close)
        db.execute("PRAGMA cache_size = -64000")
        db.execute("PRAGMA secure_delete = ON")
        if not exists or _checked_format(db, path) < FORMAT:
            migrate(db)
        on_failure.pop_all()
    return db


def _open_to_read(path: Path) -> sqlite3.Connection:
    """Open the file, as immutable if SQLite cannot write its helper files beside it."""
    try:
        return _open(path)
    except sqlite3.OperationalError as error:
        log = path.with_name(f"{path.name}-wal")
        if error.sqlite_errorname == "SQLITE_BUSY" or (log.exists() and log.stat().st_size):
            raise  # The file alone is not the whole library.
    db = sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)
    _checked_format(db, path)
    adapt_read_only(db)
    return db


def _checked_format(db: sqlite3.Connection, path: Path) -> int:
    if (found := format_of(db)) > FORMAT:
        raise StorageFailed(
            f"The library in {path.parent} was written by a newer GraphMind. "
            "Upgrade GraphMind to use it."
        )
    if not found:  # `create` leaves no such file.
        raise sqlite3.DatabaseError("it holds no catalogue")
    return found
