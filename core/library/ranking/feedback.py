"""Steers a search by the works that the reviewer has liked and dismissed (relevance feedback)."""

from collections.abc import Sequence

import numpy as np

from graphmind.core.library.ranking.bibliography import co_citation
from graphmind.core.library.ranking.pool import Column, Pool
from graphmind.core.library.ranking.precedents import hashes
from graphmind.core.models.topics import topic_model
from graphmind.core.records.neighbours import Work
from graphmind.core.records.query import Query

# Relative to the ranker's score, from a conditional logit on 300 dev papers.
_LIKE_LIKED, _NAMED_WITH_LIKED, _LIKE_DISMISSED = 4.5, 1.7, -1.7


def feedback(pool: Pool, query: Query) -> Column:
    """What to add to each shortlisted work's score. All zero if the reviewer has chosen none."""
    liked = hashes([work.title for work in query.liked])
    return (
        _LIKE_LIKED * _nearest(pool, query.liked)
        + _NAMED_WITH_LIKED * co_citation(pool, pool.found.precedents.named, liked)
        + _LIKE_DISMISSED * _nearest(pool, query.dismissed)
    )


def _nearest(pool: Pool, works: Sequence[Work]) -> Column:
    """Each shortlisted work's highest cosine with one of these works."""
    model = topic_model()
    vectors = model.embed_papers([model.paper_terms(work.title, work.abstract) for work in works])
    return np.asarray((pool.vectors @ vectors.T).max(axis=1, initial=0))
