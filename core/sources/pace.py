"""Keeping a service's requests apart, across all threads and processes that share a home."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from graphmind.core.support import waiting
from graphmind.core.support.record import fingerprint
from graphmind.core.support.settings import home

LONGEST_HOLD = 120


@dataclass(frozen=True)
class Pace:
    name: str
    url: str
    seconds: float
    burst: int = 1  # So many requests may go at once after a rest.

    def wait(self) -> None:
        """Returns when it is this request's turn."""
        try:
            while self.seconds and (left := self._take_turn()):
                waiting.wait_for(self.name, left)
        except OSError:  # The home is read-only or full, so each worker keeps its own pace.
            waiting.sleep(self.seconds)

    def hold(self, seconds: float) -> None:
        """One worker was told to wait, so the others do too."""
        if self.seconds and self.seconds < seconds <= LONGEST_HOLD:
            with suppress(OSError), self._locked_file() as path:
                path.write_text(str(waiting.now() + max(seconds, self._backlog(path))))

    def _take_turn(self) -> float:
        """The seconds to wait before asking again, or 0 if the turn is taken."""
        with self._locked_file() as path:
            backlog = self._backlog(path)
            if not (left := max(backlog - (self.burst - 1) * self.seconds, 0)):
                path.write_text(str(waiting.now() + backlog + self.seconds))
            return left

    def _backlog(self, path: Path) -> float:
        """The seconds until the requests so far are paid for."""
        try:
            left = float(path.read_text()) - waiting.now()
        except (FileNotFoundError, ValueError):
            return 0
        plausible = left <= LONGEST_HOLD + self.burst * self.seconds  # Or the clock was set back.
        return left if left > 0 and plausible else 0

    @contextmanager
    def _locked_file(self) -> Iterator[Path]:
        path = home() / "cache" / f"pace-{fingerprint(self.url, self.burst)}"
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=5):
            yield path
