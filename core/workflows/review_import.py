"""Importing reviews from files: see what would happen, correct it, store it, undo it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from graphmind.core import reading
from graphmind.core.chair.importing.destinations import Known
from graphmind.core.chair.importing.preview import NEW, Corrections, Preview, forum_title, plan
from graphmind.core.chair.importing.review_files import File, read_files
from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.paper import Doubt, Paper
from graphmind.core.records.policy import Policy
from graphmind.core.records.reviews import Submission
from graphmind.core.records.revisions import Change
from graphmind.core.store import review_imports
from graphmind.core.store.review_imports import Delivery, LastImport
from graphmind.core.store.reviews import reviewed_papers, reviews_by_paper
from graphmind.core.store.workspace import Workspace, new_dossier, paper_id
from graphmind.core.support.content_id import code_id
from graphmind.core.support.errors import BadInput, GraphMindError
from graphmind.core.support.settings import load_settings
from graphmind.core.support.text import count, fold, listing, shorten
from graphmind.core.workflows import papers
from graphmind.core.workflows.setup import default_policy

__all__ = [
    "Imported",
    "LastImport",
    "last_import",
    "late_full_texts",
    "move_to_full_texts",
    "preview",
    "store",
    "undo",
]


class Imported(NamedTuple):
    changes: dict[str, list[Change]]  # By paper.
    created: int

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
        return " ".join(parts)


def preview(files: Sequence[File], corrections: Corrections = Corrections()) -> Preview:
    """Stores nothing of the reviews."""
    contents, workspace = read_files(files, corrections.roles), Workspace()
    stored = (_with_title(workspace, row.id) for row in reversed(workspace.overviews()))
    known = [Known(d.id, d.paper.title, d.paper.abstract, bool(d.paper.sections)) for d in stored]
    names = shorten(listing([name for name, _ in files]), 80)
    return plan(names, contents, corrections, known, reviews_by_paper(workspace))


def store(previewed: Preview) -> Imported:
    """All or nothing."""
    if previewed.questions:
        raise BadInput(previewed.questions[0].text)
    workspace, policy = Workspace(), default_policy(load_settings())
    taken = {row.id: row.name for row in workspace.overviews()}
    deliveries: dict[str, Delivery] = {}
    for paper in previewed.papers:
        if not paper.reviews or paper.destination is None:
            continue
        id_, new_paper = paper.destination, None
        if id_ == NEW:
            new_paper = _new_paper(paper.submission, policy, taken)
            id_ = new_paper[0].id
            taken[id_] = paper.submission.title
        earlier = deliveries[id_].reviews if id_ in deliveries else ()
        reviews = [*earlier, *paper.reviews]
        deliveries[id_] = Delivery(id_, reviews, paper.submission.date, new_paper)
    changes = review_imports.save_import(workspace, previewed.files, list(deliveries.values()))
    for paper in previewed.papers:
        if paper.destination and taken.get(paper.destination) == forum_title(paper.submission.id):
            _give_title(paper.destination, paper.submission)
    created = sum(delivery.new_paper is not None for delivery in deliveries.values())
    return Imported(dict(zip(deliveries, changes, strict=True)), created)


def last_import() -> LastImport | None:
    return review_imports.last_import(Workspace())


def undo(last: LastImport) -> str:
    """Says what it did. A review with a ruling or a pasted reply stays."""
    removed, restored, kept = review_imports.undo_import(Workspace(), last.number)
    parts = [f"Undid the import of {last.files}.", f"Removed {count(removed, 'review')}."]
    if restored:
        parts.append(f"Back to the earlier version: {count(restored, 'review')}.")
    if kept:
        parts.append(f"Kept, as you have worked on them: {count(kept, 'review')}.")
    return " ".join(parts)


def late_full_texts() -> dict[str, str]:
    """For each paper whose full text was added after its reviews, the id of that full text."""
    workspace, namesakes = Workspace(), defaultdict(list)
    for row in workspace.overviews():
        namesakes[fold(row.name)].append(row.id)
    reviewed, late = set(reviewed_papers(workspace)), {}
    for ids in (ids for ids in namesakes.values() if len(ids) == 2):
        full = [id_ for id_ in ids if workspace.get(id_).paper.sections]
        bare = [id_ for id_ in ids if id_ not in full]
        if len(full) == 1 and reviewed.intersection(ids) == set(bare):
            late[bare[0]] = full[0]
    return late


def move_to_full_texts(late: Mapping[str, str]) -> None:
    for bare_id, full_id in late.items():
        if bare := papers.find(bare_id):
            review_imports.move_reviews(Workspace(), bare, full_id)


def _with_title(workspace: Workspace, id_: str) -> Dossier:
    """A file that still waits for its assessment is read now, or its reviews would miss it."""
    dossier = workspace.get(id_)
    if dossier.as_read is None and not dossier.error:
        with suppress(GraphMindError):  # Its assessment will say why.
            paper = reading.read_bytes(workspace.file(id_), dossier.file_name)
            return workspace.record(id_, as_read=paper, read_by=code_id())
    return dossier


def _new_paper(
    submission: Submission, policy: Policy, taken: dict[str, str]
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
    while paper_id(content) in taken:  # Another submission has the same title.
        content += b"\n"
    choices = Choices(policy=policy.but(date=submission.date))
    return new_dossier(content, name, choices=choices, as_read=paper), content


def _in_full(submission: Submission) -> Paper:
    """What the file states replaces what the reader made of the text, and its doubts about that."""
    paper = reading.read_markdown(submission.text)
    return paper.corrected(submission.title or None, submission.abstract or None)


def _give_title(id_: str, submission: Submission) -> None:
    if submission.title != forum_title(submission.id):
        papers.choose(papers.get(id_), title=submission.title, abstract=submission.abstract or None)
