"""Dates a work and a submission, and tells which came first."""

import datetime as dt
from functools import lru_cache
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from graphmind.core.records.neighbours import Timing, Work
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy, SubmissionDate
from graphmind.core.records.venues import Edition, find_edition, parse_edition
from graphmind.core.support.dates import dates_in
from graphmind.core.support.identifiers import arxiv_key, arxiv_month
from graphmind.core.works.references import as_work

# A conference paper exists by its deadline, and is accepted and mostly online this much later.
REVIEWING = relativedelta(months=4)
_SAME_ROUND = dt.timedelta(days=183)  # Further from a banner's deadline, a date is another round's.


class Period(NamedTuple):
    """The first and the last day on which a work may have appeared."""

    first: dt.date
    last: dt.date
    year_only: bool = False


def submission_date(paper: Paper, policy: Policy) -> SubmissionDate:
    """The date that was given, else the paper's own, else the earliest that it can have."""
    given = SubmissionDate(day=dt.date.today(), window_months=policy.window_months)
    banner = parse_edition(paper.venue) if paper.venue else None
    if policy.date:
        is_banners = banner and abs(policy.date - banner.deadline) < _SAME_ROUND
        return given.but(day=policy.date, venue=policy.venue or (paper.venue if is_banners else ""))
    own = paper.date or arxiv_month(paper.arxiv_id)
    if banner and not (own and own < banner.deadline):
        window = banner.window_months or policy.window_months
        return SubmissionDate(
            day=banner.deadline, source="banner", venue=banner.name, window_months=window
        )
    if own:
        return given.but(day=own, source="paper", venue=paper.venue)
    newest = _newest_reference(paper)
    if paper.host and (deadline := parse_edition(paper.host).deadline) > (newest or dt.date.min):
        return given.but(day=deadline, source="workshop")
    if newest:
        return given.but(day=newest, source="references")
    return given.but(source="today")


def timing(work: Work, submitted: SubmissionDate, *, cited: bool = False) -> Timing:
    """Whether a work came before a submission, at the same time, or after it."""
    if (period := period_of(work)) is None:
        return "uncertain"
    same_time: Timing = "uncertain" if submitted.is_earliest else "concurrent"
    if period.first > submitted.day:
        # The authors had seen a work that they cite, whatever its conference's calendar says.
        return same_time if cited and (work.year or 0) <= submitted.day.year else "later"
    if (edition := edition_of(work)) and edition.name == submitted.venue:
        return "concurrent"
    if period.last < submitted.day - relativedelta(months=submitted.window_months):
        return "earlier"
    return "uncertain" if period.year_only else same_time


@lru_cache(maxsize=4096)  # Each list and page dates the same works.
def period_of(work: Work) -> Period | None:
    """The work's first appearance, by its date, its arXiv id, its conference or its year."""
    edition, posted = edition_of(work), _posted(work)
    known = [*filter(None, [posted, under_review(edition) if edition else None])]
    if work.year and dt.MINYEAR <= work.year <= dt.MAXYEAR:
        is_preprints = edition and work.year < edition.year and not posted
        if is_preprints or all(work.year < period.first.year for period in known):
            return Period(dt.date(work.year, 1, 1), dt.date(work.year, 12, 31), year_only=True)
    return Period(min(p.first for p in known), min(p.last for p in known)) if known else None


@lru_cache(maxsize=4096)
def edition_of(work: Work) -> Edition | None:
    """The conference and year that published a work, if the calendar has it."""
    # A paper in Findings names its conference only in its id, as 2024.findings-naacl.99 does.
    return find_edition(work.id if work.venue == "findings" else work.venue, work.year)


def under_review(edition: Edition) -> Period:
    return Period(edition.deadline, edition.deadline + REVIEWING)


def when(work: Work) -> str:
    """A work's date in words: "NeurIPS 2017", "June 2017", "ICLR 2025, online since June 2024"."""
    edition, posted = edition_of(work), _posted(work)
    if edition and posted and posted.first < edition.deadline:
        return f"{edition.name}, online since {posted.first:%B %Y}"
    if edition and work.year and work.year < edition.year:
        return f"{edition.name}, online since {work.year}"
    if edition:
        return edition.name
    return f"{posted.first:%B %Y}" if posted else str(work.year or "No date")


def _posted(work: Work) -> Period | None:
    """The work's day, or its arXiv id's month if that is earlier."""
    if month := arxiv_month(arxiv_key(work.arxiv_id)):
        end = month + relativedelta(day=31)
        if not work.date or work.date > end:
            return Period(month, end)
    return Period(work.date, work.date) if work.date else None


def _newest_reference(paper: Paper) -> dt.date | None:
    """The last day that the reference list shows the paper not to be older than.

    An entry may also print a date, such as that on which a page was accessed.
    """
    today = dt.date.today()
    periods = filter(None, (period_of(as_work(reference)) for reference in paper.references))
    days = (min(p.first if p.year_only else p.last, today) for p in periods if p.first <= today)
    printed = (day for r in paper.references for day in dates_in(r.raw) if day <= today)
    return max((*days, *printed), default=None)
