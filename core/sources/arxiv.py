"""arXiv: a paper's listing, source and PDF, and search by title."""

import os
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from defusedxml import ElementTree

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.neighbours import Work
from graphmind.core.sources.web import CutShort, Response, Service
from graphmind.core.support.errors import BadInput
from graphmind.core.support.identifiers import arxiv_key, parse_arxiv_id
from graphmind.core.support.markup import plain_text
from graphmind.core.support.retrying import Retry
from graphmind.core.support.text import fold, squeeze

if TYPE_CHECKING:
    import arxiv

RESULTS = 10

_STEP = 2**14
_NAMES = {"": "http://www.w3.org/2005/Atom", "search": "http://a9.com/-/spec/opensearch/1.1/"}
_OPERATORS = {"and", "or", "not", "andnot"}


class Arxiv:
    def __init__(self, url: str, gate: Gate, retry: Retry = Retry()) -> None:
        # When it throttles, arXiv may stall for half a minute before it says so.
        self._service = Service("arXiv", url, gate.send_query, 3, timeout=45, retry=retry)
        main_site = url.replace("//export.arxiv.org", "//arxiv.org")
        self._main_site = os.environ.get("GRAPHMIND_ARXIV_FILES_URL") or main_site

    def lookup(self, arxiv_id: str) -> Work:
        """Its date is that of the first version."""
        if not (works := self._results(id_list=arxiv_id)):
            raise BadInput(f"arXiv has no paper {arxiv_id}. Check the id, or search by title.")
        return works[0]

    def search(self, title: str) -> list[Work]:
        """Papers with this phrase in their title, else with its words. An exact title is first."""
        works = self.titled(title)
        words = [w for w in _words(title) if len(w) > 3 and w.casefold() not in _OPERATORS]
        if words and not works:
            works = self._results(search_query=" AND ".join(f"ti:{word}" for word in words))
        return sorted(works, key=lambda work: fold(work.title) != fold(plain_text(title)))

    def titled(self, title: str) -> list[Work]:
        """Papers with this phrase in their title."""
        phrase = " ".join(_words(title))
        return self._results(search_query=f'ti:"{phrase}"') if phrase else []

    def source(self, arxiv_id: str) -> bytes:
        """A tar archive, one gzipped file, or a PDF where the authors gave no source."""
        return self._download("src", arxiv_id, "source")

    def pdf(self, arxiv_id: str) -> bytes:
        return self._download("pdf", arxiv_id, "PDF")

    def _download(self, folder: str, arxiv_id: str, what: str) -> bytes:
        """Programs are asked to use the export host, but only the main site serves large files."""
        export = replace(self._service, timeout=300)
        if self._main_site == export.url:
            return _file(export, folder, arxiv_id, what)
        with suppress(CutShort):
            if _looks_whole(content := _file(export, folder, arxiv_id, what)):
                return content
        return _file(replace(export, url=self._main_site), folder, arxiv_id, what)

    def _results(self, **search: str) -> list[Work]:
        """The arxiv package only reads the reply, as its client would send without consent."""
        from arxiv._feed import parse

        query = search | {"max_results": str(RESULTS)}
        response = self._service.request("/api/query", query, expect=(200, 400), check=self._check)
        with suppress(ValueError):
            if response.status == 200 and not (feed := parse(response.body)).malformed:
                return [_work(result) for result in feed.results if result.title.strip()]
        raise self._service.garbled()

    def _check(self, response: Response) -> None:
        """Raise on whatever the package would read as no results."""
        try:
            feed = ElementTree.fromstring(response.body)
        except ElementTree.ParseError:
            raise self._service.garbled() from None
        entries = feed.findall("entry", _NAMES)
        withheld = not entries and int(_text(feed, "search:totalResults") or 0)
        if feed.tag != f"{{{_NAMES['']}}}feed" or withheld:
            raise self._service.garbled()
        for entry in entries:
            if "/api/errors" in _text(entry, "id"):
                raise BadInput(f"arXiv rejected the request: {_text(entry, 'summary')}.")
            complete = all(_text(entry, part) for part in ("id", "published", "updated"))
            if _text(entry, "title") and not complete:
                raise self._service.garbled()


def _file(host: Service, folder: str, arxiv_id: str, what: str) -> bytes:
    def check(response: Response) -> None:
        start = response.body[:100].lstrip()
        if response.status == 200 and (not start or start.startswith((b"<", b"Rate exceeded"))):
            raise host.garbled()

    response = host.request(f"/{folder}/{arxiv_id}", expect=(200, 403, 404), check=check)
    if response.status != 200:
        raise BadInput(f"arXiv gives no {what} for {arxiv_id}. It may be withheld or withdrawn.")
    return response.body


def _looks_whole(content: bytes) -> bool:
    """A cut file may come with a length that matches it."""
    if content.startswith(b"%PDF"):
        return b"%%EOF" in content[-2048:]
    gzip = zlib.decompressobj(wbits=31)
    try:
        for start in range(0, len(content), _STEP):  # In steps, as it may unpack to any size.
            gzip.decompress(content[start : start + _STEP])
    except zlib.error:
        return True  # It is something else, which the reader will name.
    return gzip.eof


def _words(title: str) -> list[str]:
    """Without punctuation or LaTeX commands, which would be read as query syntax."""
    return re.findall(r"[^\W_]+", re.sub(r"\\[a-zA-Z]+", " ", title))


def _text(element: Any, path: str) -> str:
    return squeeze(element.findtext(path, "", _NAMES))


def _work(result: "arxiv.Result") -> Work:
    if (arxiv_id := arxiv_key(parse_arxiv_id(result.entry_id))) is None:
        raise ValueError(result.entry_id)
    return Work(
        id=f"arxiv:{arxiv_id}",
        title=squeeze(result.title),
        abstract=squeeze(result.summary),
        authors=tuple(squeeze(author.name) for author in result.authors),
        year=result.published.year,
        date=result.published.date(),
        venue="arXiv",
        url=f"https://arxiv.org/abs/{arxiv_id}",
        pdf_url=f"https://arxiv.org/pdf/{arxiv_id}",
        doi=squeeze(result.doi or "") or None,
        arxiv_id=arxiv_id,
    )
