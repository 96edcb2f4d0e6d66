"""Semantic Scholar as a source of earlier work. Only titles, their words and ids are sent."""

import datetime as dt
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, quote

from pydantic import TypeAdapter

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.policy import SearchService
from graphmind.core.records.query import Query
from graphmind.core.sources.base import Incomplete, Source
from graphmind.core.sources.terms import search_terms
from graphmind.core.sources.web import Service
from graphmind.core.support.cache import Cache
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.identifiers import arxiv_key, arxiv_month
from graphmind.core.support.record import fingerprint
from graphmind.core.support.retrying import Retry
from graphmind.core.support.text import fold, squeeze
from graphmind.core.works.titles import similar_title

if TYPE_CHECKING:
    import semanticscholar
    from semanticscholar.Paper import Paper

_FIELDS = ["title", "abstract", "authors", "year", "publicationDate", "venue", "url", "externalIds"]
_BATCH = 500
_SECONDS_BETWEEN = 1.1  # A key allows one request a second, as they arrive.
_NOWHERE = "unsent:"
_WEEK = 7 * 24 * 3600
_NOT_FOUND = re.compile(r"not found|no valid paper ids", re.IGNORECASE)
_WORKS = TypeAdapter(list[Work | None])


class SemanticScholar(Source):
    name: SearchService = "Semantic Scholar"

    def __init__(self, url: str, gate: Gate, key: str | None, retry: Retry = Retry()) -> None:
        logging.getLogger("semanticscholar").setLevel(logging.ERROR)  # It warns of unknown ids.
        headers = {"x-api-key": "".join(key.split())} if key else {}
        send = partial(gate.send_query, service=self.name)
        self._service = Service(
            self.name, url, send, _SECONDS_BETWEEN, headers=headers, retry=retry
        )
        self._sharing = gate.sharing
        self._cache = Cache.named("semantic-scholar")

    def version(self) -> str:
        return f"{self._service.url} {dt.date.today():%G-%V}"

    def skip_reason(self) -> str | None:
        return self._sharing.why_not(self.name)

    def check(self) -> None:
        """Make one fixed search, and raise if it fails."""
        self._works(self._search, "peer review", "-2020")

    def find(self, references: Sequence[Reference]) -> list[Work | None]:
        """Ids are resolved in batches. The API matches only one title at a time."""
        works: list[Work | None] = [None] * len(references)
        try:
            by_id = self._by_id([id_ for reference in references for id_ in _ids(reference)])
            works = [next(filter(None, map(by_id.get, _ids(r))), None) for r in references]
            for place, reference in enumerate(references):
                works[place] = works[place] or self._by_title(reference.title)
            return self._with_abstracts(works)
        except ServiceUnavailable as error:
            raise Incomplete(str(error), works) from error

    def similar(self, query: Query, limit: int) -> list[Work]:
        found: dict[str, Work] = {}
        try:
            for works in self._searches(query):
                for work in works:
                    if work and not _is_later(work, query.before):
                        found.setdefault(work.id, work)
                if len(found) >= limit:
                    break
            return list(filter(None, self._with_abstracts(list(found.values())[:limit])))
        except ServiceUnavailable as error:
            raise Incomplete(str(error), list(found.values())[:limit]) from error

    def about(self, statement: str, query: Query, limit: int) -> list[Work]:
        """Nothing: a claim is the paper's own text, which is not sent."""
        return []

    def _searches(self, query: Query) -> Iterator[list[Work | None]]:
        """Each is made only if those before it gave too little."""
        if query.arxiv_id:
            yield self._cached(self._recommend, _arxiv_id(query.arxiv_id))
        for terms in search_terms(query.title):
            yield self._cached(self._search, terms, f"-{query.before.year}")

    def _by_title(self, title: str) -> Work | None:
        if not fold(title):
            return None
        works = self._cached(self._match, squeeze(title.replace("-", " "))[:300])
        # The service gives its best guess, however poor.
        return next((work for work in works if work and similar_title(title, work.title)), None)

    def _by_id(self, ids: Sequence[str]) -> dict[str, Work | None]:
        keys = {id_: fingerprint(self._service.url, "id", id_) for id_ in ids}
        known = self._cache.get_many(list(keys.values()), _WEEK)
        missing = [id_ for id_, key in keys.items() if key not in known]
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            works = self._works(self._batch, batch)
            fresh = {keys[i]: _WORKS.dump_json([w]) for i, w in zip(batch, works, strict=True)}
            self._cache.put_many(fresh)
            known |= fresh
        return {id_: _WORKS.validate_json(known[key])[0] for id_, key in keys.items()}

    def _with_abstracts(self, works: Sequence[Work | None]) -> list[Work | None]:
        """Lists often leave out an abstract that the batch endpoint has."""
        lacking = {w.id: w.id.removeprefix("s2:") for w in works if w and not w.abstract}
        full = self._by_id(list(lacking.values()))
        return [(w and full.get(lacking.get(w.id, ""))) or w for w in works]

    def _cached(self, ask: Callable[..., list["Paper"]], *question: str) -> list[Work | None]:
        key = fingerprint(self._service.url, ask.__name__, question)
        if cached := self._cache.get(key, _WEEK):
            return _WORKS.validate_json(cached)
        works = self._works(ask, *question)
        self._cache.put(key, _WORKS.dump_json(works))
        return works

    def _works(self, ask: Callable[..., list["Paper"]], *question: object) -> list[Work | None]:
        try:
            return [_work(paper) for paper in ask(*question)]
        except (AttributeError, TypeError, ValueError):  # The package trusts each field's type.
            raise self._service.garbled() from None

    def _batch(self, ids: list[str]) -> list["Paper"]:
        return list(self._client.get_papers(ids, _FIELDS))

    def _recommend(self, id_: str) -> list["Paper"]:
        # The default pool holds only the last two months, which is no use for prior work.
        recommend = self._client.get_recommended_papers
        return list(recommend(quote(id_, safe=":/"), _FIELDS, pool_from="all-cs"))

    def _search(self, terms: str, years: str) -> list["Paper"]:
        # The package escapes nothing, and iterating over its results would fetch every page.
        return list(self._client.search_paper(quote(terms), years, fields=_FIELDS).items)

    def _match(self, title: str) -> list["Paper"]:
        with suppress(IndexError):  # It takes the first of none.
            return [self._client.search_paper(quote(title), fields=_FIELDS, match_title=True)]
        return []

    @cached_property
    def _client(self) -> "semanticscholar.SemanticScholar":
        """It is never given the key, which it would log, nor an address that it could reach."""
        import semanticscholar

        # Making a client sets up logging for the whole program, unless there is a handler already.
        logging.root.addHandler(placeholder := logging.NullHandler())
        client = semanticscholar.SemanticScholar(api_url=_NOWHERE)
        logging.root.removeHandler(placeholder)
        client._AsyncSemanticScholar._requester = _Requester(self._service)
        return client


@dataclass(frozen=True)
class _Requester:
    """Stands in for the package's own, which reads a 401, 502 or 503 as no results."""

    service: Service

    async def get_data_async(
        self, url: str, parameters: str, headers: object, payload: Any = None
    ) -> object:
        path = url.removeprefix(_NOWHERE)
        reply = self._reply(path, dict(parse_qsl(parameters)), payload)
        if payload:
            papers = self._papers([None] * len(payload["ids"]) if reply is None else reply)
            if len(papers) != len(payload["ids"]):
                raise self.service.garbled()
            return papers
        field = "recommendedPapers" if path.startswith("/recommendations") else "data"
        reply = {field: []} if reply is None else reply
        if not isinstance(reply, dict) or (field not in reply and reply.get("total") != 0):
            raise self.service.garbled()
        return {field: self._papers(reply.get(field) or [])}

    def _reply(self, path: str, query: dict[str, str], post: object) -> object:
        """None only where the service itself says that it has no such paper."""
        response = self.service.request(path, query, post=post, expect=(200, 400, 404))
        reply = self.service.json(response)
        if response.status == 200 and reply is not None:
            return reply
        says_absent = isinstance(reply, dict) and _NOT_FOUND.search(str(reply.get("error")))
        if says_absent and not path.endswith("/search"):
            return None
        raise self.service.garbled()

    def _papers(self, papers: object) -> list[dict[str, Any]]:
        """A null becomes a blank paper. The package would drop it, and so shift a whole batch."""
        if not isinstance(papers, list) or not all(isinstance(p, dict | None) for p in papers):
            raise self.service.garbled()
        return [p if p and p.get("paperId") else {"paperId": ""} for p in papers]


def _arxiv_id(arxiv_id: str) -> str:
    return f"ARXIV:{arxiv_key(arxiv_id) or arxiv_id}"


def _ids(reference: Reference) -> list[str]:
    arxiv = [_arxiv_id(reference.arxiv_id)] if reference.arxiv_id else []
    return arxiv + ([f"DOI:{reference.doi}"] if reference.doi else [])


def _is_later(work: Work, before: dt.date) -> bool:
    if work.date:
        return work.date >= before
    return work.year is not None and (work.year, 1, 1) >= (before.year, before.month, before.day)


def _work(paper: "Paper") -> Work | None:
    if not paper.title:
        return None
    ids = paper.externalIds or {}
    year, date = paper.year, paper.publicationDate and paper.publicationDate.date()
    # A work dates from its preprint, whose id gives the month.
    preprint = arxiv_month(str(ids.get("ArXiv")))
    if preprint and (date.replace(day=1) > preprint if date else (year or 9999) >= preprint.year):
        year, date = preprint.year, preprint
    return Work(
        id=f"s2:{paper.paperId}",
        title=squeeze(paper.title),
        abstract=squeeze(paper.abstract or ""),
        authors=tuple(author.name for author in paper.authors or () if author.name),
        year=year,
        date=date,
        venue=paper.venue or "",
        url=paper.raw_data.get("url") or "",  # The attribute is missing where the field is.
        doi=ids.get("DOI"),
        arxiv_id=ids.get("ArXiv"),
    )
