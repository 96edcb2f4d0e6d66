"""OpenReview: the public submissions of a venue, with their reviews."""

import os
from collections.abc import Mapping
from itertools import count
from typing import Any
from urllib.parse import urlsplit

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.reviews import Submission
from graphmind.core.sources.openreview_notes import read_notes
from graphmind.core.sources.openreview_session import Session
from graphmind.core.support.cache import Cache
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.retrying import Retry
from graphmind.core.support.settings import load_key

PAGE = 1000  # The most that it gives. It limits the number of requests, and not their size.

_MONTH = 30 * 24 * 3600


class _Page(Record):
    notes: int
    submissions: list[Submission]


class OpenReview:
    """A venue is on one of two APIs, and the other answers with an empty list: ask both."""

    def __init__(self, gate: Gate, token: str | None = None, retry: Retry = Retry()) -> None:
        token = token or load_key("openreview")
        v2 = os.environ.get("GRAPHMIND_OPENREVIEW_URL")
        v1 = os.environ.get("GRAPHMIND_OPENREVIEW_V1_URL") or v2
        self._sessions = [
            Session(v2 or "https://api2.openreview.net", gate, token, retry),
            Session(v1 or "https://api.openreview.net", gate, token, retry),
        ]
        self._v2, self._v1 = map(_Api, self._sessions)

    def holds(self, url: str) -> bool:
        """Whether an address is on OpenReview's site or on one of its APIs."""
        hosts = {urlsplit(session.service.url).netloc for session in self._sessions}
        return urlsplit(url).netloc in {"openreview.net", "www.openreview.net", *hosts}

    @property
    def has_account(self) -> bool:
        return self._sessions[0].has_account

    def file(self, path: str, query: Mapping[str, str]) -> bytes:
        """Downloads what the site has at a path such as /pdf. Empty if neither API has it."""
        responses = (session.get(path, query) for session in self._sessions)
        return next((response.body for response in responses if response.status == 200), b"")

    def check(self) -> None:
        """Raises unless notes can be read now. It asks for one, of a fixed public venue."""
        self._v2.notes({"invitation": "ICLR.cc/2024/Conference/-/Submission", "limit": 1})

    def submissions(self, venue_id: str) -> list[Submission]:
        """All those of a venue such as ICLR.cc/2024/Conference, withdrawn ones included."""
        found = self._v2.invited(f"{venue_id}/-/Submission") or [
            *self._v1.invited(f"{venue_id}/-/Blind_Submission"),
            *self._v1.invited(f"{venue_id}/-/Withdrawn_Submission"),
        ]
        if not found:
            raise BadInput(f"OpenReview lists no public submissions for {venue_id}. Check the id.")
        return found

    def forum(self, forum_id: str) -> Submission | None:
        for api in (self._v2, self._v1):
            for submission in api.page(forum=forum_id).submissions:
                if submission.id == forum_id:
                    return submission
        return None


class _Api:
    def __init__(self, session: Session) -> None:
        self._session = session

    def invited(self, invitation: str) -> list[Submission]:
        query = {"invitation": invitation, "details": "directReplies", "sort": "number:asc"}
        found: dict[str, Submission] = {}
        for offset in count(0, PAGE):
            page = self.page(**query, offset=offset, limit=PAGE)
            before = len(found)
            found |= {submission.id: submission for submission in page.submissions}
            if page.notes < PAGE or len(found) == before:
                break
        return list(found.values())

    def page(self, **query: str | int) -> _Page:
        """Each is kept, so that a long listing can resume."""
        cache, key = Cache.named("openreview"), fingerprint(self._session.service.url, query)
        if cached := cache.get(key, _MONTH):
            return _Page.model_validate_json(cached)
        notes = self.notes(query)
        page = _Page(notes=len(notes), submissions=read_notes(notes))
        if notes:
            cache.put(key, page.model_dump_json().encode())
        return page

    def notes(self, query: dict[str, str | int]) -> list[Any]:
        response, service = self._session.get("/notes", query), self._session.service
        reply = service.json(response)
        if response.status == 404:
            return []
        if not isinstance(reply, dict) or not isinstance(notes := reply.get("notes"), list):
            raise service.garbled()
        return notes
