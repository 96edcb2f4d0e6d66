"""Limits how many requests a server is sent at once."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from graphmind.core.support.jobs import POLL_SECONDS, current_job


class Slots:
    def __init__(self, size: int) -> None:
        self._size, self._taken = size, 0
        self._changed = threading.Condition()
        self.peak = 0  # The most requests that were open at once, since none was.

    @contextmanager
    def take(self) -> Iterator[None]:
        """Waits for a free slot. Raises Cancelled if the job is cancelled meanwhile."""
        with self._changed:
            while not self._changed.wait_for(lambda: self._taken < self._size, POLL_SECONDS):
                current_job().check()
            self._taken += 1
            self.peak = max(self.peak, self._taken) if self._taken > 1 else 1
        try:
            yield
        finally:
            with self._changed:
                self._taken -= 1
                self._changed.notify()
