"""The paper of `helpers.experiments`, assessed once by the local engine."""

from functools import cache

from graphmind.core.dossier.experiment_edits import ExperimentEdits
from graphmind.core.engines.local import LocalEngine
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.neighbours import RelatedWork
from graphmind.core.records.policy import Policy
from graphmind.core.store.workspace import new_dossier
from helpers.experiments import TEXT, cache_paper

PAPER = cache_paper()


def reference(word):
    return next(r for r in PAPER.references if word in r.title)


@cache
def run(edits=ExperimentEdits(), paper=PAPER):
    pipeline = Pipeline(LocalEngine(), policy=Policy(evidence_only=True))
    return pipeline.run(paper, experiment_edits=edits)


def assessed():
    report = run()
    return new_dossier(
        TEXT.encode(),
        "paper.md",
        as_read=PAPER,
        extracted=report.graph,
        found=RelatedWork(**dict(report.neighbourhood)),
        assessments=[report.assessment],
    )
