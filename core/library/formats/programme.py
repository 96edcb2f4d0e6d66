"""A conference site's programme: its posters and talks, of which some are its own papers."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qs, urlsplit

from pydantic import model_validator

from graphmind.core.library.formats.rows import to_work
from graphmind.core.records.neighbours import Work
from graphmind.core.support.record import Record
from graphmind.core.support.text import fold

# Words in the source or type of an event that is shown at a conference, but not published by it.
_OTHER_TRACKS = (
    *("blog", "workshop", "tiny", "creative", "competition", "tutorial", "invited"),
    *("journal", "tmlr", "jmlr", "ann-stats", "rescience", "reproducibility"),
)
_NOT_ACCEPTED = ("reject", "withdraw")


class _Sparse(Record):
    """A record in whose JSON any optional field may be null."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        is_object = isinstance(given, dict)
        return {k: v for k, v in given.items() if v is not None} if is_object else given


class Person(_Sparse):
    fullname: str = ""


class Link(_Sparse):
    uri: str = ""


class Event(_Sparse):
    id: int
    name: str = ""
    authors: tuple[Person, ...] = ()
    abstract: str = ""
    eventtype: str = ""  # Poster, Oral or Spotlight.
    event_type: str = ""  # The same in more words, such as "Journal Track Poster".
    sourceurl: str = ""  # Its track, mostly as a group of OpenReview.
    session: str = ""
    decision: str = ""
    visible: bool = True
    related_events_ids: tuple[int, ...] = ()
    paper_url: str = ""
    paper_pdf_url: str = ""
    virtualsite_url: str = ""
    eventmedia: tuple[Link, ...] = ()

    @property
    def is_poster(self) -> bool:
        return self.eventtype.lower() == "poster"

    @property
    def is_own_paper(self) -> bool:
        track = f"{self.sourceurl.partition('forum?')[0]} {self.eventtype} {self.event_type}"
        return (
            self.visible
            and any(author.fullname for author in self.authors)
            and not any(word in track.lower() for word in _OTHER_TRACKS)
            and not any(word in self.decision.lower() for word in _NOT_ACCEPTED)
        )

    @property
    def links(self) -> list[str]:
        links = [self.paper_url, self.paper_pdf_url, *(medium.uri for medium in self.eventmedia)]
        return [link for link in links if link.startswith(("https://", "http://"))]


class Page(_Sparse):
    count: int = 0  # Of the events on all pages.
    next: str = ""
    results: tuple[Event, ...]


def works_in(
    events: Iterable[Event], abstracts: Mapping[int, str | None], venue: str, year: int, site: str
) -> list[Work]:
    """The conference's own papers, each once. `abstracts` is by event id."""
    return [
        _work(showings, abstracts, venue, year, site)
        for showings in _by_paper(events)
        if showings[0].is_own_paper
    ]


def _by_paper(events: Iterable[Event]) -> list[list[Event]]:
    """Group the events that show one paper, its poster first. A talk may have another title."""
    by_title: dict[str, list[Event]] = {}
    title_of: dict[int, str] = {}  # Of the poster that a talk belongs to, and of each event so far.
    for event in sorted(events, key=lambda event: (not event.is_poster, not event.is_own_paper)):
        linked = () if event.is_poster else (event.id, *event.related_events_ids)
        if title := next((title_of[id] for id in linked if id in title_of), fold(event.name)):
            by_title.setdefault(title, []).append(event)
            if event.is_poster:
                title_of |= dict.fromkeys((event.id, *event.related_events_ids), title)
    return list(by_title.values())


def _work(
    showings: list[Event], abstracts: Mapping[int, str | None], venue: str, year: int, site: str
) -> Work:
    event = showings[0]
    links = [link for showing in showings for link in showing.links]
    page = event.virtualsite_url.startswith("/") and site + event.virtualsite_url
    own = event.paper_url if event.paper_url in links else ""
    is_findings = "findings" in f"{event.sourceurl} {event.session} {event.decision}".lower()
    return to_work(
        {
            "id": f"{venue}-{year}-{event.id}",
            "title": event.name,
            "abstract": max((abstracts.get(s.id) or s.abstract for s in showings), key=len),
            "authors": [author.fullname.rstrip("*† ") for author in event.authors],
            "year": year,
            "venue": f"{venue} findings" if is_findings else venue,
            "url": next(filter(None, [*map(_forum, links), own, page]), ""),
            "pdf_url": event.paper_pdf_url if "pdf" in event.paper_pdf_url.lower() else "",
            "doi": next((link for link in links if "doi.org/" in link), ""),
            "arxiv_id": next((link for link in links if "//arxiv.org/" in link), ""),
        }
    )


def _forum(link: str) -> str | None:
    """The paper's page on OpenReview, if this link is to that page or to its PDF."""
    if not link.startswith(("https://openreview.net/forum?", "https://openreview.net/pdf?")):
        return None
    ids = parse_qs(urlsplit(link).query).get("id")
    return f"https://openreview.net/forum?id={ids[0]}" if ids else None
