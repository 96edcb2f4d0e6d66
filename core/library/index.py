"""The search index, for reading. It is derived from the catalogue, and safe to delete."""

import datetime as dt
import shutil
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphmind.core.library.bm25 import Bm25
from graphmind.core.library.columns import Column, StoredVectors
from graphmind.core.library.facts import FACTS, periods
from graphmind.core.library.index_state import State
from graphmind.core.library.soundness import text_is_whole
from graphmind.core.models.topics import TermIds

Positions = NDArray[np.intp]


class Index:
    """The index at one state, with works addressed by position. Raises ValueError if incomplete.

    Opening it reads next to nothing. What a search needs of every work is worked out on first use.
    """

    def __init__(self, folder: Path, state: State) -> None:
        self.folder, self.state = folder, state
        self.facts = Column(folder / "facts", FACTS, state.works).mapped()
        name, number = ("vectors", "<f4") if state.has_floats else ("topics", "i1")
        self.vectors = StoredVectors(folder / name, number, state.works)
        self._terms = Column(folder / "terms", "<i4", state.terms)
        if not text_is_whole(folder):
            raise ValueError("A file of the text index is missing or cut short.")
        self.text = Bm25(folder)
        if len(self.text) < state.works - state.erased and not state.has_floats:
            raise ValueError("The text index lacks some works.")

    @property
    def terms(self) -> TermIds:
        return self._terms.mapped()

    @cached_property
    def current(self) -> NDArray[np.bool_]:
        """A mask of the positions that no later one has replaced, and that were not erased."""
        rows, positions = self.facts["row"].copy(), np.arange(len(self.facts), dtype=np.int32)
        newest = np.zeros(rows.max() + 1, np.int32)
        np.maximum.at(newest, rows, positions)
        current: NDArray[np.bool_] = (newest[rows] == positions) & (rows > 0)
        return current

    def earlier(self, before: dt.date, undated: bool = True) -> NDArray[np.bool_]:
        """A mask of the current works that may have appeared before this day."""
        allowed: NDArray[np.bool_] = (self._days < before.toordinal()) & (
            self._days >= (0 if undated else 1)
        )
        allowed &= self.current
        return allowed

    def like(
        self, text: str, before: dt.date, allowed: NDArray[np.bool_], limit: int
    ) -> dict[int, float]:
        """BM25 scores of the allowed works, by position, as a share of the best, best first."""
        hits = self.text.like(text, before.toordinal(), limit)
        # The text index also holds outdated positions, and those that a writer has just added.
        hits = {at: score for at, score in hits.items() if at < len(allowed) and allowed[at]}
        top = max(hits.values(), default=1)
        return {at: score / top for at, score in hits.items()}

    def titled(self, hashes: NDArray[np.uint64]) -> Positions:
        """The position of the work with each title hash, or -1."""
        titles, positions = self._by_title
        at = np.searchsorted(titles, hashes).clip(max=len(titles) - 1)
        return np.where(titles[at] == hashes, positions[at], -1)

    def output_of(self, authors: NDArray[np.uint32], before_year: int) -> Positions:
        """How many works each author had published before that year."""
        first = authors.astype(np.uint64) << 16
        start, end = np.searchsorted(self._author_years, [first, first + before_year])
        return np.where(authors > 0, end - start, 0)

    @cached_property
    def _days(self) -> NDArray[np.int32]:
        return periods(self.facts)[0]

    @cached_property
    def _by_title(self) -> tuple[NDArray[np.uint64], Positions]:
        positions = np.flatnonzero(self.current)
        titles = self.facts["title"][positions]
        order = np.argsort(titles)
        return titles[order], positions[order]

    @cached_property
    def _author_years(self) -> NDArray[np.uint64]:
        authors = self.facts["authors"]
        listed = (authors > 0) & self.current[:, None]
        keys: NDArray[np.uint64] = authors[listed].astype(np.uint64)
        keys <<= 16  # In place, as there are millions.
        keys |= np.repeat(self.facts["year"].astype(np.uint16), listed.sum(axis=1))
        keys.sort()
        return keys


def open_index(folder: Path) -> Index | None:
    """Open an index, or None if it is missing or incomplete. It is reused while it is unchanged."""
    state = State.of(folder)
    try:
        files = [*map(folder.joinpath, state.sizes()), *folder.glob("*/*")]
        stats = [(path, path.stat()) for path in files if path.suffix != ".lock"]
        changed = frozenset((path, stat.st_size, stat.st_mtime_ns) for path, stat in stats)
        return _opened(folder, state, changed) if state.works else None
    except (OSError, ValueError):
        return None


def discard(folder: Path) -> None:
    _latest.cache_clear()  # Windows deletes no file that is still mapped.
    shutil.rmtree(folder, ignore_errors=True)


def _opened(folder: Path, state: State, files: object) -> Index:
    """Keep the latest state of each of two folders, so that a download piles up none in memory."""
    latest = _latest(folder)
    if (index := latest.get((state, files))) is None:
        latest.clear()
        index = latest[state, files] = Index(folder, state)
    return index


@lru_cache(maxsize=2)
def _latest(_folder: Path) -> dict[object, Index]:
    return {}
