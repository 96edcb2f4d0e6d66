import pytest

from graphmind.core.chair.objections.detection import objections_in
from graphmind.core.chair.objections.kinds import KINDS
from graphmind.core.chair.objections.name_spans import spans_in


def asked(text, role):
    (objection,) = objections_in(text, KINDS)
    names = (name for remark in objection.remarks for name in remark.names)
    return [name.text for name in names if name.asked and name.role == role]


def test_what_the_paper_is_said_to_have_is_not_asked_for():
    text = "The method is only evaluated on CIFAR-10. Please add larger datasets such as ImageNet."
    assert (asked(text, "dataset"), asked(text, "method")) == (["ImageNet"], [])


def test_each_missing_baseline_of_a_list_is_asked_for():
    text = (
        "The paper only compares with SnipGate, and omits recent baselines such as MoatNet [1], "
        "Gate Mixer 2 (Quill et al., 2024) and FenceGAN."
    )
    assert asked(text, "method") == ["MoatNet", "Gate Mixer 2", "FenceGAN"]


def test_a_name_is_where_it_says_whatever_the_spacing():
    text = "Too slow.\n\nThere is  no   comparison with\nrecent baselines such as **MoatNet**."
    (name,) = objections_in(text, KINDS)[0].remarks[0].names
    assert text[name.start : name.end] == name.text == "MoatNet"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Try Tree of Thoughts and Gemini 2.5 Pro.", ["Tree of Thoughts", "Gemini 2.5 Pro"]),
        ("Please see Table 2, $X_{AB}$ and https://a.org/MoatNet.", []),
        ("Unlike iSTFTNet (ICLR 2024), DER++ is slow.", ["iSTFTNet", "DER++"]),
    ],
)
def test_spans(sentence, expected):
    assert [sentence[start:end] for start, end in spans_in(sentence)] == expected


@pytest.mark.parametrize(
    ("text", "role", "names"),
    [
        ("An important baseline is missing: the paper should compare with EL2N.", "method", "EL2N"),
        ("Why is there no comparison with EL2N?", "method", "EL2N"),
        ("Missing baselines: EL2N and GraNd are not compared.", "method", "EL2N GraNd"),
        ("The paper only compares with EL2N and Random.", "method", ""),
        ("I would like to see results on ImageNet.", "dataset", "ImageNet"),
    ],
)
def test_a_plain_request_asks_for_its_names(text, role, names):
    assert asked(text, role) == names.split()
