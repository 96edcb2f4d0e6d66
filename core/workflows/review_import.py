"""Importing reviews from files: see what would happen, correct it, store it, undo it."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from graphmind.core import reading
from graphmind.core.chair.importing.destinations import Destinations
from graphmind.core.chair.importing.listings import read_listing
from graphmind.core.chair.importing.preview import NEW, Corrections, Preview, forum_title, plan
from graphmind.core.chair.importing.review_files import File, read_files
from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.paper import Doubt, Paper
from graphmind.core.records.policy import Policy
from graphmind.core.records.reviews import Scale, Submission
from graphmind.core.records.revisions import Change
from graphmind.core.store import review_imports, reviews, titles
from graphmind.core.store.joining import join_papers
from graphmind.core.store.review_imports import Delivery, LastImport
from graphmind.core.store.workspace import Workspace, new_dossier, paper_id
from graphmind.core.support.content_id import code_id
from graphmind.core.support.errors import BadInput, GraphMindError
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.support.settings import load_settings
from graphmind.core.support.text import count, encodable, listing, shorten
from graphmind.core.workflows import deleting, papers
from graphmind.core.workflows.setup import default_policy

__all__ = [
    "Imported",
    "LastImport",
    "is_listing",
    "last_import",
    "late_full_texts",
    "move_to_full_texts",
    "pasted",
    "preview",
    "settle_scale",
    "store",
    "undo",
]

PASTED = "the pasted text"


class Imported(NamedTuple):
    changes: dict[str, list[Change]]  # By paper.
    created: int
    dated: int
    kept_own_date: int

    def __str__(self) -> str:
        changes = [change for each in self.changes.values() for change in each]
        new, revised = sum(not c.before for c in changes), sum(c.is_revision for c in changes)
        parts = [f"Added {count(new, 'review')} to {count(len(self.changes), 'paper')}."]
        if revised:
            parts.append(f"Replaced by a new version: {count(revised, 'review')}.")
        if same := len(changes) - new - revised:
            parts.append(f"Already there: {count(same, 'review')}.")
        if self.created:
            parts.append(f"New in the workspace: {count(self.created, 'paper')}.")
        if self.dated:
            parts.append(f"Given the submission date: {count(self.dated, 'paper')}.")
        if self.kept_own_date:
            parts.append(
                f"Left with the date you gave before: {count(self.kept_own_date, 'paper')}."
            )
        return " ".join(parts)


def is_listing(text: str) -> bool:
    """Whether pasted text is a reviewing system's page or download, and not one bare review."""
    return bool(read_listing(text.replace("\r\n", "\n")))


def pasted(text: str, paper_in_view: str | None) -> tuple[list[File], Corrections]:
    """Pasted reviews as a file to import. If they name no paper, they are of the one in view."""
    return [(PASTED, encodable(text).encode())], Corrections(untitled_to=paper_in_view)


def preview(files: Sequence[File], corrections: Corrections = Corrections()) -> Preview:
    """What importing these files would do. Only the papers that they may be about are looked at."""
    contents, workspace = read_files(files, corrections.roles), Workspace()
    for id_ in titles.unread(workspace):
        _read_title(workspace, id_)
    found = contents.submissions
    wanted = [*(paper.title for paper in found), *corrections.titles.values()]
    known = titles.candidates(workspace, wanted, [paper.id for paper in found if paper.is_forum])
    ids = [*(paper.id for paper in known), *corrections.papers.values()]
    ids += filter(None, [corrections.untitled_to])
    stored = reviews.reviews_by_paper(workspace, ids)
    for bare_id, full_id in _late_among(stored).items():  # `store` will join them.
        stored[full_id] = reviews.reviews_of(workspace, bare_id)
    destinations = Destinations(known, stored, partial(titles.all_titles, workspace))
    names = shorten(listing([name for name, _ in files]), 80)
    remembered = reviews.known_scales(workspace, contents.scale_hints)
    return plan(names, contents, corrections, destinations, remembered)


def store(previewed: Preview) -> Imported:
    """Import all or nothing. A late full text first takes over its paper's earlier reviews."""
    if previewed.questions:
        raise BadInput(previewed.questions[0].text)
    workspace, policy = Workspace(), default_policy(load_settings())
    deliveries: dict[str, Delivery] = {}
    for paper in previewed.papers:
        if not paper.reviews or paper.destination is None:
            continue
        id_, new_paper = paper.destination, None
        if id_ == NEW:
            new_paper = _new_paper(paper.submission, policy, workspace, deliveries)
            id_ = new_paper[0].id
        arriving = [*(deliveries[id_].reviews if id_ in deliveries else ()), *paper.reviews]
        date = paper.submission.date
        deliveries[id_] = Delivery(id_, arriving, date, new_paper, previewed.has_deadline)
    if late := {b: full for b, full in _late_among(deliveries).items() if b not in deliveries}:
        move_to_full_texts(late)
    saved = review_imports.save_import(workspace, previewed.files, list(deliveries.values()))
    for form in previewed.scales:
        if not form.question:
            with suppress(BadInput):  # Those scores are on another scale, so it stays a question.
                reviews.settle_scale(workspace, form.id, form.scale)
    _give_titles(workspace, previewed)
    return Imported(
        changes={id_: each.changes for id_, each in zip(deliveries, saved, strict=True)},
        created=sum(delivery.new_paper is not None for delivery in deliveries.values()),
        dated=sum(each.is_dated for each in saved),
        kept_own_date=sum(each.kept_own_date for each in saved),
    )


def settle_scale(form: str, scale: Scale) -> int:
    """Answer the question about a form's scale for its stored reviews. Says how many there are."""
    return reviews.settle_scale(Workspace(), form, scale)


def last_import() -> LastImport | None:
    return review_imports.last_import(Workspace())


def undo(last: LastImport) -> str:
    """Says what it did. A review with a ruling or a pasted reply stays."""
    removed, restored, kept = review_imports.undo_import(Workspace(), last.number)
    if not last.is_change:
        return f"Nothing to undo: the latest import, of {last.files}, changed nothing."
    parts = [f"Undid the import of {last.files}.", f"Removed {count(removed, 'review')}."]
    if restored:
        parts.append(f"Back to the earlier version: {count(restored, 'review')}.")
    if kept:
        parts.append(f"Kept, as you have worked on them: {count(kept, 'review')}.")
    return " ".join(parts)


def late_full_texts() -> dict[str, str]:
    """For each paper whose full text was added after its reviews, the id of that full text."""
    return titles.late_full_texts(Workspace())


def move_to_full_texts(late: Mapping[str, str]) -> None:
    """Make one paper of each pair, with the reviews, rulings, votes, notes and runs of both."""
    for bare_id, full_id in late.items():
        paper_jobs.cancel(bare_id)
        join_papers(Workspace(), bare_id, full_id)
    deleting.clear_traces()


def _late_among(paper_ids: Container[str]) -> dict[str, str]:
    return {bare: full for bare, full in late_full_texts().items() if full in paper_ids}


def _read_title(workspace: Workspace, id_: str) -> None:
    """A file that still waits for its assessment is read now, or its reviews would miss it."""
    with suppress(GraphMindError):  # Its assessment will say why.
        paper = reading.read_bytes(workspace.file(id_), workspace.get(id_).file_name)
        workspace.record(id_, as_read=paper, read_by=code_id())


def _new_paper(
    submission: Submission, policy: Policy, workspace: Workspace, arriving: Container[str]
) -> tuple[Dossier, bytes]:
    if submission.text:
        paper, name, content = _in_full(submission), "paper.md", submission.text.encode()
    elif submission.abstract:
        paper, name = reading.from_abstract(submission.title, submission.abstract), "abstract.md"
        content = f"# {paper.title}\n\n## Abstract\n\n{paper.abstract}\n".encode()
    else:
        doubt = Doubt(field="abstract", text="Only the title is known. Add the abstract.")
        paper, name = Paper(title=submission.title, doubts=[doubt]), "title.md"
        content = f"# {submission.title}\n".encode()
    while paper_id(content) in arriving or paper_id(content) in workspace:
        content += b"\n"  # Another submission has the same title.
    choices = Choices(policy=policy.but(date=submission.date))
    return new_dossier(content, name, choices=choices, as_read=paper), content


def _in_full(submission: Submission) -> Paper:
    """What the file states replaces what the reader made of the text, and its doubts about that."""
    paper = reading.read_markdown(submission.text)
    return paper.corrected(submission.title or None, submission.abstract or None)


def _give_titles(workspace: Workspace, previewed: Preview) -> None:
    """Name the papers that an earlier import knew only by their forum."""
    by_id = {p.destination: p.submission for p in previewed.papers if p.submission.is_forum}
    for known in titles.candidates(workspace, [forum_title(s.id) for s in by_id.values()]):
        if (found := by_id.get(known.id)) and found.title != known.title:
            papers.choose(papers.get(known.id), title=found.title, abstract=found.abstract or None)
