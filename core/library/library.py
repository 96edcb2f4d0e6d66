"""The library's interface: adding, removing, looking up and searching works."""

import datetime as dt
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from dateutil.relativedelta import relativedelta
from filelock import FileLock, Timeout

from graphmind.core.library import (
    database,
    erasing,
    indexing,
    merging,
    origins,
    search,
    tallies,
    undoing,
)
from graphmind.core.library.catalogue import Added, Catalogue, Import, open_catalogue
from graphmind.core.library.coverage import Coverage
from graphmind.core.library.facts import reach
from graphmind.core.library.index import Index, discard, open_index
from graphmind.core.library.index_state import LAYOUT, State
from graphmind.core.library.lookup import find_reference, is_named_by, records_for, works_named_in
from graphmind.core.models.topics import weights_version
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.records.query import Query
from graphmind.core.support.errors import BadInput, StorageFailed
from graphmind.core.support.record import fingerprint
from graphmind.core.support.settings import home
from graphmind.core.support.storage import write_failure

OWN_PAPERS = "Added one by one"
BY_TITLE = 3
MUCH_NEWER = relativedelta(months=6)
FOR_FULL_TEXT = "Added with their full text"
EMPTY = "The library is empty. Download it in Settings, or run `graphmind library fetch`."
_NOT_CHANGED = "Cannot write the library"
_NOT_INDEXED = "The change is stored, but the library's search index cannot be updated"
_NOT_ERASED = "The removal is done, but traces of it cannot be erased from the library"
_NO_INDEX = "The library's papers are safe, but its search index cannot be built"
_log = logging.getLogger(__name__)


class Library:
    """A folder with a catalogue and its index. Many processes may read while one writes."""

    def __init__(self, folder: Path, name: str = "Local library") -> None:
        self.folder, self.name = folder, name
        self._file = folder / "works.db"

    @classmethod
    def default(cls) -> "Library":
        return cls(home() / "library")

    def __len__(self) -> int:
        with self._catalogue() as catalogue:
            return catalogue.size()

    def skip_reason(self) -> str | None:
        with self._catalogue() as catalogue:
            return EMPTY if catalogue.is_empty() else None

    def version(self) -> str:
        """A hash that changes with the content, and with the weights that search it."""
        with self._catalogue() as catalogue:
            token, revision = catalogue.state()
        indexed = State.of(self._index_folder(token)).revision
        return fingerprint(token, revision, indexed, LAYOUT, *map(weights_version, search.WEIGHTS))

    def coverage(self) -> dict[str, dict[int | None, int]]:
        """Count works by venue, largest first, and by year. Unknown ones are "" and None."""
        venues: dict[str, dict[int | None, int]] = defaultdict(dict)
        with self._catalogue() as catalogue:
            for venue, year, papers in tallies.by_year(catalogue.db):
                venues[venue][year] = papers
        return dict(sorted(venues.items(), key=lambda pair: -sum(pair[1].values())))

    def held_in_full(self, editions: Iterable[tuple[str, int]]) -> set[tuple[str, int]]:
        coverage = Coverage.of(self)
        return {edition for edition in editions if coverage.holds_in_full(*edition)}

    def newest(self) -> dt.date | None:
        """The day up to which the library's coverage roughly reaches."""
        with self._catalogue() as catalogue:
            return reach(tallies.by_month(catalogue.db))

    def works_before(self, day: dt.date) -> int:
        index = self.index()
        return int(index.earlier(day).sum()) if index else 0

    def age_warning(self, submitted: dt.date) -> str:
        """A warning that a search for a paper of this date misses recent work, or ""."""
        self.index()  # It catches up, if it can.
        newest = self.newest()
        if not self._is_indexed():
            return "The latest import is not indexed yet, so it was not searched."
        if newest is None or submitted - MUCH_NEWER <= newest:
            return ""
        return (
            f"The library reaches only to about {newest:%B %Y}, so work from then to "
            f"{submitted:%B %Y} is missing. Update the library in Settings."
        )

    def add(
        self,
        works: Iterable[Work],
        name: str = OWN_PAPERS,
        bookmark: str = "",
        origins: Iterable[str] = (),
    ) -> Added:
        """Store the works, merged with those already there. If reading them fails, none is.

        They join the import of this name, and a download's `bookmark` is saved with them. Works
        that are copies of papers come with `origins`: the marks of each, from origins.py.
        """
        with self._changing() as catalogue:
            return merging.add(catalogue, works, name, bookmark, origins)

    def imports(self) -> list[Import]:
        with self._catalogue() as catalogue:
            return catalogue.imports()

    def bookmark(self, name: str) -> str | None:
        """Where the download of this name resumes, or None if there is no such import."""
        with self._catalogue() as catalogue:
            return catalogue.bookmark(name)

    def listed_by(self, import_id: int, limit: int = -1) -> list[Work]:
        with self._catalogue() as catalogue:
            return catalogue.listed_by(import_id, limit)

    def remove(self, ids: Iterable[str]) -> int:
        """Erase these works and their full texts: all of them, or none if one is unknown."""
        wanted = set(ids)
        if unknown := wanted - {work.id for work in self.get(wanted)}:
            raise BadInput(f"The library has no work with the id “{min(unknown)}”.")
        with self._changing(erase=True) as catalogue:
            catalogue.remove(filter(None, map(catalogue.row_of, self.get(wanted))))
            catalogue.drop_empty_imports()
        return len(wanted)

    def remove_import(self, import_id: int) -> int:
        """Undo an import, in the works that stay too. Returns the number of works erased."""
        with self._changing(erase=True) as catalogue:
            return undoing.undo_import(catalogue, import_id)

    def has_copies(self, origins: set[str]) -> bool:
        """Whether a record or full text has one of these marks of origin."""
        with self._catalogue() as catalogue:
            return any(catalogue.copied_from(origins))

    def erase_copies(self, origins: set[str]) -> list[Work]:
        """Erase what has one of these marks. Returns the works that held it, as they were.

        A work that another import also lists stays, as that import described it.
        """
        if not self.has_copies(origins):
            return []
        with self._changing(erase=True) as catalogue:
            return undoing.undo_copies(catalogue, catalogue.copied_from(origins))

    def copy_of(self, work: Work) -> Work | None:
        """The library's own record of a work, whichever source describes it."""
        with self._catalogue() as catalogue:
            return next(iter(catalogue.where("row", catalogue.row_of(work))), None)

    def versions(self, work: Work) -> list[Work]:
        """One of the library's works as each source listed it, such as arXiv and a conference."""
        with self._catalogue() as catalogue:
            return catalogue.versions(work)

    def full_texts(self, works: Iterable[Work]) -> dict[str, Paper]:
        """The full texts of those of the works that have one, by their ids."""
        with self._catalogue() as catalogue:
            if not catalogue.has_full_texts():
                return {}
            found = ((work.id, catalogue.full_text(catalogue.row_of(work))) for work in works)
            return {key: paper for key, paper in found if paper}

    def with_full_text(self) -> list[Work]:
        with self._catalogue() as catalogue:
            return catalogue.with_full_text()

    def set_full_text(self, work: Work, paper: Paper | None) -> None:
        """Store a work's full text, or with None erase it. A missing work is added with it."""
        marks = origins.of_text(paper) if paper else ""
        with self._changing(erase=bool(self.full_texts([work]))) as catalogue:
            if paper and not catalogue.row_of(work):
                merging.add(catalogue, [work], FOR_FULL_TEXT, origins=[marks])
            if row := catalogue.row_of(work):
                catalogue.set_full_text(row, paper, marks)

    def get(self, ids: Iterable[str]) -> list[Work]:
        """The works with these ids, in that order. Unknown ids are skipped."""
        with self._catalogue() as catalogue:
            return [work for id in ids for work in catalogue.where("id", id)]

    def find(self, references: Sequence[Reference]) -> list[Work | None]:
        with self._catalogue() as catalogue:
            return [find_reference(catalogue, reference) for reference in references]

    def records(self, references: Sequence[Reference]) -> list[list[Work]]:
        with self._catalogue() as catalogue:
            return [records_for(catalogue, reference) for reference in references]

    def titles_in(self, text: str) -> list[Work]:
        """The works whose full title appears in the text."""
        with self._catalogue() as catalogue:
            return works_named_in(catalogue, text)

    def search_title(self, text: str, limit: int = 10) -> list[Work]:
        """Find works by some words of a title, a DOI or an arXiv id, for a search box."""
        if not (index := self.index()):
            return []
        [exact] = self.find([Reference(id="", title=text, doi=text, arxiv_id=text)])
        hits = [at for at in index.text.titled(text, 2 * limit) if at < index.state.works]
        found = self.works_at(index, [at for at in hits if index.current[at]])
        return list({work.id: work for work in [exact, *found] if work}.values())[:limit]

    def similar(self, query: Query, limit: int, *, undated: bool = True) -> list[Work]:
        index = self.index()
        return self.works_at(index, search.similar(index, query, limit, undated)) if index else []

    def about(self, statement: str, query: Query, limit: int) -> list[Work]:
        index = self.index()
        return self.works_at(index, search.about(index, statement, query, limit)) if index else []

    def search_words(self, text: str, paper: Query, limit: int) -> list[Work]:
        """The works whose title, DOI or arXiv id was typed, then those closest to the words."""
        named = [work for work in self.search_title(text, BY_TITLE) if is_named_by(work, text)]
        return [*named, *self.about(text, paper, limit)]

    def index(self) -> Index | None:
        """Open the index, building or updating it first if needed. None for an empty library."""
        with self._catalogue() as catalogue:
            if catalogue.is_empty():
                return None
            token, revision = catalogue.state()
            index = open_index(self._index_folder(token))
            if index is None or index.state.revision > revision:
                return self._mended_index(catalogue, wait=True)
            if index.state.revision < revision:
                # While someone else adds, or nothing can be written, search what is there.
                with suppress(Timeout, StorageFailed):
                    return self._mended_index(catalogue, wait=False)
            return index

    def _is_indexed(self) -> bool:
        """Whether the index has followed every change."""
        with self._catalogue() as catalogue:
            token, revision = catalogue.state()
            return catalogue.is_empty() or State.of(self._index_folder(token)).revision == revision

    def mend(self) -> bool:
        """Check every file and repair the index; True if it needed that. A bad catalogue raises."""
        with self._catalogue() as catalogue:
            catalogue.check()
            if catalogue.is_empty():
                return False
            token, revision = catalogue.state()
            index = open_index(self._index_folder(token))
            is_sound = index is not None and indexing.is_sound(index)
            if index and is_sound and index.state.revision == revision:
                return False
            self._mended_index(catalogue, wait=True, check=not is_sound)
            return True

    def works_at(self, index: Index, positions: list[int]) -> list[Work]:
        rows = index.facts["row"][positions].tolist()
        with self._catalogue() as catalogue:
            return catalogue.at_rows(rows)

    def _catalogue(self) -> AbstractContextManager[Catalogue]:
        return open_catalogue(self._file)

    def _index_folder(self, token: str) -> Path:
        return self.folder / f"index-{fingerprint(token, LAYOUT, weights_version('topics'))}"

    def _mended_index(self, catalogue: Catalogue, wait: bool, check: bool = False) -> Index:
        folder = self._index_folder(catalogue.state()[0])
        with self._writing(_NO_INDEX, wait):
            index = open_index(folder)  # Another process may have mended it meanwhile.
            if folder.exists() and (not index or (check and not indexing.is_sound(index))):
                _log.warning(
                    "The library's search index is damaged or outdated, and is being built again."
                )
                discard(folder)
            self._catch_up(catalogue, _NO_INDEX)
            if index := open_index(folder):
                return index
        raise StorageFailed(f"{_NO_INDEX}. Delete {folder}, and try again.")

    def _catch_up(self, catalogue: Catalogue, failure: str) -> None:
        token, revision = catalogue.state()
        folder = self._index_folder(token)
        ahead = State.of(folder).revision > revision  # The catalogue was restored from a backup.
        for other in self.folder.glob("index-*"):
            if other != folder or ahead or catalogue.is_empty():
                discard(other)
        try:
            if not catalogue.is_empty():
                indexing.catch_up(folder, catalogue)
        except (OSError, ValueError) as error:  # tantivy reports every fault as a ValueError.
            raise self._failure(failure, error) from error

    @contextmanager
    def _changing(self, erase: bool = False) -> Iterator[Catalogue]:
        """Run one transaction, then update the index. `erase` also wipes what was deleted."""
        with self._writing(_NOT_CHANGED):
            if not self._file.exists():
                database.create(self._file)
            with open_catalogue(self._file, writing=True) as catalogue:
                size = catalogue.size()
                with catalogue.db:
                    yield catalogue
                    if erase:
                        erasing.rewrite_small_tables(catalogue.db)
                self._catch_up(catalogue, _NOT_INDEXED)
                if erase:
                    self._flush(catalogue, compact=size - catalogue.size() > erasing.OWN_IMPORT)

    def _flush(self, catalogue: Catalogue, compact: bool) -> None:
        try:
            erasing.flush(catalogue.db, compact)
        except sqlite3.OperationalError as error:
            raise self._failure(_NOT_ERASED, error) from error

    @contextmanager
    def _writing(self, failure: str, wait: bool = True) -> Iterator[None]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "write.lock", blocking=wait):
                yield
        except Timeout:
            raise
        except (OSError, sqlite3.OperationalError) as error:
            raise self._failure(failure, error) from error

    def _failure(self, what: str, error: Exception) -> StorageFailed:
        return StorageFailed(f"{what} in {self.folder}: {write_failure(error, self.folder)}.")
