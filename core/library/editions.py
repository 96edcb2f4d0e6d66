"""When each conference met and how many papers it published, from editions.toml."""

import datetime as dt
import tomllib
from functools import cache
from pathlib import Path

from dateutil.relativedelta import relativedelta

from graphmind.core.records.venues import find_edition
from graphmind.core.support.record import Record

_UNTIL_IT_MEETS = relativedelta(months=7)  # After the deadline, at most.


class Series(Record):
    """All editions of one conference. editions.toml explains the fields."""

    venue: str  # In lower case, as the anthologies spell it.
    since: int | None = None
    every: int = 1
    earlier: tuple[int, ...] = ()
    papers: tuple[tuple[int, int], ...] = ()
    incomplete: tuple[int, ...] = ()
    findings: int | None = None

    def meets_in(self, year: int) -> bool:
        if self.since and year >= self.since:
            return (year - self.since) % self.every == 0
        edition = find_edition(self.venue, year)
        return year in self.earlier or bool(edition and not edition.estimated)

    def is_over(self, year: int, today: dt.date) -> bool:
        """Whether the edition of that year has taken place, so that its papers are public."""
        return self.meets_in(year) and published_by(self.venue, year) <= today

    def size(self, year: int) -> int | None:
        return dict(self.papers).get(year)


def published_by(venue: str, year: int) -> dt.date:
    """The day by which a venue's papers of that year are out: for a conference, when it has met."""
    edition = find_edition(venue, year)
    return edition.deadline + _UNTIL_IT_MEETS if edition else dt.date(year, 12, 31)


@cache
def all_series() -> dict[str, Series]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {venue: Series(venue=venue, **fields) for venue, fields in table.items()}
