"""The one retry policy, for every web service and language model."""

import datetime as dt
import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import TypeVar, cast

import tenacity

from graphmind.core.support import waiting
from graphmind.core.support.errors import GraphMindError

Result = TypeVar("Result")

ATTEMPTS = 3
ATTEMPTS_WHEN_THROTTLED = 6
_A_YEAR = 365 * 24 * 3600
_WAIT_IN_BODY = re.compile(  # As Gemini, OpenAI and OpenReview put it.
    r'(?:"retryDelay":\s*"|(?:retry|try again) in )'
    r"(?:(\d+) ?m(?:inutes?)?(?![a-z])(?: and )?)?(?:(\d+(?:\.\d+)?) ?s)?"
)


@dataclass
class TryAgain(Exception):
    """Raised by an attempt that failed for a reason that may pass."""

    error: GraphMindError  # What the user is told if it does not.
    throttled: bool = False
    wait: float | None = None  # The seconds that the service asked for.


@dataclass(frozen=True)
class Retry:
    """Exponential backoff with jitter, unless the service says how long to wait."""

    patience: float = 90  # No attempt starts later than this after the first. 0 allows only one.
    first_wait: float = 1

    def run(self, name: str, attempt: Callable[[], Result]) -> Result:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(TryAgain),
            wait=self._wait,
            stop=self._gives_up,
            sleep=lambda seconds: waiting.wait_for(name, seconds),
            reraise=True,
        )
        try:
            return retrying(attempt)
        except TryAgain as last:
            raise last.error from None

    def _wait(self, state: tenacity.RetryCallState) -> float:
        backoff = tenacity.wait_exponential(self.first_wait) + tenacity.wait_random(0, 0.5)
        asked = _failure(state).wait
        return backoff(state) if asked is None else asked

    def _gives_up(self, state: tenacity.RetryCallState) -> bool:
        most = ATTEMPTS_WHEN_THROTTLED if _failure(state).throttled else ATTEMPTS
        return state.attempt_number >= most or tenacity.stop_before_delay(self.patience)(state)


def wait_asked(headers: Mapping[str, str], body: str) -> float | None:
    """The seconds that a refusal says to wait, in a header or else in its body."""
    for read in (_milliseconds, _seconds, _date, _quota_reset):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := read(headers)):
                return max(seconds, 0)
    said = [parts for parts in _WAIT_IN_BODY.findall(body) if any(parts)]
    return max((60 * float(m or 0) + float(s or 0) for m, s in said), default=None)


def _failure(state: tenacity.RetryCallState) -> TryAgain:
    assert state.outcome
    return cast(TryAgain, state.outcome.exception())


def _milliseconds(headers: Mapping[str, str]) -> float:
    return float(headers["retry-after-ms"]) / 1000


def _seconds(headers: Mapping[str, str]) -> float:
    return float(headers["retry-after"])


def _date(headers: Mapping[str, str]) -> float:
    return _timestamp(headers["retry-after"]) - _server_time(headers)


def _quota_reset(headers: Mapping[str, str]) -> float:
    """GitHub gives the time of the reset, and others the seconds until it."""
    if headers["x-ratelimit-remaining"] != "0":
        raise ValueError("The quota is not the reason.")
    reset = float(headers["x-ratelimit-reset"])
    return reset - _server_time(headers) if reset > _A_YEAR else reset


def _server_time(headers: Mapping[str, str]) -> float:
    """This machine's clock may be wrong."""
    return _timestamp(headers["date"]) if "date" in headers else waiting.now()


def _timestamp(http_date: str) -> float:
    moment = parsedate_to_datetime(http_date)
    return moment.replace(tzinfo=moment.tzinfo or dt.UTC).timestamp()
