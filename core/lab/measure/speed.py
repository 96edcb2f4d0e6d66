"""One local assessment against a plain baseline, and the same again after one edit."""

import datetime as dt
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import psutil

from graphmind.core import reading
from graphmind.core.lab.measure import Figure
from graphmind.core.lab.measure._home import scratch_home
from graphmind.core.library import Library
from graphmind.core.models.embeddings import SentenceEmbedder
from graphmind.core.records.policy import Sharing
from graphmind.core.records.query import Query
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.support.jobs import Job
from graphmind.core.support.text import sentences
from graphmind.core.workflows.adding import add_example, add_file
from graphmind.core.workflows.assessing import assess_stored

PAPERS = (  # Of 17, 19 and 20 pages.
    "pdf-only/iclr2020-review-relational-meta.pdf",
    "paperclip/paper.pdf",
    "evidential-regression/paper.pdf",
)
BASELINE_CANDIDATES = 60


def measure(data: Path) -> list[Figure]:
    if reason := Library.default().skip_reason():
        raise BadInput(f"This measurement searches the library. {reason}")
    paths = [data / "papers" / name for name in PAPERS]
    with scratch_home():
        workspace = Workspace()
        _assess(add_example().id)  # Loads the models.
        first, again = zip(*(_first_and_again(workspace, path) for path in paths), strict=True)
    memory = psutil.Process().memory_info().rss / 2**30
    with scratch_home():
        command = [_seconds(_run_command, path) for path in paths]
    plain = [_seconds(_plain, path) for path in paths]
    return [
        Figure(name="Seconds a paper", value=median(first), baseline=median(plain), target=4),
        Figure(name="Speed-up over the plain baseline", value=sum(plain) / sum(first), target=3),
        Figure(name="Seconds after one edit", value=median(again)),
        Figure(name="Speed-up after one edit", value=sum(first) / sum(again), target=10),
        Figure(name="Seconds for `graphmind assess`", value=median(command), target=7),
        Figure(name="Resident memory, GB", value=memory, target=1.5),
    ]


def _first_and_again(workspace: Workspace, path: Path) -> tuple[float, float]:
    dossier = workspace.get(add_file(reading.file_content(path), path.name).id)
    offline = dossier.choices.but(policy=dossier.choices.policy.but(sharing=Sharing()))
    workspace.choose(dossier.id, dossier.revision, offline)
    first = _seconds(_assess, dossier.id)

    dossier = workspace.get(dossier.id)
    assert dossier.extracted, "The first run has just finished."
    claim, history = dossier.extracted.of_type("claim")[0], dossier.choices.graph_edits
    edits = history.now.change(
        dossier.extracted, claim.id, "claim", claim.label, dossier.paper.title
    )
    workspace.choose(
        dossier.id, dossier.revision, dossier.choices.but(graph_edits=history.then(edits))
    )
    return first, _seconds(_assess, dossier.id)


def _assess(paper_id: str) -> None:
    if error := assess_stored(paper_id, "local", Job()).error:
        raise BadInput(error)


def _run_command(path: Path) -> None:
    """A new process, which must load the model."""
    program = [sys.executable, "-c", "from graphmind.core.cli import main; main()"]
    subprocess.run([*program, "assess", str(path), "--offline"], check=True, capture_output=True)


def _plain(path: Path) -> None:
    """Read the paper, then embed each sentence of its body and 60 candidates' abstracts."""
    paper = reading.read_path(path)
    query = Query(title=paper.title, abstract=paper.abstract, before=dt.date.today())
    abstracts = [work.abstract for work in Library.default().similar(query, BASELINE_CANDIDATES)]
    lines = [line for section in paper.body for line in sentences(section.text)]
    SentenceEmbedder().load().encode([*lines, *abstracts], show_progress_bar=False)


def _seconds(work: Callable[..., None], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started
