"""Reads what is particular to CMT: its "- Value" columns, and its page of a paper's reviews."""

import re
from collections.abc import Sequence

from graphmind.core.chair.importing.forms import (
    Answer,
    FilledForm,
    ListedPaper,
    bounded,
    common_headings,
    sections,
)
from graphmind.core.chair.importing.headings import is_confidential
from graphmind.core.chair.importing.scores import parse_score
from graphmind.core.records.reviews import Submission
from graphmind.core.support.tables import Row, Table, column_key
from graphmind.core.support.text import squeeze

_QUESTION_COLUMN = re.compile(r"(q\d+)_\(.*?(_value\)?)?")
_REVIEWER = re.compile(r"^((?:Meta-)?Reviewer) #(\d+).*\n+Questions *$", re.MULTILINE)
_QUESTION = re.compile(r"^(\d{1,2})\. (.+)", re.MULTILINE)
_PAPER = re.compile(r"^Paper ID\s+(\d+)\s+Paper Title\s+(.+)", re.MULTILINE)


def is_question(key: str) -> bool:
    """Whether a column is a question of the review form, as "Q3 (Novelty)" is."""
    return bool(_QUESTION_COLUMN.fullmatch(key))


def with_values(table: Table) -> Table:
    """Joins each answer in words and the number in its "- Value" column, as "2: Small step"."""
    columns = [column for column in map(_QUESTION_COLUMN.fullmatch, table.headings) if column]
    values = {column[1]: column[0] for column in columns if column[2]}
    value_of = {c[0]: values[c[1]] for c in columns if c[1] in values and not c[2]}
    headings = {key: h for key, h in table.headings.items() if key not in value_of.values()}

    def cell(row: Row, key: str) -> str:
        words, value = row[key], row.get(value_of.get(key, ""), "")
        return f"{value}: {words}" if words and value and parse_score(words) is None else words

    rows = [Row(((key, cell(r, key)) for key in headings), r.place, r.short) for r in table.rows]
    return table._replace(headings=headings, rows=rows)


def read(text: str) -> list[ListedPaper]:
    """The papers of one or more copied "View Reviews" pages, or none in any other text."""
    pages = [(Submission(id=p[1], title=squeeze(p[2])), page) for p, page in sections(_PAPER, text)]
    papers = []
    for submission, page in pages or [(Submission(), text)]:
        reviews = [(s[2], body) for s, body in sections(_REVIEWER, page) if s[1] == "Reviewer"]
        common = common_headings([[q[0] for q in _QUESTION.finditer(body)] for _, body in reviews])
        forms = [
            FilledForm(f"Reviewer {n}", _answers(bounded(body), common)) for n, body in reviews
        ]
        papers += [ListedPaper(submission, forms)] * bool(forms)
    return papers


def _answers(body: str, common: set[str]) -> Sequence[Answer]:
    """A reviewer's numbered point looks like a question, but the other reviews do not have it.

    Of a review by itself, a question is numbered above the last, and does not go on with a list.
    """
    answers: list[Answer] = []
    asked = listed = 0
    for line, text in sections(_QUESTION, body):
        number = int(line[1])
        is_asked = line[0] in common if common else number > asked and number != listed + 1
        if is_asked or not answers or is_confidential(column_key(line[2])):
            answers.append((line[0], text))
            asked, listed = number, 0
        else:
            answers[-1], listed = (answers[-1][0], answers[-1][1] + line[0] + text), number
    return answers
