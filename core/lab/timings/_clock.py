"""Counting the CPU seconds of a workflow, a command or a page."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from graphmind.core.lab._dashboard import GRAPHMIND, Dashboard
from graphmind.core.lab._usage import cpu_seconds_for
from graphmind.core.support.errors import BadInput


class Timing(NamedTuple):
    feature: str
    size: str
    seconds: float


@dataclass(frozen=True)
class Clock:
    size: str  # Of what grows in the features that it times.

    def once(self, feature: str, work: Callable[..., object], *arguments: object) -> Timing:
        return Timing(feature, self.size, cpu_seconds_for(work, *arguments))

    def thrice(self, feature: str, work: Callable[[int], object]) -> Timing:
        """The median, which leaves out what only a first call loads. `work` is given 0, 1 and 2."""
        seconds = median(self.once(feature, work, turn).seconds for turn in range(3))
        return Timing(feature, self.size, seconds)

    def command(self, name: str, *arguments: object) -> Timing:
        """In a new process, with its imports."""

        def run() -> None:
            words = [*GRAPHMIND, *name.split(), *map(str, arguments)]
            if (done := subprocess.run(words, capture_output=True, check=False)).returncode:
                raise BadInput(f"`graphmind {name}` failed: {done.stderr.decode()[-500:]}")

        return self.once(f"`graphmind {name}`", run)

    def page(self, feature: str, dashboard: Dashboard, path: str) -> Timing:
        """The server's time for a page in a new tab, once it has drawn that page before."""
        dashboard.open(path)
        return Timing(feature, self.size, dashboard.server_seconds(lambda: dashboard.open(path)))

    def click(self, feature: str, dashboard: Dashboard, target: str) -> Timing:
        """The server's time, as the median over the first three that match `target`."""
        clicks = (dashboard.page.locator(target).nth(turn).click for turn in range(3))
        return Timing(feature, self.size, median(map(dashboard.server_seconds, clicks)))
