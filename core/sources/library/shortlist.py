"""The few hundred works that are worth ranking for a paper."""

import datetime as dt
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from graphmind.core.sources.base import Query
from graphmind.core.sources.library.facts import title_hash
from graphmind.core.sources.library.index import Index, Positions
from graphmind.core.topic_model import Terms, Vectors, topic_model, unit

_BY_TOPIC, _BY_FEEDBACK, _BY_WORDS, _FEEDBACK_POOL = 400, 200, 150, 3000
_COPY = 0.93  # From this similarity on, a work says what the paper says.


@dataclass(frozen=True)
class Shortlist:
    """Copies of the paper stand apart, so that its own presence moves nothing else."""

    title: Terms
    abstract: Terms
    vector: Vectors
    feedback: Vectors  # The centre of the best matches.
    before: dt.date
    copies: Positions
    works: Positions  # Nearest by topic first.
    bm25: Vectors  # Of `works`, as a share of the best score; 0 outside the best matches.


def shortlist(index: Index, query: Query, earlier: NDArray[np.bool_], size: int = 0) -> Shortlist:
    model = topic_model()
    title, abstract = model.paper_terms(query.title, query.abstract)
    [vector] = model.embed_papers([(title, abstract)])
    closeness = index.vectors @ vector
    near = best(closeness, earlier, max(size, _FEEDBACK_POOL))
    is_copy = (closeness[near] >= _COPY) | (index.facts["title"][near] == title_hash(query.title))
    copies, near = near[is_copy], near[~is_copy]
    text = f"{query.title} {query.title} {query.abstract}"
    hits = index.text.like(text, query.before.toordinal(), _BY_WORDS + len(copies))
    hits = {at: score for at, score in usable(hits, earlier).items() if at not in copies}
    feedback = unit(index.vectors[[*near[:10], *list(hits)[:5]]].sum(axis=0))
    near_feedback = near[np.argsort(-index.vectors[near] @ feedback)[:_BY_FEEDBACK]]
    by_words = np.array(list(hits), dtype=np.intp)
    works = np.unique(np.concatenate([near[: max(size, _BY_TOPIC)], near_feedback, by_words]))
    works = works[np.argsort(-closeness[works], kind="stable")]
    bm25 = np.array([hits.get(at, 0) for at in works.tolist()], dtype=np.float32)
    bm25 /= bm25.max(initial=1e-9)
    return Shortlist(title, abstract, vector, feedback, query.before, copies, works, bm25)


def best(scores: Vectors, allowed: NDArray[np.bool_], limit: int) -> Positions:
    positions = np.flatnonzero(allowed)
    if len(positions) > limit:
        positions = positions[np.argpartition(-scores[positions], limit)[:limit]]
    return positions[np.argsort(-scores[positions], kind="stable")]


def usable(hits: dict[int, float], earlier: NDArray[np.bool_]) -> dict[int, float]:
    """The text index also holds outdated positions, and those that a writer has just added."""
    return {at: score for at, score in hits.items() if at < len(earlier) and earlier[at]}
