"""How much of the earlier work that reviewers named the library's search finds."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._prior_art import (
    Reviewed,
    add_preprints,
    index_of,
    latest_papers,
    reference_library,
)
from graphmind.core.library import Library
from graphmind.core.library.ranking.precedents import best
from graphmind.core.models.topics import topic_model
from graphmind.core.records.neighbours import Work

TOP = 20
Search = Callable[[Reviewed], list[Work]]


def measure(data: Path) -> list[Figure]:
    papers = latest_papers(data, "test")
    with reference_library(data) as library:
        figures = [
            *recall("the whole search", papers, whole(library), (TOP, 5, 100)),
            *recall("all named works", _all_named(papers), whole(library)),
            *recall("topic vectors alone", papers, by_topic(library)),
        ]
        add_preprints(library, data)
        return figures + with_preprints(library, papers)


def recall(
    name: str, papers: Sequence[Reviewed], search: Search, tops: Sequence[int] = (TOP,)
) -> list[Figure]:
    """The mean share of a paper's answers that are among the first results."""
    found = [(paper.answers, [w.id for w in search(paper)]) for paper in papers if paper.answers]
    figures = []
    for top in tops:
        shares = [np.mean([work.id in ids[:top] for work in answers]) for answers, ids in found]
        figures.append(mean_figure(f"Recall@{top}, {name}", shares))
    return figures


def mean_figure(name: str, values: Sequence[float | np.floating]) -> Figure:
    numbers = np.array(values, dtype=float)
    margin = 1.96 * numbers.std() / len(values) ** 0.5
    note = f"{len(values)} papers; 95% interval ±{margin:.3f}"
    return Figure(name=name, value=float(numbers.mean()), note=note)


def with_preprints(library: Library, papers: Sequence[Reviewed]) -> list[Figure]:
    """Preprints have no venue, no authors and few precedents, and must be found all the same."""

    def preprints_named(paper: Reviewed) -> Reviewed:
        others = [work for work in paper.named if not work.in_library]
        return paper.but(named=[w.but(in_library=True) for w in others if library.get([w.id])])

    naming = list(map(preprints_named, papers))
    return [
        *recall("all named works, with preprints", _all_named(papers), whole(library)),
        *recall("library works, with preprints", papers, whole(library)),
        *recall("named preprints, the whole search", naming, whole(library)),
        *recall("named preprints, topic vectors alone", naming, by_topic(library)),
    ]


def _all_named(papers: Sequence[Reviewed]) -> list[Reviewed]:
    """The papers with every named work counted as an answer, whether a library has it or not."""
    return [p.but(named=[work.but(in_library=True) for work in p.named]) for p in papers]


def whole(library: Library) -> Search:
    return lambda paper: library.similar(paper.query, 100, undated=False)


def by_topic(library: Library) -> Search:
    index, model = index_of(library), topic_model()

    def search(paper: Reviewed) -> list[Work]:
        [vector] = model.embed_papers([model.paper_terms(paper.title, paper.abstract)])
        nearest = best(index.vectors @ vector, index.earlier(paper.query.before), TOP)
        return library.works_at(index, nearest.tolist())

    return search
