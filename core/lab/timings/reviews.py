"""Importing each system's reviews as the file grows, and a paper's rows as its reviews do."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from graphmind.core.lab._assessing import PAPER, assess, stored_offline
from graphmind.core.lab._dashboard import running_dashboard
from graphmind.core.lab.measure._prior_art import rows_of
from graphmind.core.lab.timings._clock import Clock, Timing
from graphmind.core.lab.timings._reviewed import Reviewed, reviewed, store
from graphmind.core.workflows import objections, papers, review_import, reviews

PAPERS, REVIEWS = 30, 4
_RULE = "=" * 75


class _Layout(NamedTuple):
    """How a system prints the head of a paper, and each review."""

    paper: str
    review: str


_LAYOUTS = {
    "CMT": _Layout(
        "Paper ID {id}\nPaper Title {title}\n\n",
        "Reviewer #{number}\nQuestions\n1. Weaknesses\n{text}\n\n",
    ),
    "HotCRP": _Layout(
        f"Paper #{{id}} Reviews and Comments\n{_RULE}\n* Paper #{{id}} {{title}}\n\n\n",
        f"Review #{{id}}{{letter}}\n{_RULE}\n\nWeaknesses\n----------\n{{text}}\n\n\n",
    ),
    "EasyChair": _Layout(
        "",
        "-------------------- REVIEW {number} --------------------\n"
        "SUBMISSION: {id}\nTITLE: {title}\n\n----------- Weaknesses -----------\n{text}\n\n\n",
    ),
}


def timings(data: Path, scale: int) -> Iterator[Timing]:
    clock, source = Clock(f"{PAPERS * scale} papers"), reviewed(data)
    forums = islice(rows_of(data / "reviews", "iclr2026-general-replies"), PAPERS * scale)
    notes = json.dumps([note for forum in forums for note in forum["notes"]])
    yield clock.once("Importing from OpenReview", store, "notes.json", notes.encode())
    for system, layout in _LAYOUTS.items():
        text = "".join(_printed(layout, list(islice(source, PAPERS * scale))))
        yield clock.once(f"Importing from {system}", store, "reviews.txt", text.encode())
    yield clock.once("Undoing an import", review_import.undo, review_import.last_import())

    clock = Clock(f"{REVIEWS * scale} reviews")
    assess(paper_id := stored_offline(data / PAPER))
    texts = (text for _, texts in source for text in texts)
    reviews.paste_review(paper_id, next(texts))
    objections.panel_of(papers.get(paper_id))  # This loads the models.
    reviews.remove_review(paper_id, reviews.reviews_of(paper_id)[0].reviewer)
    for text in islice(texts, REVIEWS * scale):
        reviews.paste_review(paper_id, text)
    yield clock.once("A paper's rows, with evidence", objections.panel_of, papers.get(paper_id))
    with running_dashboard() as dashboard:
        yield clock.page("Objections view", dashboard, f"compare?paper={paper_id}")


def _printed(layout: _Layout, submissions: list[Reviewed]) -> Iterator[str]:
    for id_, (title, texts) in enumerate(submissions, 1):
        yield layout.paper.format(id=id_, title=title)
        for number, text in enumerate(texts, 1):
            letter = chr(ord("A") + number - 1)
            yield layout.review.format(id=id_, title=title, number=number, letter=letter, text=text)
