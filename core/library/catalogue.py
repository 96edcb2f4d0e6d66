"""The works themselves, in SQLite. Everything else in the library is rebuilt from this file."""

import datetime as dt
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from graphmind.core.library.database import connect
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.identifiers import arxiv_key, doi_key
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.text import count, fold
from graphmind.core.works.identity import merge, same_work


class Added(Record):
    """What became of the works of one import."""

    new: int = 0
    updated: int = 0  # Already there, and now better described.
    known: int = 0
    untitled: int = 0
    undated: int = 0  # These two are counted for the user's own files.
    without_abstract: int = 0

    def __add__(self, other: "Added") -> "Added":
        return Added(**{name: number + getattr(other, name) for name, number in self})

    def __str__(self) -> str:
        others = {
            "updated": self.updated,
            "already in the library": self.known,
            "skipped for lack of a title": self.untitled,
            "without a year": self.undated,
            "without an abstract": self.without_abstract,
        }
        notes = [f"{number:,} {what}" for what, number in others.items() if number]
        return ", ".join([f"{count(self.new, 'paper')} added", *notes])


class Import(Record):
    """A file or a download. A work belongs to every import that listed it."""

    id: int
    name: str
    day: dt.date | None  # On which it last ran.
    works: int


@dataclass(frozen=True)
class Catalogue:
    db: sqlite3.Connection

    def state(self) -> tuple[str, int]:
        """Which library this is, and how many changes it has seen."""
        select = "SELECT (SELECT token FROM identity), revision FROM latest"
        token, revision = self.db.execute(select).fetchone()
        return token or "", revision

    def size(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM works").fetchone()[0])

    def is_empty(self) -> bool:
        return self.db.execute("SELECT 1 FROM works LIMIT 1").fetchone() is None

    def check(self) -> None:
        """Read the whole file, and raise if it is damaged."""
        if self.db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("a page is garbled")

    def counts(self) -> list[tuple[str, int | None, int]]:
        select = "SELECT venue, year, count(*) FROM works GROUP BY venue, year"
        return self.db.execute(select).fetchall()

    def where(
        self, column: Literal["row", "id", "title", "doi", "arxiv_id"], value: object
    ) -> list[Work]:
        rows = self.db.execute(f"SELECT json FROM works WHERE {column} = ?", (value,))
        return [_work(text) for (text,) in rows]

    def titles_between(self, first: str, last: str) -> list[str]:
        select = "SELECT DISTINCT title FROM works WHERE title BETWEEN ? AND ?"
        return [title for (title,) in self.db.execute(select, (first, last))]

    def titles_near(self, title: str) -> set[str]:
        """The titles that sort beside this one, read from either end. One slip spoils one end."""
        near = set()
        for column, step in (("title", 1), ("title_reversed", -1)):
            for side, order in (("<", "DESC"), (">", "ASC")):
                select = f"SELECT {column} FROM works WHERE {column} {side} ? ORDER BY 1 {order}"
                rows = self.db.execute(f"{select} LIMIT 3", (title[::step],))
                near |= {found[::step] for (found,) in rows}
        return near

    def changed_since(self, revision: int, limit: int) -> list[tuple[int, int, Work]]:
        """(revision, row, work), oldest change first."""
        select = "SELECT revision, row, json FROM works WHERE revision > ? ORDER BY 1 LIMIT ?"
        rows = self.db.execute(select, (revision, limit))
        return [(number, row, _work(text)) for number, row, text in rows]

    def removed_since(self, revision: int) -> list[int]:
        rows = self.db.execute("SELECT row FROM removed WHERE revision > ?", (revision,))
        return [row for (row,) in rows]

    def row_of(self, work: Work) -> int | None:
        """Where the library holds this work, whichever source describes it."""
        return next((row for row, known in self._alike(work) if same_work(known, work)), None)

    def imports(self) -> list[Import]:
        sizes = dict(self.db.execute("SELECT import, count(*) FROM imported GROUP BY import"))
        rows = self.db.execute("SELECT id, name, day FROM imports ORDER BY id")
        return [Import(id=id, name=name, day=day, works=sizes.get(id, 0)) for id, name, day in rows]

    def bookmark(self, name: str) -> str | None:
        found = self.db.execute("SELECT bookmark FROM imports WHERE name = ?", (name,)).fetchone()
        return found[0] if found else None

    def listed_by(self, import_id: int, limit: int) -> list[Work]:
        select = "SELECT json FROM imported JOIN works USING (row) WHERE import = ? LIMIT ?"
        rows = self.db.execute(select, (import_id, limit))
        return [_work(text) for (text,) in rows]

    def full_text(self, row: int | None) -> Paper | None:
        found = self.db.execute("SELECT json FROM full_texts WHERE row = ?", (row,)).fetchone()
        return Paper.model_validate_json(found[0]) if found else None

    def with_full_text(self) -> list[Work]:
        rows = self.db.execute("SELECT works.json FROM full_texts CROSS JOIN works USING (row)")
        return [_work(text) for (text,) in rows]

    # The caller makes what follows one transaction.

    def add(self, works: Iterable[Work], name: str, bookmark: str = "") -> Added:
        [(import_id,)] = self.db.execute(
            "INSERT INTO imports (name, day, bookmark) VALUES (?1, ?2, ?3) "
            "ON CONFLICT (name) DO UPDATE SET day = ?2, bookmark = ?3 RETURNING id",
            (name, dt.date.today().isoformat(), bookmark),
        )
        outcomes: Counter[str] = Counter()
        for work in works:
            outcome, row = self._add(work)
            outcomes[outcome] += 1
            if row:
                self.db.execute("INSERT OR IGNORE INTO imported VALUES (?, ?)", (row, import_id))
        self._drop_empty_imports()
        return Added(**outcomes)

    def set_full_text(self, row: int, paper: Paper | None) -> None:
        self.db.execute("DELETE FROM full_texts WHERE row = ?", (row,))
        if paper:
            self.db.execute("INSERT INTO full_texts VALUES (?, ?)", (row, paper.model_dump_json()))
        self._write(row, *self.where("row", row))  # A new revision, which stored stages notice.

    def remove(self, rows: Iterable[int]) -> None:
        for row in rows:
            self.db.execute("INSERT INTO removed SELECT revision + 1, ? FROM latest", (row,))
            for table in ("works", "imported", "full_texts"):
                self.db.execute(f"DELETE FROM {table} WHERE row = ?", (row,))
        self._drop_empty_imports()

    def remove_import(self, import_id: int) -> int:
        """Removes the works that no other import listed, and says how many."""
        select = "SELECT row FROM imported GROUP BY row HAVING count(*) = 1 AND import = ?"
        rows = [row for (row,) in self.db.execute(select, (import_id,))]
        self.db.execute("DELETE FROM imported WHERE import = ?", (import_id,))
        self.db.execute("DELETE FROM imports WHERE id = ?", (import_id,))
        self.remove(rows)
        return len(rows)

    def _drop_empty_imports(self) -> None:
        """An import may be named after the very paper that is gone."""
        listed = "SELECT 1 FROM imported WHERE import = imports.id"
        self.db.execute(f"DELETE FROM imports WHERE bookmark = '' AND NOT EXISTS ({listed})")

    def _alike(self, work: Work) -> list[tuple[int, Work]]:
        """The works that share an id or the title with this one, that of its own id first."""
        select = "SELECT row, json FROM works WHERE id = ? OR title = ? OR doi = ? OR arxiv_id = ?"
        keys = (work.id, fold(work.title), doi_key(work.doi), arxiv_key(work.arxiv_id))
        rows = self.db.execute(select, keys)
        alike = [(row, _work(text)) for row, text in rows]
        return sorted(alike, key=lambda pair: (pair[1].id != work.id, pair[0]))

    def _add(self, work: Work) -> tuple[str, int | None]:
        if not fold(work.title):
            return "untitled", None
        alike = self._alike(work)
        for row, known in alike:
            if same_work(known, work):
                if (merged := merge(known, work)) == known:
                    return "known", row
                return "updated", self._write(row, merged)
        if not work.id or any(known.id == work.id for _, known in alike):
            work = work.but(id=f"{work.id or 'work'}-{fingerprint(work)[:10]}")
        return "new", self._write(None, work)

    def _write(self, row: int | None, work: Work) -> int | None:
        title = fold(work.title)
        keys = (work.id, title, title[::-1], doi_key(work.doi), arxiv_key(work.arxiv_id))
        return self.db.execute(
            "REPLACE INTO works VALUES "
            "(?, (SELECT revision + 1 FROM latest), ?, ?, ?, ?, ?, ?, ?, ?)",
            (row, *keys, work.venue, work.year, work.model_dump_json(exclude_defaults=True)),
        ).lastrowid


@contextmanager
def open_catalogue(path: Path, *, writing: bool = False) -> Iterator[Catalogue]:
    with connect(path, writing=writing) as db:
        yield Catalogue(db)


def _work(text: str) -> Work:
    try:
        return Work.model_validate_json(text)
    except ValidationError:
        raise sqlite3.DatabaseError("a record is garbled") from None
