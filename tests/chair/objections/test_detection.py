import pytest

from graphmind.core.chair.objections.detection import objections_in
from graphmind.core.chair.objections.kinds import KINDS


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


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("The paper lacks comparisons with recent baselines such as MoatNet.", ("baseline",)),
        (
            "The method is evaluated on only one dataset, and more datasets are needed.",
            ("dataset",),
        ),
        ("The related work is missing several papers that should be cited.", ("citation",)),
        ("There is no ablation of the gate.", ("ablation",)),
        ("No error bars or standard deviations are reported.", ("variance",)),
        ("The paper does not report runtime or computational cost.", ("cost",)),
        ("The idea is not new. There is no ablation of the gate.", ("novelty", "ablation")),
    ],
)
def test_an_objection_has_the_kinds_that_it_raises(text, kinds):
    assert [objection.kinds for objection in objections_in(text, KINDS)] == [kinds]


def test_a_title_over_an_objection_is_no_point_of_its_own():
    text = "**Missing baselines**\n\nThe idea is not new, and it is not compared with DivideMix."
    assert [objection.kind for objection in objections_in(text, KINDS)] == ["novelty"]


def test_every_reference_under_a_lead_in_belongs_to_it():
    text = (
        "Some references are missing:\n"
        "Quill, A. and Lee, B. Moats Around Noisy Labels. NeurIPS 2020.\n"
        "Wu, C. and Abel, D. Gates That Prune Themselves. ICML 2021."
    )
    (objection,) = objections_in(f"{text}\nThe figures are small.", KINDS)
    assert objection.span == range(len(text))


def test_other_kinds_leave_the_words_of_a_novelty_objection_alone():
    text = "- No ablation study:\n- The idea is not new.\n- No error bars are reported. It is odd."
    ablation, novelty, variance = objections_in(text, KINDS)
    assert [novelty] == objections_in(text)
    assert (ablation.text, variance.point) == ("No ablation study:", "No error bars are reported.")


@pytest.mark.parametrize(
    "text",
    [
        "The ablation study is thorough and shows the value of each component.",
        "Extensive experiments on five datasets show gains over strong baselines.",
        "The method is expensive, as it needs two forward passes.",
        "Please use \\citep for citations in parentheses.",
        "Summary: The paper notes that earlier work lacks ablations and reports no error bars.",
        "[1] Quill, A., & Lee, B. (2020). Missing baselines and limited datasets. In ICML.",
    ],
)
def test_praise_summaries_and_other_remarks_miss_nothing(text):
    assert objections_in(text, KINDS) == []
