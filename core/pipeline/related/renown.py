"""Tells a classic, which papers on any subject cite, from a work of the paper's own field."""

import datetime as dt
import math
from collections.abc import Sequence

from graphmind.core.library.ranking.precedents import UNLIKE, hashes, pull
from graphmind.core.library.ranking.ranker import shipped_ranker
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper

_OLDEST = 15  # Years.


def renown(paper: Paper, works: Sequence[Work], submitted: dt.date) -> list[dict[str, float]]:
    """Each work's age, and the number and likeness of the precedents that cite or named it."""
    precedents = shipped_ranker().precedents
    [vector] = topic_vectors([f"{paper.title}. {paper.abstract}"])
    likeness = precedents.likeness(paper.title, vector)
    numbers = precedents.numbers(hashes([work.title for work in works]))
    ages = (min(max(submitted.year - (work.year or 0), 0), _OLDEST) for work in works)
    rows = [{"age": math.log1p(age)} for age in ages]
    for kind, links in (("cited", precedents.cited), ("named", precedents.named)):
        linked = links.by_work[numbers]
        for row, start, end in zip(rows, linked.indptr, linked.indptr[1:], strict=False):
            alike = likeness[linked.indices[start:end]]
            alike = alike[alike > UNLIKE]
            row[f"times {kind}"] = math.log1p(len(alike)) / 2
            row[f"{kind} for like papers"] = math.log1p(pull(alike).sum())
            row[f"likeness where {kind}"] = 3 * (float(alike.sum()) + 0.3) / (len(alike) + 1)
    return rows
