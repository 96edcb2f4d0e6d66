"""Whether a whole assessment shows the earlier work that the paper's reviewers named."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from graphmind.core.benchmark import datasets
from graphmind.core.benchmark.datasets import Split
from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._grades import HELD_OUT, WORTH, graded_submissions
from graphmind.core.lab.measure._prior_art import (
    Reviewed,
    files_in,
    latest_papers,
    reference_library,
)
from graphmind.core.lab.measure.search import mean_figure
from graphmind.core.library import Library
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.reading import read_path
from graphmind.core.records.assessment import Report
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.support.files import read_text
from graphmind.core.works.titles import similar_title

Assessed = tuple[Reviewed, Report]


def measure(data: Path) -> list[Figure]:
    with reference_library(data) as library:
        pipeline = Pipeline(LocalEngine(), [library], Policy(evidence_only=True))
        briefly = [(reviewed, pipeline.run(paper)) for reviewed, paper in abstracts(data)]
        picked = closest_cited(data, pipeline)
        wholly = [(reviewed, pipeline.run(paper)) for reviewed, paper in submissions(data)]
        worth = list(worth_reading(data, library))
    return [
        objections("from the abstract", briefly),
        objections("from the whole submission", wholly),
        *shown(wholly),
        picked,
        *worth,
    ]


def abstracts(data: Path, split: Split = "test") -> Iterator[tuple[Reviewed, Paper]]:
    """The papers to which a reviewer objected that a library work did it first."""
    objected = {p.id: p for p in latest_papers(data, split) if any(w.objected for w in p.answers)}
    for paper in datasets.load(files_in(data / "benchmark", "iclr2026")[0], split):
        if paper.id in objected:
            yield objected[paper.id], paper.brief()


def submissions(data: Path) -> Iterator[tuple[Reviewed, Paper]]:
    """The only whole submissions with reviews. They are dev papers."""
    naming = {paper.id: paper for paper in latest_papers(data, "dev") if paper.answers}
    for paper in datasets.load(files_in(data / "reviews", "iclr2026-submissions")[0]):
        if paper.id in naming:
            yield naming[paper.id], paper.paper()


def closest_cited(data: Path, pipeline: Pipeline) -> Figure:
    """The share of the labelled PDFs' closest cited works that are listed, each undated."""
    shares = []
    for labels in json.loads(read_text(data / "gold" / "experiments-model-labelled.json")):
        report = pipeline.run(read_path(data / labels["source"]["file"]))
        titles = [suggestion.candidate.work.title for suggestion in report.assessment.read_first]
        shares.append(mean(any(similar_title(a, b) for b in titles) for a in labels["closest"]))
    return mean_figure("Closest cited works that are listed", shares)


def worth_reading(data: Path, library: Library) -> Iterator[Figure]:
    """How the listed works were graded, in submissions that no model was fitted to."""
    listed = []
    for graded in graded_submissions(data, [HELD_OUT]):
        report = Pipeline(LocalEngine(), [library], graded.policy).run(graded.paper)
        listed += [(s.candidate, graded.grade(s.candidate)) for s in report.assessment.read_first]
    for kind, is_cited in (("cited", True), ("uncited", False)):
        grades = [grade for candidate, grade in listed if bool(candidate.cited) == is_cited]
        known = [grade for grade in grades if grade is not None]
        for verdict, wanted in (("worth reading", (WORTH, WORTH + 1)), ("off topic", (0,))):
            yield Figure(
                name=f"Listed {kind} works that are {verdict}",
                value=mean(grade in wanted for grade in known),
                note=f"{len(known)} of the {len(grades)} listed have a grade",
            )


def objections(how: str, assessed: Sequence[Assessed]) -> Figure:
    hits = [
        bool(objected & set(_first(report)[:5]))
        for reviewed, report in assessed
        if (objected := {work.id for work in reviewed.answers if work.objected})
    ]
    return mean_figure(f"An objected work is in the first five, {how}", hits)


def shown(assessed: Sequence[Assessed]) -> list[Figure]:
    return [
        mean_figure(
            f"Named library works {where}, from the whole submission",
            [mean(w.id in ids(report) for w in reviewed.answers) for reviewed, report in assessed],
        )
        for where, ids in (("shown anywhere", _anywhere), ("to read first", _first))
    ]


def _first(report: Report) -> list[str]:
    return [suggestion.candidate.work.id for suggestion in report.assessment.read_first]


def _anywhere(report: Report) -> list[str]:
    return [c.work.id for c in (*report.neighbourhood.neighbours, *report.assessment.candidates)]
