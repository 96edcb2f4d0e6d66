"""Fits the three small models behind the reading list.

`read_first.jsonl` is model-labelled. A row gives, for one submission, where the titles of its
closest cited works stand in its text, and for some a grade of uncited library works: 0 for off
topic, 1 for the same area, 2 for worth reading.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure._experiments import SOURCES
from graphmind.core.lab.measure._prior_art import reference_library, rows_of
from graphmind.core.lab.measure.read_first import abstracts
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise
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
    WORTH_READING,
    Ranking,
    steered_query,
)
from graphmind.core.pipeline.related.semantic import compare_parts, find_similar
from graphmind.core.reading import read_markdown
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.policy import Policy
from graphmind.core.support.files import read_jsonl, read_text
from graphmind.core.support.text import fold
from graphmind.core.works.screen import Screen

LABELS = Path(__file__).with_suffix(".jsonl")
DEV_PAPERS = 100
WORTH = 2
Labelled = list[tuple[Features, bool]]


def train(data: Path, out: Path) -> None:
    with reference_library(data) as library:
        cited, graded = _labelled(data, library)
        _fit(cited).save(out / f"{closest_cited.MODEL}.npz")
        worth = _fit([*graded, *_twelve_submissions(data, library)], c=10)
        worth.save(out / f"{WORTH_READING}.npz")
        _fit_order(data, library).save(out / f"{ORDER}.npz")


def _fit(examples: Labelled, c: float = 0.3) -> Linear:
    matrix, names = vectorise([features for features, _ in examples], min_count=1)
    model = logistic(c).set_params(intercept_scaling=10).fit(matrix, [y for _, y in examples])
    return to_linear(model, names, keep=len(names), step=1e-3)


def _labelled(data: Path, library: Library) -> tuple[Labelled, Labelled]:
    """The cited works by whether they are among the closest, and the graded uncited ones."""
    papers = {row["id"]: row for name in SOURCES for row in rows_of(data / "reviews", name)}
    cited: Labelled = []
    graded: Labelled = []
    for labels in read_jsonl(LABELS):
        row = papers[labels["id"]]
        screen = Screen(read_markdown(row["text"]), _policy(row))
        titles = {fold(row["text"][start:end]) for start, end in labels["closest"]}
        closest = {r.id for r in screen.paper.references if fold(r.title) in titles}
        ranking = _ranking(screen, library)
        works = [ranking.works.of(c.work) for c in ranking.works.found.candidates if c.cited]
        features = closest_cited.cited_features(screen.paper, works, screen.submitted.day)
        cited += zip(features, (c.reference_id in closest for c in works), strict=True)
        grades = labels.get("uncited", {})
        graded += _graded(ranking, [(w, grades[w.id]) for w in library.get(grades)])
    return cited, graded


def _twelve_submissions(data: Path, library: Library) -> Iterator[tuple[Features, bool]]:
    rows = {row["id"]: row for row in rows_of(data / "reviews", "iclr2026-submissions")}
    gold = json.loads(read_text(data / "gold" / "twelve-submissions-model-labelled.json"))
    for judged in gold["papers"]:
        row = rows[judged["id"]]
        entries = [entry for entry in judged["read_first"] if entry["treatment"] == "not_cited"]
        works = library.find([Reference(id="", title=entry["title"]) for entry in entries])
        grades = [(w, entry["relevance"]) for w, entry in zip(works, entries, strict=True) if w]
        paper = read_markdown(row["text"]).corrected(row["title"], row["abstract"])
        yield from _graded(_ranking(Screen(paper, _policy(row)), library), grades)


def _graded(ranking: Ranking, grades: Sequence[tuple[Work, int]]) -> Labelled:
    found = {candidate.work.id: candidate for candidate in ranking.works.found.candidates}
    candidates = [found.get(work.id, Candidate(work=work)) for work, _ in grades]
    rows = ranking.features(compare_parts(ranking.paper, LocalEngine(), candidates))
    return [(row, grade == WORTH) for row, (_, grade) in zip(rows, grades, strict=True)]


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


def _policy(row: dict[str, Any]) -> Policy:
    return Policy().submitted_to(f"{row['venue']} {row['year']}")


def _ranking(screen: Screen, library: Library) -> Ranking:
    engine = LocalEngine()
    cited = find_cited(screen, engine, [library])
    similar = find_similar(steered_query(screen, cited), screen, engine, [library])
    return Ranking(KnownWorks(screen, merge(cited, similar)), SentenceEmbedder(ABSTRACTS))
