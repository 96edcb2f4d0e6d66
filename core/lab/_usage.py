"""The CPU time and memory of a process, with the processes that it starts to read PDFs."""

import threading
from collections.abc import Callable
from contextlib import suppress

import psutil

_SAMPLE_SECONDS = 0.1


def cpu_seconds(process: psutil.Process) -> float:
    """With those of its children, both ended and running."""
    seconds = 0.0
    for member in (process, *process.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(member.cpu_times()[:4])
    return seconds


def cpu_seconds_for(work: Callable[..., object], *arguments: object) -> float:
    before = cpu_seconds(psutil.Process())
    work(*arguments)
    return cpu_seconds(psutil.Process()) - before


class PeakMemory:
    """The most resident memory that a process and its children hold while this is entered."""

    def __init__(self, process: psutil.Process) -> None:
        self.gigabytes = 0.0
        self._process, self._over = process, threading.Event()

    def __enter__(self) -> "PeakMemory":
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def _watch(self) -> None:
        while not self._over.wait(_SAMPLE_SECONDS):
            with suppress(psutil.NoSuchProcess):
                family = self._process, *self._process.children(recursive=True)
                resident = sum(member.memory_info().rss for member in family)
                self.gigabytes = max(self.gigabytes, resident / 1e9)
