"""The clock that retries and pauses go by. Cancelling the job ends any wait."""

import logging
import math
import time

from graphmind.core.support.jobs import POLL_SECONDS, current_job
from graphmind.core.support.text import count

_NOTICEABLE_SECONDS = 5


def now() -> float:
    """The time of day, which all processes agree on."""
    return time.time()


def sleep(seconds: float) -> None:
    job, end = current_job(), time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0:
        job.cancelled.wait(min(left, POLL_SECONDS))  # Windows delivers Ctrl-C only between waits.
        job.check()


def wait_for(service: str, seconds: float) -> None:
    """A long wait is explained, on screen and in the terminal, so it is not taken for a hang."""
    if seconds < _NOTICEABLE_SECONDS:
        sleep(seconds)
        return
    note = f"Waiting {in_words(seconds)} before asking {service} again"
    logging.getLogger(__name__).warning("%s.", note)
    with current_job().noting(note):
        sleep(seconds)


def in_words(seconds: float) -> str:
    """Rounded up, so that whoever waits this long has waited enough."""
    if seconds < 120:
        return count(math.ceil(seconds), "second")
    minutes = math.ceil(seconds / 60)
    return count(minutes, "minute") if minutes < 120 else count(math.ceil(minutes / 60), "hour")
