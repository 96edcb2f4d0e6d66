"""Storing, assessing and editing a paper as the dashboard does, for the measurements of speed."""

from pathlib import Path

from graphmind.core import reading
from graphmind.core.records.policy import Sharing
from graphmind.core.support.errors import BadInput
from graphmind.core.support.jobs import Job
from graphmind.core.workflows import adding, assessing, papers

PAPERS = (  # Of 17, 19 and 20 pages.
    "papers/pdf-only/iclr2020-review-relational-meta.pdf",
    "papers/paperclip/paper.pdf",
    "papers/evidential-regression/paper.pdf",
)
PAPER = "papers/pdf-only/acl2020-specter.pdf"  # For what needs only one.


def warm_up() -> None:
    """Load all that an open dashboard has loaded after its first paper."""
    assessing.warm_up()
    assess(adding.add_example().id)


def stored_offline(path: Path) -> str:
    """Add a file to the workspace, with nothing to be sent about it. Returns its id."""
    dossier = papers.get(adding.add_file(reading.file_content(path), path.name).id)
    return papers.choose(dossier, policy=dossier.choices.policy.but(sharing=Sharing())).id


def assess(paper_id: str) -> None:
    if error := assessing.assess_stored(paper_id, "local", Job()).error:
        raise BadInput(error)


def reword_a_claim(paper_id: str, place: int = 0) -> None:
    dossier = papers.get(paper_id)
    assert dossier.extracted, "It has been assessed."
    assert dossier.graph
    claim, history = dossier.graph.of_type("claim")[place], dossier.choices.graph_edits
    edits = history.now.change(
        dossier.extracted, claim.id, "claim", claim.label, dossier.paper.title
    )
    papers.choose(dossier, graph_edits=history.then(edits))
