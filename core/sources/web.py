"""Polite, bounded requests to one web service. Whatever goes wrong is an outage, never "empty"."""

import json
import time
from collections.abc import Callable, Mapping
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import httpx2

from graphmind.core.sources.pace import Pace
from graphmind.core.support import network
from graphmind.core.support.addresses import is_local
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.jobs import current_job
from graphmind.core.support.retrying import Retry, TryAgain, wait_asked
from graphmind.core.support.waiting import in_words

MOST_REDIRECTS = 5
LARGEST_REPLY = 100 * 2**20
_THROTTLING = (406, 429)  # We accept any type of content, so a 406 is arXiv's way to say 429.


class Response(NamedTuple):
    status: int
    body: bytes
    headers: Mapping[str, str]


class Throttled(ServiceUnavailable):
    """The service's rate limit outlasted the retries."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait  # The seconds that it asked for.


class Overloaded(ServiceUnavailable):
    """The service answered 503 to every attempt."""


class Redirected(ServiceUnavailable):
    """The service pointed to another host, where nothing was sent."""


class CutShort(ServiceUnavailable):
    """The reply stopped before its end."""


@dataclass(frozen=True)
class Service:
    name: str
    url: str
    before_sending: Callable[[str, str], None]  # Given the address and what is sent to it.
    seconds_between: float = 0
    timeout: float = 15  # For a whole attempt, from connecting to the last byte.
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # A key or a token.
    retry: Retry = Retry()

    def request(
        self,
        path: str,
        query: Mapping[str, str | int] | None = None,
        *,
        post: object = None,
        expect: tuple[int, ...] = (200,),
        check: Callable[[Response], object] = lambda _: None,
    ) -> Response:
        """GET, or POST some JSON. A status outside `expect` raises, after retries if they help.

        `check` raises ServiceUnavailable for a faulty reply that is worth another attempt.
        """

        def attempt() -> Response:
            response = self._send(path, query, post)
            self._check_status(response, expect)
            try:
                check(response)
            except ServiceUnavailable as error:
                raise TryAgain(error) from None
            return response

        return self.retry.run(self.name, attempt)

    def json(self, response: Response) -> Any:
        try:
            return json.loads(response.body)
        except (ValueError, RecursionError):
            raise self.garbled() from None

    def garbled(self) -> ServiceUnavailable:
        return ServiceUnavailable(
            f"{self.name} sent a reply that cannot be read, perhaps an error page. Try again later."
        )

    @property
    def _pace(self) -> Pace:
        """A mirror on this machine has no rate limit, unless it takes the service's key."""
        unlimited = is_local(self.url) and not self.headers
        return Pace(self.name, self.url, 0 if unlimited else self.seconds_between)

    def _check_status(self, response: Response, expect: tuple[int, ...]) -> None:
        status, wait = response.status, None
        if status >= 400:
            wait = wait_asked(response.headers, response.body[:10_000].decode(errors="replace"))
        # GitHub's limit is a 403 with a wait.
        throttled = status in _THROTTLING or (status == 403 and wait is not None)
        if status in expect and not throttled:
            return
        if not (throttled or status == 408 or status >= 500):
            raise self._failure(status)
        if wait and wait < self.retry.patience:
            self._pace.hold(wait)
        when = f"in {in_words(wait)}" if wait else "in a few minutes"
        limit = f"{self.name} has had too many requests (HTTP {status}). Try again {when}."
        error = Throttled(limit, wait) if throttled else self._failure(status)
        raise TryAgain(error, throttled or bool(wait), wait)

    def _send(self, path: str, query: Mapping[str, str | int] | None, post: object) -> Response:
        unreachable = f"{self.name} cannot be reached at {self.url}."
        advice = "Check the connection."
        try:
            method, url = "POST" if post else "GET", self.url.rstrip("/") + path
            build = _client(self.url).build_request
            return self._follow(build(method, url, params=query, json=post, headers=self.headers))
        except TimeoutError:
            late = ServiceUnavailable(f"{self.name} did not answer in time. Try again later.")
            raise TryAgain(late) from None
        except network.FAILURES as error:
            if network.broke_off(error):
                cut = CutShort(f"The reply from {self.name} was cut short. Try again later.")
                raise TryAgain(cut) from None
            advice = network.obstacle(error, self.url) or advice
        except (httpx2.InvalidURL, UnicodeError):
            pass
        raise ServiceUnavailable(f"{unreachable} {advice}")

    def _follow(self, request: httpx2.Request) -> Response:
        """A redirect is a request like any other, and may not leave the service's own host."""
        seconds_left = self.timeout
        for _ in range(1 + MOST_REDIRECTS):
            self._pace.wait()
            current_job().check()
            self.before_sending(self.url, _describe(request))
            started = time.monotonic()
            reply = network.finish(self._exchange(request), seconds_left)
            if isinstance(reply, Response):
                return reply
            request, seconds_left = reply, seconds_left - (time.monotonic() - started)
            if not _same_place(request.url, httpx2.URL(self.url)):
                raise Redirected(
                    f"{self.url} redirects to another address, where nothing was sent. "
                    "If you trust that address, put it in the settings."
                )
        raise ServiceUnavailable(f"{self.name} redirects in a circle. Try again later.")

    async def _exchange(self, request: httpx2.Request) -> Response | httpx2.Request:
        """The response, or the request that it redirects to."""
        async with aclosing(await _client(self.url).send(request, stream=True)) as reply:
            if reply.next_request:
                return reply.next_request
            body, announced = bytearray(), int(reply.headers.get("content-length", 0))
            async for chunk in reply.aiter_bytes():
                body += chunk
                if max(announced, len(body)) > LARGEST_REPLY:
                    limit = LARGEST_REPLY // 2**20
                    raise BadInput(f"The file at {self.name} is over the limit of {limit} MB.")
            return Response(reply.status_code, bytes(body), reply.headers)

    def _failure(self, status: int) -> ServiceUnavailable:
        advice = {
            401: "refused the request. Check the key or login",
            403: "refused the request. Check the key or login",
            407: "is behind a proxy that wants a login. Put that in the proxy's address",
        }.get(status, "is not answering properly. Try again later")
        kind = Overloaded if status == 503 else ServiceUnavailable
        return kind(f"{self.name} {advice} (HTTP {status}).")


def _describe(request: httpx2.Request) -> str:
    query = [f"{name}={value}" for name, value in request.url.params.multi_items()]
    return " ".join([request.url.path, *query, request.read().decode()]).strip()


def _same_place(there: httpx2.URL, home: httpx2.URL) -> bool:
    same_server = (there.host, there.port) == (home.host, home.port)
    return same_server and there.scheme in (home.scheme, "https")


@cache
def _client(url: str) -> httpx2.AsyncClient:
    return network.client(url, headers={"User-Agent": "GraphMind"})
