"""What each import said of a work, kept so that an import can be undone.

A work is the result of merging its listings in order. A listing is stored as the fields in which it
differs from that result, which for most is none.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from graphmind.core.records.neighbours import Work
from graphmind.core.support.identifiers import arxiv_key, doi_key
from graphmind.core.support.text import fold

SAME = "{}"  # The differences of a listing that equals its work.
AMONG = "IN (SELECT value FROM json_each(?))"  # SQL whose parameter is `as_json(numbers)`.

Keys = tuple[str, str, str | None, str | None]


class Listing(NamedTuple):
    """One record, as one import gave it."""

    work: Work
    import_id: int
    origins: str = ""
    sequence: int | None = None  # None until it is stored.


def keys(work: Work) -> Keys:
    """Its id, folded title, DOI and arXiv id. Only works that share one can be merged."""
    return work.id, fold(work.title), doi_key(work.doi), arxiv_key(work.arxiv_id)


def as_json(numbers: Collection[int]) -> str:
    return json.dumps(list(numbers))


def read(db: sqlite3.Connection, rows: Collection[int]) -> Iterator[tuple[int, Listing]]:
    """The listings of these works, oldest first, each with the row of its work."""
    select = (
        "SELECT row, json, differences, import, origins, sequence FROM listings JOIN works "
        f"USING (row) WHERE row {AMONG} ORDER BY sequence"
    )
    for row, merged, differences, *rest in db.execute(select, (as_json(rows),)):
        yield row, Listing(_as_listed(merged, differences), *rest)


def write(db: sqlite3.Connection, row: int, merged: Work, listing: Listing) -> None:
    """Store a listing of the work `merged`, which stands in this row."""
    differences = SAME
    if listing.work != merged:
        differing = {name for name, value in listing.work if value != getattr(merged, name)}
        differences = listing.work.model_dump_json(include=differing)
    db.execute(
        "REPLACE INTO listings VALUES (?, ?, ?, ?, ?)",
        (listing.sequence, row, listing.import_id, differences, listing.origins),
    )


def drop_repeat(db: sqlite3.Connection, row: int) -> None:
    """Of three equal listings in a row, drop the middle one, so importing again takes no room."""
    select = "SELECT sequence, import, differences, origins FROM listings WHERE row = ?"
    last = db.execute(f"{select} ORDER BY sequence DESC LIMIT 3", (row,)).fetchall()
    if len(last) == 3 and len({listing[1:] for listing in last}) == 1:
        db.execute("DELETE FROM listings WHERE sequence = ?", (last[1][0],))


def linked_rows(db: sqlite3.Connection, rows: Collection[int]) -> set[int]:
    """These works, and all that a chain of shared keys links to them, in any of their listings.

    No other work can have been merged, kept apart or given its id because of these.
    """
    keys_of: dict[int, list[str]] = defaultdict(list)
    for row, *own in db.execute("SELECT row, id, title, doi, arxiv_id FROM works"):
        keys_of[row] += filter(None, own)
    select = "SELECT row, json, differences FROM listings JOIN works USING (row)"
    for row, merged, differences in db.execute(f"{select} WHERE differences != ?", (SAME,)):
        keys_of[row] += filter(None, keys(_as_listed(merged, differences)))
    rows_with = defaultdict(list)
    for row, own in keys_of.items():
        for key in own:
            rows_with[key].append(row)
    linked, waiting = set[int](), list(rows)
    while waiting:
        linked.add(row := waiting.pop())
        waiting += (other for key in keys_of.pop(row, ()) for other in rows_with.pop(key, ()))
    return linked


def _as_listed(merged: str, differences: str) -> Work:
    try:
        return Work.model_validate(json.loads(merged) | json.loads(differences))
    except (ValueError, TypeError):
        raise sqlite3.DatabaseError("a record is garbled") from None
