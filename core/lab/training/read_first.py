"""Fits the four small models behind the reading list."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure._experiments import SOURCES
from graphmind.core.lab.measure._grades import WORTH, Graded, graded_submissions
from graphmind.core.lab.measure._prior_art import reference_library
from graphmind.core.lab.measure.read_first import abstracts
from graphmind.core.lab.training._linear import fit_ordinal
from graphmind.core.lab.training._listwise import Example, fit_linear
from graphmind.core.library import Library
from graphmind.core.models.embeddings import ABSTRACTS, SentenceEmbedder
from graphmind.core.models.linear import Features, Linear
from graphmind.core.pipeline.related import closest_cited
from graphmind.core.pipeline.related.cited import find_cited
from graphmind.core.pipeline.related.merging import merge
from graphmind.core.pipeline.related.ranking import (
    ORDER,
    READ,
    WORTH_BY_ABSTRACT,
    WORTH_READING,
    Ranking,
    steered_query,
)
from graphmind.core.pipeline.related.semantic import find_similar
from graphmind.core.reading import from_abstract
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.policy import Policy
from graphmind.core.works.screen import Screen

DEV_PAPERS = 100
Row = tuple[Features, int]  # With the work's grade.


def train(data: Path, out: Path) -> None:
    examples: dict[str, list[Row]] = {
        name: [] for name in (closest_cited.MODEL, WORTH_READING, WORTH_BY_ABSTRACT)
    }
    with reference_library(data) as library:
        for graded in graded_submissions(data, SOURCES):
            for name, found in _examples(graded, library):
                examples[name] += found
        _fit_order(data, library).save(out / f"{ORDER}.npz")
    for name, found in examples.items():
        fit_ordinal(found, least=WORTH, min_count=20).save(out / f"{name}.npz")


def _examples(graded: Graded, library: Library) -> Iterator[tuple[str, list[Row]]]:
    """Each model's examples: from the whole submission, and from its abstract alone."""

    def with_grades(works: Sequence[Candidate], rows: Sequence[Features]) -> list[Row]:
        grades = zip(rows, map(graded.grade, works), strict=True)
        return [(row, grade) for row, grade in grades if grade is not None]

    for paper in (graded.paper, from_abstract(graded.paper.title, graded.paper.abstract)):
        screen = Screen(paper, graded.policy)
        ranking = _ranking(screen, library)
        cited = [candidate for candidate in ranking.found if candidate.cited]
        rows = closest_cited.cited_features(paper, cited, screen.submitted.day)
        yield closest_cited.MODEL, with_grades(cited, rows)
        finds, read = ranking.finds
        yield ranking.judge, with_grades(finds, ranking.features(finds, read))


def _fit_order(data: Path, library: Library) -> Linear:
    """A conditional logit on the works that dev papers' reviewers named. Objections count twice."""
    names, examples = ("place", "transformer"), []
    for reviewed, paper in islice(abstracts(data, "dev"), DEV_PAPERS):
        ranking = _ranking(Screen(paper, Policy()), library)
        rows = ranking.features(works := ranking.works.found.candidates[:READ])
        weights = {work.id: 1 + work.objected for work in reviewed.answers}
        wanted = np.array([weights.get(c.work.id, 0) for c in works], np.float32)
        features = np.array([[row[name] for name in names] for row in rows], np.float32)
        examples.append(Example(features, wanted / max(1, wanted.sum()) ** 0.5))
    rows_by_name = {name: number for number, name in enumerate(names)}
    return Linear(("named",), rows_by_name, fit_linear(examples)[:, None], np.zeros(1, np.float32))


def _ranking(screen: Screen, library: Library) -> Ranking:
    engine = LocalEngine()
    cited = find_cited(screen, engine, [library])
    similar = find_similar(steered_query(screen, cited), screen, engine, [library])
    return Ranking(KnownWorks(screen, merge(cited, similar)), SentenceEmbedder(ABSTRACTS))
