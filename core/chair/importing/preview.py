"""What an import of reviews would do, and what it must ask first."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field

from graphmind.core.chair.importing.columns import Column
from graphmind.core.chair.importing.destinations import Destinations
from graphmind.core.chair.importing.headings import Role
from graphmind.core.chair.importing.review_files import Contents, submission_key
from graphmind.core.chair.importing.scales import FormScale, form_scales
from graphmind.core.records.reviews import Review, Scale, Submission
from graphmind.core.records.revisions import Change, merge
from graphmind.core.support.record import Record
from graphmind.core.support.text import count, listing

NEW, SKIP = "new", "skip"
Topic = Literal["columns", "scale", "paper"]


class Corrections(Record):
    """The user's answers. Papers go by `submission_key`, and columns by their key."""

    roles: dict[str, Role] = Field(default_factory=dict)
    scale: Scale | None = None
    papers: dict[str, str] = Field(default_factory=dict)  # A paper's id, NEW or SKIP.
    titles: dict[str, str] = Field(default_factory=dict)
    skipped_reviews: frozenset[tuple[str, int]] = frozenset()  # The paper, and the place in it.
    deadline: dt.date | None = None
    untitled_to: str | None = None  # The paper for reviews that name none.


class ImportQuestion(NamedTuple):
    topic: Topic
    text: str


@dataclass(frozen=True)
class PlannedPaper:
    key: str
    submission: Submission  # As corrected, with every review found.
    destination: str | None  # A paper's id, NEW or SKIP. None while that is a question.
    reviews: Sequence[Review]  # Those to import.
    changes: Sequence[Change]
    similar_title: str = ""


@dataclass(frozen=True)
class Preview:
    files: str
    columns: Sequence[Column]
    unread_sheets: Sequence[str]
    has_deadline: bool
    scales: Sequence[FormScale]  # One for each review form with a novelty score.
    papers: Sequence[PlannedPaper]
    questions: Sequence[ImportQuestion]  # Nothing is imported while there is one.

    @property
    def open_scale(self) -> FormScale | None:
        """A form whose scale nobody has stated. The answer may follow the import."""
        return next((form for form in self.scales if form.question), None)

    @property
    def scale_note(self) -> str:
        notes = dict.fromkeys(form.note for form in self.scales)
        return " ".join(notes) or "No novelty scores were found."


def plan(
    files: str,
    contents: Contents,
    corrections: Corrections,
    destinations: Destinations,
    remembered: Mapping[str, Scale],
) -> Preview:
    """`remembered` has the scales that are known for review forms from earlier imports."""
    scales = form_scales(contents, corrections.scale, remembered)
    by_form = {form.id: form.scale for form in scales}
    papers = [_planned(s, by_form, corrections, destinations) for s in contents.submissions]
    return Preview(
        files=files,
        columns=list(contents.columns.values()),
        unread_sheets=contents.unread_sheets,
        has_deadline=corrections.deadline is not None,
        scales=scales,
        papers=papers,
        questions=[
            *_column_questions(files, contents),
            *(ImportQuestion("scale", f.question) for f in scales if f.must_be_answered),
            *_paper_questions(papers, contents),
        ],
    )


def _planned(
    found: Submission,
    scales: Mapping[str, Scale],
    corrections: Corrections,
    destinations: Destinations,
) -> PlannedPaper:
    key = submission_key(found)
    title = corrections.titles.get(key, "").strip() or found.title
    submission = found.but(title=title, date=corrections.deadline or found.date)
    in_view = None if title else corrections.untitled_to
    destination = corrections.papers.get(key) or in_view or destinations.claim(submission) or NEW
    if not title and found.is_forum:
        submission = submission.but(title=forum_title(found.id))
    reviews = [
        review if review.novelty is None else review.but(scale=scales[review.form])
        for place, review in enumerate(found.reviews)
        if (key, place) not in corrections.skipped_reviews and destination != SKIP
    ]
    return PlannedPaper(
        key=key,
        submission=submission,
        destination=None if destination == NEW and not submission.title else destination,
        reviews=reviews,
        changes=merge(destinations.reviews.get(destination, ()), reviews, revise=True),
        similar_title=destinations.similar_title(title) if destination == NEW else "",
    )


def forum_title(forum: str) -> str:
    """Stands in until a file or the user gives the paper's title."""
    return f"OpenReview forum {forum}"


def _column_questions(files: str, contents: Contents) -> Iterator[ImportQuestion]:
    for message in contents.unreadable_scores:
        yield ImportQuestion("columns", message)
    if not contents.columns:
        text = f"No reviews were found in {files}. From OpenReview, export the replies as well."
        yield ImportQuestion("columns", text)
    elif not contents.submissions:
        text = f"No reviews were found in {files}. Which column holds their text?"
        yield ImportQuestion("columns", text + _left_out(contents))


def _paper_questions(
    papers: Sequence[PlannedPaper], contents: Contents
) -> Iterator[ImportQuestion]:
    if untitled := sum(len(paper.reviews) for paper in papers if paper.destination is None):
        text = f"No title says which paper is meant by {count(untitled, 'review')}."
        yield ImportQuestion("paper", text + _left_out(contents))


def _left_out(contents: Contents) -> str:
    left = [f"“{c.heading}”" for c in contents.columns.values() if c.role == "left"]
    return f" Left out: {listing(left)}." if left else ""
