"""The CPU seconds of every feature, at its usual size and at ten times that.

A module here defines `timings(data: Path, scale: int) -> Iterator[Timing]`, and runs in a home of
its own. At `scale` 10 it yields the same features, with ten times the size.
"""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import patch

# The longest first.
PARTS = ("workspace", "paper", "benchmark", "graph", "reviews", "library", "references")
_TICK = 0.01  # Seconds. The system counts CPU time no more finely.


def table(parts: Sequence[str], data: Path) -> Iterator[str]:
    """The lines of a Markdown table. Two parts run at a time, each in a process of its own."""
    yield "| Feature | Usual size | Usual | Ten times | Growth |"
    yield "|---|---|---|---|---|"
    with (
        patch.dict(os.environ, OMP_NUM_THREADS="1"),  # A thread that waits for work uses CPU time.
        ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        for rows in pool.map(partial(_rows, data), parts):
            yield from rows


def _rows(data: Path, part: str) -> list[str]:
    from graphmind.core.lab.measure._home import scratch_home

    module = import_module(f"{__name__}.{part}")
    with scratch_home():
        usual = list(module.timings(data, 1))
    with scratch_home():
        large = [timing.seconds for timing in module.timings(data, 10)]
    return [
        f"| {feature} | {size} | {seconds:.2f} | {more:.2f} | {more / max(seconds, _TICK):.1f} |"
        for (feature, size, seconds), more in zip(usual, large, strict=True)
    ]
