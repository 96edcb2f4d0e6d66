"""What an import of reviews would do, and what it must ask first."""

import datetime as dt
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pydantic import Field

from graphmind.core.chair.importing.columns import Column, Role
from graphmind.core.chair.importing.destinations import Destinations, Known
from graphmind.core.chair.importing.review_files import Contents, submission_key
from graphmind.core.chair.importing.scores import likely_scale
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
    scale: Scale | None  # None without novelty scores. While it is a question, a suggestion.
    scale_is_assumed: bool
    papers: Sequence[PlannedPaper]
    questions: Sequence[ImportQuestion]  # Nothing is imported while there is one.

    @property
    def scale_note(self) -> str:
        if self.scale is None:
            return "No novelty scores were found."
        assumed = " (assumed)" * self.scale_is_assumed
        novel_from = math.ceil(self.scale.novel_from)
        return f"Novelty scale: {self.scale}{assumed}. {novel_from} or more counts as novel."


def plan(
    files: str,
    contents: Contents,
    corrections: Corrections,
    known: Sequence[Known],
    stored: Mapping[str, Sequence[Review]],
) -> Preview:
    scores = [r.novelty for s in contents.submissions for r in s.reviews if r.novelty is not None]
    stated = max(contents.stated_scales, key=lambda scale: scale != Scale(), default=None)
    scale = corrections.scale or stated or likely_scale(scores)
    destinations = Destinations(known, stored)
    papers = [_planned(s, scale, corrections, destinations, stored) for s in contents.submissions]
    return Preview(
        files=files,
        columns=list(contents.columns.values()),
        unread_sheets=contents.unread_sheets,
        scale=scale if scores else None,
        scale_is_assumed=not (corrections.scale or stated),
        papers=papers,
        questions=[
            *_column_questions(files, contents),
            *_scale_questions(scores, scale, is_chosen=corrections.scale is not None),
            *_paper_questions(papers, contents),
        ],
    )


def _planned(
    found: Submission,
    scale: Scale,
    corrections: Corrections,
    destinations: Destinations,
    stored: Mapping[str, Sequence[Review]],
) -> PlannedPaper:
    key = submission_key(found)
    title = corrections.titles.get(key, "").strip() or found.title
    submission = found.but(title=title, date=corrections.deadline or found.date)
    destination = corrections.papers.get(key) or destinations.claim(submission) or NEW
    if not title and found.is_forum:
        submission = submission.but(title=forum_title(found.id))
    reviews = [
        review if review.novelty is None else review.but(scale=scale)
        for place, review in enumerate(found.reviews)
        if (key, place) not in corrections.skipped_reviews and destination != SKIP
    ]
    return PlannedPaper(
        key=key,
        submission=submission,
        destination=None if destination == NEW and not submission.title else destination,
        reviews=reviews,
        changes=merge(stored.get(destination, ()), reviews, revise=True),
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


def _scale_questions(
    scores: Sequence[float], scale: Scale, is_chosen: bool
) -> Iterator[ImportQuestion]:
    if not scores:
        return
    found = f"The novelty scores run from {min(scores):g} to {max(scores):g}"
    if not scale.low <= min(scores) <= max(scores) <= scale.high:
        yield ImportQuestion(
            "scale", f"{found}, which is outside {scale}. Which scale are they on?"
        )
    elif scale != Scale() and not is_chosen:
        text = f"The novelty scale seems to be {scale}, and not the usual 1 to 4. Which is it?"
        yield ImportQuestion("scale", text)


def _paper_questions(
    papers: Sequence[PlannedPaper], contents: Contents
) -> Iterator[ImportQuestion]:
    if untitled := sum(len(paper.reviews) for paper in papers if paper.destination is None):
        text = f"No title says which paper is meant by {count(untitled, 'review')}."
        yield ImportQuestion("paper", text + _left_out(contents))


def _left_out(contents: Contents) -> str:
    left = [f"“{c.heading}”" for c in contents.columns.values() if c.role == "left"]
    return f" Left out: {listing(left)}." if left else ""
