"""Reads HotCRP's reviews as text: its download of reviews, and its offline review forms."""

import re

from graphmind.core.chair.importing.forms import Answer, FilledForm, ListedPaper, bounded, sections
from graphmind.core.chair.importing.headings import MAIN_SCORES, role_of
from graphmind.core.records.reviews import Reply, Submission
from graphmind.core.support.tables import column_key
from graphmind.core.support.text import squeeze

_SECTION = re.compile(
    r"^(?:.{0,80}?(?:Paper #(?P<paper>\d+) Reviews and Comments"
    r"|Review(?: #(?P<of>\d+)(?P<letter>[A-Z]*))?(?: \[.*\])?) *\n={20,}"
    r"|(?P<comment>(?:Draft )?(?:Comment|(?:\S+ ){0,3}Response)\b.*(?:\n.+)?)\n-{70,}) *$",
    re.MULTILINE,
)
_TITLE = re.compile(r"^(?:\* )?Paper:? #(\d+):? (.+(?:\n(?!\* )[^\n]+)*)", re.MULTILINE)
_FIELD = re.compile(r"(?<=\n\n)(.+(?:\n.+){0,3}?)\n(-{3,}) *$", re.MULTILINE)
_RULE = re.compile(r"^(?:\* ){10,}\* *$", re.MULTILINE)  # Between two papers.
_FULL_WIDTH = 75  # The underline of a heading that takes several lines.

_FORM = re.compile(r"^==\+== Begin Review(?: #(\d+)([A-Z]*))?.*", re.MULTILINE)
_FORM_FIELD = re.compile(
    r"^==[+*]== (?:[A-Z]\. )?(.+)((?:\n==[-*]==  .*|\n==-==.*)*)", re.MULTILINE
)
_FORM_ONLY = ("=", "Paper #", "Reviewer:", "Version", "Review Readiness", "Scratchpad", "End Rev")


def read(text: str) -> list[ListedPaper]:
    """The papers in the text, or none if it is something else."""
    if _FORM.search(text):
        return [_offline_form(start, body) for start, body in sections(_FORM, text)]
    papers: dict[str, ListedPaper] = {}
    paper = ListedPaper(Submission(), [])
    for start, body in sections(_SECTION, _RULE.sub("", text)):
        if comment := start["comment"]:
            if re.search(r"Response|\(Author\)", comment) and not comment.startswith("Draft"):
                reply = Reply(text=body.strip(), to_all=True)
                paper.forms[:] = [f._replace(replies=[*f.replies, reply]) for f in paper.forms]
            continue
        titled = _TITLE.search(_FIELD.split(body, maxsplit=1)[0])
        if number := start["paper"] or start["of"] or (titled and titled[1]):
            submission = Submission(id=number, title=squeeze(titled[2]) if titled else "")
            paper = papers.setdefault(number, ListedPaper(submission, []))
        if not start["paper"]:
            paper.forms.append(FilledForm(_reviewer(start["letter"]), _answers(bounded(body))))
    return [paper for paper in papers.values() if paper.forms]


def _reviewer(letter: str | None) -> str:
    """The name by which the authors' response knows a reviewer."""
    return f"Reviewer {letter}" if letter else ""


def _answers(body: str) -> list[Answer]:
    """A field's heading is underlined to exactly its length, which a reviewer's own seldom is."""
    answers: list[Answer] = []
    for field, text in sections(_FIELD, body):
        heading = squeeze(field[1])
        if len(field[2]) == min(len(heading), _FULL_WIDTH) or not answers:
            is_score = role_of(column_key(heading)) in MAIN_SCORES
            choice = re.fullmatch(r"\s*(-?\d+)\. (.+(?:\n +.+)*)\s*", text) if is_score else None
            answers.append((heading, f"{choice[1]}: {squeeze(choice[2])}" if choice else text))
        else:
            answers[-1] = answers[-1][0], answers[-1][1] + field[0] + text
    return answers


def _offline_form(start: re.Match[str], body: str) -> ListedPaper:
    """Lines that start with "==-==" hold the title, a field's choices, and who may see it."""
    submission, answers = Submission(), list[Answer]()
    for field, text in sections(_FORM_FIELD, body):
        heading, notes = field[1].strip(), re.sub(r"==[-*]==", "", field[2])
        choices = dict(re.findall(r"^\s*(?:Choices: )?(-?\d+)\. (.+)", notes, re.MULTILINE))
        if heading.startswith("Paper #"):
            title = squeeze(notes.partition("Title:")[2])
            submission = Submission(id=heading.removeprefix("Paper #"), title=title)
        elif choices and (chosen := text.strip().partition(".")[0]) in choices:
            scale = f"{min(map(int, choices))} to {max(map(int, choices))}"
            answers.append((f"{heading} ({scale})", f"{chosen}: {choices[chosen]}"))
        elif not choices and not heading.startswith(_FORM_ONLY):
            is_hidden = re.search(r"hidden from authors\)|only to admin|\(secret", notes)
            answers.append((heading + " (hidden from authors)" * bool(is_hidden), text))
    return ListedPaper(submission, [FilledForm(_reviewer(start[2]), answers)])
