"""Model-labelled sentences of public reviews. The labels hold offsets, and no review's text."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphmind.core.support.files import read_jsonl
from graphmind.core.support.tables import read_table
from graphmind.core.support.text import squeeze

LABELS = Path(__file__).with_name("review_sentences.tsv")


class Labelled(NamedTuple):
    text: str
    tone: str
    drawn: str  # How it was chosen. docs/maintainers/reviews.md explains.


def labelled_sentences(data: Path, split: str) -> Iterator[Labelled]:
    for row in read_table(LABELS.read_bytes(), LABELS.name, ["tone"]):
        if row["split"] == split:
            texts = weaknesses(data, split) if row["field"] == "weaknesses" else whole(data, split)
            review = texts[row["paper"]][int(row["review"])]
            text = squeeze(review[int(row["start"]) : int(row["end"])])
            yield Labelled(text, row["tone"], row["drawn"])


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
