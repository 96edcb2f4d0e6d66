"""Train the library's ranker on the earlier work that reviewers named."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphmind.core.lab.measure._prior_art import (
    Reviewed,
    add_preprints,
    index_of,
    reference_library,
    reviewed_papers,
)
from graphmind.core.lab.training._listwise import Example, fit_linear, fit_network
from graphmind.core.lab.training._precedents import citing_papers, precedents_of
from graphmind.core.library import Library
from graphmind.core.library.ranking.pool import Pool
from graphmind.core.library.ranking.precedents import Precedents, hashes
from graphmind.core.library.ranking.ranker import Network, Ranker, bibliography_features, features
from graphmind.core.library.ranking.shortlist import shortlist
from graphmind.core.models.topics import Vectors
from graphmind.core.records.paper import Reference

OLDER = 800  # Papers of the two years before the latest.
OBJECTION = 2  # The weight of a work that a reviewer objected with, against 1 for the others.


@dataclass(frozen=True)
class Case:
    """A reviewed paper, and the conditions under which it is searched."""

    paper: Reviewed
    known_until: int  # In use the precedents are often a year behind, so here they are at times.
    references: tuple[Reference, ...] = ()


@dataclass(frozen=True)
class Searched(Example):
    bibliography: Vectors | None
    cited: NDArray[np.bool_]


def train(data: Path, out: Path) -> None:
    """Writes ranker.npz. It fits the shipped topic vectors, so train those first."""
    precedents, latest, older = material(data)
    with reference_library(data) as library:
        searched = search(library, precedents, older)
        add_preprints(library, data)
        searched += search(library, precedents, latest)
    fit(searched, precedents).save(out / "ranker.npz")


def material(data: Path) -> tuple[Precedents, list[Case], list[Case]]:
    """The precedents, the latest year's papers, and the older ones whose reviewers named most."""
    papers, citing = reviewed_papers(data, "train"), citing_papers(data, "train")
    richest = sorted(papers, key=lambda p: -sum(1 + 2 * work.objected for work in p.answers))
    year = max(paper.year for paper in papers)
    latest = [paper for paper in papers if paper.year == year and paper.named]
    older = [paper for paper in richest if year - 2 <= paper.year < year][:OLDER]
    references = {id: each.paper.references for id, each in citing.items()}
    return (
        precedents_of(papers, citing),
        [Case(p, p.year - (n % 5 == 4)) for n, p in enumerate(latest)],
        [Case(p, p.year - n % 2, references.get(p.id, ())) for n, p in enumerate(older)],
    )


def search(library: Library, precedents: Precedents, cases: Sequence[Case]) -> list[Searched]:
    """A paper teaches nothing if its shortlist holds none of the named works."""
    index, until, searched = index_of(library), cache(precedents.until), []
    for case in cases:
        pool = Pool(index, shortlist(index, case.paper.query, until(case.known_until)))
        titles, named = pool.facts["title"], case.paper.named
        wanted = np.isin(titles, hashes([work.title for work in named])).astype(np.float32)
        wanted[np.isin(titles, hashes([w.title for w in named if w.objected]))] = OBJECTION
        if wanted.any():
            held = index.titled(hashes([work.title for work in named])) >= 0
            wanted /= held.sum() ** 0.5
            cited = np.isin(titles, hashes([reference.title for reference in case.references]))
            extra = bibliography_features(pool, case.references) if case.references else None
            searched.append(Searched(features(pool), wanted, extra, cited))
    return searched


def fit(searched: Sequence[Searched], precedents: Precedents) -> Ranker:
    network = fit_network(searched)
    return Ranker(network, precedents, fit_bibliography(searched, network))


def fit_bibliography(searched: Sequence[Searched], network: Network) -> Vectors:
    """On uncited works only, since a published paper has added what its reviewers named."""
    examples = []
    for each in searched:
        if each.bibliography is not None:
            rows = np.column_stack([network.score(each.features), each.bibliography])
            examples.append(Example(rows[~each.cited], each.wanted[~each.cited]))
    return fit_linear(examples)
