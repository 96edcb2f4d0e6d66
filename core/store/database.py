"""The workspace file: transactions, migrations and faults."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from graphmind.core.privacy.disk import make_private
from graphmind.core.store import migrations
from graphmind.core.support.errors import StorageFailed
from graphmind.core.support.storage import write_failure

BUSY_SECONDS = 30
QUICK_TO_CHECK = 2**24  # Bytes. A larger file is checked only after another program has changed it.
_ADVICE = {
    "SQLITE_FULL": "the disk is full. Nothing was lost: free some space and try again",
    "SQLITE_BUSY": "another program keeps it locked. Try again in a moment",
    "SQLITE_CORRUPT": "it is damaged, and was left untouched. Restore a backup, or move it away",
    "SQLITE_CONSTRAINT_FOREIGNKEY": "that paper has been deleted",
}
_ADVICE["SQLITE_NOTADB"] = _ADVICE["SQLITE_CORRUPT"]
_sound_files: set[tuple[Path, int]] = set()  # Checked once a process, as that takes a while.


class Database:
    """Opens a connection for each transaction, so that threads and processes can share it."""

    def __init__(self, path: Path) -> None:
        self.path, self._stamp_path = path, path.with_suffix(".checked")
        with self._connect() as db:
            make_private(path)
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > migrations.LATEST:
                raise StorageFailed(
                    f"{path} was written by a newer GraphMind, and was left untouched. "
                    "Upgrade GraphMind to open it."
                )
            if (file := (path, path.stat().st_ino)) not in _sound_files:
                if not self._is_as_left() and not _is_sound(db):
                    raise self._failure(_ADVICE["SQLITE_CORRUPT"])
                self._note_as_left()
                _sound_files.add(file)
        if version < migrations.LATEST:
            with self.writing() as db:  # Another process may have done it by now.
                migrations.migrate(db)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._connect() as db, db:
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one writer at a time."""
        with self._connect() as db:
            with db:
                db.execute("BEGIN IMMEDIATE")
                was_sound = self._is_as_left()
                yield db
            if was_sound:
                self._note_as_left()

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)) as db:
                db.row_factory = sqlite3.Row
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA secure_delete = ON")  # A deleted submission leaves no trace.
                yield db
        except (sqlite3.Error, OSError) as error:
            advice = _ADVICE.get(getattr(error, "sqlite_errorname", ""))
            raise self._failure(advice or write_failure(error, self.path.parent)) from error

    def _is_as_left(self) -> bool:
        """Whether only GraphMind has changed the file since it was last found to be sound."""
        with suppress(OSError):
            return self._stamp_path.read_bytes() == self._stamp()
        return False

    def _note_as_left(self) -> None:
        with suppress(OSError):  # It is then checked again.
            if self.path.stat().st_size > QUICK_TO_CHECK:
                self._stamp_path.write_bytes(self._stamp())

    def _stamp(self) -> bytes:
        status = self.path.stat()
        return f"{status.st_size} {status.st_mtime_ns}".encode()

    def _failure(self, cause: str) -> StorageFailed:
        return StorageFailed(f"Cannot use the workspace {self.path}: {cause}.")


def _is_sound(db: sqlite3.Connection) -> bool:
    """Checks every table but the papers' files, which can be gigabytes."""
    others = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'files'"
    check = "SELECT * FROM pragma_quick_check(?)"
    return all(
        db.execute(check, table).fetchone()[0] == "ok" for table in db.execute(others).fetchall()
    )
