"""Papers with the earlier work that their reviewers named, and the library that holds it."""

import datetime as dt
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from graphmind.core.library import Library
from graphmind.core.library.formats import read_works
from graphmind.core.library.index import Index
from graphmind.core.records.query import Query
from graphmind.core.records.venues import find_edition
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.record import Record


class Named(Record):
    """An earlier work that a review named."""

    id: str
    title: str
    in_library: bool
    objected: bool  # The reviewer said that it did this first.


class Reviewed(Record):
    id: str
    venue: str
    year: int
    title: str
    abstract: str
    named: tuple[Named, ...]

    @property
    def query(self) -> Query:
        """Searches work from before the paper's year, or from before its deadline if earlier."""
        edition, before = find_edition(self.venue, self.year), dt.date(self.year, 1, 1)
        before = min(before, edition.deadline) if edition else before
        return Query(title=self.title, abstract=self.abstract, before=before)

    @property
    def answers(self) -> list[Named]:
        return [work for work in self.named if work.in_library]


def reviewed_papers(data: Path, split: str) -> list[Reviewed]:
    return [
        Reviewed.model_validate(row | {"named": list(_earlier(row["named"]))})
        for row in rows_of(data / "prior-art", "named")
        if row["split"] == split
    ]


def latest_papers(data: Path, split: str) -> list[Reviewed]:
    """Those of the latest conference. The citation graph tells earlier ones their future."""
    papers = reviewed_papers(data, split)
    year = max(paper.year for paper in papers)
    return [paper for paper in papers if paper.year == year]


def _earlier(named: list[dict[str, Any]]) -> Iterator[Named]:
    for work in named:
        if work["earlier"] is not False:
            yield Named(
                id=work["work"],
                title=work["work_title"],
                in_library=work["in_library"],
                objected=work["relation"] == "overlap",
            )


def rows_of(folder: Path, name: str = "*") -> Iterator[dict[str, Any]]:
    """The lines of the JSON Lines files with this name, compressed or not."""
    for path in files_in(folder, name):
        yield from read_jsonl(path)


@contextmanager
def reference_library(data: Path) -> Iterator[Library]:
    """A temporary library of the data's papers, so that the user's own changes no figure."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        library = Library(Path(folder))
        _add(library, data / "library")
        yield library


def add_preprints(library: Library, data: Path) -> None:
    _add(library, data / "preprints")


def _add(library: Library, folder: Path) -> None:
    for path in files_in(folder):
        print(f"{path.name}: {library.add(read_works(path))}.", file=sys.stderr)


def index_of(library: Library) -> Index:
    if not (index := library.index()):
        raise BadInput("The data's library has no papers. Check --data.")
    return index


def files_in(folder: Path, name: str = "*") -> list[Path]:
    if not (paths := sorted(folder.glob(f"{name}.jsonl*"))):
        raise BadInput(f"There is no {name}.jsonl in {folder}. Check --data.")
    return paths
