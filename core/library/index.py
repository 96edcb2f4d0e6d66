"""The search index: derived from the catalogue, and safe to delete.

Its files only grow, and state.json says how much of them is complete. So a reader needs no lock,
and a crash costs only the unfinished step. A changed work is appended again, and hides its older
position. A removed work is overwritten with zeros.
"""

import datetime as dt
import os
import shutil
import zlib
from functools import cached_property, lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pydantic import NonNegativeInt

from graphmind.core.library.bm25 import Bm25, bm25_writer, delete, document
from graphmind.core.library.catalogue import Catalogue
from graphmind.core.library.facts import FACTS, describe, periods
from graphmind.core.library.soundness import text_is_sound
from graphmind.core.models.topics import DIMENSIONS, TermIds, Vectors, topic_model
from graphmind.core.records.neighbours import Work
from graphmind.core.support.files import write_atomically
from graphmind.core.support.record import Record

LAYOUT = 1  # Raise it when what is indexed changes, and every index is rebuilt.
_BATCH, _BATCHES_A_STEP = 2_000, 25

Positions = NDArray[np.intp]


class State(Record):
    """How much of the index is complete, and which revision of the catalogue that reflects."""

    revision: NonNegativeInt = 0
    works: NonNegativeInt = 0
    terms: NonNegativeInt = 0
    checksums: tuple[int, ...] = ()  # CRC-32 of each file in `sizes`, up to that size.

    @classmethod
    def of(cls, folder: Path) -> "State":
        """Read an index's state. It is empty if any file is missing or cut short."""
        try:
            state = cls.model_validate_json((folder / "state.json").read_bytes())
            whole = all((folder / name).stat().st_size >= n for name, n in state.sizes().items())
        except (OSError, ValueError):
            return cls()
        return state if whole and state.works else cls()

    def save(self, folder: Path) -> None:
        write_atomically(folder / "state.json", self.model_dump_json().encode())

    def with_checksums(self, folder: Path) -> "State":
        """This state with the checksums of the files as they are now."""
        files = (_map(folder / name, "u1", (size,)) for name, size in self.sizes().items())
        return self.but(checksums=[zlib.crc32(file.data) for file in files])

    def sizes(self) -> dict[str, int]:
        return {
            "facts": self.works * FACTS.itemsize,
            "vectors": self.works * DIMENSIONS * 4,
            "terms": self.terms * 4,
        }


class Index:
    """The index at one state, with works addressed by position. Raises ValueError if damaged."""

    def __init__(self, folder: Path, state: State) -> None:
        self.folder, self.state = folder, state
        self.facts = _map(folder / "facts", FACTS, (state.works,))
        self.vectors: Vectors = _map(folder / "vectors", "<f4", (state.works, DIMENSIONS))
        self.terms: TermIds = _map(folder / "terms", "<i4", (state.terms,))
        if not (text_is_sound(folder / "text") and state.with_checksums(folder) == state):
            raise ValueError("A file of the index is garbled.")
        self.text = Bm25(folder / "text")
        rows = self.facts["row"]
        newest = np.zeros(rows.max() + 1, dtype=np.intp)
        np.maximum.at(newest, rows, np.arange(len(rows)))
        self.current = (newest[rows] == np.arange(len(rows))) & (rows > 0)
        if len(self.text) < self.current.sum():
            raise ValueError("The text index lacks some works.")
        self._days, self._last_days = periods(self.facts)

    def earlier(self, before: dt.date, undated: bool = True) -> NDArray[np.bool_]:
        """A mask of the current works that may have appeared before this day."""
        allowed: NDArray[np.bool_] = (self._days < before.toordinal()) & (
            self._days >= (0 if undated else 1)
        )
        allowed &= self.current
        return allowed

    def newest(self) -> dt.date | None:
        """The day by which 99% of dated works had appeared. A few newer ones are no coverage."""
        days = self._last_days[self.current & (self._days > 0)]
        if not len(days):
            return None
        day = int(np.quantile(days, 0.99, method="higher"))
        return min(dt.date.fromordinal(day), dt.date.today())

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
    def _by_title(self) -> tuple[NDArray[np.uint64], Positions]:
        positions = np.flatnonzero(self.current)
        titles = self.facts["title"][positions]
        order = np.argsort(titles)
        return titles[order], positions[order]

    @cached_property
    def _author_years(self) -> NDArray[np.uint64]:
        authors, years = self.facts["authors"], self.facts["year"].astype(np.uint64)
        keys: NDArray[Any] = authors.astype(np.uint64) << 16 | years[:, None]
        return np.sort(keys[(authors > 0) & self.current[:, None]])


def open_index(folder: Path) -> Index | None:
    """Open an index, or None if it is missing or damaged. Unchanged files are checked only once."""
    state = State.of(folder)
    try:
        files = [*map(folder.joinpath, state.sizes()), *(folder / "text").iterdir()]
        stats = [(path.name, path.stat()) for path in files if path.suffix != ".lock"]
        changed = frozenset((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)
        return _opened(folder, state, changed) if state.works else None
    except (OSError, ValueError):
        return None


def discard(folder: Path) -> None:
    _opened.cache_clear()  # Windows deletes no file that is still mapped.
    shutil.rmtree(folder, ignore_errors=True)


def catch_up(folder: Path, catalogue: Catalogue) -> None:
    """Index what has changed in the catalogue. The caller holds the library's lock."""
    state = State.of(folder)
    rows = catalogue.removed_since(state.revision)
    # Appending extends the checksums without reading the columns, so only check them if needed.
    if rows or not state.checksums or not text_is_sound(folder / "text"):
        if index := open_index(folder):
            if rows:
                _erase(index, rows, catalogue)
            (state := state.with_checksums(folder)).save(folder)
        else:
            discard(folder)
            state = State()
    while state.revision < (latest := catalogue.state()[1]):
        with bm25_writer(folder / "text", state.works) as writer:
            for _ in range(_BATCHES_A_STEP):
                if changes := catalogue.changed_since(state.revision, _BATCH):
                    state = _append(folder, state, changes, writer)
                else:  # The last changes may have been removals.
                    state = state.but(revision=latest)
        state.save(folder)


def _erase(index: Index, rows: list[int], catalogue: Catalogue) -> None:
    """Erase these catalogue rows from every index file. After a crash, the index is rebuilt."""
    gone = np.isin(index.facts["row"], rows)
    positions = np.flatnonzero(gone)
    with bm25_writer(index.folder / "text", index.state.works) as writer:
        rewritten = index.text.segment_mates(set(positions.tolist()))
        delete(writer, rewritten)
        for at in sorted(at for at in rewritten if at < len(gone) and not gone[at]):
            row, day = index.facts[["row", "day"]][at].item()
            for work in catalogue.where("row", row):
                writer.add_document(document(at, day, work.title, work.abstract))
    spans = {
        "terms": index.facts[["start", "end"]][positions].tolist(),
        "vectors": [(at * DIMENSIONS, (at + 1) * DIMENSIONS) for at in positions.tolist()],
        "facts": [(at, at + 1) for at in positions.tolist()],  # Last, as it says where the rest is.
    }
    for name, size in (("terms", 4), ("vectors", 4), ("facts", FACTS.itemsize)):
        with (index.folder / name).open("r+b") as file:
            for start, end in spans[name]:
                file.seek(start * size)
                file.write(bytes((end - start) * size))
            file.flush()
            os.fsync(file.fileno())


def _append(folder: Path, state: State, changes: list[tuple[int, int, Work]], writer: Any) -> State:
    model = topic_model()
    papers = [model.paper_terms(work.title, work.abstract) for _, _, work in changes]
    facts, end = np.zeros(len(changes), FACTS), state.terms
    for at, ((_, row, work), (title, abstract)) in enumerate(zip(changes, papers, strict=True)):
        start, end = end, end + len(title) + len(abstract)
        facts[at] = describe(work, row, (start, start + len(title), end))
        day = int(facts["day"][at])
        writer.add_document(document(state.works + at, day, work.title, work.abstract))
    terms = np.concatenate([part for paper in papers for part in paper])
    columns = {"facts": facts, "vectors": model.embed_papers(papers), "terms": terms}
    checksums = []
    for (name, size), before in zip_longest(state.sizes().items(), state.checksums):
        with (folder / name).open("ab") as file:
            if file.tell() > size:
                file.truncate(size)
            file.write(data := columns[name].tobytes())
            checksums.append(zlib.crc32(data, before or 0))
            file.flush()
            os.fsync(file.fileno())
    return State(
        revision=changes[-1][0], works=state.works + len(changes), terms=end, checksums=checksums
    )


@lru_cache(maxsize=2)
def _opened(folder: Path, state: State, _changed: object) -> Index:
    return Index(folder, state)


def _map(path: Path, dtype: DTypeLike, shape: tuple[int, ...]) -> NDArray[Any]:
    return np.asarray(np.memmap(path, dtype, "r", shape=shape) if shape[0] else np.zeros(0, dtype))
