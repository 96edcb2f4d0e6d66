"""Model-labelled sentences of public reviews. The labels hold offsets, and no review's text."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphmind.core.support.files import read_jsonl
from graphmind.core.support.tables import read_table
from graphmind.core.support.text import squeeze

LABELS = Path(__file__).with_name("review_sentences.tsv")
COMPLAINTS = Path(__file__).with_name("review_complaints.tsv")
NAMES = Path(__file__).with_name("review_names.tsv")


class Labelled(NamedTuple):
    text: str
    tone: str
    drawn: str  # How it was chosen. docs/maintainers/reviews.md explains.


class Mark(NamedTuple):
    start: int
    end: int
    label: str


class Marked(NamedTuple):
    """A sentence or review that was read in full, so what has no mark is a negative example."""

    text: str
    marks: list[Mark]


def marked(labels: Path, data: Path, split: str) -> Iterator[Marked]:
    """A mark is stored as "12-20:label", counted from the start of the text."""
    for row in read_table(labels.read_bytes(), labels.name, ["marks"]):
        if row["split"] == split:
            fields = (mark.replace("-", ":", 1).split(":") for mark in row["marks"].split())
            marks = [Mark(int(start), int(end), label) for start, end, label in fields]
            yield Marked(_text(row, data), marks)


def labelled_sentences(data: Path, split: str) -> Iterator[Labelled]:
    for row in read_table(LABELS.read_bytes(), LABELS.name, ["tone"]):
        if row["split"] == split:
            yield Labelled(squeeze(_text(row, data)), row["tone"], row["drawn"])


def _text(row: Mapping[str, str], data: Path) -> str:
    source = weaknesses if row["field"] == "weaknesses" else whole
    review = source(data, row["split"])[row["paper"]][int(row["review"])]
    return review[int(row["start"]) : int(row["end"])]


@cache
def weaknesses(data: Path, split: str) -> dict[str, list[str]]:
    """Of ICLR 2026, by paper."""
    rows = read_jsonl(data / "reviews" / "iclr2026-weaknesses.jsonl.xz")
    return {row["id"]: row["weaknesses"] for row in rows if row["split"] == split}


@cache
def whole(data: Path, split: str) -> dict[str, list[str]]:
    """Whole reviews of NeurIPS 2025, by paper."""
    rows = read_jsonl(data / "benchmark" / "neurips2025-reviewed.jsonl.xz")
    chosen = (row for row in rows if row["split"] == split)
    return {row["id"]: [review.get("text", "") for review in row["reviews"]] for row in chosen}
