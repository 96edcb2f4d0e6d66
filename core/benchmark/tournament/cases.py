"""Where a tournament's rationales come from: the workspace, or benchmark runs on a data set."""

from collections.abc import Iterator, Sequence

from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods.base import METHOD_NAMES
from graphmind.core.benchmark.runs import Run
from graphmind.core.benchmark.tournament.play import Case
from graphmind.core.chair.objections.analysis import resolver_for
from graphmind.core.chair.objections.named_works import Resolver
from graphmind.core.chair.opinions import HUMAN, Opinion, entries_of, one_for_each_player
from graphmind.core.library import Library
from graphmind.core.records.policy import Policy, Sharing
from graphmind.core.records.reviews import NOVEL_FROM
from graphmind.core.store.reviews import reviews_of
from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows import gates
from graphmind.core.works.screen import Screen

METHODS = ("basic", "scimon", "graphmind")  # With Human, the paper's field.


def workspace_cases() -> list[Case]:
    """The papers that have rationales from at least two players."""
    workspace, cases = Workspace(), []
    for row in reversed(workspace.overviews()):
        dossier = workspace.get(row.id)
        entries = one_for_each_player(entries_of(dossier, reviews_of(workspace, row.id)))
        if len(entries) > 1:
            cases.append(Case(row.id, entries, resolver_for(dossier), gates.for_paper(row.id)))
    return cases


def permitted(cases: Sequence[Case], endpoint: str) -> list[Case]:
    """The cases whose text may be sent to this endpoint."""
    return [case for case in cases if case.gate.sharing.llm_endpoint == endpoint]


def data_set_cases(
    papers: Sequence[ScoredPaper], runs: Sequence[Run], endpoint: str | None
) -> Iterator[Case]:
    """Their text may be sent to `endpoint`. A method that failed on a paper sits that one out."""
    answers = [{row.paper.id: row.prediction for row in run.rows} for run in runs]
    for paper in papers:
        entries = [*_human(paper)]
        for run, predictions in zip(runs, answers, strict=True):
            if (said := predictions.get(paper.id)) and said.rationale:
                setup = run.header.setup
                name = f"{METHOD_NAMES[setup.method]} ({setup.model or setup.engine})"
                text, label = said.rationale, said.label
                entries += [
                    Opinion(name=name, player=name, author="machine", text=text, label=label)
                ]
        resolver = Resolver(Screen(paper.paper(), Policy()), [Library.default()])
        gate = gates.for_data_set(Sharing(llm_endpoint=endpoint), paper.title)
        yield Case(paper.id, entries, resolver, gate)


def _human(paper: ScoredPaper) -> Iterator[Opinion]:
    """The review that gave the paper its label."""
    written = [review for review in paper.scored_reviews or paper.reviews if review.text.strip()]
    if review := max(written, key=lambda review: review.confidence or 0, default=None):
        label = None if review.score is None else int(review.score >= NOVEL_FROM)
        yield Opinion(name=HUMAN, player=HUMAN, author="human", text=review.text, label=label)
