"""Running the pipeline on a paper in the workspace, saving each stage as it finishes."""

import datetime as dt
from collections import ChainMap
from collections.abc import Iterable, MutableMapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args

from graphmind.core import reading
from graphmind.core.dossier.dossier import Dossier, Overview
from graphmind.core.models import embeddings
from graphmind.core.pipeline import staleness
from graphmind.core.pipeline.stages import Pipeline, Stage
from graphmind.core.privacy.consent import allows_text
from graphmind.core.reading import pdf
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import RelatedWork
from graphmind.core.records.paper import Paper
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.content_id import code_id
from graphmind.core.support.errors import BadInput, Cancelled
from graphmind.core.support.jobs import Job, explain, paper_jobs
from graphmind.core.support.settings import EngineName, load_settings
from graphmind.core.workflows import deleting, gates, papers
from graphmind.core.workflows.setup import make_engine, make_sources

STAGES = ("Reading the paper", *get_args(Stage))


def start(paper_id: str, engine: EngineName | None = None) -> None:
    """Assess in the background, by default with the paper's usual engine."""
    start_assessment(paper_id, engine or usual_engine(Workspace().get(paper_id)))


def start_all(paper_ids: Iterable[str]) -> None:
    for paper_id in paper_ids:
        start(paper_id)


def set_dates(paper_ids: Iterable[str], venue: str, date: dt.date | None) -> None:
    """Give papers their venue or submission date, and assess them again with it."""
    for dossier in map(papers.get, paper_ids):
        papers.choose(dossier, policy=dossier.choices.policy.redated(venue, date))
        restart(dossier.id)


def restart(paper_id: str) -> None:
    """Assess in the background, in place of a run that began before the last change."""
    paper_jobs.cancel(paper_id)
    start(paper_id)


def behind(listed: Sequence[Overview]) -> list[str]:
    """The idle papers whose assessment is missing or out of date."""
    return [
        paper.id
        for paper in with_current_states(listed)
        if paper.state in ("Not assessed", "Out of date") and not paper_jobs.running(paper.id)
    ]


def with_current_states(listed: Sequence[Overview]) -> list[Overview]:
    return staleness.with_current_states(listed)


def why_out_of_date(dossier: Dossier) -> str:
    return staleness.why_out_of_date(dossier)


def current_coverage(lines: Sequence[str]) -> list[str]:
    return staleness.current_coverage(lines)


def start_if_unassessed(paper_id: str) -> None:
    """With the local engine, so nothing is sent that the user did not ask for here."""
    if Workspace().get(paper_id).assessment is None:
        start_assessment(paper_id, "local")


def start_assessment(paper_id: str, engine: EngineName) -> Job:
    workspace = Workspace()
    workspace.enqueue(paper_id, engine)
    return paper_jobs.start(
        paper_id,
        lambda job: assess_stored(paper_id, engine, job),
        when_over=lambda: workspace.dequeue(paper_id),
    )


def resume() -> None:
    """Go on with the assessments that a restart cut off."""
    for paper_id, engine in Workspace().queued().items():
        start_assessment(paper_id, engine)


def usual_engine(dossier: Dossier) -> EngineName:
    """That of the last run, else of Settings, unless the paper may not be sent to it."""
    last = dossier.assessment
    wanted = last.provenance.engine if last else load_settings().engine
    return "llm" if wanted == "llm" and may_send_text(dossier) else "local"


def may_send_text(dossier: Dossier) -> bool:
    return allows_text(dossier.choices.policy.sharing, load_settings().llm)


def model_ready() -> bool:
    """False if the first assessment still has to download the embedding model."""
    return embeddings.model_ready()


def warm_up(*, many_papers: bool = True) -> None:
    """Start loading the models, and for a process that will stay, keep a PDF reader ready."""
    embeddings.warm_up()
    if many_papers:
        pdf.keep_reader_ready()


def assess_stored(paper_id: str, engine: EngineName, job: Job) -> Dossier:
    """Assess a stored paper. A failure is saved as its `error`, beside the last finished result."""
    workspace = Workspace()
    used: dict[str, str] = {}
    stages: MutableMapping[str, str] = ChainMap(used, workspace.stages(paper_id))
    try:
        if (dossier := workspace.get(paper_id)).error:
            dossier = workspace.record(paper_id, error="")
        results: dict[str, Any] = {}

        def keep(**made: Any) -> None:
            """A first run shows each stage as it ends. A later one replaces all or nothing."""
            results.update(made)
            if not dossier.assessments:
                workspace.record(paper_id, None, **made)

        def keep_stage(result: PaperGraph | RelatedWork) -> None:
            keep(**{"extracted" if isinstance(result, PaperGraph) else "found": result})

        if dossier.read_by != (reader := code_id()):
            job.report(STAGES[0], 0)
            dossier = dossier.but(as_read=_read(dossier, workspace.file(paper_id)))
            keep(as_read=dossier.as_read, read_by=reader)
        choices = dossier.choices
        pipeline = replace(_pipeline(dossier, engine, job), memo=stages, on_result=keep_stage)
        report = pipeline.run(
            dossier.paper,
            choices.graph_edits.now,
            choices.neighbour_edits.now,
            choices.experiment_edits.now,
        )
        job.check()
        stages = used  # The others are superseded.
        return workspace.record(paper_id, report.assessment, **results)
    except Cancelled:
        raise
    except Exception as error:
        job.check()  # Deleting the paper or stopping the server breaks the run that it cancels.
        return workspace.record(paper_id, error=explain(error))
    finally:
        if paper_id in workspace:
            workspace.keep_stages(paper_id, stages)
        else:  # It was deleted, and the run has gone on writing to the caches.
            deleting.clear_traces()


def _read(dossier: Dossier, content: bytes) -> Paper:
    """Read a paper's file. What an earlier reading took from elsewhere is kept.

    That is its title, abstract and date, which arXiv or an import may have stated, and all of it
    if the file alone gives much less, as the main file of a LaTeX folder does.
    """
    if (old := dossier.as_read) is None:
        return reading.read_bytes(content, dossier.file_name)
    with suppress(BadInput):
        new = reading.read_bytes(content, dossier.file_name)
        sizes = [sum(len(s.text) for s in paper.sections) for paper in (new, old)]
        if (
            old.sections
            and sizes[0] > 0.8 * sizes[1]
            and len(new.references) >= 0.8 * len(old.references)
        ):
            return new.but(
                **old.model_dump(include={"title", "abstract", "date", "arxiv_id", "doubts"})
            )
    return old


def _pipeline(dossier: Dossier, engine: EngineName, job: Job) -> Pipeline:
    settings, policy = load_settings(), dossier.choices.policy
    gate = gates.for_paper(dossier.id, job.check)
    return Pipeline(
        make_engine(engine, settings, gate),
        make_sources(settings, gate, dossier.example),
        policy,
        on_stage=lambda stage: job.report(stage, STAGES.index(stage) / len(STAGES)),
    )
