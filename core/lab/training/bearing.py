"""The model of which works bear on a claim, fitted on model-labelled submissions."""

from collections.abc import Iterator
from pathlib import Path

from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure._bearing import Compared, compared_submissions
from graphmind.core.lab.measure._experiments import SOURCES
from graphmind.core.lab.measure._prior_art import reference_library
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise
from graphmind.core.library import Library
from graphmind.core.models.linear import Features
from graphmind.core.pipeline.findings.bearing import MODEL, BearingJudge
from graphmind.core.pipeline.findings.claims import search_claim
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.reading import from_abstract
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate
from graphmind.core.works.identity import distinct
from graphmind.core.works.screen import Screen


def train(data: Path, out: Path) -> None:
    with reference_library(data) as library:
        papers = compared_submissions(data, SOURCES)
        examples = [example for paper in papers for example in _examples(paper, library)]
    matrix, names = vectorise([features for features, _ in examples], min_count=20)
    model = logistic(0.3).fit(matrix, [bears for _, bears in examples])
    to_linear(model, names, keep=len(names), step=1e-3).save(out / f"{MODEL}.npz")


def _examples(compared: Compared, library: Library) -> Iterator[tuple[Features, bool]]:
    """From the whole submission, and from its abstract alone."""
    whole = compared.paper
    for paper in (whole, from_abstract(whole.title, whole.abstract)):
        for claim, candidate, features in _pairs(Screen(paper, compared.policy), library):
            if (bears := compared.bears(candidate, claim)) is not None:
                yield features, bears


def _pairs(screen: Screen, library: Library) -> Iterator[tuple[Node, Candidate, Features]]:
    """Each claim with the related work, and with what the claims' own searches find."""
    report = Pipeline(LocalEngine(), [library], screen.policy).run(screen.paper)
    findings, related = report.assessment.findings, report.neighbourhood.candidates
    bearing = BearingJudge(report.paper, report.graph, related)
    finds = (c for finding in findings for c in search_claim(finding.claim, screen, [library]))
    pool = distinct([*related, *finds])
    for finding in findings:
        for candidate, features in zip(pool, bearing.features(finding, pool), strict=True):
            yield finding.claim, candidate, features
