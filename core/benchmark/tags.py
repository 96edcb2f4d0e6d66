"""The causes that the user has put to errors, by data set and paper. One small file each."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from graphmind.core.benchmark import saved_runs
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.support.files import write_atomically
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.settings import home
from graphmind.core.support.text import squeeze
from graphmind.core.workflows.saving import Entry, Field

CAUSES = {
    "Logical incoherence": "The reviewer's score does not fit what the reviewer wrote.",
    "Insufficient evidence": "The method was satisfied by evidence that the reviewer was not.",
}


class Tag(Record):
    dataset: str = ""
    paper_id: str
    cause: str
    title: str = ""
    method: str = ""  # An older tag has this, and no data set or title.

    def is_on(self, dataset: str, paper: ScoredPaper) -> bool:
        same_id = (self.dataset, self.paper_id) == (dataset, paper.id)
        return same_id and (not self.title or paper.is_titled(self.title))


class CauseField(Field):
    """The cause of one error, as the user types it."""

    kind: Literal["cause"] = "cause"
    dataset: str
    case_id: str
    title: str

    @property
    def key(self) -> str:
        return f"cause/{fingerprint(self.dataset, self.case_id, self.title)}"

    def read(self) -> Entry:
        return Entry(text=causes_of([(self.dataset, self._paper)]).get(self.case_id, ""))

    def change(self, change: Callable[[Entry], Entry]) -> Entry:
        if (new := change(old := self.read())) != old:
            set_cause(self.dataset, self._paper, new.text)
        return self.read()

    @property
    def _paper(self) -> ScoredPaper:
        return ScoredPaper(id=self.case_id, title=self.title)


def causes_of(cases: Iterable[tuple[str, ScoredPaper]]) -> dict[str, str]:
    """By paper id, for papers and their sets. Older tags may give a paper several causes."""
    tags = [tag for _, tag in _tags()]
    causes = {p.id: {tag.cause for tag in tags if tag.is_on(dataset, p)} for dataset, p in cases}
    return {paper_id: "; ".join(sorted(found)) for paper_id, found in causes.items() if found}


def known_causes() -> list[str]:
    """The GraphMind paper's two, then the user's own."""
    return list(dict.fromkeys([*CAUSES, *sorted(tag.cause for _, tag in _tags())]))


def set_cause(dataset: str, paper: ScoredPaper, cause: str) -> None:
    """An empty cause removes the tag."""
    stale = {path for path, tag in _tags() if tag.is_on(dataset, paper)}
    if cause := squeeze(cause):
        path = home() / "tags" / f"{fingerprint(dataset, paper.id, paper.title)}.json"
        tag = Tag(dataset=dataset, paper_id=paper.id, title=paper.title, cause=cause)
        write_atomically(path, tag.model_dump_json().encode())
        stale.discard(path)
    for path in stale:
        path.unlink(missing_ok=True)


def _tags() -> Iterator[tuple[Path, Tag]]:
    for path in (home() / "tags").glob("*.json"):
        with suppress(FileNotFoundError, ValidationError):
            tag = Tag.model_validate_json(path.read_bytes())
            if not tag.dataset and (dataset := _dataset_of(tag, path.stat().st_mtime)):
                tag = tag.but(dataset=dataset)
                write_atomically(path, tag.model_dump_json().encode())
            yield path, tag


def _dataset_of(tag: Tag, made: float) -> str:
    """For an older tag: the set of its method's last run on that paper before it was made."""
    method, when = re.sub(r", run \w+$", "", tag.method), dt.datetime.fromtimestamp(made, dt.UTC)
    runs = [
        run.header
        for run in (*saved_runs.own_runs(), *saved_runs.shipped_runs())
        if any(row.paper.id == tag.paper_id for row in run.rows)
    ]
    runs.sort(key=lambda run: (run.setup.title == method, run.started <= when, run.started))
    return runs[-1].scope.dataset if runs else ""
