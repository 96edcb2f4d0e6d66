"""Questions about the experiments. Each rests on a fact that was checked, and none is a verdict."""

from collections.abc import Sequence

from graphmind.core.experiments.questions import absences, datasets, rivals, tables
from graphmind.core.experiments.questions.submission import Submission
from graphmind.core.records.assessment import Report
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.records.questions import MAX_QUESTIONS, Question

# The most telling first: what the paper's own numbers and words show, before what it lacks.
_CHECKS = (
    tables.baseline_wins,
    tables.within_deviation,
    rivals.unmeasured_rival,
    rivals.baseline_age,
    tables.missing_baseline,
    absences.no_cost,
    datasets.unused_dataset,
    absences.no_variance,
)


def find_questions(
    paper: Paper,
    experiments: Experiments,
    candidates: Sequence[Candidate],
    submitted: SubmissionDate,
) -> tuple[Question, ...]:
    """At most one of each kind. None for a theory paper, a survey or an abstract alone."""
    if not (experiments.empirical and paper.body):
        return ()
    submission = Submission(paper, experiments, candidates, submitted)
    return tuple(question for check in _CHECKS if (question := check(submission)))


def questions_of(report: Report) -> tuple[Question, ...]:
    """The most telling questions of one run."""
    candidates, submitted = report.neighbourhood.candidates, report.assessment.provenance.submitted
    return find_questions(report.paper, report.experiments, candidates, submitted)[:MAX_QUESTIONS]
