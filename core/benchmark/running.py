"""Running methods over papers. Each answer is saved as it arrives, so a run can be resumed."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from graphmind.core.benchmark import methods
from graphmind.core.benchmark.conditions import conditions, worker_conditions
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods.base import Prediction, Predictor, Setup, Subject
from graphmind.core.benchmark.runs import (
    Header,
    PaperPrediction,
    Run,
    append_row,
    outline,
    read_run,
    write_run,
)
from graphmind.core.benchmark.saved_runs import run_path
from graphmind.core.benchmark.selection import Selection
from graphmind.core.support.errors import BadInput, EngineFailed
from graphmind.core.support.jobs import explain
from graphmind.core.support.parallel import Cluster, run_all
from graphmind.core.support.record import fingerprint

OUTAGES_IN_A_ROW = 10


@dataclass
class Task:
    """One method's run in progress: its file, and the predictions so far."""

    path: Path
    header: Header
    rows: dict[str, PaperPrediction] = field(default_factory=dict)
    outages: int = 0
    problem: str = ""  # Why the method could not be prepared, and so did not run.

    def needs(self, paper: ScoredPaper) -> bool:
        """A failure is tried again."""
        return paper.id not in self.rows or self.rows[paper.id].prediction.label is None

    def record(self, paper: ScoredPaper, outcome: Prediction | Exception) -> None:
        prediction = (
            Prediction(error=explain(outcome)) if isinstance(outcome, Exception) else outcome
        )
        self.rows[paper.id] = PaperPrediction(paper=outline(paper), prediction=prediction)
        append_row(self.path, self.rows[paper.id])
        outage = not isinstance(outcome, Prediction | BadInput)  # The paper is not to blame.
        self.outages = self.outages + 1 if outage else 0
        if self.outages >= OUTAGES_IN_A_ROW and len(self.rows) < self.header.scope.size:
            raise EngineFailed(
                f"The run was stopped after {OUTAGES_IN_A_ROW} failures in a row, and resumes when "
                f"you start it again. {prediction.error}"
            )


def plan(selection: Selection, setups: Sequence[Setup]) -> list[Task]:
    """A run is resumed only if its papers, its setup and its conditions are all the same."""
    papers = [fingerprint(paper) for paper in (*selection.papers, *selection.training)]
    tasks = []
    for setup in dict.fromkeys(map(methods.settle, setups)):
        now, found = dt.datetime.now(dt.UTC), conditions(setup, selection.training)
        header = Header(setup=setup, scope=selection.scope, conditions=found, started=now)
        task = Task(run_path(header, fingerprint(setup, found, papers)), header)
        if task.path.exists():
            earlier = read_run(task.path)
            task.header = header.but(started=earlier.header.started)
            task.rows = {row.paper.id: row for row in earlier.rows}
        tasks.append(task)
    return tasks


def execute(
    selection: Selection,
    tasks: Sequence[Task],
    on_progress: Callable[[int, int], object] = lambda done, total: None,
    scheduler: str | None = None,
) -> list[Run]:
    """Each paper goes through all methods at once, as they share much of the work on it."""
    setups = [task.header.setup for task in tasks]
    cluster = Cluster(scheduler, partial(worker_conditions, setups)) if scheduler else None
    unfinished, predictors = _prepare(selection, tasks)
    for task in unfinished:  # This also drops a line that a crash cut short.
        write_run(task.path, task.header, list(task.rows.values()))
    work = [
        (paper, wanted)
        for paper in sorted(selection.papers, key=lambda p: any(p.id in t.rows for t in unfinished))
        if (wanted := [place for place, task in enumerate(unfinished) if task.needs(paper)])
    ]
    total = len(selection.papers)
    on_progress(total - len(work), total)
    results = run_all(partial(predict_each, predictors), work, cluster)
    for done, ((paper, wanted), outcomes) in enumerate(results, start=total - len(work) + 1):
        for turn, place in enumerate(wanted):
            unfinished[place].record(
                paper, outcomes if isinstance(outcomes, Exception) else outcomes[turn]
            )
        on_progress(done, total)
    return [read_run(task.path) for task in tasks if not task.problem]


def _prepare(selection: Selection, tasks: Sequence[Task]) -> tuple[list[Task], list[Predictor]]:
    """The tasks with work left. A method that cannot be prepared does not stop the others."""
    ready, predictors = [], []
    for task in (task for task in tasks if any(map(task.needs, selection.papers))):
        try:
            predictors.append(methods.prepare(task.header.setup, selection.training))
            ready.append(task)
        except (BadInput, EngineFailed) as error:
            task.problem = str(error)
            if all(other.problem for other in tasks):
                raise
    return ready, predictors


def predict_each(
    predictors: Sequence[Predictor], work: tuple[ScoredPaper, Sequence[int]]
) -> list[Prediction | Exception]:
    paper, wanted = work
    subject = Subject(paper)
    return [outcome for _, outcome in run_all(lambda place: predictors[place](subject), wanted)]
