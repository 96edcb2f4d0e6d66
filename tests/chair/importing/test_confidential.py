"""Remarks for the committee are never stored, however they are headed."""

import pytest

from graphmind.core.chair.importing.confidential import without_committee_remarks
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.workflows.reviews import paste_review, reviews_of
from helpers.chair import load_example, preview, table

SECRET = "I suspect that Ann Quill wrote this."


def text_of(headings, cells):
    (paper,) = preview(table(["title", *headings], ["Gates", *cells])).papers
    return paper.reviews[0].text


@pytest.mark.parametrize(
    "heading",
    [
        "Confidential comments to the AC:\n",
        "Confidential Comments to Area Chair: ",
        "## Confidential comments\n",
        "**Comments to AC:** ",
        "Comments for PC\n---------------\n",
        "5. Confidential comments to the meta-reviewer\n",
        "---- CONFIDENTIAL REMARKS FOR THE PROGRAM COMMITTEE ----\n",
    ],
)
def test_a_part_for_the_committee_leaves_a_pasted_review_and_a_cell(heading):
    paper_id, review = load_example(Workspace()).id, f"It is old.\n\n{heading}{SECRET}"
    paste_review(paper_id, review)
    assert reviews_of(paper_id)[-1].text == text_of(["review"], [review]) == "It is old."


@pytest.mark.parametrize(
    ("review", "kept"),
    [
        (f"Note to AC: {SECRET}\nIt is old.", "It is old."),
        (f"Private notes: Hm.\n{SECRET}\nComments to authors: Old.", "Comments to authors: Old."),
        ("Note that confidential records leak: see Table 1.\nComments:\nIt is old.", None),
    ],
)
def test_the_rest_of_the_review_stays(review, kept):
    assert without_committee_remarks(review) == (kept or review)


def test_a_paste_with_nothing_else_is_refused():
    with pytest.raises(BadInput, match="headed as confidential"):
        paste_review(load_example(Workspace()).id, f"Confidential comments:\n{SECRET}")


@pytest.mark.parametrize(
    "heading",
    [
        "Comments - AC only",
        "Comments (PC only)",
        "Comments (to chairs)",
        "Reviewer comments (private)",
        "Comments not for authors",
        "Comments to the handling editor",
        "Comments for administrators",
        "Comments for shepherd and PC",
        "Review (do not share with authors)",
        "Q7 (Comments. Visible to meta-reviewers only)",
        "Q8 (Please say who you think wrote this paper)",
        "Q9 (Do you know the authors of this paper?)",
    ],
)
def test_a_column_for_the_committee_is_left_out(heading):
    assert text_of(["review", heading], ["It is old.", SECRET]) == "It is old."
