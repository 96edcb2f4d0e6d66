"""The ways in which a paper enters the workspace."""

from typing import NamedTuple

from graphmind.core import example, reading
from graphmind.core.dossier.choices import Choices, ColleagueView
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.saved_rulings import SavedRulings
from graphmind.core.export.bundle import read_bundle
from graphmind.core.export.novelty_section import as_written
from graphmind.core.privacy.evidence_only import visible
from graphmind.core.privacy.gate import Gate, SentRequest
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy, Sharing
from graphmind.core.sources.arxiv import Arxiv
from graphmind.core.store.reviews import add_reviews
from graphmind.core.store.workspace import Workspace, new_dossier, paper_id
from graphmind.core.support.errors import BadInput, GraphMindError
from graphmind.core.support.identifiers import parse_arxiv_id
from graphmind.core.support.record import fingerprint
from graphmind.core.support.settings import load_settings
from graphmind.core.workflows import gates
from graphmind.core.workflows.setup import default_policy

MAX_FILE_BYTES = reading.MAX_FILE_BYTES


class AddedPaper(NamedTuple):
    id: str
    new: bool  # False if the same file was loaded before.


def add_file(content: bytes, name: str) -> AddedPaper:
    """Store the file at once. It is read by the first run."""
    choices = Choices(policy=default_policy(load_settings()))
    return _add(new_dossier(content, name, choices=choices), content)


def add_abstract(title: str, abstract: str, policy: Policy | None = None) -> AddedPaper:
    paper = reading.from_abstract(title, abstract)
    content = f"# {paper.title}\n\n## Abstract\n\n{paper.abstract}\n".encode()
    choices = Choices(policy=policy or default_policy(load_settings()))
    return _add(new_dossier(content, "abstract.md", choices=choices, as_read=paper), content)


def add_example() -> AddedPaper:
    content = example.PAPER.read_bytes()
    choices = Choices(
        policy=Policy(date=example.SUBMITTED, evidence_only=load_settings().evidence_only)
    )
    dossier = new_dossier(content, "example.md", choices=choices, example=True)
    if (added := _add(dossier, content)).new:
        add_reviews(Workspace(), added.id, example.reviews())
    return added


def add_arxiv(id_or_url: str) -> AddedPaper:
    paper, content = read_arxiv(id_or_url)
    choices = Choices(policy=default_policy(load_settings(), public=True))
    name = f"arXiv {paper.arxiv_id}"
    return _add(new_dossier(content, name, choices=choices, as_read=paper), content)


def names_arxiv_paper(text: str) -> bool:
    return parse_arxiv_id(text) is not None


def search_arxiv(title: str) -> list[Work]:
    return Arxiv(load_settings().arxiv_url, gates.for_user(name=title)).search(title)


def add_bundle(content: bytes) -> AddedPaper:
    """It gets an id of its own, so that it never replaces the user's work on the same paper."""
    workspace, bundle = Workspace(), read_bundle(content)
    choices = bundle.dossier.choices
    policy = choices.policy.but(
        sharing=Sharing(),  # Consent does not travel.
        evidence_only=choices.policy.evidence_only or load_settings().evidence_only,
    )
    theirs = ColleagueView(
        verdict=choices.own_verdict,
        notes=choices.notes,
        rulings=choices.rulings,
        novelty_section=as_written(visible(bundle.dossier.but(choices=choices.but(policy=policy)))),
    )
    choices = choices.but(
        policy=policy,
        own_verdict="undecided",
        notes="",
        rulings=SavedRulings(),
        questions=(),
        colleagues=(*choices.colleagues, theirs),
    )
    if (name := bundle.dossier.name) in {paper.name for paper in workspace.overviews()}:
        choices = choices.but(name=f"{name} (imported)")
    dossier = bundle.dossier.but(id=fingerprint(bundle), choices=choices)
    requests = [request.but(imported=True) for request in bundle.requests]
    if new := workspace.add(dossier, bundle.file, requests):
        add_reviews(workspace, dossier.id, bundle.reviews)
    return AddedPaper(dossier.id, new)


def read_arxiv(id_or_url: str) -> tuple[Paper, bytes]:
    """The paper and its file. The requests are logged under the id that the file gives it."""
    sent: list[SentRequest] = []
    id_ = None
    try:
        paper, content = _download(id_or_url, Gate(gates.QUERIES, sent.append))
        id_ = paper_id(content)
        return paper, content
    finally:
        for request in sent:
            gates.for_user(id_, f"arXiv {parse_arxiv_id(id_or_url)}").log(request)


def _download(id_or_url: str, gate: Gate) -> tuple[Paper, bytes]:
    """The paper, and the file that it was read from: its source if possible, else its PDF."""
    if (arxiv_id := parse_arxiv_id(id_or_url)) is None:
        raise BadInput(f"“{id_or_url}” is not an arXiv id or address, such as 1706.03762.")
    arxiv = Arxiv(load_settings().arxiv_url, gate)
    listing = arxiv.lookup(arxiv_id)
    try:
        content = arxiv.source(arxiv_id)
        paper = reading.read_bytes(content, arxiv_id)
        if not paper.body:
            raise BadInput("It holds no text.")
    except GraphMindError as error:
        content = arxiv.pdf(arxiv_id)
        paper = reading.read_bytes(content, f"{arxiv_id}.pdf")
        warning = f"The PDF was read, as the LaTeX source could not be used. {error}"
        paper = paper.but(warnings=(*paper.warnings, warning))
    abstract = paper.abstract or listing.abstract
    return paper.but(
        title=listing.title, abstract=abstract, date=listing.date, arxiv_id=arxiv_id
    ), content


def _add(dossier: Dossier, content: bytes) -> AddedPaper:
    return AddedPaper(dossier.id, Workspace().add(dossier, content))
