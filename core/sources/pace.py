"""Keeping a service's requests apart, across all threads and processes that share a home."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from graphmind.core.support import waiting
from graphmind.core.support.record import fingerprint
from graphmind.core.support.settings import home

LONGEST_HOLD = 120  # A turn that is further off than this was noted before the clock was set back.


@dataclass(frozen=True)
class Pace:
    name: str
    url: str
    seconds: float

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
            with suppress(OSError), self._next_turn() as path:
                path.write_text(str(waiting.now() + max(seconds, _time_until(path))))

    def _take_turn(self) -> float:
        """The seconds to wait before asking again, or 0 if the turn is taken."""
        with self._next_turn() as path:
            if not (left := _time_until(path)):
                path.write_text(str(waiting.now() + self.seconds))
            return left

    @contextmanager
    def _next_turn(self) -> Iterator[Path]:
        path = home() / "cache" / f"pace-{fingerprint(self.url)}"
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=5):
            yield path


def _time_until(next_turn: Path) -> float:
    try:
        left = float(next_turn.read_text()) - waiting.now()
    except (FileNotFoundError, ValueError):
        return 0
    return left if 0 < left <= LONGEST_HOLD else 0
