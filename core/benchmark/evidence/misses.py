"""Single papers of the evidence benchmark: what became of each named work, and who said what."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from graphmind.core.benchmark.evidence import rankings
from graphmind.core.benchmark.evidence.rankings import NamedWork, Ranking, ReviewedPaper, System
from graphmind.core.benchmark.importing import is_json_lines
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import open_bytes, read_jsonl, to_csv, write_atomically
from graphmind.core.support.settings import home
from graphmind.core.support.text import fold

Outcome = Literal["too_low", "not_in_library", "found"]
OUTCOME_NAMES: dict[Outcome, str] = {
    "too_low": "Ranked too low",
    "not_in_library": "Not in the library",
    "found": "Found",
}
Sentences = Mapping[str, Mapping[str, Sequence[str]]]  # By paper, and then by work.
_SENTENCES: TypeAdapter[Sentences] = TypeAdapter(Sentences)


def outcome(work: NamedWork, ranking: Ranking, depth: int) -> Outcome:
    if ranking.ranks.get(work.id, depth + 1) <= depth:
        return "found"
    return "too_low" if work.in_library else "not_in_library"


def naming(words: str, papers: Sequence[ReviewedPaper]) -> list[ReviewedPaper]:
    """Those with these words in their id, their title or the title of a named work."""
    wanted = [fold(word) for word in words.split()]

    def matches(paper: ReviewedPaper) -> bool:
        text = fold(" ".join([paper.id, paper.title, *(work.title for work in paper.named)]))
        return all(word in text for word in wanted)

    return list(filter(matches, papers) if wanted else papers)


def papers_with(
    wanted: Outcome, papers: Sequence[ReviewedPaper], system: System, depth: int, objections: bool
) -> list[ReviewedPaper]:
    """Those with a named work that had this outcome, each with only such works.

    Papers with an objection come first.
    """

    def narrowed(paper: ReviewedPaper) -> ReviewedPaper:
        ranking = system.rankings.get(paper.id, Ranking())
        works = (work for work in paper.named if work.objected or not objections)
        return paper.but(named=[w for w in works if outcome(w, ranking, depth) == wanted])

    found = (paper for paper in map(narrowed, papers) if paper.named)
    return sorted(found, key=lambda paper: not any(work.objected for work in paper.named))


def export(papers: Sequence[ReviewedPaper], system: System, depth: int) -> bytes:
    """A row for each named work."""
    said, rows = sentences(), []
    for paper in papers:
        ranking = system.rankings.get(paper.id, Ranking())
        rows += [
            {
                "id": paper.id,
                "title": paper.title,
                "system": system.name,
                "work_id": work.id,
                "work": work.title,
                "objection": work.objected,
                "rank": ranking.ranks.get(work.id),
                "outcome": OUTCOME_NAMES[outcome(work, ranking, depth)],
                "reviewer_said": " ".join(said.get(paper.id, {}).get(work.id, ())),
                "put_first": "; ".join(ranking.first),
            }
            for work in paper.named
        ]
    return to_csv(list(rows[0]) if rows else [], rows)


def sentences() -> Sentences:
    """What the reviewers wrote. It does not ship, so there is none until it is installed."""
    with suppress(FileNotFoundError, ValidationError):
        return _SENTENCES.validate_json(_path().read_bytes())
    return {}


def has_sentences(path: Path) -> bool:
    """Whether this file is a set of named works."""
    if path.is_dir() or not is_json_lines(path):
        return False
    with open_bytes(path) as file:
        return b'"mentions"' in file.read(2**20).replace(b"\0", b"")


def install_sentences(path: Path) -> int:
    """From the set of named works. Returns how many of the benchmark's papers it has."""
    wanted = {paper.id for paper in rankings.load().papers}
    found: dict[str, dict[str, list[str]]] = defaultdict(dict)
    try:
        for row in (row for row in read_jsonl(path) if row["id"] in wanted):
            for work in row["named"]:
                said = (
                    str(line) for mention in work["mentions"] for line in _lines(mention["said"])
                )
                found[row["id"]][str(work["work"])] = list(dict.fromkeys(said))
    except (KeyError, TypeError):
        raise BadInput(f"{path.name} is not a set of named works with their mentions.") from None
    if not found:
        raise BadInput(f"No id in {path.name} belongs to a paper of the evidence benchmark.")
    write_atomically(_path(), _SENTENCES.dump_json(dict(found)))
    return len(found)


def _lines(said: str | Sequence[str]) -> Sequence[str]:
    return [said] if isinstance(said, str) else said


def _path() -> Path:
    return home() / "datasets" / "reviewers-sentences.json"
