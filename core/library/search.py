"""The two searches: for a whole paper, and for one of its claims."""

import numpy as np

from graphmind.core.library.index import Index
from graphmind.core.library.ranking.feedback import feedback
from graphmind.core.library.ranking.pool import Pool, places
from graphmind.core.library.ranking.precedents import best
from graphmind.core.library.ranking.ranker import Ranker, shipped_ranker
from graphmind.core.library.ranking.shortlist import BY_TOPIC, shortlist
from graphmind.core.models.topics import topic_model, unit
from graphmind.core.records.query import Query

WEIGHTS = ("topics", "ranker")
_PAPER_WEIGHT, _WORDS_WEIGHT = 0.6, 0.15
_FEEDBACK_WEIGHT = 0.1  # The ranker's scores spread about ten times as wide as cosines.
_VERY_CLOSE, _CLOSEST_EVERY = 0.85, 10


def similar(index: Index, query: Query, limit: int, undated: bool) -> list[int]:
    """The positions of the works that a paper's reviewers would most likely name, best first."""
    return ranked(index, query, shipped_ranker(), undated)[:limit]


def ranked(index: Index, query: Query, ranker: Ranker, undated: bool = True) -> list[int]:
    """Rank works: copies of the paper, then the shortlist, then others on its topic."""
    found = shortlist(index, query, ranker.precedents, undated)
    if not found.vector.any():
        return []
    topic = index.vectors[found.works] @ found.vector
    pool = Pool(index, found)
    steering = feedback(pool, query) if query.liked or query.dismissed else np.zeros(pool.size)
    place = places(topic + _WORDS_WEIGHT * found.bm25 + _FEEDBACK_WEIGHT * steering)
    if len(found.works) >= BY_TOPIC:  # The ranker needs this many to judge prominence.
        # Very close works come first, and every tenth place goes to the next closest by topic,
        # because a little-known work may still be the one that had the idea first.
        kept = np.where(topic >= _VERY_CLOSE, -topic, 1.5 + _CLOSEST_EVERY * place)
        place = np.minimum(places(ranker.score(pool, query.references) + steering), kept)
    parts = [found.copies, found.works[np.argsort(place, kind="stable")], found.near]
    return list(dict.fromkeys(np.concatenate(parts).tolist()))


def about(index: Index, statement: str, query: Query, limit: int) -> list[int]:
    """Find earlier works about one claim. The paper's topic is mixed in, as claims omit it."""
    model = topic_model()
    [claim] = model.embed([model.vocabulary.terms(statement)])
    if not claim.any():
        return []
    [paper] = model.embed_papers([model.paper_terms(query.title, query.abstract)])
    earlier = index.earlier(query.before)
    scores = index.vectors @ unit(claim + _PAPER_WEIGHT * paper)
    for position, score in index.like(statement, query.before, earlier, 100).items():
        scores[position] += _WORDS_WEIGHT * score
    return [int(position) for position in best(scores, earlier, limit)]
