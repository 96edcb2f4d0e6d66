"""When a work first appeared, from its date, its arXiv id and its conference's calendar."""

import datetime as dt
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from graphmind.core.records.neighbours import Timing, Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.venues import Edition, find_edition
from graphmind.core.support.identifiers import arxiv_key, arxiv_month
from graphmind.core.support.text import locate

# A conference paper exists by its deadline, and is accepted and mostly online this much later.
REVIEWING = relativedelta(months=4)


class Period(NamedTuple):
    """The first and the last day on which a work may have appeared."""

    first: dt.date
    last: dt.date
    year_only: bool = False

    def timing(self, submitted: dt.date, window_months: int) -> Timing | None:
        """None for later work."""
        if self.first > submitted:
            return None
        if self.last < submitted - relativedelta(months=window_months):
            return "earlier"
        return "uncertain" if self.year_only else "concurrent"


def period_of(work: Work, reference: Reference | None = None) -> Period | None:
    """The earliest appearance that the record, or the paper's reference to it, tells of."""
    known = _periods(work.date, work.arxiv_id, edition_of(work))
    years = [work.year]
    if reference:
        posted = None if work.arxiv_id else reference.arxiv_id
        known += _periods(None, posted, _edition_cited(reference))
        years.append(reference.year)
    year = min((y for y in years if y and dt.MINYEAR <= y <= dt.MAXYEAR), default=None)
    if year and all(year < period.first.year for period in known):
        return Period(dt.date(year, 1, 1), dt.date(year, 12, 31), year_only=True)
    return Period(min(p.first for p in known), min(p.last for p in known)) if known else None


def edition_of(work: Work) -> Edition | None:
    # A paper in Findings names its conference only in its id, as 2024.findings-naacl.99 does.
    return find_edition(work.id if work.venue == "findings" else work.venue, work.year)


def under_review(edition: Edition) -> Period:
    return Period(edition.deadline, edition.deadline + REVIEWING)


def when(work: Work) -> str:
    """As in "NeurIPS 2017", "June 2017" or "ICLR 2025, online since June 2024"."""
    edition, posted = edition_of(work), work.date or arxiv_month(arxiv_key(work.arxiv_id))
    if edition and posted and posted < edition.deadline:
        return f"{edition.name}, online since {posted:%B %Y}"
    if edition:
        return edition.name
    return f"{posted:%B %Y}" if posted else str(work.year or "No date")


def _periods(date: dt.date | None, arxiv_id: str | None, edition: Edition | None) -> list[Period]:
    periods = [Period(date, date)] if date else []
    if month := arxiv_month(arxiv_key(arxiv_id)):
        end = month + relativedelta(day=31)
        if not date or date > end:
            periods.append(Period(month, end))
    return [*periods, under_review(edition)] if edition else periods


def _edition_cited(reference: Reference) -> Edition | None:
    title = locate(reference.title, reference.raw)
    return find_edition(reference.raw[title[1] :], reference.year) if title else None
