"""What the search needs to know of a work besides its text, as one fixed-width record."""

import datetime as dt
import hashlib
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphmind.core.language.words import words
from graphmind.core.models.topics import topic_model
from graphmind.core.records.neighbours import Work
from graphmind.core.records.venues import conferences
from graphmind.core.support.text import fold
from graphmind.core.works.dates import Period, under_review
from graphmind.core.works.names import short_name

AUTHORS = 8
FACTS = np.dtype(
    [
        ("row", "<i4"),  # In the catalogue.
        ("day", "<i4"),  # Its date, else the first day of its year, else 0.
        ("year", "<i4"),
        ("venue", "<u4"),
        ("title", "<u8"),
        ("name", "<i4"),  # The term by which others would mention the work, or -1.
        ("has_code", "<i4"),
        ("authors", "<u4", AUTHORS),  # 0 where there are fewer.
        ("start", "<i8"),  # Its terms are [start, end), those of the title up to `middle`.
        ("middle", "<i8"),
        ("end", "<i8"),
    ]
)
_SIGNS_OF_CODE = (
    *("github", "http://", "https://", "open-source", "open source"),
    *("Code is", "Code and", "Code will", "code is", "code and", "code will"),
)


def describe(work: Work, row: int, span: tuple[int, int, int]) -> tuple[object, ...]:
    day, year = _day_and_year(work.date, work.year)
    authors = [*map(short_hash, work.authors[:AUTHORS]), *[0] * AUTHORS][:AUTHORS]
    has_code = any(map(work.abstract.__contains__, _SIGNS_OF_CODE))
    title, venue = title_hash(work.title), short_hash(work.venue)
    return row, day, year, venue, title, _name(work), has_code, authors, *span


def periods(facts: NDArray[Any]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Roughly `dates.period_of` for every work at once, as day numbers. 0 where undated.

    The calendar is applied here and not stored, so that a better one needs no new index.
    """
    venue_years = facts["venue"].astype(np.int64) << 16 | facts["year"]
    cohorts, each = np.unique(venue_years, return_inverse=True)
    calendars = {short_hash(conference.name): conference for conference in conferences()}
    table = np.zeros((len(cohorts), 3), np.int32)
    for row, (venue, year) in enumerate(divmod(cohort, 1 << 16) for cohort in cohorts.tolist()):
        if year:
            whole = Period(dt.date(year, 1, 1), dt.date(year, 12, 31))
            edition = calendars[venue].edition(year) if venue in calendars else None
            period = under_review(edition) if edition else whole
            table[row] = whole.first.toordinal(), period.first.toordinal(), period.last.toordinal()
    new_year, first, last = table[each].T
    # The day before the deadline, so that papers of a submission's own conference are found.
    first, day = np.maximum(first - 1, new_year), facts["day"]
    is_dated, by_calendar = day != new_year, first != new_year
    first = np.where(is_dated, np.where(by_calendar, np.minimum(day, first), day), first)
    return first, np.where(is_dated, np.minimum(day, last), last)


def reach(tallies: Sequence[tuple[str, int | None, dt.date | None, int]]) -> dt.date | None:
    """The day by which 99% of dated works had appeared, from counts by venue, year and date.

    A few newer works are no coverage.
    """
    dated = [(*_day_and_year(date, year), short_hash(v), n) for v, year, date, n in tallies]
    fields = [("day", "<i4"), ("year", "<i4"), ("venue", "<u4"), ("works", "<i8")]
    if not len(groups := np.array([group for group in dated if group[0]], fields)):
        return None
    day = np.quantile(periods(groups)[1], 0.99, weights=groups["works"], method="inverted_cdf")
    return min(dt.date.fromordinal(int(day)), dt.date.today())


def title_hash(title: str) -> int:
    return int.from_bytes(hashlib.blake2b(fold(title).encode(), digest_size=8).digest())


@lru_cache(maxsize=2**16)
def short_hash(name: str) -> int:
    return zlib.crc32(fold(name).encode())


def _day_and_year(date: dt.date | None, year: int | None) -> tuple[int, int]:
    first_day = date or (year and dt.date(min(max(year, 1), 9999), 1, 1))
    return (first_day.toordinal(), first_day.year) if first_day else (0, 0)


def _name(work: Work) -> int:
    """The term id of the rarest word in the work's short name, or -1."""
    model = topic_model()
    terms = [model.vocabulary[word] for word in words(short_name(work))]
    return max(terms, key=model.rarity.__getitem__, default=-1)
