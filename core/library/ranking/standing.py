"""Features that say how well known each shortlisted work is.

The library has no citation counts, so standing is read from the shortlist itself: which works
later papers cluster around or call by name, and who writes much on the subject.
"""

import numpy as np

from graphmind.core.library.facts import short_hash
from graphmind.core.library.ranking.pool import OLDEST, Columns, Pool, by_term, totals
from graphmind.core.models.topics import topic_model

_VENUES = (
    *("neurips", "icml", "iclr", "cvpr", "iccv", "eccv", "aistats", "jmlr", "tmlr", "wacv"),
    *("colt", "uai", "corl", "acl", "emnlp", "naacl", "findings", "coling", "arxiv"),
)
_WELL_KNOWN_AFTER = 180  # Days.
_VOTERS = 100  # The works nearest the paper, whose own neighbours are taken to be central.


def standing(pool: Pool) -> Columns:
    return _neighbours_by_age(pool) | _publication(pool) | _time_in_public(pool)


def _time_in_public(pool: Pool) -> Columns:
    """How long a preprint had been out when the paper was submitted, up to half a year."""
    days = (pool.found.before.toordinal() - pool.facts["day"]).clip(1, _WELL_KNOWN_AFTER)
    return {"time_in_public": pool.is_preprint * np.log(days / _WELL_KNOWN_AFTER)}


def _neighbours_by_age(pool: Pool) -> Columns:
    """Weighted counts of similar works published after each work, in its year, and before."""
    pull = pool.attraction
    by_age = pull @ np.eye(OLDEST + 1, dtype=np.float32)[pool.age]
    ages, own = np.arange(OLDEST + 1), pool.age[:, None]
    votes = pull[:, :_VOTERS] / (pull[:, :_VOTERS].sum(axis=0) + 1e-9) * pool.weight[:_VOTERS]
    return {
        "close_later": np.log(0.1 + (by_age * (ages < own)).sum(axis=1)),
        "close_same_year": np.log(0.1 + (by_age * (ages == own)).sum(axis=1)),
        "close_earlier": np.log(0.1 + (by_age * (ages > own)).sum(axis=1)),
        "hub": np.log(1e-3 + votes.sum(axis=1)),
        "hub_of_later": np.log(1e-3 + (votes * (pool.age[:_VOTERS] < own)).sum(axis=1)),
        "subject_age": np.full(pool.size, np.average(np.log(pool.age), weights=pool.weight**3)),
    }


def _publication(pool: Pool) -> Columns:
    """Each work's age, venue and length, mentions of its name, and its authors' output."""
    authors, venue, name = pool.authors, pool.facts["venue"], pool.facts["name"]
    output = np.log1p(pool.index.output_of(authors, pool.year))
    listed = (authors > 0).sum(axis=1)
    weight = pool.weight[:, None] * (authors > 0)
    on_subject = np.log1p((totals(authors, authors, weight) - weight).clip(0))
    mentions = by_term(pool.texts.term, pool.weight[pool.texts.work])[name] - pool.weight
    name_rarity = (name >= 0) * topic_model().rarity[name]
    return {
        "age": np.log(pool.age),
        "last_year": pool.age == 1,
        "name_rarity": name_rarity,
        "name_mentioned": np.log1p(5 * mentions.clip(0)) * (name_rarity > 6),
        "length": np.log1p(pool.facts["end"] - pool.facts["middle"]).clip(4),
        "has_code": pool.facts["has_code"],
        "authors": np.log1p(listed),
        "output_most": output.max(axis=1),
        "output_mean": output.sum(axis=1) / listed.clip(1),
        "output_first": output[:, 0],
        "on_subject_most": on_subject.max(axis=1),
        "on_subject_mean": on_subject.sum(axis=1) / listed.clip(1),
        "on_subject_first": on_subject[:, 0],
        "venue_share": totals(venue, venue, pool.weight) / pool.weight.sum(),
        **{f"venue_{name}": venue == short_hash(name) for name in _VENUES},
    }
