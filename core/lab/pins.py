"""A few shipped GraphMind results, made again without the minutes that the whole library takes.

The pins hold what the whole library answered to each of their searches, by id. A small library of
just those works then plays the answers back, and its own search shows any change to the ranking.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from graphmind.core.benchmark import saved_runs
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods.base import Prediction
from graphmind.core.benchmark.methods.pipelined import prediction_of
from graphmind.core.benchmark.selection import select
from graphmind.core.engines.local.engine import LocalEngine
from graphmind.core.library import Library
from graphmind.core.library.formats import read_works
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.policy import Policy
from graphmind.core.records.query import Query
from graphmind.core.support.files import open_bytes, write_atomically
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.works.screen import Screen

FILE = saved_runs.SHIPPED / "pins.json"
# Abstracts and one full text. Their works are enough for the ranker to be used.
PAPERS = {"iclr2026": 3, "neurips2025-reviewed": 1}
_ID = re.compile(rb'"id": ?"([^"]+)"')


class Pins(Record):
    answers: dict[str, list[str]]  # By search, from the whole library.
    rankings: dict[str, list[str]]  # By paper, from the small one.


class _Recorded(Library):
    """Gives the recorded answer to a search, and records one that is missing."""

    def __init__(self, folder: Path, answers: dict[str, list[str]]) -> None:
        super().__init__(folder)
        self.answers = answers

    def find(self, references: Sequence[Reference]) -> list[Work | None]:
        def one(reference: Reference) -> Work | None:
            found = filter(None, Library(self.folder).find([reference]))
            return next(iter(self._answer(reference.title, lambda: list(found))), None)

        return list(map(one, references))

    def similar(self, query: Query, limit: int, *, undated: bool = True) -> list[Work]:
        search = Library(self.folder).similar
        return self._answer((query.title, limit), lambda: search(query, limit, undated=undated))

    def about(self, statement: str, query: Query, limit: int) -> list[Work]:
        search = Library(self.folder).about
        return self._answer(
            (query.title, statement, limit), lambda: search(statement, query, limit)
        )

    def _answer(self, asked: object, search: Callable[[], list[Work]]) -> list[Work]:
        if (key := fingerprint(asked)) not in self.answers:
            self.answers[key] = [work.id for work in search()]
        return self.get(self.answers[key])


def record(data: Path) -> Path:
    samples = (select(str(_file(data, name)), "test", size) for name, size in PAPERS.items())
    papers = [paper for sample in samples for paper in sample.papers]
    library = _Recorded(Library.default().folder, {})
    _predictions(papers, library)
    unranked = Pins(answers=library.answers, rankings={paper.id: [] for paper in papers})
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _, rankings = replay(unranked, data, Path(folder))
    write_atomically(FILE, unranked.but(rankings=rankings).model_dump_json().encode())
    return FILE


def replay(
    pins: Pins, data: Path, folder: Path
) -> tuple[dict[str, Prediction], dict[str, list[str]]]:
    """Today's predictions and rankings, by paper. The small library is made in `folder`."""
    wanted = {id_ for ids in pins.answers.values() for id_ in ids}
    works = folder / "works.jsonl"
    works.write_bytes(b"".join(_lines(sorted((data / "library").glob("*.xz")), wanted)))
    (small := Library(folder)).add(read_works(works))
    lines = _lines([_file(data, name) for name in PAPERS], pins.rankings)
    papers = list(map(ScoredPaper.model_validate_json, lines))
    queries = {paper.id: Screen(paper.paper(), Policy()).query for paper in papers}
    rankings = {id_: [w.id for w in small.similar(query, 10)] for id_, query in queries.items()}
    return _predictions(papers, _Recorded(folder, dict(pins.answers))), rankings


def _predictions(papers: Sequence[ScoredPaper], library: Library) -> dict[str, Prediction]:
    pipeline = Pipeline(LocalEngine(), [library])
    return {p.id: prediction_of(pipeline.run(p.paper())).without_quotes() for p in papers}


def _file(data: Path, dataset: str) -> Path:
    return data / "benchmark" / f"{dataset}.jsonl.xz"


def _lines(files: Sequence[Path], ids: Collection[str]) -> Iterator[bytes]:
    """Picked without parsing, which would take most of the time."""
    for path in files:
        with open_bytes(path) as file:
            yield from (line for line in file if (m := _ID.search(line)) and m[1].decode() in ids)
