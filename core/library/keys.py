"""The keys by which works are found: ids, titles, DOIs, arXiv ids and marks of wording.

A public work's main keys are indexed columns of `works`, and those of its other versions are in the
table `keys`. Whatever the user's own records are found by is in `own_keys`, which is small enough
to be written anew when one is erased (see erasing.py).
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple

from graphmind.core.library import versions
from graphmind.core.records.neighbours import Work
from graphmind.core.support.identifiers import arxiv_key, doi_key
from graphmind.core.support.text import fold

Kind = Literal["id", "title", "title_reversed", "doi", "arxiv_id"]
TABLES = ("keys", "own_keys")
_MOST_BY_WORDING = 12  # More works than this share only a stock sentence.


class Keys(NamedTuple):
    """One record's keys, named and ordered as the columns of `works`. The title is folded."""

    id: str
    title: str
    title_reversed: str
    doi: str | None
    arxiv_id: str | None

    @classmethod
    def of(cls, work: Work) -> "Keys":
        title = fold(work.title)
        return cls(work.id, title, title[::-1], doi_key(work.doi), arxiv_key(work.arxiv_id))

    def entries(self) -> set[str]:
        """The keys as the two tables hold them, such as "doi:10.1000/7"."""
        return {f"{kind}:{key}" for kind, key in zip(self._fields, self, strict=True) if key}


def add(db: sqlite3.Connection, works: Sequence[tuple[int, Iterable[str], bool]]) -> None:
    """Store each work's row under some entries, and say whether those are the user's own."""
    for table, is_own in zip(TABLES, (False, True), strict=True):
        values = [(key, row) for row, entries, own in works if own == is_own for key in entries]
        db.executemany(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", sorted(values))


def drop(db: sqlite3.Connection, row: int) -> None:
    for table in TABLES:
        db.execute(f"DELETE FROM {table} WHERE row = ?", (row,))


def rows_with(db: sqlite3.Connection, kind: Kind, key: object) -> list[int]:
    """The works that have this key in any of their versions."""
    if not key:
        return []
    others = (f"SELECT row FROM {table} WHERE key = '{kind}:' || ?1" for table in TABLES)
    select = " UNION ".join([f"SELECT row FROM works WHERE {kind} = ?1", *others])
    return [row for (row,) in db.execute(select, (key,))]


def rows_sharing(db: sqlite3.Connection, keys: Keys) -> set[int]:
    """The works that share an id, a title, a DOI or an arXiv id with a record."""
    return {row for (row,) in db.execute(_SHARING, (keys.id, keys.title, keys.doi, keys.arxiv_id))}


def rows_marked(db: sqlite3.Connection, marks: Iterable[str]) -> set[int]:
    """The works that may be the other version of a record with these marks of wording."""
    return {row for mark in marks for (row,) in db.execute(_MARKED, (versions.counterpart(mark),))}


def taken(db: sqlite3.Connection, records: Sequence[tuple[Keys, set[str]]]) -> set[int]:
    """The indexes of the records that share a key or a mark with a work, or with an earlier one."""
    found = set[int]()
    for kind in _SHARED:
        wanted = [getattr(keys, kind) for keys, _ in records]
        seen = {key for (key,) in db.execute(_present(kind), (json.dumps(wanted),))}
        for at, key in enumerate(wanted):
            if key and key in seen:
                found.add(at)
            seen.add(key)
    others = [list(map(versions.counterpart, marks)) for _, marks in records]
    every = json.dumps([mark for marks in others for mark in marks])
    seen = {mark for (mark,) in db.execute(_present(None), (every,))}
    for at, (counterparts, (_, marks)) in enumerate(zip(others, records, strict=True)):
        if not seen.isdisjoint(counterparts):
            found.add(at)
        seen |= marks
    return found


def titles_starting(
    db: sqlite3.Connection, texts: Sequence[str], shortest: int
) -> list[tuple[int, str]]:
    """The folded titles with which a text starts, with its index. In order, the longest first."""
    return db.execute(_STARTING, (json.dumps(texts), shortest)).fetchall()


def beside(db: sqlite3.Connection, kind: Kind, key: str, each_side: int) -> set[str]:
    """The keys of this kind that sort just before and after one."""
    near, prefix = set[str](), f"{kind}:"
    for side, order in (("<", "DESC"), (">", "ASC")):
        limit = f"{side} ? ORDER BY 1 {order} LIMIT {each_side}"
        rows = db.execute(f"SELECT {kind} FROM works WHERE {kind} {limit}", (key,))
        near |= {found for (found,) in rows if found}
        for table in TABLES:
            rows = db.execute(f"SELECT key FROM {table} WHERE key {limit}", (prefix + key,))
            near |= {found.removeprefix(prefix) for (found,) in rows if found.startswith(prefix)}
    return near


def linked_rows(db: sqlite3.Connection, rows: Collection[int]) -> set[int]:
    """These works, and all that a chain of shared keys links to them, in any of their listings.

    No other work can have been merged, kept apart or given its id because of these.
    """
    linked, waiting, followed = set(rows), list(rows), set[str]()
    while waiting:
        entries = {versions.counterpart(entry) for entry in _entries(db, waiting.pop())} - followed
        followed |= entries
        found = {row for (row,) in db.execute(_WITH_ENTRIES, (json.dumps(list(entries)),))}
        waiting += found - linked
        linked |= found
    return linked


def _present(kind: str | None) -> str:
    """SQL for those in a JSON list of keys of this kind, or else of marks, that some work has."""
    entry = f"'{kind}:' || value" if kind else "value"
    places = [f"{table} AS t WHERE t.key = {entry}" for table in TABLES]
    places += [f"works WHERE works.{kind} = value"] if kind else []
    exists = " OR ".join(f"EXISTS (SELECT 1 FROM {place})" for place in places)
    return f"SELECT value FROM json_each(?) WHERE value IS NOT NULL AND ({exists})"


def _entries(db: sqlite3.Connection, row: int) -> set[str]:
    [columns] = db.execute(f"SELECT {', '.join(Keys._fields)} FROM works WHERE row = ?", (row,))
    others = " UNION ALL ".join(f"SELECT key FROM {table} WHERE row = ?1" for table in TABLES)
    return Keys(*columns).entries() | {key for (key,) in db.execute(others, (row,))}


_SHARED = ("id", "title", "doi", "arxiv_id")
_SHARING = " UNION ALL ".join(
    f"SELECT row FROM {source} ?{number}"
    for number, kind in enumerate(_SHARED, 1)
    for source in (f"works WHERE {kind} =", *(f"{t} WHERE key = '{kind}:' ||" for t in TABLES))
)
_MARKED = (
    " UNION ALL ".join(f"SELECT row FROM {table} WHERE key = ?1" for table in TABLES)
    + f" LIMIT {_MOST_BY_WORDING}"
)
_OTHER_TITLES = """
    UNION ALL SELECT text.key, value, substr(t.key, 7) FROM json_each(?1) AS text CROSS JOIN {} AS t
    ON t.key BETWEEN 'title:' || substr(value, 1, ?2) AND 'title:' || value
"""
_STARTING = f"""
    SELECT at, title FROM (
        SELECT text.key AS at, value, title FROM json_each(?1) AS text CROSS JOIN works
        ON title BETWEEN substr(value, 1, ?2) AND value
        {"".join(map(_OTHER_TITLES.format, TABLES))}
    ) WHERE length(title) >= ?2 AND title = substr(value, 1, length(title))
    ORDER BY at, title DESC
"""
_WITH_ENTRIES = " UNION ALL ".join(
    [
        *(f"SELECT row FROM json_each(?1) CROSS JOIN {t} ON {t}.key = value" for t in TABLES),
        *(
            f"SELECT row FROM json_each(?1) CROSS JOIN works ON value GLOB '{kind}:*' "
            f"AND works.{kind} = substr(value, {len(kind) + 2})"
            for kind in _SHARED
        ),
    ]
)
