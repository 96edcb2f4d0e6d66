"""What each import said of a work, kept so that an import can be undone.

A work is the result of merging its listings in order. A listing is stored as the fields in which it
differs from that result, which for most is none.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from pydantic_core import to_json

from graphmind.core.library.erasing import erasable
from graphmind.core.records.neighbours import Work

SAME = "{}"  # The differences of a listing that equals its work.
AMONG = "IN (SELECT value FROM json_each(?))"  # SQL whose parameter is `as_json(numbers)`.


class Listing(NamedTuple):
    """One record, as one import gave it."""

    work: Work
    import_id: int
    origins: str = ""
    own: bool = False  # It is the user's own, and must be erasable without trace.
    sequence: int | None = None  # None until it is stored.


def as_json(numbers: Collection[int]) -> str:
    return json.dumps(list(numbers))


def read(db: sqlite3.Connection, rows: Collection[int]) -> Iterator[tuple[int, Listing]]:
    """The listings of these works, oldest first, each with the row of its work."""
    select = (
        "SELECT row, json, differences, import, origins, listings.own, sequence FROM listings "
        f"JOIN works USING (row) WHERE row {AMONG} ORDER BY sequence"
    )
    for row, merged, differences, *rest in db.execute(select, (as_json(rows),)):
        yield row, Listing(_as_listed(merged, differences), *rest)


def write(db: sqlite3.Connection, listings: Iterable[tuple[int, Work, Listing]]) -> None:
    """Store listings, each with the row and the merged record of its work."""
    values = (
        (each.sequence, row, each.import_id, _differences(each, work), each.origins, int(each.own))
        for row, work, each in listings
    )
    db.executemany("REPLACE INTO listings VALUES (?, ?, ?, ?, ?, ?)", values)


def count(db: sqlite3.Connection, rows: Collection[int], sign: int) -> None:
    """Count these works into the size of each import that lists them, or with -1 out of it."""
    select = (
        f"SELECT ? * count(DISTINCT row), import FROM listings WHERE row {AMONG} GROUP BY +import"
    )
    sizes = db.execute(select, (sign, as_json(rows))).fetchall()
    db.executemany("UPDATE imports SET works = works + ? WHERE id = ?", sizes)


def drop_repeat(db: sqlite3.Connection, row: int) -> None:
    """Of three equal listings in a row, drop the middle one, so importing again takes no room."""
    select = "SELECT sequence, import, differences, origins FROM listings WHERE row = ?"
    last = db.execute(f"{select} ORDER BY sequence DESC LIMIT 3", (row,)).fetchall()
    if len(last) == 3 and len({listing[1:] for listing in last}) == 1:
        db.execute("DELETE FROM listings WHERE sequence = ?", (last[1][0],))


def _differences(listing: Listing, merged: Work) -> str:
    if listing.work is merged or listing.work == merged:
        return SAME
    differing = {name: value for name, value in listing.work if value != getattr(merged, name)}
    text = to_json(differing).decode()
    return erasable(text) if listing.own else text


def _as_listed(merged: str, differences: str) -> Work:
    try:
        return Work.model_validate(json.loads(merged) | json.loads(differences))
    except (ValueError, TypeError):
        raise sqlite3.DatabaseError("a record is garbled") from None
