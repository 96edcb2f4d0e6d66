"""Staying logged in to OpenReview, and within its limit on requests."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from graphmind.core.privacy.gate import Gate
from graphmind.core.sources.pace import Pace
from graphmind.core.sources.web import Response, Service, Throttled
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.record import fingerprint
from graphmind.core.support.retrying import Retry
from graphmind.core.support.waiting import in_words

_NAME = "OpenReview"
_LOGIN = ("GRAPHMIND_OPENREVIEW_USERNAME", "GRAPHMIND_OPENREVIEW_PASSWORD")
_GIVE_TOKEN = (
    "Log in at openreview.net, copy the value of the cookie openreview.accessToken from the "
    "browser's developer tools, and enter it in Settings or set GRAPHMIND_OPENREVIEW_TOKEN."
)
_REFUSALS = (401, 403)  # An expired token gets either: its owner may count as a guest.
# As few as 98 requests in half an hour have locked an account out. This allows 90, on both APIs.
_ALLOWANCE = Pace(_NAME, _NAME, seconds=40, burst=45)

_logins: dict[str, str] = {}  # Tokens by account. They stay in memory, and save logging in again.


class Session:
    """One of OpenReview's APIs. A token that is refused is replaced, if there is a login."""

    def __init__(self, url: str, gate: Gate, token: str | None, retry: Retry) -> None:
        self.service = Service(_NAME, url, gate.send_query, 1.5, timeout=180, retry=retry)
        self._gate = gate
        self._user, self._password = (os.environ.get(name) for name in _LOGIN)
        self._can_log_in = bool(self._user and self._password)
        self._account = fingerprint(url, self._user, self._password)
        self._token = _logins.get(self._account) or token

    @property
    def has_account(self) -> bool:
        return self._can_log_in or bool(self._token)

    def get(self, path: str, query: Mapping[str, str | int]) -> Response:
        """With status 200 or 404."""
        with _lock_out_explained():
            response = None if self._can_log_in and not self._token else self._get(path, query)
            if response is None or (self._can_log_in and response.status in _REFUSALS):
                self._token = _logins[self._account] = self._log_in()
                response = self._get(path, query)
        if response.status in _REFUSALS:
            refused = f"OpenReview refused the request (HTTP {response.status})."
            raise ServiceUnavailable(f"{refused} {self._advice()}")
        return response

    def _advice(self) -> str:
        if self._can_log_in:
            return "It does not show this to your account."
        if self._token:
            return f"The token is wrong or has expired, as it does after an hour. {_GIVE_TOKEN}"
        return f"It needs a token or a login. {_GIVE_TOKEN} Or set {' and '.join(_LOGIN)}."

    def _get(self, path: str, query: Mapping[str, str | int]) -> Response:
        service = self.service
        if self._token:
            _ALLOWANCE.wait()
            service = replace(service, headers={"Authorization": f"Bearer {_cleaned(self._token)}"})
        return service.request(path, query, expect=(200, 404, *_REFUSALS))

    def _log_in(self) -> str:
        discreet = replace(
            self.service, before_sending=lambda url, _: self._gate.send_query(url, "/login")
        )
        login = {"id": self._user, "password": self._password}
        response = discreet.request("/login", post=login, expect=(200, 400, *_REFUSALS))
        if re.search(rb'"mfaPending":\s*true', response.body):
            raise ServiceUnavailable(
                "This OpenReview account asks for a second factor, so a password is not enough. "
                + _GIVE_TOKEN
            )
        reply = discreet.json(response) if response.status == 200 else None
        if not isinstance(reply, dict) or not reply.get("token"):
            raise ServiceUnavailable(
                f"OpenReview did not accept the login. Check {' and '.join(_LOGIN)}."
            )
        return str(reply["token"])


def _cleaned(token: str) -> str:
    """It may have been copied with its quotes, or with the name of its header or cookie."""
    pasted = r"""["']?(?:Bearer |openreview\.accessToken=)?["']?([\w.~+/=-]+)["';]*"""
    if found := re.fullmatch(pasted, token.strip(), re.ASCII):
        return found[1]
    raise BadInput(f"The OpenReview token holds a character that no token has. {_GIVE_TOKEN}")


@contextmanager
def _lock_out_explained() -> Iterator[None]:
    try:
        yield
    except Throttled as error:
        wait = in_words(error.wait) if error.wait else "half an hour or more"
        raise Throttled(
            f"OpenReview has locked you out for {wait}, after too many requests (HTTP 429). "
            "Try again after that. What it has already sent is kept.",
            error.wait,
        ) from error
