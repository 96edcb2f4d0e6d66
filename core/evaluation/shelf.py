"""The data sets that the user has installed, and single papers that they have fetched."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from graphmind.core.errors import BadInput
from graphmind.core.evaluation import datasets
from graphmind.core.evaluation.datasets import ScoredPaper
from graphmind.core.evaluation.importing import read_dataset
from graphmind.core.record import fingerprint
from graphmind.core.settings import home

_SUFFIX = ".jsonl.gz"


def installed() -> list[str]:
    return sorted(name_of(path) for path in (home() / "datasets").glob(f"*{_SUFFIX}"))


def install_file(path: Path) -> list[ScoredPaper]:
    """Replaces a set of the same name."""
    papers = read_dataset(path)
    datasets.save(_path(name_of(path)), papers)
    return papers


def remove(name: str) -> None:
    if name not in installed():
        raise BadInput(f"No data set called “{name}” is installed.")
    _path(name).unlink()


def name_of(source: Path | str) -> str:
    name = Path(source).absolute().name
    return _plain(re.sub(r"(\.(jsonl?|csv|tsv|txt|gz|xz))+$", "", name, flags=re.IGNORECASE))


def open_set(source: str) -> Sequence[ScoredPaper]:
    """An installed set by its name, else a file or a folder."""
    if source in installed():
        return _read(_path(source), _path(source).stat().st_mtime_ns)
    if not Path(source).exists():
        raise BadInput(
            f"“{source}” is neither a file nor an installed data set. "
            "`graphmind dataset list` shows the installed ones."
        )
    return read_dataset(Path(source))


def keep_fetched(paper: ScoredPaper) -> None:
    datasets.save(_fetched_path(paper.id), [paper])


def look_up(dataset: str, paper_id: str) -> ScoredPaper | None:
    """A paper with its text, if its set is installed or it has been fetched."""
    papers = open_set(dataset) if dataset in installed() else ()
    if found := next((paper for paper in papers if paper.id == paper_id), None):
        return found
    return datasets.load(path)[0] if (path := _fetched_path(paper_id)).exists() else None


@lru_cache(maxsize=2)
def _read(path: Path, _modified: int) -> tuple[ScoredPaper, ...]:
    return tuple(datasets.load(path))


def _plain(name: str) -> str:
    return re.sub(r"[^\w.-]+", "-", name).strip(".-")[:100] or "papers"


def _path(name: str) -> Path:
    return home() / "datasets" / f"{name}{_SUFFIX}"


def _fetched_path(paper_id: str) -> Path:
    return home() / "datasets" / "fetched" / f"{fingerprint(paper_id)}.jsonl"
