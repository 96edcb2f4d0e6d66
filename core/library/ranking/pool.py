"""A shortlist laid out as arrays, so that each feature is computed for all its works at once."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graphmind.core.library.facts import short_hash
from graphmind.core.library.index import Index, Positions
from graphmind.core.library.ranking.precedents import pull
from graphmind.core.library.ranking.shortlist import Shortlist
from graphmind.core.models.topics import TERM_IDS, TermIds, Vectors, topic_model, unit

Column = NDArray[Any]
Columns = dict[str, Column]

OLDEST = 12  # Years. Older work counts as this old.
_TYPICAL_AGE = 3


class Pool:
    """The shortlisted works' facts, vectors and terms, nearest by topic first."""

    def __init__(self, index: Index, found: Shortlist) -> None:
        self.index, self.found, self.size = index, found, len(found.works)
        self.facts, self.vectors = index.facts[found.works], index.vectors[found.works]
        self.weight = 1 / (1 + np.arange(self.size) / 30)  # Falls with the rank by topic.
        # From May on, this year's conferences are out, and their papers are the newest.
        self.year = found.before.year + (found.before.month >= 5)
        self.years = np.where(self.facts["year"] > 0, self.facts["year"], self.year - _TYPICAL_AGE)
        self.age = (self.year - self.years).clip(1, OLDEST)
        self.is_preprint = self.facts["venue"] == short_hash("arxiv")
        # The preprints that the ranker learned from list no authors, so it must not see any.
        self.authors = self.facts["authors"] * ~self.is_preprint[:, None]
        self.numbers = found.precedents.numbers(self.facts["title"])

    @cached_property
    def titles(self) -> "Bags":
        return Bags(self.index.terms, self.facts["start"], self.facts["middle"])

    @cached_property
    def texts(self) -> "Bags":
        return Bags(self.index.terms, self.facts["start"], self.facts["end"])

    @cached_property
    def attraction(self) -> Column:
        """Pairwise weights: about 1 for two works on one subject, and 0 on the diagonal."""
        attraction = pull(self.vectors @ self.vectors.T, 12)
        np.fill_diagonal(attraction, 0)
        return attraction


class Bags:
    """The distinct terms of each work, as parallel arrays sorted by work."""

    def __init__(self, terms: TermIds, starts: Positions, ends: Positions) -> None:
        self.size, spans = len(starts), zip(starts.tolist(), ends.tolist(), strict=True)
        owners = np.repeat(np.arange(self.size, dtype=np.int32), ends - starts)
        pairs = owners * TERM_IDS + np.concatenate([terms[start:end] for start, end in spans])
        distinct, self.counts = np.unique(pairs, return_counts=True)
        self.work, self.term = np.divmod(distinct.astype(np.intp), TERM_IDS)
        self.rarity = topic_model().rarity[self.term]
        tf_idf = np.sqrt(self.counts) * self.rarity
        self.tf_idf = tf_idf / np.sqrt(self.sum(tf_idf**2))[self.work]

    def vectors(self) -> Vectors:
        starts = np.searchsorted(self.work, np.arange(self.size + 1))
        rows = self.counts.astype(np.float32), np.arange(len(self.term)), starts
        from scipy.sparse import csr_array  # Slow to import.

        sums = csr_array(rows, (self.size, len(self.term)))
        return unit(sums @ topic_model().term_vectors(self.term))

    def sum(self, values: Column) -> Column:
        return np.bincount(self.work, values, self.size)

    def max(self, values: Column) -> Column:
        """The largest value among each work's terms, or 0 for a work without terms."""
        largest = np.zeros((self.size, *values.shape[1:]))
        starts = np.flatnonzero(np.diff(self.work, prepend=-1))
        largest[self.work[starts]] = np.maximum.reduceat(values, starts)
        return largest


def by_term(terms: Column, values: ArrayLike = 1) -> Column:
    """The sum of the values for each term id."""
    table = np.zeros(TERM_IDS, np.float32)
    np.add.at(table, terms, np.asarray(values, np.float32))
    return table


def totals(wanted: Column, keys: Column, values: Column) -> Column:
    """Sum the values by key, and return the sum for each wanted key."""
    distinct, group = np.unique(wanted, return_inverse=True)
    keys, values = keys.ravel(), np.broadcast_to(values, keys.shape).ravel()
    at = np.searchsorted(distinct, keys).clip(max=len(distinct) - 1)
    return np.bincount(at, values * (distinct[at] == keys), len(distinct))[group]


def places(scores: Column) -> Column:
    """The rank of each score: 0 for the highest, 1 for the next, and so on."""
    return np.argsort(np.argsort(-scores, kind="stable"))
