"""The library's works, imports and full texts, in SQLite. The search index is built from them."""

import datetime as dt
import sqlite3
import uuid
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from graphmind.core.library import keys, listings, tallies, versions
from graphmind.core.library.database import connect
from graphmind.core.library.erasing import erasable
from graphmind.core.library.keys import Keys
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.record import Record
from graphmind.core.support.text import count


class Added(Record):
    """Counts of what happened to the records of one import."""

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


class Copies(NamedTuple):
    """What the library holds of one of the user's papers."""

    listings: dict[int, int]  # The row of each listing's work, by the listing's sequence.
    full_texts: set[int]  # Rows.


class Change(NamedTuple):
    """A work as it was last written."""

    revision: int
    row: int
    work: Work
    own: bool


@dataclass(frozen=True)
class Catalogue:
    db: sqlite3.Connection

    def state(self) -> tuple[str, int]:
        """The library's random token, and its revision: the number of changes so far."""
        select = "SELECT (SELECT token FROM identity), revision FROM latest"
        token, revision = self.db.execute(select).fetchone()
        return token or "", revision

    def size(self) -> int:
        return tallies.total(self.db)

    def is_empty(self) -> bool:
        return self.db.execute("SELECT 1 FROM works LIMIT 1").fetchone() is None

    def check(self) -> None:
        """Read the whole file, and raise if it is damaged."""
        if self.db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("a page is garbled")

    def where(
        self, column: Literal["row", "id", "title", "doi", "arxiv_id"], value: object
    ) -> list[Work]:
        """The works with this row or id, or with this folded title or identifier in any version."""
        if column == "row":
            rows = self.db.execute("SELECT json FROM works WHERE row = ?", (value,))
            return [_work(text) for (text,) in rows]
        found = [w for r in keys.rows_with(self.db, column, value) for w in self.where("row", r)]
        return [work for work in found if column != "id" or work.id == value]

    def at_rows(self, rows: Sequence[int]) -> list[Work]:
        """The works in these rows, in that order."""
        select = "SELECT works.json FROM json_each(?) CROSS JOIN works ON row = value"
        return [_work(text) for (text,) in self.db.execute(select, (listings.as_json(rows),))]

    def versions(self, work: Work) -> list[Work]:
        """A library work as each of its sources listed it, oldest first and without repeats."""
        rows = keys.rows_with(self.db, "id", work.id)
        rows = [row for row in rows if self.where("row", row)[0].id == work.id]
        return list(dict.fromkeys(listing.work for _, listing in listings.read(self.db, rows)))

    def titles_near(self, title: str) -> set[str]:
        """The titles that sort next to this one, forwards and backwards.

        A typo near one end of a title leaves its place in the other order unchanged.
        """
        backwards = keys.beside(self.db, "title_reversed", title[::-1], 3)
        return keys.beside(self.db, "title", title, 3) | {found[::-1] for found in backwards}

    def is_own(self, row: int) -> bool:
        """Whether a work holds words from one of the user's own records."""
        return bool(self.db.execute("SELECT own FROM works WHERE row = ?", (row,)).fetchone()[0])

    def own_rows(self) -> list[int]:
        return [row for (row,) in self.db.execute("SELECT row FROM works WHERE own")]

    def changed_since(self, revision: int, limit: int) -> list[Change]:
        """The works written after a revision, oldest first."""
        select = "SELECT revision, row, json, own FROM works WHERE revision > ? ORDER BY 1 LIMIT ?"
        rows = self.db.execute(select, (revision, limit))
        return [Change(number, row, _work(text), bool(own)) for number, row, text, own in rows]

    def removed_since(self, revision: int) -> list[int]:
        rows = self.db.execute("SELECT row FROM removed WHERE revision > ?", (revision,))
        return [row for (row,) in rows]

    def row_of(self, work: Work) -> int | None:
        """The row that holds this work, whichever source describes it."""
        return next((row for row, known in self.alike(work) if versions.is_same(known, work)), None)

    def alike(self, record: Work) -> list[tuple[int, Work]]:
        """The works that share an id, a title, a DOI or an arXiv id with a record."""
        return self.oldest_first(keys.rows_sharing(self.db, Keys.of(record)), record)

    def oldest_first(self, rows: Collection[int], record: Work) -> list[tuple[int, Work]]:
        """These works with their rows: the one with the record's id first, then by age."""
        first = "SELECT min(sequence) FROM listings WHERE row = ?"
        ordered = sorted(rows, key=lambda row: self.db.execute(first, (row,)).fetchone())
        found = [(row, work) for row in ordered for work in self.where("row", row)]
        return sorted(found, key=lambda pair: pair[1].id != record.id)

    def imports(self) -> list[Import]:
        rows = self.db.execute("SELECT id, name, day, works FROM imports ORDER BY id")
        return [Import(id=id, name=name, day=day, works=works) for id, name, day, works in rows]

    def bookmark(self, name: str) -> str | None:
        found = self.db.execute("SELECT bookmark FROM imports WHERE name = ?", (name,)).fetchone()
        return found[0] if found else None

    def listed_by(self, import_id: int, limit: int) -> list[Work]:
        listed = "SELECT DISTINCT row FROM listings WHERE import = ? LIMIT ?"
        rows = self.db.execute(
            f"SELECT json FROM works WHERE row IN ({listed})", (import_id, limit)
        )
        return [_work(text) for (text,) in rows]

    def full_text(self, row: int | None) -> Paper | None:
        found = self.db.execute("SELECT json FROM full_texts WHERE row = ?", (row,)).fetchone()
        return Paper.model_validate_json(found[0]) if found else None

    def has_full_texts(self) -> bool:
        return self.db.execute("SELECT 1 FROM full_texts LIMIT 1").fetchone() is not None

    def with_full_text(self) -> list[Work]:
        rows = self.db.execute("SELECT works.json FROM full_texts CROSS JOIN works USING (row)")
        return [_work(text) for (text,) in rows]

    def copied_from(self, origins: set[str]) -> Copies:
        """The listings and full texts that have one of these marks of origin."""

        def marked(table: str) -> dict[int, int]:
            rows = self.db.execute(f"SELECT rowid, row, origins FROM {table} WHERE origins != ''")
            return {key: row for key, row, marks in rows if origins.intersection(marks.split())}

        return Copies(marked("listings"), set(marked("full_texts")))

    # The methods below change the catalogue, and the caller wraps them in a transaction.

    def insert(self, works: Sequence[tuple[Work, Keys, bool]]) -> range:
        """Store new works, each with its keys and whether it is an own work. Returns the rows."""
        [(last,)] = self.db.execute("SELECT coalesce(max(row), 0) FROM works")
        rows = range(last + 1, last + 1 + len(works))
        self._write("INSERT", rows, works)
        return rows

    def rewrite(self, row: int, work: Work, own: bool) -> None:
        """Store a work in its row, as a new revision."""
        tallies.count(self.db, self.where("row", row), -1)
        self._write("REPLACE", [row], [(work, Keys.of(work), own)])

    def set_full_text(self, row: int, paper: Paper | None, origins: str = "") -> None:
        self.db.execute("DELETE FROM full_texts WHERE row = ?", (row,))
        if paper:
            values = (row, erasable(paper.model_dump_json()), origins)
            self.db.execute("INSERT INTO full_texts VALUES (?, ?, ?)", values)
        # A new revision, which stored stages notice.
        self.rewrite(row, self.where("row", row)[0], self.is_own(row))

    def remove(self, rows: Iterable[int]) -> None:
        """Delete these works with their listings and full texts, and note it for the index."""
        for row in rows:
            tallies.count(self.db, self.where("row", row), -1)
            listings.count(self.db, [row], -1)
            self.db.execute("INSERT INTO removed SELECT revision + 1, ? FROM latest", (row,))
            for table in ("works", "listings", "full_texts"):
                self.db.execute(f"DELETE FROM {table} WHERE row = ?", (row,))
            keys.drop(self.db, row)

    def drop_empty_imports(self) -> None:
        """Delete the imports that list nothing, since one may be named after an erased paper."""
        self.db.execute("DELETE FROM imports WHERE bookmark = '' AND works = 0")

    def _write(
        self, verb: str, rows: Sequence[int], works: Sequence[tuple[Work, Keys, bool]]
    ) -> None:
        values, own_keys, revision = [], [], self.state()[1]
        for row, (work, found_by, own) in zip(rows, works, strict=True):
            text, columns = work.model_dump_json(exclude_defaults=True), found_by
            if own:
                text, columns = erasable(text), Keys(uuid.uuid4().hex, "", "", None, None)
                own_keys.append((row, found_by.entries(), own))
            revision += 1
            values.append((row, revision, *columns, work.venue, work.year, text, int(own)))
        self.db.executemany(f"{verb} INTO works VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        keys.add(self.db, own_keys)
        tallies.count(self.db, (work for work, _, _ in works), +1)


@contextmanager
def open_catalogue(path: Path, *, writing: bool = False) -> Iterator[Catalogue]:
    with connect(path, writing=writing) as db:
        yield Catalogue(db)


def _work(text: str) -> Work:
    try:
        return Work.model_validate_json(text)
    except ValidationError:
        raise sqlite3.DatabaseError("a record is garbled") from None
