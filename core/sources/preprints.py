"""Downloading the titles and abstracts of an arXiv category, through OAI-PMH.

Nothing about the user's papers is sent. Each page is stored together with a bookmark, from which a
second run resumes a stopped one, or asks only for what has changed.
"""

import datetime as dt
import os
import re
from collections import Counter
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from graphmind.core.library import Added, Library
from graphmind.core.library.formats.rows import to_work
from graphmind.core.records.neighbours import Work
from graphmind.core.sources.web import Response, Service
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.record import Record
from graphmind.core.support.retrying import Retry

_IMPORT = "arXiv "  # And the category.
_CATEGORY = re.compile(r"([a-z]+(?:-[a-z]+)?)(?:\.([a-z]+(?:-[a-z]+)?))?")
_OWN_GROUP = {"cs", "econ", "eess", "math", "q-bio", "q-fin", "stat"}  # The rest are physics.
_FIRST_DATESTAMP = dt.date(2005, 9, 16)  # arXiv refuses an earlier `from`.
_AFFILIATION = re.compile(r"\s*\([^()]*\)")


class Bookmark(Record):
    since: dt.date | None = None  # Preprints that were first posted before this are left out.
    changed_from: dt.date | None = None  # What the current or the next list asks for.
    began: dt.date | None = None  # The server's day on which the current list began.
    token: str = ""  # For its next page.
    reached: dt.date | None = None  # The last datestamp so far, while they come in order.
    in_order: bool = True

    def after(self, page: "_Page") -> "Bookmark":
        began = self.began or page.day
        if not page.token:
            return Bookmark(since=self.since, changed_from=began)
        stamps = [*filter(None, [self.reached]), *page.datestamps]
        in_order = self.in_order and stamps == sorted(stamps)
        reached = stamps[-1] if in_order and len(set(stamps)) > 1 else self.reached
        return self.but(began=began, token=page.token, reached=reached, in_order=in_order)

    def expired(self) -> "Bookmark":
        """arXiv lists by datestamp, though the protocol does not promise it."""
        start = self.reached if self.in_order and self.reached else self.changed_from
        return Bookmark(since=self.since, changed_from=start, began=self.began)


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


def categories(library: Library) -> list[str]:
    """Those that have been downloaded, or begun."""
    names = (entry.name for entry in library.imports() if entry.name.startswith(_IMPORT))
    return [name.removeprefix(_IMPORT) for name in names if library.bookmark(name)]


def fetch(
    library: Library,
    category: str,
    since: dt.date | None = None,
    progress: Callable[[Added], None] = lambda _: None,
) -> Added:
    """To stop, raise from `progress`. The earliest `since` that a category was given holds."""
    service, category = oai_service(), category_of(category)
    bookmark, added = _bookmark(library, category, since), Added()
    asked: Counter[Bookmark] = Counter()
    try:
        while True:
            progress(added)
            asked[bookmark] += 1
            if asked[bookmark] > 2:  # The server is leading us in a circle.
                raise service.garbled()
            if (page := _request(service, category, bookmark)) is None:
                bookmark = bookmark.expired()
                continue
            bookmark, oldest = bookmark.after(page), bookmark.since or dt.date.min
            wanted = [work for work in page.works if not work.date or work.date >= oldest]
            added += library.add(wanted, _IMPORT + category, bookmark.model_dump_json())
            if not bookmark.token:
                return added
    except ServiceUnavailable as error:
        raise ServiceUnavailable(f"{error} The download resumes where it stopped.") from error


def oai_service() -> Service:
    url = os.environ.get("GRAPHMIND_ARXIV_OAI_URL") or "https://oaipmh.arxiv.org/oai"
    patient = Retry(patience=900, first_wait=10)  # Nobody sits and waits for a whole category.
    return Service("arXiv", url, lambda *_: None, seconds_between=3, timeout=300, retry=patient)


def _bookmark(library: Library, category: str, since: dt.date | None) -> Bookmark:
    if stored := library.bookmark(_IMPORT + category):
        bookmark = Bookmark.model_validate_json(stored)
        if since is None or since >= (bookmark.since or dt.date.min):
            return bookmark
    # `from` selects by the last change, which is never before the first posting.
    return Bookmark(since=since, changed_from=since and max(since, _FIRST_DATESTAMP))


def _request(service: Service, category: str, bookmark: Bookmark) -> _Page | None:
    """None if the token has expired, as it does at midnight."""
    query = {"resumptionToken": bookmark.token}
    if not bookmark.token:
        archive = category.partition(".")[0]
        group = archive if archive in _OWN_GROUP else "physics"
        query = {"metadataPrefix": "arXivRaw", "set": f"{group}:{category.replace('.', ':')}"}
        query |= {"from": str(bookmark.changed_from)} if bookmark.changed_from else {}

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
    if error.get("code") == "badResumptionToken" and bookmark.token:
        return None
    raise BadInput(f"arXiv would not list {category}: {_text(root, 'error')}")


def _page(day: dt.date, root: Element) -> _Page:
    if (listing := root.find("{*}ListRecords")) is None:
        raise ValueError("Neither records nor an error.")
    headers = listing.iterfind("{*}record/{*}header")
    stamps = [dt.date.fromisoformat(_text(header, "datestamp")[:10]) for header in headers]
    works = [_work(record) for record in listing.iterfind(".//{*}arXivRaw")]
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
