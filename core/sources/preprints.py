"""Downloading the titles and abstracts of an arXiv category, through OAI-PMH.

Nothing about the user's papers is sent. arXiv lists the oldest change first, so a category is asked
for in stretches of time, the latest first. Each page is stored together with a bookmark, from which
a second run resumes a stopped one, or asks only for what has changed.
"""

import datetime as dt
import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Self
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from graphmind.core.library import Added, Library
from graphmind.core.library.formats.rows import to_work
from graphmind.core.records.neighbours import Work
from graphmind.core.sources.downloads import Part
from graphmind.core.sources.web import Response, Service
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import Record
from graphmind.core.support.retrying import Retry

# The categories of every library, with roughly the papers that each had by the end of 2026.
USUAL = {"cs.LG": 300_000, "cs.CL": 120_000, "cs.CV": 210_000, "stat.ML": 85_000}
_OTHER_SIZE = 100_000
_COUNTED, _DAYS_TO_DOUBLE = dt.date(2026, 12, 31), 1100
_LATEST = dt.timedelta(days=30)  # The first stretch. Each further one reaches three times as far.
_IMPORT = "arXiv "  # And the category.
_CATEGORY = re.compile(r"([a-z]+(?:-[a-z]+)?)(?:\.([a-z]+(?:-[a-z]+)?))?")
_OWN_GROUP = {"cs", "econ", "eess", "math", "q-bio", "q-fin", "stat"}  # The rest are physics.
_FIRST_DATESTAMP = dt.date(2005, 9, 16)  # arXiv refuses an earlier `from`.
_AFFILIATION = re.compile(r"\s*\([^()]*\)")


class Stretch(Record):
    """The records that changed between two days, and how far their list has been read."""

    changed_from: dt.date | None = None
    until: dt.date | None = None
    began: dt.date | None = None  # The server's day on which the list began.
    token: str = ""  # For its next page.
    reached: dt.date | None = None  # The last datestamp so far, while they come in order.
    in_order: bool = True

    def after(self, page: "_Page") -> Self:
        stamps = [*filter(None, [self.reached]), *page.datestamps]
        in_order = self.in_order and stamps == sorted(stamps)
        reached = stamps[-1] if in_order and len(set(stamps)) > 1 else self.reached
        began = self.began or page.day
        return self.but(began=began, token=page.token, reached=reached, in_order=in_order)

    def expired(self) -> Self:
        """Where to start again. arXiv lists by datestamp, though the protocol does not say so."""
        start = self.reached if self.in_order and self.reached else self.changed_from
        return self.but(changed_from=start, token="", reached=None, in_order=True)


class Bookmark(Stretch):
    """A category's open stretch, which runs to today, and the older ones still to be taken."""

    since: dt.date | None = None  # Preprints that were first posted before this are left out.
    older: tuple[Stretch, ...] = ()

    def caught_up(self) -> Self:
        return type(self)(since=self.since, older=self.older, changed_from=self.began)


class _Page(NamedTuple):
    day: dt.date
    works: list[Work]
    datestamps: list[dt.date]
    token: str


def category_of(text: str) -> str:
    """As arXiv spells it: cs.LG, stat.ML, hep-th, or a whole archive such as cs."""
    if not (found := _CATEGORY.fullmatch(text.strip().lower())):
        raise BadInput(f"“{text}” is not an arXiv category. Give one such as cs.LG or stat.ML.")
    archive, subject = found.groups()
    return f"{archive}.{subject.upper() if len(subject) == 2 else subject}" if subject else archive


def bookmarks(library: Library) -> dict[str, Bookmark]:
    """Those of the categories that have been downloaded, or begun."""
    names = (entry.name for entry in library.imports() if entry.name.startswith(_IMPORT))
    return {
        name.removeprefix(_IMPORT): Bookmark.model_validate_json(stored)
        for name in names
        if (stored := library.bookmark(name))
    }


def parts(
    library: Library, category: str, since: dt.date | None, today: dt.date, retry: Retry
) -> list[Part]:
    """The stretches of a category that are still to be taken. The earliest `since` so far holds."""
    url = os.environ.get("GRAPHMIND_ARXIV_OAI_URL") or "https://oaipmh.arxiv.org/oai"
    service = Service("arXiv", url, lambda *_: None, seconds_between=3, timeout=300, retry=retry)
    harvest = _Harvest(library, service, category, _bookmark(library, category, since, today))
    found = []
    for stretch in (harvest.bookmark, *harvest.bookmark.older):
        first = stretch.reached or stretch.changed_from or _FIRST_DATESTAMP
        last = stretch.until or today
        name = f"arXiv {category}, {first:%b %Y} to {last:%b %Y}"
        papers = _papers_by(category, last) - _papers_by(category, first)
        day = last - (last - first) / 3 if stretch.until else dt.date.max
        found.append(Part(name, day, max(papers, 0), partial(harvest.take, not stretch.until)))
    return found


@dataclass
class _Harvest:
    library: Library
    service: Service
    category: str
    bookmark: Bookmark

    def take(self, latest: bool) -> Iterator[Added]:
        """Store the open stretch, or else the first of the older ones, a page at a time."""
        rest = self.bookmark.older[1:]
        stretch: Stretch = self.bookmark if latest else self.bookmark.older[0]
        asked: Counter[Stretch] = Counter()
        while True:
            asked[stretch] += 1
            if asked[stretch] > 2:  # The server is leading us in a circle.
                raise self.service.garbled()
            if (page := _request(self.service, self.category, stretch)) is None:
                stretch = stretch.expired()
                continue
            stretch = stretch.after(page)
            if isinstance(stretch, Bookmark):
                self.bookmark = stretch if page.token else stretch.caught_up()
            else:
                self.bookmark = self.bookmark.but(older=(stretch, *rest) if page.token else rest)
            oldest = self.bookmark.since or dt.date.min
            wanted = [work for work in page.works if not work.date or work.date >= oldest]
            yield self.library.add(wanted, _IMPORT + self.category, self.bookmark.model_dump_json())
            if not page.token:
                return


def _bookmark(library: Library, category: str, since: dt.date | None, today: dt.date) -> Bookmark:
    """Where a category goes on, with a long open stretch cut up so that the newest comes first."""
    # `from` selects by the last change, which is never before the first posting.
    bookmark = Bookmark(since=since, changed_from=since)
    if stored := library.bookmark(_IMPORT + category):
        known = Bookmark.model_validate_json(stored)
        bookmark = bookmark if since and known.since and since < known.since else known
    if bookmark.token:
        return bookmark
    oldest = max(bookmark.changed_from or dt.date.min, _FIRST_DATESTAMP)
    starts = [max(today - _LATEST, oldest)]
    while starts[-1] > oldest:
        starts.append(max(today - 3 * (today - starts[-1]), oldest))
    stretches = [
        Stretch(changed_from=start, until=later - dt.timedelta(days=1))
        for later, start in pairwise(starts)
    ]
    return bookmark.but(changed_from=starts[0], older=(*stretches, *bookmark.older))


def _papers_by(category: str, day: dt.date) -> int:
    """A guess at the papers that a category had by that day."""
    return round(USUAL.get(category, _OTHER_SIZE) * 2 ** ((day - _COUNTED).days / _DAYS_TO_DOUBLE))


def _request(service: Service, category: str, stretch: Stretch) -> _Page | None:
    """None if the token has expired, as it does at midnight."""
    query = {"resumptionToken": stretch.token}
    if not stretch.token:
        archive = category.partition(".")[0]
        group = archive if archive in _OWN_GROUP else "physics"
        query = {"metadataPrefix": "arXivRaw", "set": f"{group}:{category.replace('.', ':')}"}
        days = {"from": stretch.changed_from, "until": stretch.until}
        query |= {name: str(day) for name, day in days.items() if day}

    def check(reply: Response) -> None:
        if not reply.body.rstrip().endswith(b"OAI-PMH>"):  # An error page, or a cut reply.
            raise service.garbled()

    reply = service.request("", {"verb": "ListRecords", **query}, check=check)
    try:
        root = fromstring(reply.body)
        day = dt.date.fromisoformat(_text(root, "responseDate")[:10])
        if (error := root.find("{*}error")) is None:
            return _page(day, root)
    except (ParseError, ValueError):
        raise service.garbled() from None
    if error.get("code") == "noRecordsMatch":
        return _Page(day, [], [], "")
    if error.get("code") == "badResumptionToken" and stretch.token:
        return None
    raise BadInput(f"arXiv would not list {category}: {_text(root, 'error')}")


def _page(day: dt.date, root: Element) -> _Page:
    if (listing := root.find("{*}ListRecords")) is None:
        raise ValueError("Neither records nor an error.")
    headers = listing.iterfind("{*}record/{*}header")
    stamps = [dt.date.fromisoformat(_text(header, "datestamp")[:10]) for header in headers]
    works = [_work(record) for record in listing.iterfind(".//{*}arXivRaw")]
    if listing.find(".//{*}metadata") is not None and not any(work.title for work in works):
        raise BadInput("arXiv has changed the form of its records. Upgrade GraphMind.")
    return _Page(day, works, stamps, _text(listing, "resumptionToken"))


def _work(record: Element) -> Work:
    """Its date is that of the first version."""
    id, versions = _text(record, "id"), record.iterfind("{*}version")
    posted = min((parsedate_to_datetime(_text(v, "date")).date() for v in versions), default=None)
    authors = _AFFILIATION.sub("", _AFFILIATION.sub("", _text(record, "authors")))  # They nest.
    work = to_work(
        {
            **{field: _text(record, field) for field in ("title", "abstract", "doi")},
            "id": f"arXiv:{id}",
            "authors": re.split(r",? and |,(?! [JS]r\b)", " ".join(authors.split())),
            "date": posted,
            "venue": "arXiv",
            "arxiv_id": id,
            "url": f"https://arxiv.org/abs/{id}",
        }
    )
    return work.but(pdf_url=f"https://arxiv.org/pdf/{id}")


def _text(parent: Element, child: str) -> str:
    return parent.findtext(f"{{*}}{child}", "").strip()
