"""OpenAlex as a source of earlier work. Only titles, their words and ids are sent.

It allows about 100 searches a day without a key, and a lookup of ids costs a tenth of one. So a
paper gets at most two searches for similar work, and its references are asked for in batches.
"""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.policy import SearchService
from graphmind.core.records.query import Query
from graphmind.core.sources.base import Incomplete, Source
from graphmind.core.sources.openalex_works import Page, Result
from graphmind.core.sources.terms import search_terms
from graphmind.core.sources.web import Overloaded, Response, Service, Throttled
from graphmind.core.support.cache import Cache
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.identifiers import arxiv_key, doi_key, share_an_author
from graphmind.core.support.record import fingerprint
from graphmind.core.support.retrying import Retry
from graphmind.core.support.waiting import in_words
from graphmind.core.works.titles import similar_title, title_distance

TOPIC_SEARCHES, TITLE_SEARCHES = 2, 3  # For one paper, in one run.
_CREDITS_A_SEARCH = 10
_SECONDS_BETWEEN = 1.1  # Without a key, it takes one search of many titles a second.
_PAGE = 100
_VALUE_BYTES = 3000  # An address may have 4 KB.
_LONGEST_QUERY = 300
_LONGEST_BURST_WAIT = 600  # A longer wait is for the next day's allowance.
_WEEK = 7 * 24 * 3600
_PLAIN_DOI = re.compile(r"[\w./:;()<>-]{1,200}", re.ASCII)  # A filter reads , | + and ! as syntax.
_GET_A_KEY = (
    "A free key from openalex.org/settings/api gives ten times as much: enter it in Settings."
)
_WORKS = TypeAdapter(list[Work])


class _Lookup(NamedTuple):
    """A filter that takes many values at once."""

    field: str
    separator: str
    batch: int
    requests: int


_BY_DOI = _Lookup("doi", "|", batch=50, requests=20)
_BY_TITLE = _Lookup("title.search", " OR ", batch=20, requests=TITLE_SEARCHES)


class OpenAlex(Source):
    name: SearchService = "OpenAlex"

    def __init__(self, url: str, gate: Gate, key: str | None, retry: Retry = Retry()) -> None:
        headers = {"Authorization": f"Bearer {quote(''.join(key.split()))}"} if key else {}
        send = partial(gate.send_query, service=self.name)
        self._service = Service(self.name, url, send, _SECONDS_BETWEEN, 30, headers, retry)
        self._sharing = gate.sharing
        self._cache = Cache.named("openalex")

    def version(self) -> str:
        return f"{self._service.url} {dt.date.today():%G-%V}"

    def skip_reason(self) -> str | None:
        return self._sharing.why_not(self.name)

    def check(self) -> int | None:
        """Make one fixed search. Returns how many are left today, if it says."""
        response = self._request({"search": "peer review", "per_page": 1})
        self._works(response)
        left = response.headers.get("x-ratelimit-remaining", "")
        return int(left) // _CREDITS_A_SEARCH if left.isdecimal() else None

    def find(self, references: Sequence[Reference]) -> list[Work | None]:
        """By DOI, which an arXiv id also gives, and then by title."""
        works: list[Work | None] = [None] * len(references)
        try:
            for lookup, value_of in (_BY_DOI, _doi), (_BY_TITLE, _phrase):
                wanted = {at: value_of(r) for at, r in enumerate(references) if not works[at]}
                for answered, found in self._look_up(lookup, list(filter(None, wanted.values()))):
                    for at in (at for at, value in wanted.items() if value == answered):
                        works[at] = _match(references[at], found)
        except ServiceUnavailable as error:
            raise Incomplete(str(error), works) from error
        return works

    def similar(self, query: Query, limit: int) -> list[Work]:
        found: dict[str, Work] = {}
        last_day = dt.date.fromordinal(max(1, query.before.toordinal() - 1))
        try:
            for terms in search_terms(query.title[:_LONGEST_QUERY])[:TOPIC_SEARCHES]:
                # In capitals, AND, OR and NOT are operators.
                for work in self._search(terms.lower(), last_day):
                    found.setdefault(work.id, work)
                if len(found) >= limit:
                    break
        except ServiceUnavailable as error:
            raise Incomplete(str(error), list(found.values())) from error
        return list(found.values())[:limit]

    def about(self, statement: str, query: Query, limit: int) -> list[Work]:
        """Nothing: a claim is the paper's own text, which is not sent."""
        return []

    def _search(self, terms: str, last_day: dt.date) -> list[Work]:
        key = self._key("search", f"{terms} {last_day}")
        if cached := self._cache.get(key, _WEEK):
            return _WORKS.validate_json(cached)
        query = {"search": terms, "filter": f"to_publication_date:{last_day}"}
        works = self._works(self._request({**query, "per_page": _PAGE // 2}))
        self._cache.put(key, _WORKS.dump_json(works))
        return works

    def _look_up(self, lookup: _Lookup, values: list[str]) -> Iterator[tuple[str, list[Work]]]:
        """Each value with its works, as the answers arrive. Each is cached by itself."""
        keys = {value: self._key(lookup.field, value) for value in values}
        known = self._cache.get_many(list(keys.values()), _WEEK)
        yield from ((v, _WORKS.validate_json(known[k])) for v, k in keys.items() if k in known)
        # A short title matches many works, which would crowd a long one's off the page.
        missing = sorted((v for v, key in keys.items() if key not in known), key=len, reverse=True)
        for number, batch in enumerate(_batches(missing, lookup.batch)):
            if number == lookup.requests:
                raise ServiceUnavailable(
                    "OpenAlex was asked for only some references, to save its daily allowance. "
                    "Assess again for more."
                )
            condition = f"{lookup.field}:{lookup.separator.join(batch)}"
            works = self._works(self._request({"filter": condition, "per_page": _PAGE}))
            answers = {keys[value]: [w for w in works if _answers(value, w)] for value in batch}
            self._cache.put_many({key: _WORKS.dump_json(own) for key, own in answers.items()})
            yield from ((value, answers[keys[value]]) for value in batch)

    def _key(self, kind: str, value: str) -> str:
        return fingerprint(self._service.url, kind, value)

    def _request(self, query: dict[str, str | int]) -> Response:
        has_key, selected = bool(self._service.headers), ",".join(Result.model_fields)
        try:
            return self._service.request("/works", {**query, "select": selected})
        except Overloaded as error:
            if has_key:
                raise
            raise Overloaded(
                "OpenAlex is busy, and has paused searches without a key (HTTP 503). A free key "
                "from openalex.org/settings/api avoids that: enter it in Settings."
            ) from error
        except Throttled as error:
            if not error.wait or error.wait <= _LONGEST_BURST_WAIT:
                raise
            raise Throttled(
                f"OpenAlex's daily allowance is used up (HTTP 429), and renews in "
                f"{in_words(error.wait)}. {'Try again then.' if has_key else _GET_A_KEY}",
                error.wait,
            ) from error

    def _works(self, response: Response) -> list[Work]:
        try:
            results = Page.model_validate(self._service.json(response)).results
        except ValidationError:
            raise self._service.garbled() from None
        works = (result.work() for result in results if not result.is_retracted)
        return [work for work in works if work.title]


def _doi(reference: Reference) -> str:
    arxiv_id = arxiv_key(reference.arxiv_id)
    doi = doi_key(reference.doi) or (f"10.48550/arxiv.{arxiv_id}".lower() if arxiv_id else "")
    return doi if _PLAIN_DOI.fullmatch(doi) else ""


def _phrase(reference: Reference) -> str:
    words = re.findall(r"[^\W_]+(?:['’.][^\W_]+)*", reference.title.lower())  # As it splits them.
    return f'"{" ".join(words)}"' if words and len(reference.title) <= _LONGEST_QUERY else ""


def _answers(value: str, work: Work) -> bool:
    return value == work.doi or (value.startswith('"') and similar_title(value, work.title))


def _match(reference: Reference, works: Sequence[Work]) -> Work | None:
    """Of those by its authors, the nearest in title, and then one with an abstract."""

    def fits(work: Work) -> bool:
        unknown = not (reference.authors and work.authors) or work.doi == _doi(reference)
        return unknown or share_an_author(reference.authors, work.authors)

    def distance(work: Work) -> tuple[int, bool]:
        return title_distance(reference.title, work.title), not work.abstract

    return min(filter(fits, works), key=distance, default=None)


def _batches(values: Sequence[str], most: int) -> Iterator[list[str]]:
    batch: list[str] = []
    for value in values:
        if len(batch) == most or (
            batch and len(quote("".join([*batch, value]), " ")) > _VALUE_BYTES
        ):
            yield batch
            batch = []
        batch.append(value)
    if batch:
        yield batch
