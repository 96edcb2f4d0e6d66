"""What each column of a review file holds, guessed from its heading and its cells."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from graphmind.core.chair.importing.scores import parse_score
from graphmind.core.sources.openreview_notes import ABOUT_IDENTITY, NOT_REVIEW_TEXT, is_blank
from graphmind.core.support.record import Record
from graphmind.core.support.text import fold, shorten

Role = Literal[
    "title",
    "paper_id",
    "abstract",
    "reviewer",
    "text",
    "reply",
    "novelty",
    "confidence",
    "overall",
    "left",
]
ROLE_NAMES: dict[Role, str] = {
    "title": "Paper title",
    "paper_id": "Paper id",
    "abstract": "Abstract",
    "reviewer": "Reviewer",
    "text": "Review text",
    "reply": "Authors' reply",
    "novelty": "Novelty score",
    "confidence": "Confidence",
    "overall": "Overall score",
    "left": "Left out",
}
FORM_ROLES: tuple[Role, ...] = ("reviewer", "text", "novelty", "confidence", "overall", "left")
PROSE_WORDS = 8  # Cells this long, in a column named like a score, are the reviewer's comments.

Cells = Mapping[str, str]

_NUMBERED_QUESTION = re.compile(r"^q?\d+[.:)]?_\(?")  # As CMT's "Q3 (Weaknesses)".
_COMMENT = re.compile(r"comment|justif|explan|reason|remark|notes?$")
_DECORATION = re.compile(r"^content[._]|[._]value$|[(\[].*|\d+_(?:to_)?\d+$|out_of_\d+|/\d+$")
# The first pattern that matches a heading decides.
_GUESSES: list[tuple[Role, str]] = [
    ("left", r"e_?mail|meta_?review|decision"),
    ("left", r"_(to|for)_(the_)?(s?acs?$|s?pcs?$|chair|editor|committee|area|program)"),
    ("left", r"^review_(id|title|number|no|date|url|link|length|count)$"),
    ("reply", r"^(authors?_?s?_)?(rebuttal|reply|response)(_text)?$"),
    ("title", r"^((paper|submission|manuscript|article)_?)?title$"),
    ("title", r"^(paper|submission|manuscript)(_name)?$"),
    ("paper_id", r"^forum(_id)?$|^(paper|submission|manuscript)_?(id|number|no)$"),
    ("abstract", r"^((paper|submission)_)?abstract$"),
    ("reviewer", r"^(reviewer|referee)(_?(name|id|number|no))?$"),
    ("reviewer", r"^(anonymous_id|signatures?|member_name)$"),
    ("novelty", r"novelty|originality|^contributions?(_score|_rating)?$"),
    ("confidence", r"confidence"),
    ("overall", r"^overall|^(final_|review_)?(rating|score)$|recommendation"),
    (
        "text",
        r"^(main_|full_|detailed_)?review(_(text|body|content))?s?$|^(text|pros|cons)$|summary|"
        r"strength|weakness|question|limitation|comment|suggestion|justification|feedback|"
        r"claims|evaluation_criteria|experimental_design|supplementary_material|literature|"
        r"references|prior_work|related_work|reasons_to|requested_changes|concerns",
    ),
]
_ONCE: tuple[Role, ...] = ("title", "paper_id", "abstract", "reviewer", "confidence", "overall")


class Column(Record):
    key: str
    heading: str
    role: Role
    example: str = ""
    choices: tuple[Role, ...] = tuple(ROLE_NAMES)  # What the user may make of it.


def plain_name(key: str) -> str:
    """As "rating" for "content.rating.value", and "novelty" for "novelty_(1_4)"."""
    return re.sub(r"[\W_]+", "_", _DECORATION.sub("", _NUMBERED_QUESTION.sub("", key))).strip("_")


def is_known(key: str) -> bool:
    return _by_heading(plain_name(key)) is not None


def table_columns(
    headings: Mapping[str, str], rows: Sequence[Cells], chosen: Mapping[str, Role]
) -> list[Column]:
    """An unknown column is left out, since it may hold names or addresses."""
    roles = {key: _guess(key, rows) or "left" for key in headings}
    for key in headings:
        if plain_name(key) == "title" and _holds_review_titles(key, roles, rows):
            roles[key] = "left"
    return _columns(headings, rows, roles, chosen, tuple(ROLE_NAMES))


def form_columns(forms: Sequence[Cells], chosen: Mapping[str, Role]) -> list[Column]:
    """The fields of review forms, where any answer in words is part of the review."""
    headings = {key: key for form in forms for key in form}
    roles: dict[str, Role] = {}
    for key in headings:
        in_words = not NOT_REVIEW_TEXT.search(key) and not _holds_scores(_cells(key, forms))
        role = _guess(key, forms) or ("text" if in_words else "left")
        roles[key] = role if role in FORM_ROLES else "left"
    return _columns(headings, forms, roles, chosen, FORM_ROLES)


def _columns(
    headings: Mapping[str, str],
    rows: Sequence[Cells],
    guessed: Mapping[str, Role],
    chosen: Mapping[str, Role],
    choices: tuple[Role, ...],
) -> list[Column]:
    columns, taken = [], {chosen[key] for key in headings if key in chosen}
    # A contribution score stands in for novelty only where that has no score of its own.
    novelty = [key for key in headings if guessed[key] == "novelty"]
    if len(broader := [key for key in novelty if "contribution" in key]) < len(novelty):
        guessed = {**guessed, **dict.fromkeys(broader, "left")}
    for key, heading in headings.items():
        if ABOUT_IDENTITY.search(key):
            columns.append(Column(key=key, heading=heading, role="left", choices=["left"]))
        elif cells := _cells(key, rows):
            guess = "left" if guessed[key] in _ONCE and guessed[key] in taken else guessed[key]
            role = chosen[key] if chosen.get(key) in choices else guess
            taken.add(role)
            example = shorten(cells[0], 70)
            columns.append(
                Column(key=key, heading=heading, role=role, example=example, choices=choices)
            )
    return columns


def _guess(key: str, rows: Sequence[Cells]) -> Role | None:
    name, cells = plain_name(key), _cells(key, rows)
    role = _by_heading(name)
    if role == "title" and cells:
        return "paper_id" if all(cell.isdecimal() for cell in cells) else role
    if role == "confidence":
        return role if _holds_scores(cells) else "left"
    if NOT_REVIEW_TEXT.search(name) or not cells:
        return "left"
    if role in ("novelty", "overall") and not _holds_scores(cells):
        if _COMMENT.search(name) or max(len(cell.split()) for cell in cells) >= PROSE_WORDS:
            return "text"
        return "novelty" if role == "novelty" else "left"  # Novelty in words gets a question.
    are_ids = all(re.fullmatch(r"#?\d+[A-Z]?", cell) for cell in cells)  # As HotCRP's "12A".
    return "left" if role == "text" and are_ids else role


def _by_heading(name: str) -> Role | None:
    return next((role for role, pattern in _GUESSES if re.search(pattern, name)), None)


def _holds_review_titles(key: str, roles: Mapping[str, Role], rows: Sequence[Cells]) -> bool:
    """In OpenReview's own export, `title` is what each reviewer called their review."""
    if any(role == "title" and other != key for other, role in roles.items()):
        return True
    id_key = next((other for other, role in roles.items() if role == "paper_id"), None)
    if id_key is None or "abstract" in roles.values():
        return False
    titles: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if row[key] and row[id_key]:
            titles[row[id_key]].append(fold(row[key]))
    # A title that was mistyped in one row does not make the others the reviewers'.
    differ = [len(set(each)) > 1 for each in titles.values() if len(each) > 1]
    if any(differ) and 2 * sum(differ) >= len(differ):
        return True
    repeated = bool(differ)
    distinct = len({each[0] for each in titles.values()}) == len(titles)
    generic = any(each[0].removeprefix("official").startswith("review") for each in titles.values())
    return plain_name(id_key).startswith("forum") and (generic or not (repeated and distinct))


def _holds_scores(cells: Sequence[str]) -> bool:
    return 2 * sum(parse_score(cell) is not None for cell in cells) > len(cells)


def _cells(key: str, rows: Sequence[Cells]) -> list[str]:
    return [row[key] for row in rows if not is_blank(row.get(key, ""))]
