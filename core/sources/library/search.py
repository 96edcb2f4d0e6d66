"""The two searches: for a whole paper, and for one of its claims."""

import numpy as np

from graphmind.core.sources.base import Query
from graphmind.core.sources.library.index import Index
from graphmind.core.sources.library.shortlist import best, shortlist, usable
from graphmind.core.topic_model import topic_model, unit

WEIGHTS = ("topics",)
_PAPER_WEIGHT, _WORDS_WEIGHT = 0.6, 0.15


def similar(index: Index, query: Query, limit: int, undated: bool) -> list[int]:
    found = shortlist(index, query, index.earlier(query.before, undated), limit)
    if not found.vector.any():
        return []
    scores = index.vectors[found.works] @ found.vector + _WORDS_WEIGHT * found.bm25
    return [*found.copies.tolist(), *found.works[np.argsort(-scores, kind="stable")].tolist()][
        :limit
    ]


def about(index: Index, statement: str, query: Query, limit: int) -> list[int]:
    """A claim rarely names its own subject, so the paper's topic is mixed in."""
    model = topic_model()
    [claim] = model.embed([model.vocabulary.terms(statement)])
    if not claim.any():
        return []
    [paper] = model.embed_papers([model.paper_terms(query.title, query.abstract)])
    earlier = index.earlier(query.before)
    scores = index.vectors @ unit(claim + _PAPER_WEIGHT * paper)
    if hits := usable(index.text.like(statement, query.before.toordinal(), 100), earlier):
        bm25 = np.array(list(hits.values()))
        scores[list(hits)] += _WORDS_WEIGHT * bm25 / bm25.max()
    return [int(at) for at in best(scores, earlier, limit)]
