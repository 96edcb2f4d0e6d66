"""The benchmark's papers and each system's rankings: those that ship, and imported ones."""

import datetime as dt
import gzip
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from graphmind.core.benchmark.importing import is_json_lines, number, read_csv
from graphmind.core.library import Library
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_jsonl, write_atomically
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.settings import home
from graphmind.core.support.text import fold, shorten

SHIPPED = Path(__file__).with_name("shipped.json.gz")
DEPTH = 100  # Further down, a work counts as not found.
SHOWN = 5


class NamedWork(Record):
    id: str
    title: str
    year: int | None = None
    in_library: bool = True
    objected: bool = False  # A reviewer said that it did this first.


class ReviewedPaper(Record):
    id: str
    title: str
    area: str = ""
    named: tuple[NamedWork, ...]


class Ranking(Record):
    """What one system returned for one paper."""

    ranks: Mapping[str, int] = {}  # From 1, by the id of each named work that it found.
    first: tuple[str, ...] = ()  # The titles that it put first.

    @classmethod
    def of(cls, paper: ReviewedPaper, results: Sequence[tuple[str, str]]) -> "Ranking":
        """`results` are ids and titles, best first. Either one identifies a work."""
        ranks: dict[str, int] = {}
        for rank, (id_, title) in enumerate(results[:DEPTH], start=1):
            for work in paper.named:
                if work.id == id_ or fold(work.title) == fold(title):
                    ranks.setdefault(work.id, rank)
        return cls(ranks=ranks, first=[title for _, title in results[:SHOWN] if title])


class System(Record):
    name: str
    rankings: Mapping[str, Ranking]  # By paper. A paper that is missing finds nothing.
    imported: bool = False


class Benchmark(Record):
    venue: str
    deadline: dt.date
    library_size: int
    ranker: str  # The id of the weights that made GraphMind's rankings.
    commit: str  # The commit that made them.
    papers: tuple[ReviewedPaper, ...]
    systems: tuple[System, ...]

    def save(self, path: Path) -> None:
        content = self.model_dump_json(exclude_defaults=True).encode()
        write_atomically(path, gzip.compress(content, mtime=0))


def load() -> Benchmark:
    """With the imported systems after the shipped ones."""
    shipped, imported = _read(SHIPPED), []
    for path in sorted((home() / "rankings").glob("*.json")):
        with suppress(FileNotFoundError, ValidationError):
            imported.append(System.model_validate_json(path.read_bytes()))
    return shipped.model_copy(update={"systems": (*shipped.systems, *imported)})


def import_rankings(path: Path, name: str) -> System:
    """Importing under the same name replaces a system."""
    if not name.strip():
        raise BadInput("Give the system a name.")
    listed = _lists(path) if is_json_lines(path) else _table(path)
    rankings = {
        paper.id: Ranking.of(paper, _with_titles(paper, listed[paper.id]))
        for paper in _read(SHIPPED).papers
        if paper.id in listed
    }
    if not rankings:
        raise BadInput(f"No id in {path.name} belongs to a paper of the evidence benchmark.")
    if not any(ranking.ranks for ranking in rankings.values()):
        raise BadInput(f"{path.name} ranks no named work. Give works by title or by library id.")
    system = System(name=f"{shorten(name, 40)} (imported)", rankings=rankings, imported=True)
    write_atomically(_path(system), system.model_dump_json().encode())
    return system


def remove(system: System) -> None:
    _path(system).unlink(missing_ok=True)


def _with_titles(paper: ReviewedPaper, works: Sequence[str]) -> list[tuple[str, str]]:
    """Each is an id or a title. An id that will be shown gets its title, where that is known."""
    titles = {work.id: work.title for work in Library.default().get(works[:SHOWN])}
    titles |= {work.id: work.title for work in paper.named}
    return [(work, titles.get(work, work)) for work in works]


def _lists(path: Path) -> dict[str, list[str]]:
    listed: dict[str, list[str]] = {}
    for place, row in enumerate(read_jsonl(path), start=1):
        works = row.get("ranking")
        if "id" not in row or not isinstance(works, list) or {*map(type, works)} - {str}:
            raise BadInput(f"{path.name}, paper {place}: it needs an id and a ranking of texts.")
        if listed.setdefault(str(row["id"]), works) != works:
            raise BadInput(f"{path.name}, paper {place}: there is another for {row['id']}.")
    return listed


def _table(path: Path) -> dict[str, list[str]]:
    ranked: dict[str, list[tuple[float, int, str]]] = defaultdict(list)
    for place, row in enumerate(read_csv(path, "id", "work"), start=1):
        try:
            rank = number(row.get("rank", ""))
        except ValueError as error:
            raise BadInput(f"{path.name}, row {place}: the rank {error}.") from None
        works = ranked[row["id"]]
        works.append((len(works) + 1 if rank is None else rank, place, row["work"]))
    return {paper: _in_order(works) for paper, works in ranked.items()}


def _in_order(rows: Sequence[tuple[float, int, str]]) -> list[str]:
    """Ranks that a file skips stay empty, so that listing only the hits gains nothing."""
    works: list[str] = []
    for rank, _, work in sorted(rows):
        works += [""] * (int(max(1, min(DEPTH + 1, rank))) - 1 - len(works)) + [work]
    return works


@cache
def _read(path: Path) -> Benchmark:
    return Benchmark.model_validate_json(gzip.decompress(path.read_bytes()))


def _path(system: System) -> Path:
    return home() / "rankings" / f"{fingerprint(system.name)}.json"
