import datetime as dt
import gzip
import json

import pytest

from graphmind.core.chair.importing.review_files import MAX_REVIEW_CHARACTERS
from graphmind.core.records.reviews import Review, Scale
from graphmind.core.support.errors import BadInput
from graphmind.core.support.tables import column_key
from graphmind.core.workflows import review_import
from helpers.chair import preview, table, thread

HEADER = ["title", "abstract", "reviewer", "review", "novelty", "confidence"]
ROWS = [
    ["Naïve gates", "We gate.", "R1", 'Not novel; see "X", too.\nStrengths\nFew.', "2", "4"],
    ["Naïve gates", "We gate.", "R2", "A novel idea.", "3.5", ""],
    ["Deep moats", "", "R1", "Fine.", "", "3"],
]


def read(*contents, **corrections):
    found = preview(*contents, **{"scale": Scale(), **corrections})
    assert found.questions == []
    return [
        paper.submission.but(reviews=[review.but(form="") for review in paper.reviews])
        for paper in found.papers
    ]


def test_a_table_gives_papers_with_their_reviews():
    gates, moats = read(table(HEADER, *ROWS))
    assert (gates.title, gates.abstract, moats.title) == ("Naïve gates", "We gate.", "Deep moats")
    scores = {"novelty": 2, "confidence": 4}
    assert gates.reviews[0] == Review(text=ROWS[0][3], reviewer="R1", scores=scores)
    assert [review.label for review in (*gates.reviews, *moats.reviews)] == [0, 1, None]


SAVED = {
    "unicode-text": table(HEADER, *ROWS, delimiter="\t", encoding="utf-16"),
    "european": table(
        HEADER,
        *([c.replace("3.5", "3,5") for c in r] for r in ROWS),
        delimiter=";",
        encoding="cp1252",
    ),
    "title-row": table(["Reviews"], [], HEADER, *ROWS, [""] * 6),
    "headings": table(
        ["Paper name", "Abstract", "Referee", "Review Text", "Novelty (1-4)", "Your confidence"],
        *ROWS,
    ),
    "flattened": table([f"content.{name}.value" for name in HEADER], *ROWS),
    "merged-cells": table(HEADER, ROWS[0], ["", "", *ROWS[1][2:]], ROWS[2]),
    "numbered-questions": table(
        [*HEADER[:3], "Q1 (Review)", "Q2 (Novelty)", "3. Confidence"], *ROWS
    ),
    "pandas-notes": table(HEADER, *([*r[:3], *({"value": c} for c in r[3:])] for r in ROWS)),
    "json-rows": json.dumps({"data": [dict(zip(HEADER, r, strict=True)) for r in ROWS]}).encode(),
    "bracketed-title-and-total": table(
        ["[ICLR] 2026"], HEADER, *ROWS, ["Mean", "", "", "", "2.75"]
    ),
    "for-the-chairs": table([*HEADER, "Comments for PC"], *([*row, "Weak."] for row in ROWS)),
    **{
        f"one-paper-a-row-{form}": table(
            [*HEADER[:2], *(form.format(name, n) for n in (1, 2) for name in HEADER[2:])],
            [*ROWS[0], *ROWS[1][2:]],
            ROWS[2],
        )
        for form in ("{0}", "{0} {1}", "R{1} {0}", "{0} (R{1})")
    },
    "worded-score": table(HEADER, [*ROWS[0][:4], "Fair (2)", "4: sure"], *ROWS[1:]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it_gives_the_same(name):
    assert read(SAVED[name]) == read(table(HEADER, *ROWS))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"one", "needs a header row"),
        (b'{"notes": [', "line 1: the JSON is damaged"),
        (b"[" * 100_000, "the JSON is damaged"),
        (b"title,review\nA,It is clear.\nBut it is not new.", "line 3: this row ends early"),
        (b"%PDF\0\0\x01\xff", "not a text file"),
        (b"title,review\nA," + b"x" * (MAX_REVIEW_CHARACTERS + 1), "over the limit"),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_a_message_with_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        preview(data)


@pytest.mark.parametrize(
    ("data", "topic", "asked"),
    [
        (b'{"notes": []}', "columns", "No reviews were found"),
        (b"Titel,Gutachten\nA,Gut.", "columns", "Which column holds their text? Left out: “Titel”"),
        (b"title,review,novelty\nA,Fine.,3-Apr", "columns", "line 2: “3-Apr”"),
        (b"title,review,novelty\nA,Fine.,High", "columns", "“High” under “novelty” is no score"),
        (b"title,review,novelty\nA,Fine.,3/10", "scale", "seems to be 1 to 10"),
        (b"title,review,novelty\nA,Fine.,3 out of 5", "scale", "seems to be 1 to 5"),
        (b"title,review,novelty\nA,Fine.,5", "scale", "seems to be 1 to 5"),
        (b"title,review,Novelty (1-4; 1 = best)\nA,Fine.,3", "scale", "1 to 4, 1 is best"),
        (b"title,review,Novelty (5 = high; 1 = low)\nA,Fine.,3", "scale", "seems to be 1 to 5"),
        (b"title,review,Novelty (max 10)\nA,Fine.,3", "scale", "seems to be 1 to 10"),
        (b"title,review,novelty\nA,Fine.,4. No novelty", "scale", "1 to 4, 1 is best"),
        (b"title,review,novelty\nA,Fine.,3/10 - a small variant of known work", "scale", "1 to 10"),
        ("title,review,novelty\nA,Fine.,★★☆".encode(), "columns", "is no score"),
        (b"Topic,review\nA,Fine.\nB,Good.", "paper", "2 reviews. Left out: “Topic”"),
        (b"paper_id,review\n1,Fine.\n2,Good.", "paper", "No title says"),
    ],
)
def test_what_cannot_be_told_is_asked(data, topic, asked):
    (question,) = preview(data).questions
    assert question.topic == topic
    assert asked in question.text


@pytest.mark.parametrize(
    ("heading", "cell", "scale"),
    [
        ("Originality [0-4]", "3", Scale(low=0)),
        ("Novelty (-3 to 3)", "3", Scale(low=-3, high=3)),
        ("Q2 ([Novelty] From 1 to 5)", "3", Scale(high=5)),
        ("contribution", "3: good", Scale()),
    ],
)
def test_a_scale_that_is_stated_is_not_asked_for(heading, cell, scale):
    found = preview(table(["title", "review", heading], ["A", "Fine.", cell]))
    assert (found.open_scale, found.papers[0].reviews[0].scale) == (None, scale)


def test_every_score_is_kept_and_only_novelty_counts_as_novelty():
    header = ["title", "review", "Novelty", "Contribution", "Informativeness", "Round", "Year"]
    (paper,) = read(table(header, ["A", "Fine.", 2, 4, "3: good", 1, 2026]))
    (review,) = paper.reviews
    assert (review.novelty, review.other_scores) == (2, {"Contribution": 4, "Informativeness": 3})


@pytest.mark.parametrize("heading", ["Review {}", "Reviewer {}"])
def test_a_column_of_reviews_keeps_its_number(heading):
    text = "The gates are described well, but I doubt them."
    (paper,) = read(table(["title", *map(heading.format, "123")], ["A", text, "", "Fine."]))
    assert [(r.reviewer, r.text) for r in paper.reviews] == [
        ("Reviewer 1", text),
        ("Reviewer 3", "Fine."),
    ]


@pytest.mark.parametrize(
    ("written", "name"),
    [("Ann/Bo", "Ann/Bo"), ("N/A 2", "N/A 2"), ("V.cc/2026/Submission3/Reviewer_x", "Reviewer x")],
)
def test_only_a_signature_is_cut_at_its_slashes(written, name):
    (paper,) = read(table(["title", "reviewer", "review"], ["A", written, "Fine."]))
    assert paper.reviews[0].reviewer == name


@pytest.mark.parametrize(
    "heading",
    [
        "Authors",
        "Comments for PC",
        "Private comments",
        "Q6 ([Anonymity details] If so, how did you find out?)",
        "Q6 ([Details] Say how you learnt the authors' identities.)",
        "Confidential remarks for the program committee",
        "Q5 ([Further comments] These will not be visible to the authors.)",
        "Q5 (Comments to Meta-Reviewers. Optional.)",
    ],
)
def test_a_confidential_column_cannot_be_made_text(heading):
    data = table(["title", "review", heading], ["A", "Fine.", "By Ann Quill, I think."])
    assert "Quill" not in repr(preview(data, roles={column_key(heading): "text"}))


def test_a_review_saved_as_text_is_not_cut_into_columns():
    with pytest.raises(BadInput, match="paste it"):
        review_import.preview([("review.txt", b"Summary: fine, I think.\nIt is old, sadly.")])


def test_one_numbered_weakness_is_no_score():
    (paper,) = read(b"title,weaknesses\nA,1. Not novel")
    assert paper.reviews[0].text == "1. Not novel"


def test_a_short_comment_on_a_score_is_text():
    (paper,) = read(b"title,Novelty,Novelty comments\nA,2,Not new.")
    assert [(review.novelty, review.text) for review in paper.reviews] == [(2, "Not new.")]


def test_a_form_sent_in_again_counts_once_and_namesakes_count_twice():
    rows = ["Ann", "Old.", 2], ["Anon", "Bad.", 1], ["Anon", "Fresh", 4], ["Ann", "Old. Raised.", 3]
    (paper,) = read(table(["title", *HEADER[2:5]], *(["A", *row] for row in rows)))
    scores = [(review.novelty, review.earlier_novelty) for review in paper.reviews]
    assert scores == [(3, 2), (1, None), (4, None)]


def test_answers_settle_the_columns_and_the_scale():
    data = b"Titel,Gutachten,Note\nA,Gut.,3/10\nA,Neu.,7/10"
    roles = {"titel": "title", "gutachten": "text", "note": "novelty"}
    (paper,) = read(data, roles=roles, scale=Scale(high=10))
    assert [(r.text, r.novelty, r.label) for r in paper.reviews] == [("Gut.", 3, 0), ("Neu.", 7, 1)]
    assert "outside 1 to 5" in preview(data, roles=roles, scale=Scale(high=5)).questions[0].text


def test_openreviews_own_export_has_papers_by_forum():
    header = ["forum", "title", "weaknesses", "contribution"]
    rows = [
        ["f1", "Solid but incremental", "Old.", "2"],
        ["f2", "Solid but incremental", "Eh.", "3"],
    ]
    papers = read(table(header, *rows, ["f1", "Nice", "None.", "4"]))
    assert [(p.title, len(p.reviews)) for p in papers] == [
        ("OpenReview forum f1", 2),
        ("OpenReview forum f2", 1),
    ]


def test_one_mistyped_title_does_not_cost_every_paper_its_title():
    titles = {"f1": "Gates", "f2": "Moats", "f3": "Walls"}
    rows = [[forum, title, text] for forum, title in titles.items() for text in ("Old.", "Fine.")]
    papers = read(table(["forum", "title", "review"], *rows, ["f1", "Gate", "Nice."]))
    assert [(p.title, len(p.reviews)) for p in papers] == [("Gates", 3), ("Moats", 2), ("Walls", 2)]


def test_a_table_of_replies_gets_its_titles_from_the_submissions():
    notes = json.dumps({"id": "f", "content": {"title": "Deep moats \ud83d"}}).encode()
    replies = table(
        ["id", "forum", "replyto", "signatures", "content.title", "content.review", "comment"],
        ["r", "f", "f", "['V/Reviewer_x']", "My opinion", "Fine.", ""],
        ["c", "f", "r", "['V/Authors']", "Thanks", "", "We agree."],
    )
    (paper,) = read(replies, gzip.compress(notes))
    (review,) = paper.reviews
    assert (paper.title, review.reviewer) == ("Deep moats \ufffd", "Reviewer x")
    assert [reply.text for reply in review.replies] == ["We agree."]


VENUE_FORM = {
    "Weakness": "Too few runs.",
    "relation_to_broader_scientific_literature": "Close to earlier work.",
    "essential_references_not_discussed": "Quill is missing.",
    "comments_suggestions_and_typos": "A typo.",
    "knowledge_of_or_educated_guess_at_author_identity": "Yes: Ann Quill",
    "author_identity_guess": "5 = I know Ann Quill",
    "reviewer_certification": "I certify this review by Ann Quill's rival.",
}


@pytest.mark.parametrize("as_json", [True, False])
def test_a_venues_fields_are_read_and_the_guess_at_the_authors_never_is(as_json):
    note = {"forum": "f", "replyto": "f", "invitation": "V/-/Review", "content": VENUE_FORM}
    data = table(["title", *VENUE_FORM], ["T", *VENUE_FORM.values()])
    found = preview(
        json.dumps(note).encode() if as_json else data, roles={"author_identity_guess": "text"}
    )
    text = found.papers[0].reviews[0].text
    assert [answer in text for answer in VENUE_FORM.values()] == [True] * 4 + [False] * 3
    assert not any("I know" in column.example for column in found.columns)


def test_the_authors_comments_go_to_the_review_that_they_answer():
    (paper,) = read(thread())
    replies = [[(reply.note_id, reply.to_all) for reply in r.replies] for r in paper.reviews]
    assert replies == [[("c4", True)], [("c1", False), ("c2", False), ("c4", True)]]


def test_a_paper_in_the_benchmarks_format():
    form = {"originality": 3, "reviewer": "Ann", "weaknesses": ["Old.", "Slow."]}
    row = {"title": "T", "deadline": "2025-05-15", "reviews": [form]}
    (paper,) = read(f"{json.dumps(row)}\n{json.dumps(row)}\n".encode())
    assert paper.date == dt.date(2025, 5, 15)
    assert paper.reviews == (Review(text="Old.\nSlow.", reviewer="Ann", scores={"novelty": 3}),)
