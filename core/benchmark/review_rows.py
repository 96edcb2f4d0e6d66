"""The reviews in a data set's table, which has one paper a row or one review a row."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import fold, shorten

# As "score", "confidence_2", "r2_confidence" and "reviewer_2_confidence".
_COLUMN = re.compile(
    r"(?:r(?:eview|eviewer)?_?(?P<before>\d+)_|reviewer_(?=confidence))?"
    r"(?:(?P<score>scores?|(?:novelty|originality|contribution)(?:_score(?=_?\d))?)"
    r"|(?P<confidence>confidences?(?:_scores?)?|conf(?=_?\d))|(?P<overall>overall|ratings?)"
    r"|(?P<text>review(?:_text)?))_?(?:\(?r?(?P<after>\d+)\)?)?"
)
_FIELDS = ("score", "confidence", "overall", "text")

Paper = dict[str, Any]


def review_cells(row: Mapping[str, str]) -> list[dict[str, list[str]]]:
    """For each reviewer's number in turn, the cells of "score", "confidence", "overall", "text"."""
    numbered: dict[int, dict[str, list[str]]] = defaultdict(lambda: {f: [] for f in _FIELDS})
    for key, cell in sorted(row.items()):
        if column := _COLUMN.fullmatch(key):
            field = next(field for field in _FIELDS if column[field])
            numbered[int(column["before"] or column["after"] or 0)][field].append(cell)
    return [numbered[number] for number in sorted(numbered)]


def one_for_each_paper(rows: Sequence[Paper], name: str) -> list[Paper]:
    """Joins the rows of a file that has one review a row. Any other file's are left as they are."""
    by_id: dict[str, list[Paper]] = defaultdict(list)
    for row in rows:
        by_id[str(row.get("id"))].append(row)
    repeated = [own for own in by_id.values() if any(row != own[0] for row in own)]
    has_one_each = all(isinstance(r := row.get("reviews"), list) and len(r) < 2 for row in rows)
    are_named = all(own[0].get("id") is not None and own[0].get("title") for own in by_id.values())
    if not (repeated and has_one_each and are_named):
        return list(rows)
    # "text" is the paper's, unless it changes from review to review.
    text_is_review = any(
        len({str(row["text"]) for row in own if row.get("text")}) > 1 for own in repeated
    )
    return [_joined(own, name, text_is_review) for own in by_id.values()]


def _joined(rows: Sequence[Paper], name: str, text_is_review: bool) -> Paper:
    paper: Paper = {"reviews": []}
    for row in rows:
        own = {key: value for key, value in row.items() if value not in (None, "")}
        text = {"text": own.pop("text", "")} if text_is_review else {}
        paper["reviews"] += [r | text if isinstance(r, dict) else r for r in own.pop("reviews")]
        for key in ("title", "abstract", "label", "split", "deadline", "accepted"):
            if key in own and key in paper and fold(str(paper[key])) != fold(str(own[key])):
                raise BadInput(
                    f"{name}: the rows of “{shorten(str(paper.get('title')), 60)}” differ in their "
                    f"{key}. Make them agree, or give each paper an id of its own."
                )
        paper = own | paper
    return paper
