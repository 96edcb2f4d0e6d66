"""Running the pipeline on a paper in the workspace, saving each stage as it finishes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import get_args

from graphmind.core import reading
from graphmind.core.dossier.dossier import Dossier, Overview
from graphmind.core.library import Library
from graphmind.core.models import embeddings
from graphmind.core.pipeline.stages import Pipeline, Stage
from graphmind.core.privacy.consent import allows_text
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Neighbourhood
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import Cancelled
from graphmind.core.support.jobs import Job, explain, paper_jobs
from graphmind.core.support.settings import EngineName, load_settings
from graphmind.core.workflows import deleting, gates
from graphmind.core.workflows.setup import make_engine, make_sources

STAGES = ("Reading the paper", *get_args(Stage))


def start(paper_id: str, engine: EngineName | None = None) -> None:
    """Assess in the background, by default with the paper's usual engine."""
    start_assessment(paper_id, engine or usual_engine(Workspace().get(paper_id)))


def start_all(paper_ids: Iterable[str]) -> None:
    for paper_id in paper_ids:
        start(paper_id)


def behind(listed: Sequence[Overview]) -> list[str]:
    """The idle papers whose assessment is missing, or older than an edit or the library."""
    library = Library.default()
    version = None if library.skip_reason() else library.version()

    def is_behind(paper: Overview) -> bool:
        if paper.state != "Assessed":
            return paper.state != "Failed"
        if not paper.sources:  # An earlier release did not note them.
            return bool(version) and paper.uncited_close_work is None
        return bool(version) and version not in paper.sources

    return [paper.id for paper in listed if is_behind(paper) and not paper_jobs.running(paper.id)]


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


def warm_up() -> None:
    embeddings.warm_up()


def assess_stored(paper_id: str, engine: EngineName, job: Job) -> Dossier:
    """A failure is saved as the dossier's `error`, beside the last finished result."""
    workspace = Workspace()
    stages = workspace.stages(paper_id)
    try:
        dossier = workspace.record(paper_id, error="")
        if dossier.as_read is None:
            job.report(STAGES[0], 0)
            paper = reading.read_bytes(workspace.file(paper_id), dossier.file_name)
            dossier = workspace.record(paper_id, as_read=paper)
        choices = dossier.choices
        results: dict[str, PaperGraph | Neighbourhood] = {}

        def keep(result: PaperGraph | Neighbourhood) -> None:
            """A first run shows each stage as it ends. A later one replaces all or nothing."""
            results["extracted" if isinstance(result, PaperGraph) else "found"] = result
            if not dossier.assessments:
                workspace.record(paper_id, None, **results)

        pipeline = replace(_pipeline(dossier, engine, job), memo=stages, on_result=keep)
        report = pipeline.run(dossier.paper, choices.graph_edits.now, choices.neighbour_edits.now)
        job.check()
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


def _pipeline(dossier: Dossier, engine: EngineName, job: Job) -> Pipeline:
    settings, policy = load_settings(), dossier.choices.policy
    gate = gates.for_paper(dossier.id, job.check)
    return Pipeline(
        make_engine(engine, settings, gate),
        make_sources(settings, gate, dossier.example),
        policy,
        on_stage=lambda stage: job.report(stage, STAGES.index(stage) / len(STAGES)),
    )
