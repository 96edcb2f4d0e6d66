"""What each column of a review file holds, guessed from its heading and its cells."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from graphmind.core.chair.importing import cmt
from graphmind.core.chair.importing.headings import (
    ROLE_NAMES,
    Role,
    is_about_authors,
    is_confidential,
    plain_name,
    role_of,
)
from graphmind.core.chair.importing.scores import is_choice, parse_score
from graphmind.core.sources.openreview_notes import NOT_REVIEW_TEXT, is_blank
from graphmind.core.support.record import Record
from graphmind.core.support.text import fold, shorten

PROSE_WORDS = 8  # Cells this long, in a column named like a score, are the reviewer's comments.
LABEL = 30  # Characters.
TOP_SCORE = 10  # An unknown column with larger numbers holds something else.

Cells = Mapping[str, str]

_FORM_ROLES: tuple[Role, ...] = (
    *("reviewer", "text", "novelty", "confidence", "overall", "score", "left"),
)
_ONCE: tuple[Role, ...] = ("title", "paper_id", "abstract", "reviewer", "confidence", "overall")
_COMMENT = re.compile(r"comment|justif|explan|reason|remark|notes?$")
_BOOKKEEPING = re.compile(
    r"(?:^|_)(?:id|no|num|number|count|round|track|version|index|column|unnamed)(?:_|$)|^$"
)
_TICKED = re.compile(r"[A-Z]\. .{1,200}|(?:[\w'/-]+ ?){1,3}")  # As "B. Fair" or "Short paper".


class Column(Record):
    key: str
    heading: str
    role: Role
    example: str = ""
    choices: tuple[Role, ...] = tuple(ROLE_NAMES)  # What the user may make of it.

    @property
    def label(self) -> str:
        """The heading, or where that is a whole question, what it asks for."""
        name = plain_name(self.key).replace("_", " ").capitalize()
        return shorten(name if name and len(self.heading) > LABEL else self.heading, 2 * LABEL)


def table_columns(
    headings: Mapping[str, str], rows: Sequence[Cells], chosen: Mapping[str, Role]
) -> list[Column]:
    """The columns with their roles. An unknown one is left out, as it may hold names."""
    roles = {key: _guess(key, rows, is_in_form=cmt.is_question(key)) for key in headings}
    for key in headings:
        if plain_name(key) == "title" and _holds_review_titles(key, roles, rows):
            roles[key] = "left"
    if any(plain_name(key) == "reviewer_name" and _cells(key, rows) for key in headings):
        roles |= {key: "left" for key in headings if plain_name(key) == "reviewer_number"}
    return _columns(headings, rows, roles, chosen, tuple(ROLE_NAMES))


def form_columns(
    headings: Mapping[str, str], forms: Sequence[Cells], chosen: Mapping[str, Role]
) -> list[Column]:
    """The fields of review forms with their roles. Any answer in prose is part of the review."""
    guessed = {key: _guess(key, forms, is_in_form=True) for key in headings}
    roles = {key: role if role in _FORM_ROLES else "left" for key, role in guessed.items()}
    return _columns(headings, forms, roles, chosen, _FORM_ROLES)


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
        guessed = {**guessed, **dict.fromkeys(broader, "score")}
    for key, heading in headings.items():
        cells = _cells(key, rows)
        if is_about_authors(key) or (is_confidential(key) and not _are_choices(cells)):
            columns.append(Column(key=key, heading=heading, role="left", choices=["left"]))
        elif cells:
            guess = guessed[key]
            if guess in _ONCE and guess in taken:
                guess = "score" if guess in ("confidence", "overall") else "left"
            role = chosen[key] if chosen.get(key) in choices else guess
            taken.add(role)
            example = shorten(cells[0], 70)
            columns.append(
                Column(key=key, heading=heading, role=role, example=example, choices=choices)
            )
    return columns


def _guess(key: str, rows: Sequence[Cells], *, is_in_form: bool) -> Role:
    name, role, cells = plain_name(key), role_of(key), _cells(key, rows)
    if role == "title" and cells:
        return "paper_id" if all(cell.isdecimal() for cell in cells) else role
    if role == "confidence":
        return role if _holds_scores(cells) else "left"
    is_rated = _are_choices(cells) and not _BOOKKEEPING.search(name)
    is_bare = name != "review" and all(len(cell.split()) < 3 and ". " not in cell for cell in cells)
    if is_rated and (role is None or (role == "text" and is_bare)):
        return "score"
    if NOT_REVIEW_TEXT.search(name) or not cells:
        return "left"
    is_ticked = all(_TICKED.fullmatch(cell) for cell in cells)
    if role in ("novelty", "overall") and not _holds_scores(cells):
        is_long = max(len(cell.split()) for cell in cells) >= PROSE_WORDS
        if _COMMENT.search(name) or (is_long and not is_ticked):
            return "text"
        return "novelty" if role == "novelty" else "left"  # Novelty in words gets a question.
    if role is None:
        return "text" if is_in_form and not is_ticked and not _are_choices(cells) else "left"
    are_ids = all(re.fullmatch(r"#?\d+[A-Z]?", cell) for cell in cells)  # As HotCRP's "12A".
    return "left" if role == "text" and are_ids else role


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


def _are_choices(cells: Sequence[str]) -> bool:
    """Whether the cells are ratings. A review that starts with "1: " has more than one line."""
    rated = [abs(parse_score(cell) or 0) for cell in cells if is_choice(cell)]
    return 2 * len(rated) > len(cells) and max(rated) <= TOP_SCORE


def _cells(key: str, rows: Sequence[Cells]) -> list[str]:
    return [row[key] for row in rows if not is_blank(row.get(key, ""))]
