"""Counts of the works by venue, year and month, kept so that no question of size reads them all."""

import datetime as dt
import sqlite3
from collections import Counter
from collections.abc import Iterable

from graphmind.core.records.neighbours import Work

_GROUP = "(venue, year, month) = (?1, ?2, substr(?3, 1, 7))"


def count(db: sqlite3.Connection, works: Iterable[Work], sign: int) -> None:
    """Count works in with a sign of +1, or out with -1."""
    counts = Counter((work.venue, work.year or 0, str(work.date or "")) for work in works)
    db.executemany(
        "INSERT INTO tallies VALUES (?1, ?2, substr(?3, 1, 7), ?3, ?4) "
        "ON CONFLICT (venue, year, month) "
        "DO UPDATE SET works = works + ?4, latest = max(latest, ?3)",
        [(*group, sign * number) for group, number in counts.items()],
    )
    if sign < 0:
        db.executemany(f"DELETE FROM tallies WHERE {_GROUP} AND works = 0", counts)


def total(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT total(works) FROM tallies").fetchone()[0])


def by_year(db: sqlite3.Connection) -> list[tuple[str, int | None, int]]:
    select = "SELECT venue, nullif(year, 0), sum(works) FROM tallies GROUP BY venue, year"
    return db.execute(select).fetchall()


def by_month(db: sqlite3.Connection) -> list[tuple[str, int | None, dt.date | None, int]]:
    """As `by_year`, with the works that have a date counted under the latest of their month."""
    rows = db.execute("SELECT venue, nullif(year, 0), latest, works FROM tallies")
    return [(v, year, dt.date.fromisoformat(day) if day else None, n) for v, year, day, n in rows]
