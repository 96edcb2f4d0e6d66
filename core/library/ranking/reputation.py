"""Features that say how often other papers cited a work, and their reviewers named it."""

import numpy as np

from graphmind.core.library.ranking.pool import Column, Columns, Pool, totals
from graphmind.core.library.ranking.precedents import UNLIKE, Links, pull
from graphmind.core.models.topics import unit

_SEEDS = 40  # The works nearest the paper, which stand in for its bibliography.
_MOST_LINKED = 200


def reputation(pool: Pool) -> Columns:
    precedents = pool.found.precedents
    columns = {"nearest_precedent": np.full(pool.size, pool.found.likeness.max(initial=0))}
    for kind, links in (("named", precedents.named), ("cited", precedents.cited)):
        columns |= {f"{kind}_{name}": column for name, column in _counts(pool, links).items()}
    return columns


def _citation_opportunities(pool: Pool, links: Links) -> Column:
    """Similarity-weighted count of training papers published after each work.

    It tells a work that was too new to be cited from one that was passed over.
    """
    precedents, likeness = pool.found.precedents, pool.found.likeness
    weight = pull(likeness) * (links.counts > 0)
    from_year = np.bincount(precedents.years, weight, 1)[::-1].cumsum()[::-1]
    return np.asarray(np.log1p(np.append(from_year, 0).take(pool.years + 1, mode="clip")))


def _counts(pool: Pool, links: Links) -> Columns:
    """How often each work is linked to precedents: in all, and weighted by their similarity."""
    work, paper = links.by_work[pool.numbers].nonzero()
    alike = pool.found.likeness[paper]

    def total(weights: Column) -> Column:
        return np.bincount(work, weights, pool.size)

    times, nearby = total(alike > UNLIKE), total(pull(alike))
    nearest = np.zeros(pool.size, alike.dtype)
    np.maximum.at(nearest, work, alike)
    # Weigh precedents by the seeds that they link to, which finds likeness that words may miss.
    seeds = np.where(np.arange(pool.size) < _SEEDS, pool.weight**3, 0) / np.sqrt(1 + times)
    seeds = seeds[work] * (alike > UNLIKE)
    shared = np.bincount(paper, seeds)[paper] - seeds
    cohort = pool.facts["venue"].astype(np.int64) * 10_000 + pool.facts["year"]
    others = totals(cohort, cohort, times > 0) - (times > 0)
    return {
        "chances": _citation_opportunities(pool, links),
        "times": np.log1p(times),
        "for_similar": np.log1p(10 * nearby),
        "for_very_similar": np.log1p(10 * total(pull(alike, 18))),
        "share": np.sqrt(nearby / (nearby.max() + 1e-6)),
        "nearest": nearest,
        "mean_likeness": total(alike.clip(0)) / (times + 0.5),
        "with_seeds": np.log1p(10 * total(shared)),
        "neighbours": np.log1p(pool.attraction @ np.sqrt(nearby)),
        "cohort": (others + 0.3) / (totals(cohort, cohort, np.ones(pool.size)) + 2),
        **_like_most_linked(pool, links),
    }


def _like_most_linked(pool: Pool, links: Links) -> Columns:
    """Overlap in topic and authors with the works most linked to the nearest precedents."""
    found, authors = pool.found, pool.authors
    numbers, votes = links.most_linked(found.likeness, _MOST_LINKED)
    works = pool.index.titled(found.precedents.works[numbers])
    usable = (works >= 0) & ~np.isin(works, found.copies)
    works, votes = works[usable], votes[usable]
    own = totals(found.works, works, votes)
    by_author = totals(authors, pool.index.facts["authors"][works], votes[:, None]) - own[:, None]
    return {
        "authors": np.log1p(3 * (by_author.clip(0) * (authors > 0)).max(axis=1)),
        "centre": pool.vectors @ unit(votes @ pool.index.vectors[works]),
    }
