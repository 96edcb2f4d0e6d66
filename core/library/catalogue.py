"""The library's works, imports and full texts, in SQLite. The search index is built from them."""

import datetime as dt
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, repeat
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import ValidationError

from graphmind.core.library import listings
from graphmind.core.library.database import connect
from graphmind.core.library.listings import Listing
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.text import count, fold
from graphmind.core.works.identity import merge, same_work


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


@dataclass(frozen=True)
class Catalogue:
    db: sqlite3.Connection

    def state(self) -> tuple[str, int]:
        """The library's random token, and its revision: the number of changes so far."""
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

    def versions(self, work: Work) -> list[Work]:
        """A work as each of its listings gave it, oldest first."""
        rows = [row for (row,) in self.db.execute("SELECT row FROM works WHERE id = ?", (work.id,))]
        return [listing.work for _, listing in listings.read(self.db, rows)]

    def titles_between(self, first: str, last: str) -> list[str]:
        select = "SELECT DISTINCT title FROM works WHERE title BETWEEN ? AND ?"
        return [title for (title,) in self.db.execute(select, (first, last))]

    def titles_near(self, title: str) -> set[str]:
        """The titles that sort next to this one, forwards and backwards.

        A typo near one end of a title leaves its place in the other order unchanged.
        """
        near = set()
        for column, step in (("title", 1), ("title_reversed", -1)):
            for side, order in (("<", "DESC"), (">", "ASC")):
                select = f"SELECT {column} FROM works WHERE {column} {side} ? ORDER BY 1 {order}"
                rows = self.db.execute(f"{select} LIMIT 3", (title[::step],))
                near |= {found[::step] for (found,) in rows}
        return near

    def changed_since(self, revision: int, limit: int) -> list[tuple[int, int, Work]]:
        """The works written after a revision, as (revision, row, work), oldest first."""
        select = "SELECT revision, row, json FROM works WHERE revision > ? ORDER BY 1 LIMIT ?"
        rows = self.db.execute(select, (revision, limit))
        return [(number, row, _work(text)) for number, row, text in rows]

    def removed_since(self, revision: int) -> list[int]:
        rows = self.db.execute("SELECT row FROM removed WHERE revision > ?", (revision,))
        return [row for (row,) in rows]

    def row_of(self, work: Work) -> int | None:
        """The row that holds this work, whichever source describes it."""
        return next((row for row, known in self._alike(work) if same_work(known, work)), None)

    def imports(self) -> list[Import]:
        select = "SELECT import, count(DISTINCT row) FROM listings GROUP BY import"
        sizes = dict(self.db.execute(select))
        rows = self.db.execute("SELECT id, name, day FROM imports ORDER BY id")
        return [Import(id=id, name=name, day=day, works=sizes.get(id, 0)) for id, name, day in rows]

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

    def add(
        self, works: Iterable[Work], name: str, bookmark: str = "", origins: Iterable[str] = ()
    ) -> Added:
        """Merge works into the catalogue as the import `name`. `origins` has each one's marks."""
        [(import_id,)] = self.db.execute(
            "INSERT INTO imports (name, day, bookmark) VALUES (?1, ?2, ?3) "
            "ON CONFLICT (name) DO UPDATE SET day = ?2, bookmark = ?3 RETURNING id",
            (name, dt.date.today().isoformat(), bookmark),
        )
        outcomes = Counter(
            self.add_listing(Listing(work, import_id, marks))[0] if fold(work.title) else "untitled"
            for work, marks in zip(works, chain(origins, repeat("")), strict=False)
        )
        self.drop_empty_imports()
        return Added(**outcomes)

    def add_listing(self, listing: Listing) -> tuple[Literal["new", "updated", "known"], int]:
        """Merge one record into its work, or start a work with it. Returns which, and the row."""
        work, alike = listing.work, self._alike(listing.work)
        for row, known in alike:
            if same_work(known, work):
                return self._merge(row, known, listing), row
        if not work.id or any(known.id == work.id for _, known in alike):
            work = work.but(id=f"{work.id or 'work'}-{fingerprint(work)[:10]}")
        listings.write(self.db, row := self.write(None, work), work, listing)
        return "new", row

    def set_full_text(self, row: int, paper: Paper | None, origins: str = "") -> None:
        self.db.execute("DELETE FROM full_texts WHERE row = ?", (row,))
        if paper:
            values = (row, paper.model_dump_json(), origins)
            self.db.execute("INSERT INTO full_texts VALUES (?, ?, ?)", values)
        self.write(row, *self.where("row", row))  # A new revision, which stored stages notice.

    def remove(self, rows: Iterable[int]) -> None:
        """Delete these works with their listings and full texts, and note it for the index."""
        for row in rows:
            self.db.execute("INSERT INTO removed SELECT revision + 1, ? FROM latest", (row,))
            for table in ("works", "listings", "full_texts"):
                self.db.execute(f"DELETE FROM {table} WHERE row = ?", (row,))

    def drop_empty_imports(self) -> None:
        """Delete the imports that list nothing, since one may be named after an erased paper."""
        listed = "SELECT 1 FROM listings WHERE import = imports.id"
        self.db.execute(f"DELETE FROM imports WHERE bookmark = '' AND NOT EXISTS ({listed})")

    def write(self, row: int | None, work: Work) -> int:
        """Store a work as a new revision, in this row or with None in a new one."""
        id_, title, *ids = listings.keys(work)
        text = work.model_dump_json(exclude_defaults=True)
        written = self.db.execute(
            "REPLACE INTO works VALUES "
            "(?, (SELECT revision + 1 FROM latest), ?, ?, ?, ?, ?, ?, ?, ?)",
            (row, id_, title, title[::-1], *ids, work.venue, work.year, text),
        )
        return written.lastrowid or 0

    def _alike(self, work: Work) -> list[tuple[int, Work]]:
        """The works that share a key with this one: that of its own id first, then the oldest."""
        rows = self.db.execute(
            "SELECT row, json FROM works WHERE id = ?1 OR title = ?2 OR doi = ?3 OR arxiv_id = ?4 "
            "ORDER BY id != ?1, (SELECT min(sequence) FROM listings WHERE row = works.row)",
            listings.keys(work),
        )
        return [(row, _work(text)) for row, text in rows]

    def _merge(self, row: int, known: Work, listing: Listing) -> Literal["updated", "known"]:
        if (merged := merge(known, listing.work)) != known:
            earlier = [each for _, each in listings.read(self.db, [row])]
            self.write(row, merged)
            for each in (*earlier, listing):  # Their differences are from the merged work.
                listings.write(self.db, row, merged, each)
            return "updated"
        listings.write(self.db, row, known, listing)
        listings.drop_repeat(self.db, row)
        return "known"


@contextmanager
def open_catalogue(path: Path, *, writing: bool = False) -> Iterator[Catalogue]:
    with connect(path, writing=writing) as db:
        yield Catalogue(db)


def _work(text: str) -> Work:
    try:
        return Work.model_validate_json(text)
    except ValidationError:
        raise sqlite3.DatabaseError("a record is garbled") from None
