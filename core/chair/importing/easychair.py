"""Reads EasyChair's reviews as text: a chair's "List of reviews", and the form sent to authors."""

import re

from graphmind.core.chair.importing.forms import Answer, FilledForm, ListedPaper, bounded, sections
from graphmind.core.chair.importing.scores import is_choice
from graphmind.core.records.reviews import Reply, Submission
from graphmind.core.support.text import squeeze

_SECTION = re.compile(
    r"^(?:[*+=]{8,}|-{16,}) (?P<kind>PAPER|REVIEW(?= \d)|META-?REVIEW|SUMMARY OF REVIEWS|COMMENT"
    r"|REBUTTAL|(?:AUTHORS?'? )?RESPONSE)(?P<which>.*?) [*+=-]{8,} *$"
    r"|^SUBMISSION: \d+ *\nTITLE: .*\s*(?=^-{16,} (?:META-?)?REVIEW)",
    re.MULTILINE,
)
_FIELD = re.compile(r"^-{4,} ([^\n-].*?) -{4,} *$", re.MULTILINE)
_LINE = re.compile(r"^([^:\n]{1,200}): *(.*)", re.MULTILINE)
_PARTS = re.compile(r"\s*(?:(?:SCORE|SELECTION): *(.*)\s*)?(?:-+ TEXT:)?((?s:.*))")


def read(text: str) -> list[ListedPaper]:
    """The papers in the text, or none if it is something else."""
    papers: dict[str, ListedPaper] = {}
    paper = ListedPaper(Submission(), [])
    for start, body in sections(_SECTION, text):
        kind, which = start["kind"] or "", (start["which"] or "").strip()
        head = dict(_LINE.findall(_FIELD.split(bounded(body), maxsplit=1)[0]))
        number = which if kind == "PAPER" else head.get("SUBMISSION") or head.get("PAPER")
        if number and kind in ("PAPER", "REVIEW"):
            submission = Submission(id=number.strip(), title=squeeze(head.get("TITLE", "")))
            paper = papers.setdefault(submission.id, ListedPaper(submission, []))
        if kind == "REVIEW":
            place, _, name = which.partition(" (")
            reviewer = name.removesuffix(")") or f"Reviewer {place}"
            scores = [(label, line) for label, line in head.items() if _is_score(label, line)]
            paper.forms.append(FilledForm(reviewer, [*scores, *_answers(body)]))
        elif kind.endswith(("REBUTTAL", "RESPONSE")):
            reply = Reply(text=body.strip(), to_all=True)
            paper.forms[:] = [f._replace(replies=[*f.replies, reply]) for f in paper.forms]
    return [paper for paper in papers.values() if paper.forms]


def _is_score(label: str, line: str) -> bool:
    return label not in ("SUBMISSION", "PAPER", "TITLE") and is_choice(line.strip())


def _answers(body: str) -> list[Answer]:
    """One field may hold both a score and the words that explain it."""
    answers = []
    scored = {label.casefold() for label, _ in _LINE.findall(_FIELD.split(body, maxsplit=1)[0])}
    for field, written in sections(_FIELD, body):
        parts = _PARTS.fullmatch(written)
        assert parts, "Every part is optional."
        heading, (score, text) = field[1], parts.groups()
        if score:
            answers.append((heading, score))
        if text.strip():
            has_score = score or heading.casefold() in scored
            answers.append((f"Comments on {heading}" if has_score else heading, text))
    return answers
