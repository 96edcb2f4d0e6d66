"""Work that runs in the background of the dashboard's process."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property

from graphmind.core.support.errors import Cancelled, GraphMindError
from graphmind.core.support.storage import DISK_FULL, is_disk_full

POLL_SECONDS = 0.1  # How often a wait looks for Cancel.

_log = logging.getLogger(__name__)
_current: ContextVar["Job | None"] = ContextVar("job", default=None)


@dataclass
class Job:
    """One piece of work, which reports its progress and stops when asked."""

    stage: str = "Waiting"
    fraction: float = 0.0
    notes: list[str] = field(default_factory=list)  # What it is waiting for.
    error: str = ""
    started: bool = False
    cut_off: bool = False  # By the end of the process, and not by the user.
    done: threading.Event = field(default_factory=threading.Event)
    cancelled: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        """A job that is cancelled while it waits its turn is over at once."""
        return not self.done.is_set() and (not self.cancelled.is_set() or self.started)

    def report(self, stage: str, fraction: float) -> None:
        self.check()
        self.stage, self.fraction = stage, fraction

    def check(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled("Cancelled.")

    @contextmanager
    def noting(self, note: str) -> Iterator[None]:
        self.notes.append(note)
        try:
            yield
        finally:
            self.notes.remove(note)


def current_job() -> Job:
    """The job that this thread works for. Outside any, one that nobody can cancel."""
    return _current.get() or Job()


@contextmanager
def threads(workers: int | None = None) -> Iterator[ThreadPoolExecutor]:
    """A pool that works for the current job. Ctrl-C cancels that job, and does not wait."""
    job, interrupted = current_job(), False
    pool = ThreadPoolExecutor(workers, initializer=_current.set, initargs=(job,))
    try:
        yield pool
    except KeyboardInterrupt:
        interrupted = True
        job.cancelled.set()
        raise
    finally:
        pool.shutdown(wait=not interrupted)


class Jobs:
    """At most one job a key. They belong to the process, so they outlive a page or a tab."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        # At exit the pool works off its whole queue, and `atexit` comes only after that.
        threading._register_atexit(self._cancel_all)  # type: ignore[attr-defined]
        return ThreadPoolExecutor(self._workers, thread_name_prefix="graphmind-job")

    def start(
        self, key: str, work: Callable[[Job], object], when_over: Callable[[], None] = lambda: None
    ) -> Job:
        """If a job with this key is running, and not stopping, that one is returned.

        `when_over` is called when the work ends or is cancelled, unless the process cuts it off.
        """
        with self._lock:
            previous = self.last(key)
            if previous and previous.running and not previous.cancelled.is_set():
                return previous
            job = self._jobs[key] = Job()

            def end() -> None:
                with self._lock:
                    if self._jobs[key] is job and not job.cut_off:
                        when_over()

            self._pool.submit(_run, job, work, previous, end)
            return job

    def last(self, key: str) -> Job | None:
        return self._jobs.get(key)

    def running(self, key: str) -> Job | None:
        job = self.last(key)
        return job if job and job.running else None

    def cancel(self, key: str) -> None:
        if job := self.running(key):
            job.cancelled.set()

    def _cancel_all(self) -> None:
        for job in list(self._jobs.values()):
            job.cut_off = not job.cancelled.is_set()
            job.cancelled.set()


def explain(error: Exception) -> str:
    """A message for the user. A bug's traceback goes to the log."""
    if isinstance(error, GraphMindError):
        return str(error)
    if is_disk_full(error):
        return DISK_FULL
    _log.error("Unexpected failure", exc_info=error)
    return "GraphMind ran into a fault of its own. The terminal has details for a bug report."


def _run(
    job: Job, work: Callable[[Job], object], previous: Job | None, end: Callable[[], None]
) -> None:
    if previous:
        previous.done.wait()
    job.started = True
    _current.set(job)
    try:
        with suppress(Cancelled):
            job.check()
            work(job)
    except Exception as error:
        job.error = explain(error)
    finally:
        with suppress(GraphMindError):  # At worst, the work is done once more.
            end()
        job.done.set()


paper_jobs = Jobs(workers=2)  # By paper id.
long_jobs = Jobs(workers=3)  # Downloads, benchmarks and tournaments, which must not block those.
