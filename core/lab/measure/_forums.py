"""ICLR 2026 papers with their whole reviews, and the same papers with other papers' reviews."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.reviews import Review
from graphmind.core.sources.openreview_notes import headed_text, read_notes
from graphmind.core.support.files import read_jsonl

_PARTS = ("summary", "strengths", "weaknesses", "questions")


class Forum(NamedTuple):
    id: str
    paper: Paper  # With its full text as one section, where there is one.
    reviews: Sequence[Review]


def replied_forums(data: Path, *splits: str) -> Iterator[Forum]:
    """Abstracts only. The reviews have the authors' replies to all reviewers."""
    for row in read_jsonl(data / "reviews" / "iclr2026-general-replies.jsonl.xz"):
        for found in read_notes(row["notes"]) if row["split"] in splits else ():
            yield Forum(row["id"], Paper(title=found.title, abstract=found.abstract), found.reviews)


def full_forums(data: Path, *splits: str) -> Iterator[Forum]:
    for name in ("iclr2026-submissions", "iclr2026-more-submissions"):
        for row in read_jsonl(data / "reviews" / f"{name}.jsonl.xz"):
            if row["split"] in splits:
                body = [Section(heading="Text", text=row["text"])]
                parts = ({part: r.get(part) or "" for part in _PARTS} for r in row["reviews"])
                yield Forum(
                    row["id"],
                    Paper(title=row["title"], abstract=row["abstract"], sections=body),
                    [Review(text=headed_text(each)) for each in parts],
                )


def swapped(forums: Sequence[Forum], *, nearest: bool) -> list[Forum]:
    """Each paper with the reviews of another: the one nearest in topic, or any."""
    vectors = topic_vectors([f"{f.paper.title}. {f.paper.abstract}" for f in forums])
    others = (vectors @ vectors.T - 2 * np.eye(len(forums))).argmax(axis=1).tolist()
    if not nearest:
        chance = random.Random(0)
        others = [(i + chance.randrange(1, len(forums))) % len(forums) for i in range(len(forums))]
    return [f._replace(reviews=forums[i].reviews) for f, i in zip(forums, others, strict=True)]
