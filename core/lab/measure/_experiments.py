"""Papers labelled with their experiments, and the scoring of what is read from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from graphmind.core.experiments.passages import key_of
from graphmind.core.reading import read_markdown
from graphmind.core.records.experiments import KINDS, Entry, Kind
from graphmind.core.records.neighbours import Treatment
from graphmind.core.records.paper import Paper
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import fold

LABELS = Path(__file__).parents[1] / "training" / "experiments.jsonl"
SOURCES = ("iclr2026-more-submissions", "older-anonymous-submissions")
_TREATMENTS: tuple[Treatment, ...] = ("compared", "uses", "discussed", "mentioned")


@dataclass(frozen=True)
class Labelled:
    paper: Paper
    names: dict[Kind, list[list[str]]]  # Each thing is a list of its spellings.
    reports: list[str] | None  # None where they were not labelled.
    treatments: dict[str, Treatment]  # By the reference's id.
    empirical: bool = True
    passages: dict[str, list[str]] = field(
        default_factory=dict
    )  # Under "cost", "no cost" and so on.


def submissions(data: Path) -> Iterator[Labelled]:
    """The model-labelled submissions. A label is a start and an end in the paper's source text."""
    rows = (row for name in SOURCES for row in read_jsonl(data / "reviews" / f"{name}.jsonl.xz"))
    texts = {row["id"]: row["text"] for row in rows}
    for row in read_jsonl(LABELS):
        yield labelled_submission(row, texts[row["id"]], read_markdown(texts[row["id"]]))


def labelled_submission(row: dict[str, Any], text: str, paper: Paper) -> Labelled:
    def cut(spans: list[list[int]]) -> list[str]:
        return [text[start:end] for start, end in spans]

    return Labelled(
        paper=paper,
        names={kind: [cut(spans) for spans in row.get(kind, ())] for kind in KINDS},
        reports=row.get("reports"),
        treatments=by_reference(
            paper, {t: name for name in _TREATMENTS for t in cut(row.get(name, []))}
        ),
        empirical=row["kind"] == "empirical",
        passages={topic: cut(spans) for topic, spans in row.get("passages", {}).items()},
    )


def by_reference(paper: Paper, by_title: dict[str, Treatment]) -> dict[str, Treatment]:
    """The labels of the references that were read, by id."""
    entries = {r.id: fold(r.raw or r.title) for r in paper.references}
    titles = {fold(r.title): r.id for r in paper.references}
    found = {}
    for title, treatment in by_title.items():
        key = fold(title)
        if id := titles.get(key) or next((id for id, raw in entries.items() if key in raw), None):
            found[id] = treatment
    return found


def score_names(given: Sequence[Entry], things: Sequence[Sequence[str]]) -> Counter[str]:
    """Counts the things `wanted` and `found`, and the entries `given` and `right`.

    An entry matches by its name alone, which must equal a spelling but for case and punctuation.
    """
    names = [key_of(entry.name) for entry in given]
    wanted = [set(map(key_of, spellings)) for spellings in things]
    return Counter(
        wanted=len(wanted),
        found=sum(not keys.isdisjoint(names) for keys in wanted),
        given=len(names),
        right=sum(any(name in keys for keys in wanted) for name in names),
    )


def score_treatments(given: dict[str, Treatment], labels: dict[str, Treatment]) -> Counter[str]:
    """Discussed and mentioned count as one."""
    pairs = [(given[id], label) for id, label in labels.items()]
    return Counter(
        works=len(pairs),
        right=sum(a == b or {a, b} == {"discussed", "mentioned"} for a, b in pairs),
        exact=sum(a == b for a, b in pairs),
        baselines=sum(b == "compared" for _, b in pairs),
        said=sum(a == "compared" for a, _ in pairs),
        compared=sum(a == b == "compared" for a, b in pairs),
        denied=sum(b == "compared" and a in ("discussed", "mentioned") for a, b in pairs),
    )
