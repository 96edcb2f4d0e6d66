import pytest

from graphmind.core.chair.objections.detection import objections_in


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- The novelty is limited.\n- The figures are small.", ["The novelty is limited."]),
        ("The novelty is limited.\n\nThe figures are small.", ["The novelty is limited."]),
        (
            "1. **Limited novelty**\n   - Gates are common.\n   - So are moats.\n2. Few runs.",
            ["Limited novelty. Gates are common. So are moats."],
        ),
        (
            "The idea is not new.\n[1] Quill. Gates. 2020.\nThe figures are small.",
            ["The idea is not new. [1] Quill. Gates. 2020."],
        ),
        (
            "Use the data of [1].\nThe idea is not new [2].\n[1] Quill. Data.\n[2] Lee. Gates.",
            ["The idea is not new [2]."],
        ),
        ("SUMMARY OF WEAKNESSES:\nThe idea is not new.", ["The idea is not new."]),
        ("Novelty:\nThe paper does not lack novelty.", []),
    ],
)
def test_an_objection_takes_in_what_explains_it_and_no_more(text, expected):
    assert [objection.text for objection in objections_in(text)] == expected


def test_a_review_without_line_breaks_gives_separate_objections():
    filler = "The figures are small. " * 9
    assert len(objections_in(f"The idea is not new. {filler}The proof is incremental.")) == 2
