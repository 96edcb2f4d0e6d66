"""The data sets that the user has installed, and single papers that they have fetched."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from graphmind.core.benchmark import datasets, venues
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.evidence import misses
from graphmind.core.benchmark.importing import ask_for_label, read_dataset
from graphmind.core.sources.openreview import OpenReview
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.record import fingerprint
from graphmind.core.support.settings import home
from graphmind.core.support.text import count
from graphmind.core.workflows import gates

_SUFFIX = ".jsonl.gz"


def names() -> list[str]:
    return sorted(name_of(path) for path in (home() / "datasets").glob(f"*{_SUFFIX}"))


def install(path: Path, label: str = "") -> str:
    """Install a set of papers, or the reviewers' sentences alone, and say what it held."""
    if misses.has_sentences(path) and "title" not in next(read_jsonl(path)):
        about = count(misses.install_sentences(path), "paper")
        return f"{name_of(path)}: the reviewers' sentences about {about}."
    papers = install_file(path, label)
    labelled = sum(paper.label is not None for paper in papers)
    return f"{name_of(path)}: {count(len(papers), 'paper')}, {labelled:,} with a label."


def install_file(path: Path, label: str = "") -> list[ScoredPaper]:
    """Replaces a set of the same name. Raises WhichLabel if `label` is needed."""
    papers = read_dataset(path, label)
    if not label:
        ask_for_label(path, papers)
    datasets.save(_path(name_of(path)), papers)
    if misses.has_sentences(path):
        with suppress(BadInput):  # It may be about other papers than the evidence benchmark's.
            misses.install_sentences(path)
    return papers


def remove(name: str) -> None:
    if name not in names():
        raise BadInput(f"No data set called “{name}” is installed.")
    _path(name).unlink()


def name_of(source: Path | str) -> str:
    name = Path(source).absolute().name
    return _plain(re.sub(r"(\.(jsonl?|csv|tsv|txt|gz|xz))+$", "", name, flags=re.IGNORECASE))


def open_set(source: str) -> Sequence[ScoredPaper]:
    """An installed set by its name, else a file or a folder."""
    path = _path(source) if source in names() else Path(source)
    if not os.path.exists(path):
        raise BadInput(
            f"“{source}” is neither a file nor an installed data set. "
            "`graphmind dataset list` shows the installed ones."
        )
    return _read(path.absolute(), path.stat().st_mtime_ns, path.stat().st_size)


def fetch(paper: ScoredPaper) -> None:
    """Get its abstract and reviews from OpenReview. The user's click is the consent."""
    gate = gates.for_data_set(title=paper.title)
    datasets.save(_fetched_path(paper.id), [venues.fetch(paper, OpenReview(gate))])


def look_up(paper: ScoredPaper, *sources: str) -> ScoredPaper | None:
    """A paper with its texts, if one of these sets is at hand or it has been fetched."""
    listed = next((p for p in _listings(paper.id, sources) if p.is_titled(paper.title)), None)
    if not (path := _fetched_path(paper.id)).exists():
        return listed
    fetched = datasets.load(path)[0]
    return fetched.but(text=listed.text, parsed=listed.parsed) if listed else fetched


def _listings(paper_id: str, sources: Sequence[str]) -> Iterator[ScoredPaper]:
    for source in sources:
        with suppress(BadInput):  # It was moved, or never installed.
            yield from (paper for paper in open_set(source) if paper.id == paper_id)


@lru_cache(maxsize=3)
def _read(path: Path, _modified: int, _size: int) -> tuple[ScoredPaper, ...]:
    return tuple(read_dataset(path))


def _plain(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name).strip(".-")[:100] or "papers"


def _path(name: str) -> Path:
    return home() / "datasets" / f"{name}{_SUFFIX}"


def _fetched_path(paper_id: str) -> Path:
    return home() / "datasets" / "fetched" / f"{fingerprint(paper_id)}.jsonl"
