"""Papers labelled with their experiments, and the scoring of what is read from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from graphmind.core.experiments.passages import key_of
from graphmind.core.reading import read_markdown
from graphmind.core.records.experiments import KINDS, Entry, Kind
from graphmind.core.records.paper import Paper
from graphmind.core.support.files import read_jsonl

LABELS = Path(__file__).parents[1] / "training" / "experiments.jsonl"
SOURCES = ("iclr2026-more-submissions", "older-anonymous-submissions")


@dataclass(frozen=True)
class Labelled:
    paper: Paper
    names: dict[Kind, list[list[str]]]  # Each thing is a list of its spellings.
    reports: list[str] | None  # None where they were not labelled.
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
        empirical=row["kind"] == "empirical",
        passages={topic: cut(spans) for topic, spans in row.get("passages", {}).items()},
    )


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
