"""Rows and forms as reviews, once it is known what each column holds."""

import re
from collections import defaultdict
from collections.abc import Sequence

from graphmind.core.chair.importing.columns import Cells, Column
from graphmind.core.chair.importing.confidential import without_committee_remarks
from graphmind.core.chair.importing.headings import MAIN_SCORES, Role, plain_name
from graphmind.core.chair.importing.scores import parse_score
from graphmind.core.records.reviews import NOVELTY_FIELDS, Reply, Review, Submission
from graphmind.core.records.revisions import is_edit_of, reviewer_key
from graphmind.core.sources.openreview_notes import (
    Comment,
    headed_text,
    is_blank,
    is_by_authors,
    reviewer_name,
    with_replies,
)
from graphmind.core.support.errors import BadInput
from graphmind.core.support.tables import Row
from graphmind.core.support.text import fold, squeeze

NAME_WORDS = 8  # Of a question that heads its answer, or names its score.
_FORUM_ADDRESS = re.compile(r"https?://\S*[?&]id=([\w-]+)\S*")


def read_form(cells: Cells, columns: Sequence[Column]) -> Review:
    """One review, with every score. Of several novelty scores, the largest counts."""
    roles = {column.key: column.role for column in columns}
    has_one_novelty = list(roles.values()).count("novelty") == 1
    scores: dict[str, float] = {}
    parts: dict[str, str] = {}
    for key, cell in cells.items():
        role, name = roles.get(key, "left"), "_".join(plain_name(key).split("_")[:NAME_WORDS])
        if role == "text":
            parts[key if name in parts else name] = without_committee_remarks(cell)
        if (score := parse_score(cell)) is None:
            continue
        if role in MAIN_SCORES:
            scores[role] = max(score, scores.get(role, score))
        if role == "score" or (role == "novelty" and not has_one_novelty):
            is_taken = name in (*NOVELTY_FIELDS, *MAIN_SCORES)  # It would be read as one of those.
            scores[f"{name}_score" if is_taken else name] = score
    reviewer = reviewer_name(_signature(cells, columns))
    return Review(text=headed_text(parts), reviewer=reviewer, scores=scores)


def read_rows(rows: Sequence[Row], columns: Sequence[Column]) -> list[Submission]:
    """One row a review. A row that names no paper belongs to the one above, as in merged cells."""
    papers: dict[str, list[Cells]] = defaultdict(list)
    key = ""
    has_text = any(column.role == "text" for column in columns)
    for row in rows:
        if row.short and has_text and _is_fragment(row, columns):
            raise BadInput(
                f"{row.place}: this row ends early and holds no review, so it may belong to the "
                'row above. Put quotes (") around a cell that holds a line break, or delete it.'
            )
        key = _paper_id(row, columns) or fold(_cell(row, columns, "title")) or key
        papers[key].append(row)
    return [_submission(own_rows, columns) for own_rows in papers.values()]


def _is_fragment(row: Row, columns: Sequence[Column]) -> bool:
    """A paper that has no review yet is none, if its title does not end as a sentence does."""
    first = next(filter(None, row.values()))
    is_prose = first[-1] in ".:;" or first[0].islower() or first[0] in "-*•"
    return is_prose and not _cell(row, columns, "text")


def _submission(rows: Sequence[Cells], columns: Sequence[Column]) -> Submission:
    reviews, comments = list[Review](), list[Comment]()
    for row in rows:
        signature = _signature(row, columns)
        reply, review = _cell(row, columns, "reply"), read_form(row, columns)
        # Only in a table of OpenReview's notes is `id` known to be the review's own.
        note_id = row.get("id", "") if "forum" in row and row.get("id") != row["forum"] else ""
        in_thread = row.get("replyto", "") not in ("", row.get("forum"))
        if is_by_authors(signature) or ("forum" in row and in_thread):
            text = reply or review.text
            comments.append(Comment(note_id, row.get("replyto", ""), signature, text))
        elif review.text or review.novelty is not None or (signature and review.scores):
            replies = [Reply(text=reply)] if reply else []
            _add(reviews, review.but(note_id=note_id, replies=replies))
    # In a table of notes, only the submission's own row has an abstract, and the paper's title.
    first = next((row for row in rows if _cell(row, columns, "abstract")), rows[0])
    titles = (_cell(row, columns, "title") for row in (first, *rows))
    return Submission(
        id=(id_ := _paper_id(rows[0], columns)),
        is_forum=bool(id_) and any(c.role == "paper_id" and "forum" in c.key for c in columns),
        title=squeeze(next(filter(None, titles), "")),
        abstract=squeeze(_cell(first, columns, "abstract")),
        reviews=with_replies(reviews, comments),
    )


def _add(reviews: list[Review], new: Review) -> None:
    """A form that was sent in again replaces the earlier row."""
    for place, old in enumerate(reviews):
        same_name = new.reviewer and reviewer_key(old.reviewer) == reviewer_key(new.reviewer)
        if same_name and old.note_id == new.note_id and is_edit_of(old.text, new.text):
            reviews[place] = new if new == old else new.but(previous=old)
            return
    reviews.append(new)


def _signature(row: Cells, columns: Sequence[Column]) -> str:
    return _cell(row, columns, "reviewer").strip("[]'\"")


def _paper_id(row: Cells, columns: Sequence[Column]) -> str:
    return _FORUM_ADDRESS.sub(r"\1", _cell(row, columns, "paper_id"))


def _cell(row: Cells, columns: Sequence[Column], role: Role) -> str:
    cells = (row.get(column.key, "") for column in columns if column.role == role)
    return next((cell for cell in cells if not is_blank(cell)), "")
