"""Recall: the mean share of a paper's named library works that a system ranks within a depth."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

import numpy as np

from graphmind.core.benchmark.evidence.rankings import (
    Benchmark,
    NamedWork,
    Ranking,
    ReviewedPaper,
    System,
)
from graphmind.core.benchmark.metrics import RESAMPLES, Estimate

DEPTHS = (1, 2, 5, 10, 20, 50, 100)
SMALLEST_AREA = 30  # Papers.
_AGES = ("The year of the deadline", "The year before", "Two years before", "Older")

Papers = Sequence[ReviewedPaper]


def answers(benchmark: Benchmark, *, objections: bool) -> list[ReviewedPaper]:
    """Each paper with the named works that a search could have found."""
    return _only(benchmark.papers, lambda w: w.in_library and (w.objected or not objections))


def share_in_library(benchmark: Benchmark, *, objections: bool) -> float:
    named = (work for paper in benchmark.papers for work in paper.named)
    return fmean(work.in_library for work in named if work.objected or not objections)


def recall(papers: Papers, system: System, depths: Sequence[int] = DEPTHS) -> list[Estimate]:
    """At each depth, with a bootstrap interval over papers."""
    found = [
        [system.rankings.get(paper.id, Ranking()).ranks.get(w.id, np.inf) for w in paper.named]
        for paper in papers
    ]
    shares = np.array([np.less_equal.outer(ranks, depths).mean(axis=0) for ranks in found])
    size = len(papers)
    drawn = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return [Estimate.of(column) for column in (np.vstack([np.ones(size), drawn]) @ shares).T / size]


def by_area(papers: Papers) -> dict[str, Papers]:
    """The largest first, and the small ones together."""
    sizes = Counter(paper.area for paper in papers if paper.area)
    large = [area for area, size in sizes.most_common() if size >= SMALLEST_AREA]
    groups = {area: [paper for paper in papers if paper.area == area] for area in large}
    groups["Smaller areas together"] = [paper for paper in papers if paper.area not in large]
    return {name: group for name, group in groups.items() if group}


def by_age(papers: Papers, deadline_year: int) -> dict[str, Papers]:
    """By the age of the named work. A paper is in each group of which it names a work."""

    def aged(name: str) -> Papers:
        return _only(papers, lambda w: _AGES[np.clip(deadline_year - (w.year or 0), 0, 3)] == name)

    return {name: group for name in _AGES if (group := aged(name))}


def _only(papers: Papers, wanted: Callable[[NamedWork], bool]) -> list[ReviewedPaper]:
    named = ((paper, tuple(filter(wanted, paper.named))) for paper in papers)
    return [paper.model_copy(update={"named": works}) for paper, works in named if works]
