"""Downloading the latest editions of five conferences from their own sites.

Each site has its programme as JSON, months before the anthologies have the proceedings. The format
is undocumented. Nothing about the user's papers is sent.
"""

import datetime as dt
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

from graphmind.core.library import Added, Library
from graphmind.core.library.coverage import CONFERENCES, Coverage, downloaded, edition_name
from graphmind.core.library.editions import all_series, published_by
from graphmind.core.library.formats.programme import Event, Page, works_in
from graphmind.core.records.neighbours import Work
from graphmind.core.sources.downloads import Part, Shortfall
from graphmind.core.sources.web import Service
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.retrying import Retry

SITES = {
    "NeurIPS": "https://neurips.cc",
    "ICLR": "https://iclr.cc",
    "ICML": "https://icml.cc",
    "CVPR": "https://cvpr.thecvf.com",
    "ECCV": "https://eccv.ecva.net",
}
_GROWTH = 1.4  # In papers, from one year to the next.
_NOT_YET = "Its programme has no papers yet."
_PAGE, _ABSTRACTS = TypeAdapter(Page), TypeAdapter(dict[int, str | None])
Content = TypeVar("Content")


@dataclass(frozen=True)
class Feed:
    """One edition's list of papers."""

    conference: str
    year: int

    @property
    def name(self) -> str:
        return f"{self.conference} {self.year}"

    @property
    def venue(self) -> str:
        return self.conference.lower()

    def is_due(self, today: dt.date) -> bool:
        """Whether it has met, and is newer than the editions that the anthologies are known for."""
        series = all_series()[self.venue]
        return series.is_over(self.year, today) and not series.size(self.year)


def feeds(today: dt.date) -> list[Feed]:
    """The editions up to this year's, from the last that the anthologies are known to have."""
    found = []
    for conference in SITES:
        series = all_series()[conference.lower()]
        years = range(min(series.papers[-1][0], today.year), today.year + 1)
        found += [Feed(conference, year) for year in years if series.meets_in(year)]
    return found


def parts(library: Library, feed: Feed, today: dt.date, retry: Retry) -> list[Part]:
    """The edition, unless the anthologies have brought it or it can no longer change."""

    def is_settled() -> bool:
        from_feed = edition_name(feed.venue, feed.year) in downloaded(library, CONFERENCES).whole
        may_change = from_feed and feed.year >= today.year - 1  # Abstracts and titles come late.
        return not may_change and Coverage.of(library).holds_in_full(feed.venue, feed.year)

    def take() -> Iterator[Added]:
        if not is_settled():  # An anthology's file may have come first.
            yield from _take(library, feed, _service(feed, retry), today)

    last, size = all_series()[feed.venue].papers[-1]
    papers = round(size * _GROWTH ** min(feed.year - last, 2)) if feed.is_due(today) else 0
    day = published_by(feed.venue, feed.year)
    return [] if is_settled() else [Part(feed.name, day, papers, take)]


def _take(library: Library, feed: Feed, site: Service, today: dt.date) -> Iterator[Added]:
    """Store what the site gives, and only then raise for what it did not give."""
    files, home = f"/static/virtual/data/{feed.venue}-{feed.year}", SITES[feed.conference]
    events, cut_short = _events(site, f"{files}-orals-posters.json", home)
    if not events:
        if feed.is_due(today):
            raise Shortfall(f"{site.name} has no list of its papers.")
        return
    abstracts, failure = None, cut_short
    if not all(event.abstract for event in events):
        try:
            abstracts = _read(site, f"{files}-abstracts.json", _ABSTRACTS)
        except (ServiceUnavailable, BadInput) as error:
            failure = failure or type(error)(f"The abstracts are missing. {error}")
    if not (works := works_in(events, abstracts or {}, feed.venue, feed.year, home)):
        raise failure or (_changed(site) if feed.is_due(today) else Shortfall(_NOT_YET))
    bare = sum(not work.abstract for work in works)
    yield _store(library, feed, works, bool(cut_short), today).but(without_abstract=bare)
    if failure:
        raise failure
    if bare > len(works) / 2:
        raise Shortfall(f"{site.name} has the titles, but not the abstracts.")


def _events(site: Service, path: str, home: str) -> tuple[list[Event], Exception | None]:
    """A list's events, and the error that stopped it after its first page, if any."""
    events: list[Event] = []
    try:
        for page in _pages(site, path, home):
            events += page
    except (ServiceUnavailable, BadInput) as error:
        if not events:
            raise
        return events, error
    return events, None


def _pages(site: Service, path: str, home: str) -> Iterator[list[Event]]:
    """A list's pages, or none if it is not there. Raises if they end before all its events."""
    if (page := _read(site, path, _PAGE)) is None:
        return
    total, seen = page.count, set[int]()
    while page and (new := [event for event in page.results if event.id not in seen]):
        seen.update(event.id for event in new)
        yield new
        if not page.next:
            break
        page = _read(site, _path_of(page.next, site, home), _PAGE, absent=(401, 403, 404))
    if len(seen) < total:
        raise BadInput(f"{site.name} gives out only {len(seen):,} of its {total:,} entries.")


def _path_of(link: str, site: Service, home: str) -> str:
    """The path of a link to the next page. The sites write `http:` there, which is not followed."""
    try:
        there, here = urlsplit(link), urlsplit(site.url)
    except ValueError:
        raise _changed(site) from None
    if there.hostname not in (None, here.hostname, urlsplit(home).hostname):
        raise BadInput(f"{site.name} continues its list on another site, which was not asked.")
    path = there.path.removeprefix(here.path.rstrip("/"))
    return f"/{path.lstrip('/')}?{there.query}"


def _read(
    site: Service, path: str, shape: TypeAdapter[Content], absent: tuple[int, ...] = (404,)
) -> Content | None:
    reply = site.request(path, expect=(200, 403, *absent))
    if reply.status in absent:
        return None
    if reply.status == 403:
        raise ServiceUnavailable(f"{site.name} refused the request (HTTP 403). Try again later.")
    try:
        return shape.validate_python(site.json(reply))
    except ValidationError:
        raise _changed(site) from None


def _store(library: Library, feed: Feed, works: list[Work], is_cut: bool, today: dt.date) -> Added:
    taken, name = downloaded(library, CONFERENCES), edition_name(feed.venue, feed.year)
    if is_cut:
        taken = taken.but(cut_short=sorted({*taken.cut_short, name}))
    elif published_by(feed.venue, feed.year) <= today:  # Until then, its list may still grow.
        taken = taken.with_whole(name, sum(work.venue == feed.venue for work in works))
    return library.add(works, CONFERENCES, taken.model_dump_json())


def _service(feed: Feed, retry: Retry) -> Service:
    home = SITES[feed.conference]
    name, url = home.removeprefix("https://"), os.environ.get("GRAPHMIND_CONFERENCES_URL") or home
    return Service(name, url, lambda *_: None, seconds_between=1, timeout=300, retry=retry)


def _changed(site: Service) -> BadInput:
    return BadInput(f"{site.name} has changed the form of its list. Upgrade GraphMind.")
