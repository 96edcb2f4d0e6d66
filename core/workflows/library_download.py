"""Downloading and updating the library from all its sources, the newest papers first."""

import datetime as dt
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Literal, get_args

from pydantic import ValidationError

from graphmind.core.library import Added, Library
from graphmind.core.library.coverage import ANTHOLOGIES, CONFERENCES
from graphmind.core.sources import anthologies, conferences, preprints
from graphmind.core.sources.downloads import Part, Shortfall, Unreadable
from graphmind.core.sources.web import Throttled
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.files import write_atomically
from graphmind.core.support.jobs import Job, long_jobs
from graphmind.core.support.record import Record
from graphmind.core.support.retrying import Retry
from graphmind.core.support.text import count, listing

JOB = "library"
Kind = Literal["anthologies", "conferences", "arxiv"]
KINDS: tuple[Kind, ...] = get_args(Kind)
USUAL_CATEGORIES = tuple(preprints.USUAL)

_PATIENT = Retry(patience=900, first_wait=10)  # GitHub's and arXiv's throttling lasts minutes.
_BYTES_SENT, _BYTES_STORED = 2_000, 3_500  # For one record.
_RECORDS_A_SECOND = 250  # A page of 2,500 from arXiv: its pause, the transfer and the import.

Report = Callable[[str, float], None]  # Given the stage, and the share that is done.
Plan = Callable[[Retry], list[Part]]  # Lists what a source has left.


class Choice(Record):
    """What to download. The default is the whole library."""

    kinds: tuple[Kind, ...] = KINDS
    categories: tuple[str, ...] = ()  # Without any: the usual ones, and those downloaded before.
    since: dt.date | None = None  # Preprints that were first posted before this are left out.

    @property
    def is_whole(self) -> bool:
        return set(self.kinds) == set(KINDS) and not self.categories


class Outcome(Record):
    """What a download brought, and what it did not."""

    added: Added = Added()
    failures: tuple[str, ...] = ()  # Each names its source. The next download tries again.
    failed: tuple[str, ...] = ()  # Those sources.
    notes: tuple[str, ...] = ()  # What a source has not published.
    finished: bool = True  # False while it runs, and if it was stopped.


class Estimate(Record):
    records: int

    def __str__(self) -> str:
        if self.records < 1000:
            return "A few megabytes, and a few minutes."
        minutes = self.records / _RECORDS_A_SECOND / 60
        time = "a few minutes" if minutes < 8 else f"roughly {10 * round(minutes / 10)} minutes"
        sent, stored = (_size(self.records * each) for each in (_BYTES_SENT, _BYTES_STORED))
        records = round(self.records, 2 - len(str(self.records)))
        return f"About {records:,} records: {sent} to download, up to {stored} on disk, {time}."


def estimate(choice: Choice) -> Estimate:
    """How much is left to download. It sends no request, so it is a guess."""
    library, offline = Library.default(), [kind for kind in choice.kinds if kind != "anthologies"]
    plans = _plans(library, choice.but(kinds=offline)).values()
    records = sum(part.papers for plan in plans for part in plan(Retry()))
    before, names = last(), {anthology.name for anthology in anthologies.BOTH}
    have_arrived = before and before.finished and names.isdisjoint(before.failed)
    if "anthologies" in choice.kinds and not have_arrived:
        records += anthologies.papers_left(library)
    return Estimate(records=records)


def download(choice: Choice, report: Report) -> Outcome:
    """Take what the sources have left. To stop, raise from `report`: what has arrived stays.

    A source that is busy or down holds up no other. It is waited for when they are done.
    """
    plans = _plans(Library.default(), choice)
    if choice.is_whole:
        _remember(Outcome(finished=False))
    run = _Run(report)
    run.take(plans, Retry())
    run.take({source: plans[source] for source in run.worth_waiting_for()}, _PATIENT)
    if choice.is_whole:
        _remember(run.outcome())
    return run.outcome()


def start(choice: Choice) -> None:
    """Download in the background."""
    long_jobs.start(JOB, partial(_download, choice))


def last() -> Outcome | None:
    """The outcome of the last download of the whole library."""
    with suppress(OSError, ValidationError):
        return Outcome.model_validate_json(_record().read_bytes())
    return None


def forget(import_name: str) -> None:
    """Before an import is removed: if it was downloaded, the next download takes it afresh."""
    library = Library.default()
    anthologies.forget(library, import_name)
    if import_name in (ANTHOLOGIES, CONFERENCES) or library.bookmark(import_name):
        _record().unlink(missing_ok=True)


@dataclass
class _Run:
    report: Report
    added: Added = field(default_factory=Added)
    errors: dict[str, list[Exception]] = field(default_factory=dict)  # By source.
    stopped: set[str] = field(default_factory=set)

    def take(self, plans: dict[str, Plan], retry: Retry) -> None:
        """Take the parts of these sources, the newest first."""
        queue: list[tuple[str, Part]] = []
        for source, plan in plans.items():
            self.errors[source] = []
            self.stopped.discard(source)
            try:
                queue += [(source, part) for part in plan(retry)]
            except (BadInput, ServiceUnavailable) as error:
                self._note(source, error)
        queue.sort(key=lambda pair: pair[1].day, reverse=True)
        done, total = 0, sum(part.papers + 1 for _, part in queue)
        for number, (source, part) in enumerate(queue, 1):
            if source not in self.stopped:
                self._take_part(source, part, f"[{number}/{len(queue)}] {part.name}", done, total)
            done += part.papers + 1

    def worth_waiting_for(self) -> list[str]:
        """The sources that an outage stopped, unless they have asked for a longer wait."""
        ends = {source: errors[-1] for source, errors in self.errors.items() if errors}
        return [
            source
            for source, error in ends.items()
            if isinstance(error, ServiceUnavailable)
            and not (isinstance(error, Throttled) and (error.wait or 0) >= _PATIENT.patience)
        ]

    def outcome(self) -> Outcome:
        errors = {source: found for source, found in self.errors.items() if found}
        short = {source for source, found in errors.items() if isinstance(found[0], Shortfall)}
        failed = [source for source in errors if source not in short]
        return Outcome(
            added=self.added,
            failures=_named(errors, failed),
            failed=failed,
            notes=_named(errors, short),
        )

    def _take_part(self, source: str, part: Part, stage: str, done: int, total: int) -> None:
        self.report(stage, done / total)
        so_far = Added()
        try:
            for added in part.take():
                self.added, so_far = self.added + added, so_far + added
                if arrived := so_far.new + so_far.updated + so_far.known:
                    self.report(f"{stage}: {so_far}", (done + min(arrived, part.papers)) / total)
        except (BadInput, ServiceUnavailable) as error:
            self._note(source, error)

    def _note(self, source: str, error: Exception) -> None:
        self.errors[source].append(error)
        if not isinstance(error, Unreadable):
            self.stopped.add(source)


def _plans(library: Library, choice: Choice) -> dict[str, Plan]:
    """The chosen sources by name. Of parts that are equally new, the first source's go first."""
    today, plans = dt.date.today(), dict[str, Plan]()
    if choice.since and choice.since > today:
        raise BadInput(f"{choice.since} is still to come. Give an earlier day.")
    if "anthologies" in choice.kinds:
        for anthology in anthologies.BOTH:
            plans[anthology.name] = partial(anthologies.parts, library, anthology)
    if "conferences" in choice.kinds:
        for feed in conferences.feeds(today):
            plans[feed.name] = partial(conferences.parts, library, feed, today)
    if "arxiv" in choice.kinds:
        named = choice.categories or (*USUAL_CATEGORIES, *preprints.bookmarks(library))
        for category in map(preprints.category_of, named):
            plan = partial(preprints.parts, library, category, choice.since, today)
            plans[f"arXiv {category}"] = plan
    return plans


def _named(errors: dict[str, list[Exception]], sources: Collection[str]) -> tuple[str, ...]:
    """A line for each cause, with the sources that it struck."""
    struck: dict[str, list[str]] = {}
    for source in filter(sources.__contains__, errors):
        *others, last_error = errors[source]
        more = f" {count(len(others), 'other file')} failed too." if others else ""
        struck.setdefault(f"{last_error}{more}", []).append(source)
    return tuple(f"{listing(names)}: {cause}" for cause, names in struck.items())


def _download(choice: Choice, job: Job) -> None:
    job.report("Starting", 0)
    outcome = download(choice, job.report)
    lines = [f"{outcome.added}.", *outcome.notes]
    if outcome.failures and not choice.is_whole:  # Otherwise `last` has them.
        raise ServiceUnavailable("\n".join([*lines, *outcome.failures]))
    job.report("\n".join(lines), 1)


def _remember(outcome: Outcome) -> None:
    write_atomically(_record(), outcome.model_dump_json().encode())


def _record() -> Path:
    return Library.default().folder / "download.json"


def _size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
