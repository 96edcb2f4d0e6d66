"""Reads a forum page of OpenReview, as a browser copies it.

Each note has a title, then a byline such as "Official Reviewby Reviewer aB1c26 Jun 2026, 18:30",
then its fields. The copy loses the indentation that shows which note answers which.
"""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from graphmind.core.chair.importing.forms import (
    Answer,
    FilledForm,
    ListedPaper,
    bounded,
    common_headings,
    sections,
)
from graphmind.core.chair.importing.headings import is_confidential, role_of
from graphmind.core.chair.importing.scores import is_choice
from graphmind.core.records.reviews import Reply, Submission
from graphmind.core.sources.openreview_notes import NOT_REVIEW_TEXT
from graphmind.core.support.tables import column_key
from graphmind.core.support.text import squeeze

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_DAY = rf"(?P<day>\d\d) (?P<month>{'|'.join(_MONTHS)})t? (?P<year>\d{{4}})"
_NOTE = re.compile(
    r"^(?P<above>(?:Replying to .*\n+)?(?:.+\n+)?)(?P<kind>[A-Z][A-Za-z -]{3,40}?) ?by (?P<who>.+?)"
    rf"\s{{0,3}}{_DAY}(?:,| at) (?P<time>\d\d?:\d\d)(?P<readers>.*)",
    re.MULTILINE,
)
_PAGE_START = re.compile(r"^.{0,20}Go to .{1,100} homepage *$", re.MULTILINE)
_ICONS = re.compile(r"^(?:Copy URL of note \S+|[−＝≡]+)$", re.MULTILINE)
_BUTTONS = re.compile(r"^Add:(?:\S.*)?(?:\n+[^\n.:]{1,60}){0,12}\s*\Z", re.MULTILINE)
_FOOTER = re.compile(r"^\W*About OpenReview *$", re.MULTILINE)
# What a browser's "copy as Markdown" adds: marks around headings and fields, and links.
_MARKDOWN = re.compile(
    r"^#{2,5} |^\*\*([^*\n]+:)\*\*|!?\[([^\[\]\n]*)\]\(https://openreview\.net/[^)\n]*\)",
    re.MULTILINE,
)
_FIELD = re.compile(
    r"^([A-Z][A-Za-z;'’/&-]*(?: [A-Z(][A-Za-z;'’/&()-]*){0,14}):(?: +|$)", re.MULTILINE
)
_IS_REVIEW = re.compile(r"(?:(?:Official|Emergency|Paper) )?Review")
_TO_ALL = re.compile(
    r"\b(?:general|global|common|overall|joint) (?:response|repl|comment|rebuttal)|final remarks"
    r"|\b(?:all|dear|thank)(?: of)?(?: the| our)? reviewers\b|author rebuttal by"
    r"|\b(?:dear|to|for)(?: the)? (?:s?acs?|area chairs?)\b|summary of (?:the )?(?:re|chan|disc)",
    re.IGNORECASE,
)
_GREETING = 120  # Characters at the start of a reply that may say who it is for.


class Note(NamedTuple):
    kind: str
    author: str
    title: str  # With the "Replying to" line above it, if there is one.
    readers: str
    posted: tuple[int, int, int, str]
    body: str


def read(text: str) -> list[ListedPaper]:
    """The papers of one or more forum pages, or none if the text is something else."""
    if not re.search(r"Review ?by ", text):
        return []
    plain = _ICONS.sub("", _MARKDOWN.sub(lambda mark: mark[1] or mark[2] or "", text))
    pages = (_FOOTER.split(page)[0] for page in _PAGE_START.split(plain))
    return [paper for paper in map(_paper, pages) if paper.forms]


def answers_in(body: str, common: set[str]) -> list[Answer]:
    """A review's fields. A line such as "Minor: ..." is the reviewer's own, and starts none."""
    answers = [("Review", _FIELD.split(body, maxsplit=1)[0])]
    is_due = not answers[0][1].strip()  # At the start, and after a field of one line.
    for label, text in sections(_FIELD, body):
        key, is_inline = column_key(label[1]), not text.startswith("\n")
        line, _, rest = text.partition("\n")
        is_routine = NOT_REVIEW_TEXT.search(key) and (label[1] in common or "_" in key)
        is_prose = not is_inline and role_of(key) == "text"
        is_private = is_confidential(key) and key not in ("author", "authors")  # Of a cited work.
        # A score with text below it is the reviewer's own.
        is_field = not is_choice(line.strip()) and (is_due or is_prose or is_routine)
        if is_field or is_private or is_choice(text.strip()):
            answers.append((label[1], text))
            is_due = is_inline and not rest.strip() and role_of(key) != "text"
        else:
            answers[-1] = answers[-1][0], answers[-1][1] + label[0] + text
    return [(heading, text) for heading, text in answers if text.strip()]


def _paper(page: str) -> ListedPaper:
    notes = [_note(byline, body) for byline, body in sections(_NOTE, page)]
    reviews = [note for note in notes if _IS_REVIEW.fullmatch(note.kind)]
    common = common_headings([_FIELD.findall(review.body) for review in reviews])
    replies = sorted(_replies(notes, reviews), key=lambda reply: reply[0].posted)
    forms = [
        FilledForm(
            review.author,
            answers_in(review.body, common),
            [_reply(note, to_all=not to) for note, to in replies if to in (review, None)],
        )
        for review in reviews
    ]
    return ListedPaper(_submission(_NOTE.split(page, maxsplit=1)[0]), forms)


def _note(byline: re.Match[str], body: str) -> Note:
    # Some browsers put the readers and the link to the revisions on lines of their own.
    lines = _BUTTONS.sub("", bounded(body)).lstrip().split("\n")
    start = next((i for i, line in enumerate(lines[:8]) if _FIELD.match(line)), 0)
    return Note(
        kind=byline["kind"],
        author=squeeze(byline["who"].partition("(")[0]),  # A chair sees real names in brackets.
        title=byline["above"],
        readers=" ".join([byline["readers"], *lines[:start]]),
        posted=(*_day(byline), byline["time"].zfill(5)),
        body="\n".join(lines[start:]).strip(),
    )


def _submission(head: str) -> Submission:
    above, download, below = head.partition("Download PDF")
    lines = [line for line in above.split("\n") if line.strip()]
    fields = {label[1]: text for label, text in sections(_FIELD, head)}
    has_title = lines and (download or "Abstract" in fields) and not _FIELD.match(lines[0])
    date = None
    if posted := re.search(rf"^{_DAY}", below or head, re.MULTILINE):
        with suppress(ValueError):
            date = dt.date(*_day(posted))
    return Submission(
        id=next(iter(fields.get("Submission Number", "").split()), ""),
        title=squeeze(lines[-1 if download else 0]) if has_title else "",
        abstract=squeeze(fields.get("Abstract", "").split("Filter by reply")[0]),
        date=date,
    )


def _replies(notes: Sequence[Note], reviews: Sequence[Note]) -> Iterator[tuple[Note, Note | None]]:
    """Each of the authors' notes, with the review that it answers, or None if it is to all."""
    above: Note | None = None
    for note in notes:
        is_private = "confidential" in f"{note.kind} {note.title}".casefold()
        if note in reviews:
            above = note
        elif note.kind in ("Meta Review", "Decision", "Public Comment"):
            above = None
        elif note.author == "Authors" and not is_private and _reply(note, to_all=False).text:
            above = _addressee(note, reviews, above)
            yield note, above


def _addressee(note: Note, reviews: Sequence[Note], above: Note | None) -> Note | None:
    """The review that a reply names, or else the one that it stands under."""
    for place in (note.title, note.readers, _reply(note, to_all=False).text[:_GREETING]):
        named = [r for r in reviews if re.search(rf"{re.escape(r.author)}(?![a-z\d])", place)]
        if len(named) == 1:
            return named[0]
        if _TO_ALL.search(place):
            return None
    return above if above and above.posted <= note.posted else None


def _reply(note: Note, *, to_all: bool) -> Reply:
    """The first field of a note holds its text. A withdrawal's is a confirmation."""
    label = _FIELD.match(note.body)
    if label and not re.search("Comment|Rebuttal|Respons|Reply|Remarks", label[1]):
        return Reply(text="")
    return Reply(text=note.body[label.end() if label else 0 :].strip(), to_all=to_all)


def _day(date: re.Match[str]) -> tuple[int, int, int]:
    return int(date["year"]), _MONTHS.index(date["month"]) + 1, int(date["day"])
