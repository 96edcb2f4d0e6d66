"""A run: one method's predictions for some papers. Its file is a header and a line a paper."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from graphmind.core.benchmark.datasets import ScoredPaper, write_lines
from graphmind.core.benchmark.methods.base import Prediction, Setup
from graphmind.core.benchmark.statistics import YearStatistics
from graphmind.core.support.errors import BadInput, StorageFailed
from graphmind.core.support.files import open_bytes
from graphmind.core.support.record import Record
from graphmind.core.support.text import count


class Scope(Record):
    """Which papers a run covers. Runs with the same `key` can be compared paper by paper."""

    dataset: str
    source: str = ""  # The file or installed set that they came from, for resuming.
    split: str
    sample: int | None = None
    size: int
    key: str
    trained_on: str = ""
    training_share: float | None = None  # Of training papers that are labelled novel.
    statistics: tuple[YearStatistics, ...] = ()  # Of the whole set.

    @property
    def title(self) -> str:
        papers = f"sample of {self.size:,}" if self.sample else count(self.size, "paper")
        return f"{self.dataset} · {self.split} · {papers}"


class Header(Record):
    setup: Setup
    scope: Scope
    conditions: dict[str, str]  # All else that the predictions depend on.
    started: dt.datetime
    commit: str = ""  # The commit that made a shipped run.


class PaperPrediction(Record):
    paper: ScoredPaper  # Without its abstract, text and review texts.
    prediction: Prediction


@dataclass(frozen=True)
class Run:
    name: str
    header: Header
    rows: tuple[PaperPrediction, ...]
    shipped: bool = False

    @property
    def failures(self) -> int:
        return sum(row.prediction.label is None for row in self.rows)

    @property
    def labelled(self) -> list[PaperPrediction]:
        return [row for row in self.rows if row.paper.label is not None]

    @property
    def titles(self) -> set[str]:
        return {row.paper.title for row in self.rows}

    @property
    def errors(self) -> Counter[str]:
        return Counter(row.prediction.error for row in self.rows if row.prediction.error)

    @property
    def finished(self) -> bool:
        return len(self.rows) >= self.header.scope.size

    @property
    def progress(self) -> str:
        total = count(self.header.scope.size, "paper")
        return f"{len(self.rows):,} of {total}, {self.failures} failed"


def outline(paper: ScoredPaper) -> ScoredPaper:
    """A paper's id, title and scores, without the text that may not be redistributed."""
    reviews = [review.but(text="") for review in paper.reviews]
    return paper.but(abstract="", text="", parsed=None, meta_review="", reviews=reviews)


def read_run(path: Path, *, shipped: bool = False) -> Run:
    """A line that a crash cut short is left out, and a paper's last line counts."""
    with open_bytes(path) as file:
        header, rows = _parse(file.read(), path.name)
    return Run(path.name.partition(".jsonl")[0], header, rows, shipped)


def write_run(path: Path, header: Header, rows: Sequence[PaperPrediction]) -> None:
    write_lines(path, [header.model_dump_json(), *map(_line, rows)])


def append_row(path: Path, row: PaperPrediction) -> None:
    try:
        with path.open("a", encoding="utf-8") as file:
            file.write(f"{_line(row)}\n")
    except OSError as error:
        raise StorageFailed(f"Cannot write {path}: {error.strerror}.") from error


def _line(row: PaperPrediction) -> str:
    return row.model_dump_json(by_alias=True, exclude_defaults=True)


@lru_cache(maxsize=64)
def _parse(content: bytes, name: str) -> tuple[Header, tuple[PaperPrediction, ...]]:
    first, *lines = content.split(b"\n")
    try:
        header = Header.model_validate_json(first)
    except ValidationError:
        raise BadInput(f"{name} is not a benchmark run, or it is damaged.") from None
    rows = {}
    for line in lines:
        with suppress(ValidationError):
            row = PaperPrediction.model_validate_json(line)
            rows[row.paper.id] = row
    return header, tuple(rows.values())
