"""arXiv: a paper's listing, source and PDF, and search by title."""

import datetime as dt
import re
from typing import Any
from urllib.parse import unquote

from defusedxml import ElementTree

from graphmind.core.errors import BadInput
from graphmind.core.neighbours import Work
from graphmind.core.privacy import Gate
from graphmind.core.sources.web import Service
from graphmind.core.text import fold, squeeze

RESULTS = 10

_ADDRESS = re.compile(
    r"""(?:
        (?:https?://)?(?:[\w-]+\.)*(?:arxiv|alphaxiv|ar5iv)\.org/[a-z-]+/(?:arxiv:)?
      | (?:https?://)?huggingface\.co/papers/
      | (?:(?:https?://)?(?:dx\.)?doi\.org/|doi:\s*)?10\.48550/arxiv\.
      | (?:arxiv\ preprint\ )?arxiv:?\s*
    )?
    (?:(?P<archive>[a-z]+(?:-[a-z]+)?)(?:\.[a-z-]+)?/(?=\d{7}(?!\d))|(?=\d{4}\.))
    (?P<number>\d\d(?:0[1-9]|1[0-2])(?:\d{3}|\.\d{4,5}))(?P<version>v\d+)?
    (?:\.pdf|\.html)?/?(?:[?\#]\S*)?(?:\s*\[[\w.-]+\])?""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_NAMES = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}
_OPERATORS = {"and", "or", "not", "andnot"}


def parse_arxiv_id(text: str) -> str | None:
    """The id, with its version if given, where the whole text is an id or an address for one."""
    if not (found := _ADDRESS.fullmatch(unquote(text).strip().strip("<>\"'.,;"))):
        return None
    archive = f"{found['archive']}/" if found["archive"] else ""
    return f"{archive}{found['number']}{found['version'] or ''}".lower()


def unversioned(arxiv_id: str) -> str:
    return re.sub(r"v\d+$", "", arxiv_id)


class Arxiv:
    def __init__(self, url: str, gate: Gate) -> None:
        self._service = Service("arXiv", url, gate.send_query, seconds_between=3, timeout=30)

    def lookup(self, arxiv_id: str) -> Work:
        """Its date is that of the first version."""
        if not (works := self._query(id_list=arxiv_id)):
            raise BadInput(f"arXiv has no paper {arxiv_id}. Check the id, or search by title.")
        return works[0]

    def search(self, title: str) -> list[Work]:
        """Papers with this phrase in their title, else with its words. An exact title is first."""
        works = self.titled(title)
        words = [w for w in _words(title) if len(w) > 3 and w.casefold() not in _OPERATORS]
        if words and not works:
            works = self._query(search_query=" AND ".join(f"ti:{word}" for word in words))
        return sorted(works, key=lambda work: fold(work.title) != fold(title))

    def titled(self, title: str) -> list[Work]:
        """Papers with this phrase in their title."""
        phrase = " ".join(_words(title))
        return self._query(search_query=f'ti:"{phrase}"') if phrase else []

    def source(self, arxiv_id: str) -> bytes:
        """A tar archive, one gzipped file, or a PDF where the authors gave no source."""
        return self._download("src", arxiv_id, "source")

    def pdf(self, arxiv_id: str) -> bytes:
        return self._download("pdf", arxiv_id, "PDF")

    def _download(self, folder: str, arxiv_id: str, what: str) -> bytes:
        response = self._service.request(f"/{folder}/{arxiv_id}", expect=(200, 403, 404))
        if response.status != 200:
            raise BadInput(
                f"arXiv gives no {what} for {arxiv_id}. It may be withheld or withdrawn."
            )
        start = response.body[:100].lstrip().lower()
        if not start or start.startswith((b"<!doctype html", b"<html")):
            raise self._service.garbled()
        return response.body

    def _query(self, **query: str) -> list[Work]:
        response = self._service.request(
            "/api/query", {**query, "max_results": RESULTS}, expect=(200, 400)
        )
        try:
            feed = ElementTree.fromstring(response.body)
            entries = feed.findall("entry", _NAMES)
            if feed.tag != f"{{{_NAMES['']}}}feed" or (response.status == 400 and not entries):
                raise self._service.garbled()
            return [_work(entry) for entry in entries if _text(entry, "title")]
        except (ElementTree.ParseError, ValueError):
            raise self._service.garbled() from None


def _words(title: str) -> list[str]:
    """Without punctuation or LaTeX commands, which would be read as query syntax."""
    return re.findall(r"[^\W_]+", re.sub(r"\\[a-zA-Z]+", " ", title))


def _text(element: Any, path: str) -> str:
    return squeeze(element.findtext(path, "", _NAMES))


def _work(entry: Any) -> Work:
    if "/api/errors" in (address := _text(entry, "id")):
        raise BadInput(f"arXiv rejected the request: {_text(entry, 'summary')}.")
    if (found := parse_arxiv_id(address)) is None:
        raise ValueError(address)
    arxiv_id, date = unversioned(found), dt.date.fromisoformat(_text(entry, "published")[:10])
    return Work(
        id=f"arxiv:{arxiv_id}",
        title=_text(entry, "title"),
        abstract=_text(entry, "summary"),
        authors=tuple(_text(author, "name") for author in entry.findall("author", _NAMES)),
        year=date.year,
        date=date,
        venue="arXiv",
        url=f"https://arxiv.org/abs/{arxiv_id}",
        doi=_text(entry, "arxiv:doi") or None,
        arxiv_id=arxiv_id,
    )
