"""Features that say how close each shortlisted work is to what the paper cites.

None says whether the work itself is cited: published papers cite what their reviewers named, so
that cannot be learned from them.
"""

from collections.abc import Sequence

import numpy as np

from graphmind.core.library.ranking.pool import Column, Columns, Pool, totals
from graphmind.core.library.ranking.precedents import UNLIKE, Links, hashes
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.topics import unit
from graphmind.core.records.paper import Reference


def bibliography(pool: Pool, references: Sequence[Reference]) -> Columns:
    precedents = pool.found.precedents
    titles = hashes([reference.title for reference in references])
    is_cited = np.isin(pool.facts["title"], titles)
    return {
        "cited_together": co_citation(pool, precedents.cited, titles),
        "named_together": co_citation(pool, precedents.named, titles),
        **_like_cited_works(pool, is_cited),
        **_like_citing_sentences(pool, references),
    }


def co_citation(pool: Pool, links: Links, titles: Column) -> Column:
    """Co-citation of each work with the paper's references, discounting much-cited ones."""
    precedents, usable = pool.found.precedents, pool.found.likeness > UNLIKE
    numbers, weights = precedents.numbers(titles), np.zeros(len(precedents.works))
    weights[numbers] = 1 / np.sqrt(1 + links.by_work[numbers] @ usable)
    work, paper = links.by_work[pool.numbers].nonzero()
    shared = (links.by_paper @ weights)[paper] - weights[pool.numbers[work]]
    return np.log1p(3 * np.bincount(work, usable[paper] * shared**2, pool.size))


def _like_cited_works(pool: Pool, is_cited: Column) -> Columns:
    """Each work's similarity to the other shortlisted works that are cited, and shared authors."""
    cited, authors = np.flatnonzero(is_cited), pool.facts["authors"]
    weight = is_cited * (pool.vectors @ pool.found.vector).clip(0) ** 2
    by_author = totals(authors, authors[cited], weight[cited, None]) - weight[:, None]
    others = unit(weight @ pool.vectors - weight[:, None] * pool.vectors)
    return {
        "like_all_cited": (pool.vectors * others).sum(axis=1),
        "near_cited": np.log1p(pool.attraction @ weight),
        "authors_cited": np.log1p(3 * (by_author.clip(0) * (authors > 0)).max(axis=1)),
    }


def _like_citing_sentences(pool: Pool, references: Sequence[Reference]) -> Columns:
    """Similarity to the paper's citing sentences, which name topics that its abstract omits."""
    sentences = sorted({c.sentence for reference in references for c in reference.citations})
    vectors = topic_vectors(sentences)
    return {
        "like_one_sentence": (pool.vectors @ vectors.T).max(axis=1, initial=0),
        "like_all_sentences": pool.vectors @ unit(vectors.sum(axis=0)),
    }
