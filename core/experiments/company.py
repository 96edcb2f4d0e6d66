"""Describes each possible name by how the first network judged the names around it.

A list or a column holds things of one kind, and so do names that are spelt alike.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from graphmind.core.experiments.evidence import Evidence, log_odds
from graphmind.core.experiments.network import Matrix
from graphmind.core.experiments.passages import Grid

MAX_LIKELY = 200  # This many of the likeliest names are sought inside the others.
Pairs = list[tuple[int, int]]


def are_possible(chances: Matrix) -> NDArray[np.bool_]:
    """Which candidates are worth a second judgement: about three in ten."""
    return chances[:, 0] < 0.99


def second_pass(evidence: Evidence, first: Matrix, chances: Matrix) -> Matrix:
    """The rows of the first pass, with its probabilities for each candidate and its company."""
    groups = (evidence.lists, evidence.lines.values(), _sentences(evidence, chances))
    company = [_company(group, chances) for group in groups]
    related = [_best(pairs, chances) for pairs in _relations(evidence, chances)]
    kinds = chances[:, 1:]
    in_paper = np.tile([*np.log1p(kinds.sum(axis=0)), *kinds.max(axis=0)], (len(first), 1))
    beside_best = kinds / (kinds.max(axis=0) + 0.05)
    parts = [first, log_odds(chances), *company, _across(evidence, chances), *related]
    return np.hstack([*parts, in_paper, beside_best], dtype=np.float32)


def _sentences(evidence: Evidence, chances: Matrix) -> Iterator[list[int]]:
    """The plausible names of each sentence about the experiments."""
    is_plausible = (chances[:, 0] < 0.95).tolist()
    for passage, spans in evidence.by_passage.items():
        if passage.is_experimental and not passage.grid:
            yield sorted({i for _, _, i in spans if is_plausible[i]})


def _company(groups: Iterable[list[int]], chances: Matrix) -> Matrix:
    """The mean and the highest probabilities of the others in a candidate's groups."""
    means, highest = np.zeros_like(chances), np.zeros_like(chances)
    counts = np.zeros((len(chances), 1), dtype=np.float32)
    for group in (group for group in groups if len(group) > 1):
        rows = chances[group]
        second, first = np.sort(rows, axis=0)[-2:]
        means[group] += (rows.sum(axis=0) - rows) / (len(group) - 1)
        highest[group] = np.maximum(highest[group], np.where(rows == first, second, first))
        counts[group] += 1
    return np.hstack([means / np.maximum(counts, 1), highest, np.log1p(counts)])


def _across(evidence: Evidence, chances: Matrix) -> Matrix:
    """The mean probabilities on the other side of a candidate's tables.

    Where the rows are methods, the columns are data sets or metrics, and the reverse.
    """
    sides: dict[tuple[Grid, bool], list[int]] = defaultdict(list)
    for (grid, line), members in evidence.lines.items():
        sides[grid, line < 0] += members
    sums, counts = np.zeros_like(chances), np.zeros_like(chances)
    for (grid, is_header), members in sides.items():
        if others := sides.get((grid, not is_header)):
            sums[members] += chances[others].mean(axis=0)
            counts[members] += 1
    return np.asarray(sums / np.maximum(counts, 1), dtype=np.float32)


def _relations(evidence: Evidence, chances: Matrix) -> list[Pairs]:
    """Names that stand in a longer one, are spelt in it, abbreviate it, or begin like it."""
    candidates, containers = evidence.candidates, evidence.containers
    inside = [(i, outer) for i, outers in enumerate(containers) for outer in outers]
    mostly = [(i, o) for i, o in inside if 2 * containers[i][o] > len(candidates[i].spans)]
    keys = [candidate.key for candidate in candidates]
    likely = [i for i in chances[:, 0].argsort()[:MAX_LIKELY].tolist() if chances[i, 0] < 0.9]
    spelt = [
        (i, j)
        for j in np.flatnonzero(are_possible(chances)).tolist()
        for i in likely
        if keys[i] in keys[j] and i != j and len(keys[i]) > 2
    ]
    kin = [
        (i, j)
        for i, j in pairwise(sorted(range(len(keys)), key=keys.__getitem__))
        if len(keys[i]) > 2 and keys[j].startswith(keys[i][:5])
    ]
    mutual = [pairs + _reversed(pairs) for pairs in (evidence.abbreviations, kin)]
    return [mostly, _reversed(inside), spelt, _reversed(spelt), *mutual]


def _reversed(pairs: Pairs) -> Pairs:
    return [(second, first) for first, second in pairs]


def _best(pairs: Pairs, chances: Matrix) -> Matrix:
    """For the first of each pair, the highest probabilities of those that it is paired with."""
    best = np.zeros_like(chances)
    if pairs:
        firsts, seconds = np.array(pairs).T
        np.maximum.at(best, firsts, chances[seconds])
    return best[:, 1:]
