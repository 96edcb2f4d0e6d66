"""The CPU seconds of every feature, at its usual size and at ten times that.

A module here defines `timings(data: Path, scale: int) -> Iterator[Timing]`, and runs in a home of
its own. At `scale` 10 it yields the same features, with ten times the size.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from graphmind.core.lab.measure._home import scratch_home

PARTS = ("paper", "graph", "workspace", "library", "benchmark")
HEADER = "| Feature | Usual size | Usual | Ten times | Growth |\n|---|---|---|---|---|"


def rows(part: str, data: Path) -> Iterator[str]:
    """One part's rows of the table, in Markdown."""
    module = import_module(f"{__name__}.{part}")
    with scratch_home():
        usual = list(module.timings(data, 1))
    with scratch_home():
        for small, large in zip(usual, module.timings(data, 10), strict=True):
            growth = large.seconds / max(small.seconds, 0.01)
            figures = f"{small.seconds:.2f} | {large.seconds:.2f} | {growth:.1f}"
            yield f"| {small.feature} | {small.size} | {figures} |"
