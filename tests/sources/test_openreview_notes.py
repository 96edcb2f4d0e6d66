import datetime as dt
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.sources.openreview_notes import read_notes

FORMS = {
    "Submission": {"title": "Naive  gates", "abstract": "We gate."},
    "Official_Review": {
        "summary": "It gates.",
        "weaknesses": "1. Not new.",
        "technical_novelty_and_significance": "2: Only marginally novel.",
        "empirical_novelty_and_significance": "Not applicable",
        "confidence": 4,
        "code_of_conduct": "Yes",
    },
    "Official_Comment": {"title": "Thanks", "comment": "We thank the reviewer."},
    "Meta_Review": {"metareview": "Mixed."},
    "Decision": {"title": "Paper Decision", "decision": "Accept (poster)"},
}


def note(kind, version, **fields):
    content = {k: {"value": v} if version == 2 else v for k, v in FORMS[kind].items()}
    invitation = f"Venue/Paper1/-/{kind}"
    return {
        "id": "f" if kind == "Submission" else kind,
        "forum": "f",
        "replyto": None if kind == "Submission" else "f",
        "cdate": 1_600_000_000_000,
        "signatures": ["Venue/Paper1/Reviewer_Ab1x"],
        "content": content,
        **({"invitations": [invitation]} if version == 2 else {"invitation": invitation}),
        **fields,
    }


def test_both_versions_in_any_wrapper_give_the_same_submission():
    (found,) = read_notes({"notes": [note(kind, 1) for kind in FORMS]})
    replies = [note(kind, 2) for kind in list(FORMS)[1:]]
    assert read_notes([note("Submission", 2, details={"replies": replies}), replies]) == [found]

    assert (found.title, found.date) == ("Naive gates", dt.date(2020, 9, 13))
    assert (found.meta_review, found.accepted) == ("Mixed.", True)
    (review,) = found.reviews
    assert (review.reviewer, review.novelty, review.confidence) == ("Reviewer Ab1x", 2, 4)
    assert review.text == "SUMMARY:\nIt gates.\n\nWEAKNESSES:\n1. Not new."


def test_revisions_and_deleted_reviews_are_left_out():
    revised = note("Official_Review", 1, revisions=[note("Official_Review", 1, id="old")])
    (found,) = read_notes([revised, note("Official_Review", 1, id="gone", ddate=1)])
    assert [review.note_id for review in found.reviews] == ["Official_Review"]


_KEYS = st.sampled_from([*note("Decision", 1), "title", "review", "rating", "value"])
_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=5),
)


@given(st.dictionaries(_KEYS, _JSON), st.dictionaries(_KEYS, _JSON))
@pytest.mark.slow
def test_odd_json_gives_no_empty_submission(fields, content):
    assert all(s.title or s.reviews for s in read_notes({**fields, "content": content}))


def test_recorded_exports(data):
    files = sorted((data / "api" / "openreview").glob("*/*_*.json"))  # Not the blank form.
    found = read_notes([json.loads(file.read_bytes()) for file in files])
    assert [(len(s.reviews), s.accepted) for s in found] == [(1, True), (3, True), (3, False)]
    assert [review.novelty for review in found[2].reviews] == [2, 2, 3]
    assert read_notes(json.loads(files[1].read_bytes()))[0].title == found[2].title
