"""Semantic Scholar as a source of earlier work. Only titles, their words and ids are sent.

The API is called directly, as its Python client turns several outages into an empty list.
"""

import datetime as dt
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any
from urllib.parse import quote

from pydantic import Field, TypeAdapter, ValidationError

from graphmind.core.cache import Cache
from graphmind.core.neighbours import Work
from graphmind.core.paper import Reference
from graphmind.core.privacy import Gate
from graphmind.core.record import Record, fingerprint
from graphmind.core.sources.arxiv import unversioned
from graphmind.core.sources.base import Query
from graphmind.core.sources.web import Service
from graphmind.core.text import fold, squeeze

_FIELDS = "title,abstract,authors,year,publicationDate,venue,url,externalIds"
_BATCH = 500
_PAGE = 100
_WEEK = 7 * 24 * 3600
_SAME_TITLE = 0.93
_NOT_FOUND = re.compile(r"not found|no valid paper ids", re.IGNORECASE)
_FILLER = re.compile(
    r"a|an|and|are|as|at|by|can|do|does|for|from|how|in|into|is|it|its|of|on|or|the|through|to|"
    r"towards?|using|via|we|what|when|why|with|without|you|your|.",
    re.IGNORECASE,
)


class _Author(Record):
    name: str | None = None


class _Paper(Record):
    """As the API sends it: any field may be null."""

    id: str | None = Field(default=None, alias="paperId")
    title: str | None = None
    abstract: str | None = None
    authors: list[_Author] | None = None
    year: int | None = None
    date: dt.date | None = Field(default=None, alias="publicationDate")
    venue: str | None = None
    url: str | None = None
    ids: dict[str, Any] | None = Field(default=None, alias="externalIds")


_PAPERS = TypeAdapter(list[_Paper | None])


class SemanticScholar:
    name = "Semantic Scholar"

    def __init__(self, url: str, gate: Gate, key: str | None) -> None:
        headers = {"x-api-key": key} if key else {}
        self._service = Service(self.name, url, gate.send_query, seconds_between=1, headers=headers)
        self._online = gate.sharing.queries
        self._cache = Cache.named("semantic-scholar")

    def version(self) -> str:
        return f"{self._service.url} {dt.date.today():%G-%V}"

    def skip_reason(self) -> str | None:
        return None if self._online else "This paper is offline."

    def find(self, references: Sequence[Reference]) -> list[Work | None]:
        """Ids are resolved in batches. The API matches only one title at a time."""
        by_id = self._by_id([id_ for reference in references for id_ in _ids(reference)])
        works = [
            next(filter(None, map(by_id.get, _ids(reference))), None)
            or self._by_title(reference.title)
            for reference in references
        ]
        return self._with_abstracts(works)

    def similar(self, query: Query, limit: int) -> list[Work]:
        found: dict[str, Work] = {}
        for works in self._searches(query):
            for work in works:
                if work and not _is_later(work, query.before):
                    found.setdefault(work.key, work)
            if len(found) >= limit:
                break
        return list(filter(None, self._with_abstracts(list(found.values())[:limit])))

    def about(self, statement: str, query: Query, limit: int) -> list[Work]:
        """Nothing: a claim is the paper's own text, which is not sent."""
        return []

    def _searches(self, query: Query) -> Iterator[list[Work | None]]:
        """Each is made only if those before it gave too little."""
        if query.arxiv_id:
            paper = quote(f"ARXIV:{unversioned(query.arxiv_id)}", safe=":/")
            # The default pool holds only the last two months, which is no use for prior work.
            wanted: dict[str, str | int] = {"from": "all-cs", "limit": _PAGE}
            path = f"/recommendations/v1/papers/forpaper/{paper}"
            yield self._list(path, wanted, "recommendedPapers")
        for terms in search_terms(query.title):
            wanted = {"query": terms, "year": f"-{query.before.year}", "limit": _PAGE}
            yield self._list("/graph/v1/paper/search", wanted, "data")

    def _by_title(self, title: str) -> Work | None:
        if not fold(title):
            return None
        wanted = {"query": squeeze(title.replace("-", " "))[:300]}
        works = self._list("/graph/v1/paper/search/match", wanted, "data")
        # The service gives its best guess, however poor.
        return next((work for work in works if work and _same_title(title, work.title)), None)

    def _by_id(self, ids: Sequence[str]) -> dict[str, Work | None]:
        keys = {id_: fingerprint(self._service.url, id_) for id_ in ids}
        known = self._cache.get_many(list(keys.values()), _WEEK)
        missing = [id_ for id_, key in keys.items() if key not in known]
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            papers = self._call("/graph/v1/paper/batch", {}, {"ids": batch})
            papers = [None] * len(batch) if papers is None else papers
            if len(self._works(papers)) != len(batch):
                raise self._service.garbled()
            fresh = {keys[i]: json.dumps(p).encode() for i, p in zip(batch, papers, strict=True)}
            self._cache.put_many(fresh)
            known |= fresh
        return {id_: self._works([json.loads(known[key])])[0] for id_, key in keys.items()}

    def _with_abstracts(self, works: Sequence[Work | None]) -> list[Work | None]:
        """Lists often leave out an abstract that the batch endpoint has."""
        lacking = {w.id: w.id.removeprefix("s2:") for w in works if w and not w.abstract}
        full = self._by_id(list(lacking.values()))
        return [(w and full.get(lacking.get(w.id, ""))) or w for w in works]

    def _list(self, path: str, query: Mapping[str, str | int], field: str) -> list[Work | None]:
        """The first page only."""
        key = fingerprint(self._service.url, path, query)
        if cached := self._cache.get(key, _WEEK):
            return self._works(json.loads(cached))
        reply = self._call(path, query)
        reply = {field: []} if reply is None else reply
        if not isinstance(reply, dict) or (field not in reply and reply.get("total") != 0):
            raise self._service.garbled()
        works = self._works(papers := reply.get(field) or [])
        self._cache.put(key, json.dumps(papers).encode())
        return works

    def _call(self, path: str, query: Mapping[str, str | int], post: object = None) -> Any:
        """None only where the service itself says that it has no such paper."""
        query = {**query, "fields": _FIELDS}
        response = self._service.request(path, query, post=post, expect=(200, 400, 404))
        reply = self._service.json(response)
        if response.status == 200 and reply is not None:
            return reply
        says_absent = isinstance(reply, dict) and _NOT_FOUND.search(str(reply.get("error")))
        if says_absent and not path.endswith("/search"):
            return None
        raise self._service.garbled()

    def _works(self, papers: object) -> list[Work | None]:
        try:
            return [_work(paper) for paper in _PAPERS.validate_python(papers)]
        except ValidationError:
            raise self._service.garbled() from None


def search_terms(title: str) -> list[str]:
    """Queries from a title, the narrowest first. The search needs every word, and no hyphens."""
    name, colon, rest = title.partition(":")
    topic = rest if colon and len(name.split()) <= 2 and fold(rest) else title  # "Name: topic".
    words = re.findall(r"[^\W_]+", topic)
    words = [word for word in words if not _FILLER.fullmatch(word)] or words
    queries = (words[:10], words[:4], words[-4:], words[-2:])
    return list(dict.fromkeys(" ".join(query) for query in queries if query))


def _ids(reference: Reference) -> list[str]:
    arxiv = [f"ARXIV:{unversioned(reference.arxiv_id)}"] if reference.arxiv_id else []
    return arxiv + ([f"DOI:{reference.doi}"] if reference.doi else [])


def _same_title(one: str, other: str) -> bool:
    return SequenceMatcher(None, fold(one), fold(other), autojunk=False).ratio() >= _SAME_TITLE


def _is_later(work: Work, before: dt.date) -> bool:
    if work.date:
        return work.date >= before
    return work.year is not None and (work.year, 1, 1) >= (before.year, before.month, before.day)


def _work(paper: _Paper | None) -> Work | None:
    if not paper or not paper.id or not paper.title:
        return None
    ids = paper.ids or {}
    year, date = paper.year, paper.date
    # A work dates from its preprint, whose id gives the month.
    if posted := re.match(r"(\d\d)(0[1-9]|1[0-2])\.", str(ids.get("ArXiv"))):
        preprint = dt.date(2000 + int(posted[1]), int(posted[2]), 1)
        if (date.replace(day=1) > preprint) if date else (year or 9999) >= preprint.year:
            year, date = preprint.year, preprint
    return Work(
        id=f"s2:{paper.id}",
        title=squeeze(paper.title),
        abstract=squeeze(paper.abstract or ""),
        authors=tuple(author.name for author in paper.authors or () if author.name),
        year=year,
        date=date,
        venue=paper.venue or "",
        url=paper.url or "",
        doi=ids.get("DOI"),
        arxiv_id=ids.get("ArXiv"),
    )
