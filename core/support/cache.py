"""Results that are costly to get again. Deleting the file loses nothing but time."""

import shutil
import sqlite3
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from graphmind.core.support.errors import StorageFailed
from graphmind.core.support.settings import home
from graphmind.core.support.storage import write_failure

DATA_SETS = "data-sets"  # The owner of what is about public papers, and not the user's.
_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value BLOB, stored REAL)"


@dataclass(frozen=True)
class Cache:
    """A key-value file shared by threads and processes. A fault in it is only a miss."""

    path: Path

    @classmethod
    def named(cls, name: str, owner: str = "") -> "Cache":
        """An owner's entries outlive the deletion of other papers. No other entries do."""
        folder = home() / "cache" / owner
        with suppress(OSError):  # Made only here, so that a late reply cannot bring it back.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return cls(folder / f"{name}.db")

    def get(self, key: str, max_age_seconds: float = float("inf")) -> bytes | None:
        return self.get_many([key], max_age_seconds).get(key)

    def put(self, key: str, value: bytes) -> None:
        self.put_many({key: value})

    def get_many(
        self, keys: Sequence[str], max_age_seconds: float = float("inf")
    ) -> dict[str, bytes]:
        select = "SELECT key, value FROM entries WHERE key = ? AND stored > ?"
        oldest = time.time() - max_age_seconds
        with suppress(sqlite3.Error, OSError), self._connect() as db:
            return dict(row for key in keys for row in db.execute(select, (key, oldest)))
        return {}

    def put_many(self, entries: Mapping[str, bytes]) -> None:
        rows = [(key, value, time.time()) for key, value in entries.items()]
        with suppress(sqlite3.Error, OSError), self._connect() as db:
            db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            self.path.touch(mode=0o600)
        with closing(sqlite3.connect(self.path, timeout=10)) as db, db:
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute(_SCHEMA)
            yield db


def clear_caches(spared_owners: Collection[str] = ()) -> None:
    for path in (home() / "cache").glob("*"):
        try:
            if not path.is_dir():
                path.unlink(missing_ok=True)
            elif path.name not in spared_owners:
                shutil.rmtree(path)
        except OSError as error:
            cause = write_failure(error, path.parent)
            raise StorageFailed(f"Cannot clear the cache {path}: {cause}.") from error
