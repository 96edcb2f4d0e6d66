"""Reviews as reviewing systems and spreadsheets export them."""

import datetime as dt
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from graphmind.core.chair.importing.columns import Column, form_columns, table_columns
from graphmind.core.chair.importing.forms import MAX_REVIEW_CHARACTERS, ListedPaper, answers_by_key
from graphmind.core.chair.importing.headings import MAIN_SCORES, Role, is_known, plain_name
from graphmind.core.chair.importing.layouts import tidied
from graphmind.core.chair.importing.listings import read_listing
from graphmind.core.chair.importing.review_tables import read_form, read_rows
from graphmind.core.chair.importing.scores import ScaleHint, parse_score, scale_hint
from graphmind.core.reading.archives import decompress, is_compressed
from graphmind.core.records.reviews import Review, Scale, Submission
from graphmind.core.records.revisions import reviewer_key
from graphmind.core.sources.openreview_notes import Form, is_blank, read_notes, review_forms
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import decode
from graphmind.core.support.record import fingerprint
from graphmind.core.support.tables import Row, Table, column_key, find_table, is_workbook
from graphmind.core.support.text import fold, shorten, squeeze

MAX_BYTES = 50 * 2**20

File = tuple[str, bytes]  # Its name and content.

_JSON_START = re.compile(r'\{|\[\s*(?:[\[\]{"]|$)')  # A table's title may start with "[ICLR]".
# Half of an emoji that was cut in two. JSON allows it, and UTF-8 cannot store it.
_LONE_SURROGATE = re.compile(
    r"\\ud[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..)\\ud[c-f]..", re.IGNORECASE
)


@dataclass
class Contents:
    """What some files hold, and how they were read."""

    submissions: list[Submission] = field(default_factory=list)
    columns: dict[str, Column] = field(default_factory=dict)
    unread_sheets: list[str] = field(default_factory=list)
    scale_hints: dict[str, ScaleHint] = field(default_factory=dict)  # By `Review.form`.
    unreadable_scores: list[str] = field(default_factory=list)  # A message for each column.

    def add_submissions(self, form: str, submissions: Iterable[Submission]) -> None:
        self.submissions += [
            paper.but(reviews=[r if r.novelty is None else r.but(form=form) for r in paper.reviews])
            for paper in submissions
        ]

    def add_columns(self, form: str, columns: Sequence[Column], rows: Sequence[Row]) -> None:
        """Note the columns of one review form, and what they say about its novelty scale."""
        given = {
            c.key: [row for row in rows if not is_blank(row.get(c.key, ""))]
            for c in columns
            if c.role in ("novelty", "score")
        }
        rated = {plain_name(key): [row[key] for row in own] for key, own in given.items()}
        for column in columns:
            self.columns.setdefault(key := column.key, column)
            if column.role != "novelty":
                continue
            hint = scale_hint(column.heading, [row[key] for row in given[key]], rated)
            if hint.scale or form not in self.scale_hints:
                self.scale_hints[form] = hint
            if bad := next((row for row in given[key] if parse_score(row[key]) is None), None):
                self.unreadable_scores.append(
                    f"{bad.place}: “{shorten(bad[column.key], 40)}” under “{column.heading}” is "
                    "no score. Write one number there, or leave the column out."
                )


def read_files(files: Sequence[File], roles: Mapping[str, Role]) -> Contents:
    """They are read together, since a submission and its reviews are often saved apart.

    `roles` overrules the guess for a column, by its key.
    """
    contents, documents, listed = Contents(), [], list[ListedPaper]()
    for name, packed in files:
        data = decompress(packed, name) if is_compressed(packed) else packed
        if len(data) > MAX_BYTES:
            raise BadInput(f"{name} is over the limit of {MAX_BYTES // 2**20} MB. Split it up.")
        text = "" if is_workbook(data) or not data else decode(data, name).strip()
        _refuse_empty_or_web_page(data, text, name)
        is_json = _JSON_START.match(text) or name.lower().endswith((".json", ".jsonl"))
        may_be_listing = not is_json and not name.lower().endswith((".csv", ".tsv"))
        if may_be_listing and (papers := read_listing(text)):
            listed += papers
        elif not is_json:
            _add_table(contents, name, _find_table(data, name), roles)
        elif _are_rows(parsed := _parse_json(_LONE_SURROGATE.sub("\ufffd", text), name)):
            _add_table(contents, name, _as_table(parsed, name), roles)
        else:
            documents += parsed
    _add_listed(contents, listed, roles)
    _add_documents(contents, documents, roles)
    contents.submissions = _joined(contents.submissions)
    for submission in contents.submissions:
        for review in submission.reviews:
            check_length(review.text, f"A review of “{shorten(submission.title, 60)}”")
    return contents


def check_length(text: str, which: str) -> None:
    if len(text) > MAX_REVIEW_CHARACTERS:
        raise BadInput(f"{which} is over the limit of {MAX_REVIEW_CHARACTERS:,} characters.")


def submission_key(submission: Submission) -> str:
    """Tells the papers of one import apart."""
    return submission.id if submission.is_forum else f"{submission.id} {fold(submission.title)}"


def _refuse_empty_or_web_page(data: bytes, text: str, name: str) -> None:
    if not data.strip():
        raise BadInput(f"{name} is empty. Export it again.")
    if text[:20].lower().startswith(("<!doctype html", "<html")):
        raise BadInput(
            f"{name} is a saved web page. Open it in a browser, select all, copy, and paste it "
            "under Add reviews."
        )


def _find_table(data: bytes, name: str) -> Table:
    """If no heading is known, the first row of several cells is the header, for the user to map."""
    table = find_table(data, name, lambda keys: sum(map(is_known, keys)) > 1)
    if table is None and name.lower().endswith((".txt", ".md")):
        raise BadInput(
            f"{name} is no table, and no list of reviews from OpenReview, HotCRP, EasyChair or "
            "CMT. If it is one review, paste it under Add reviews."
        )
    table = (
        table
        or find_table(data, name, lambda keys: any(map(is_known, keys)))
        or find_table(data, name, lambda keys: sum(map(bool, keys)) > 1)
    )
    if table is None:
        raise BadInput(f"{name} needs a header row, with columns such as title and review.")
    return table


def _are_rows(documents: Sequence[Any]) -> bool:
    """As pandas writes a table: one flat object a row."""
    return bool(documents) and all(
        isinstance(row, dict)
        and any(is_known(column_key(name)) for name in row)
        and all(value is None or _in_words(value) is not None for value in row.values())
        for row in documents
    )


def _as_table(documents: Sequence[Form], name: str) -> Table:
    headings = {column_key(heading): heading for row in documents for heading in row}
    cells = (dict.fromkeys(headings, "") | _answers(row) for row in documents)
    return Table(headings, [Row(c.items(), f"{name}, row {n}") for n, c in enumerate(cells, 1)])


def _add_table(contents: Contents, name: str, table: Table, roles: Mapping[str, Role]) -> None:
    table = tidied(table)
    columns = table_columns(table.headings, table.rows, roles)
    has_text = any(column.role == "text" for column in columns)
    if any(key.startswith("num_submitted_") for key in table.headings) or (
        {"forum", "average_rating"} <= table.headings.keys() and not has_text
    ):
        raise BadInput(
            f"{name} is the export of OpenReview's chair console, which has no review text. "
            "Copy each paper's forum page instead, and paste it under Add reviews."
        )
    contents.add_columns(form := fingerprint(sorted(table.headings)), columns, table.rows)
    contents.add_submissions(form, read_rows(table.rows, columns))
    contents.unread_sheets += table.unread_sheets


def _add_listed(contents: Contents, papers: list[ListedPaper], roles: Mapping[str, Role]) -> None:
    """Papers that were read from a system's page or text download."""
    forms = [form for paper in papers for form in paper.forms]
    places = (
        f"“{shorten(paper.submission.title, 60)}”, {form.reviewer or 'a review'}"
        for paper in papers
        for form in paper.forms
    )
    rows = [Row(a.items(), place) for a, place in zip(answers_by_key(forms), places, strict=True)]
    headings = {column_key(heading): heading for form in forms for heading, _ in form.answers}
    columns = form_columns(headings, rows, roles)
    contents.add_columns(form_id := _form_id(columns), columns, rows)
    read = (
        read_form(row, columns).but(reviewer=form.reviewer, replies=form.replies)
        for form, row in zip(forms, rows, strict=True)
    )
    contents.add_submissions(
        form_id,
        (
            p.submission.but(reviews=[r for r in islice(read, len(p.forms)) if r.text])
            for p in papers
        ),
    )


def _form_id(columns: Sequence[Column]) -> str:
    """Names a form by its scores, since a text field that nobody filled in is not exported."""
    return fingerprint(sorted(c.key for c in columns if c.role in (*MAIN_SCORES, "score")))


def _add_documents(contents: Contents, documents: list[Any], roles: Mapping[str, Role]) -> None:
    """OpenReview's notes, and papers in the benchmark's format."""
    papers = [paper for paper in documents if _is_benchmark_paper(paper)]
    forms = [*review_forms(documents), *(form for paper in papers for form in paper["reviews"])]
    rows = [Row(_answers(form).items(), "A review form") for form in forms]
    columns = form_columns({key: key for row in rows for key in row}, rows, roles)
    contents.add_columns(form_id := _form_id(columns), columns, rows)
    if papers:  # The format of a data set defines its scale.
        contents.scale_hints[form_id] = ScaleHint(Scale(), is_stated=True)

    def read(form: Form) -> Review:
        return read_form(_answers(form), columns)

    in_data_set = [
        Submission(
            id=str(paper.get("id") or ""),
            title=squeeze(paper["title"]),
            abstract=squeeze(str(paper.get("abstract") or "")),
            text=str(paper.get("text") or "").strip(),
            date=_date(paper.get("deadline")),
            reviews=[review for review in map(read, paper["reviews"]) if review.text],
        )
        for paper in papers
    ]
    contents.add_submissions(form_id, [*read_notes(documents, read), *in_data_set])


def _is_benchmark_paper(document: object) -> bool:
    match document:
        case {"title": str(), "reviews": list(forms)}:
            return all(isinstance(form, dict) and "content" not in form for form in forms)
    return False


def _answers(form: Form) -> dict[str, str]:
    return {column_key(name): text for name, value in form.items() if (text := _in_words(value))}


def _in_words(value: object) -> str | None:
    """None for a structure. A list of points becomes lines."""
    points = value if isinstance(value, list) else [value]
    if not all(isinstance(point, str | int | float) for point in points):
        return None
    return "\n".join(map(str, points)).strip()


def _joined(submissions: Sequence[Submission]) -> list[Submission]:
    """One submission for each paper that has reviews, whichever files tell of it."""
    by_id = {s.id: s for s in submissions if s.id and s.title}
    by_title = {fold(s.title): s for s in by_id.values()}
    joined: dict[str, Submission] = {}
    for part in submissions:
        same = by_id.get(part.id) if not part.title else by_title.get(fold(part.title))
        if same and part.id in ("", same.id):
            part = part.but(id=same.id, is_forum=same.is_forum, title=same.title)
        forum = part.id if part.is_forum else ""
        whole = joined.get(key := submission_key(part), part.but(reviews=()))
        # A later file may hold a later version of the same review.
        again = {mark for review in part.reviews for mark in _marks(review)}
        earlier = [r for r in whole.reviews if _marks(r)[0] not in again]
        joined[key] = whole.but(
            abstract=whole.abstract or part.abstract,
            date=whole.date or part.date,
            reviews=[*earlier, *(r.but(forum=forum) for r in part.reviews)],
        )
    return [submission for submission in joined.values() if submission.reviews]


def _marks(review: Review) -> list[str]:
    """What tells a review from the paper's others, the surest first."""
    return [*filter(None, [review.note_id, reviewer_key(review.reviewer)])] or [review.text]


def _parse_json(text: str, name: str) -> list[Any]:
    """One document, or one a line."""
    documents, end, decoder = [], 0, json.JSONDecoder(strict=False)
    try:
        while start := re.compile(r"\S").search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents += _items(document)
    except (ValueError, RecursionError) as error:
        line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise BadInput(
            f"{name}{line}: the JSON is damaged or cut short. Export it again."
        ) from None
    return documents


def _items(document: object) -> list[Any]:
    """Of a list, or of one under a name, as in {"reviews": [...]}."""
    values = list(document.values()) if isinstance(document, dict) else [document]
    return values[0] if len(values) == 1 and isinstance(values[0], list) else [document]


def _date(value: object) -> dt.date | None:
    try:
        return dt.date.fromisoformat(str(value))
    except ValueError:
        return None
