"""The conference calendar in venues.toml: when each edition's papers were submitted."""

import datetime as dt
import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from dateutil.relativedelta import relativedelta

from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import Record

YEARS = range(1980, 2100)
_OTHER_CALENDAR = re.compile(r"(?i)workshop|transactions|journal")


class Edition(Record):
    """One year of one conference."""

    venue: str
    year: int
    deadline: dt.date
    estimated: bool  # The deadline is taken from the nearest edition that is listed.
    window_months: int | None

    @property
    def name(self) -> str:
        return f"{self.venue} {self.year}"


class Conference(Record):
    name: str
    spelled: str
    window: int | None = None
    steady: bool = True
    deadlines: tuple[tuple[int, dt.date], ...]

    def edition(self, year: int) -> Edition | None:
        nearest, deadline = min(self.deadlines, key=lambda listed: abs(listed[0] - year))
        if year not in YEARS or (nearest != year and not self.steady):
            return None
        return Edition(
            venue=self.name,
            year=year,
            deadline=deadline + relativedelta(years=year - nearest),
            estimated=nearest != year,
            window_months=self.window,
        )


@cache
def conferences() -> tuple[Conference, ...]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(Conference(name=name, **fields) for name, fields in table.items())


@lru_cache(maxsize=4096)
def find_edition(venue: str, year: int | None) -> Edition | None:
    """The edition that a venue field, or what follows a reference's title, names first.

    A field that is an edition's name, as "ICLR 2026" is, keeps its own year.
    """
    name, _, own_year = venue.rpartition(" ")
    if own_year.isdecimal() and (exact := next((c for c in conferences() if c.name == name), None)):
        return exact.edition(int(own_year))
    if not year or _OTHER_CALENDAR.search(venue):
        return None
    named = [
        (found.start(), conference)
        for conference in conferences()
        if (found := re.search(rf"(?i)(?<![a-z])(?:{conference.spelled})(?![a-z])", venue))
    ]
    return min(named, key=lambda pair: pair[0])[1].edition(year) if named else None


def parse_edition(text: str) -> Edition:
    """As a user types it: "NeurIPS 2017", "iclr2026" or "ACL-2025"."""
    typed = re.fullmatch(r"\s*(\D+?)[\s'/_-]*(\d{4})\s*", text)
    if typed and (edition := find_edition(typed[1], int(typed[2]))):
        return edition
    known = ", ".join(conference.name for conference in conferences())
    raise BadInput(
        f"No deadline is known for “{text}”. Give a date instead, or a venue and its year, "
        f"such as “ICLR 2026”. The venues are {known}."
    )


def editions(until: int) -> list[Edition]:
    """Those that are listed, and those expected up to that year, the latest deadline first."""
    found: list[Edition | None] = []
    for conference in conferences():
        years = [year for year, _ in conference.deadlines]
        step = 2 if len({year % 2 for year in years}) == 1 else 1  # Some meet every other year.
        found += map(conference.edition, range(years[0], max(until, years[-1]) + 1, step))
    return sorted(filter(None, found), key=lambda edition: edition.deadline, reverse=True)
