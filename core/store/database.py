"""The workspace file: transactions, migrations and faults."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from graphmind.core.privacy.disk import make_private
from graphmind.core.support.errors import StorageFailed
from graphmind.core.support.storage import write_failure

MIGRATIONS = Path(__file__).with_name("migrations")  # N.sql takes version N-1 to version N.
BUSY_SECONDS = 30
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
        self.path = path
        with self._connect() as db:
            make_private(path)
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version > len(_scripts()):
                raise StorageFailed(
                    f"{path} was written by a newer GraphMind, and was left untouched. "
                    "Upgrade GraphMind to open it."
                )
            if (file := (path, path.stat().st_ino)) not in _sound_files:
                if not _is_sound(db):
                    raise self._failure(_ADVICE["SQLITE_CORRUPT"])
                _sound_files.add(file)
        if version < len(_scripts()):
            self._migrate()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._connect() as db, db:
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one writer at a time."""
        with self._connect() as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def _migrate(self) -> None:
        with self.writing() as db:
            version = db.execute("PRAGMA user_version").fetchone()[0]  # Another process may lead.
            for script in _scripts()[version:]:
                for statement in _statements(script.read_text(encoding="utf-8")):
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(_scripts())}")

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

    def _failure(self, cause: str) -> StorageFailed:
        return StorageFailed(f"Cannot use the workspace {self.path}: {cause}.")


def _is_sound(db: sqlite3.Connection) -> bool:
    """The papers' own files can be gigabytes, so damage there shows only when one is read."""
    others = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'files'"
    check = "SELECT * FROM pragma_quick_check(?)"
    return all(
        db.execute(check, table).fetchone()[0] == "ok" for table in db.execute(others).fetchall()
    )


def _scripts() -> list[Path]:
    return sorted(MIGRATIONS.glob("*.sql"), key=lambda script: int(script.stem))


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so let go of the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
