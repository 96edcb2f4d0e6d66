import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.chair.objections import remarks
from graphmind.core.chair.objections.remarks import remarks_in
from graphmind.core.support.text import squeeze


@pytest.mark.parametrize(
    ("sentence", "tone"),
    [
        ("The approach is not particularly novel.", "against"),
        ("The idea isn't new.", "against"),
        ("**Limited technical novelty**: it swaps one loss for another.", "against"),
        ("I do not find the main idea very original.", "against"),
        ("This has already been explored by Quill et al.", "against"),
        ("It is a straightforward extension of dropout.", "against"),
        ("The work feels incremental.", "against"),
        ("There is nothing new here.", "against"),
        ("The gating scheme is novel and elegant.", "for"),
        ("The method is not only novel but also cheap.", "for"),
        ("To my knowledge, this is the first work to prune by fatigue.", "for"),
        ("The paper does not lack novelty.", "for"),
        ("The main theorem is not surprising.", "against"),
        ("A closely related result appears in Chen and Wu (2019).", "against"),
        ("There have already been frameworks that decouple the two, such as GOOD-D.", "against"),
        ("Very similar to DivideMix", "against"),
        ("The main argument is already made in the SimCLR paper.", "against"),
        ("This is essentially MixUp applied to graphs.", "against"),
        ("The authors claim to be the first, but PointNet did this in 2017.", "against"),
        ("I do not agree with the other reviewer that the novelty is limited.", "for"),
    ],
)
def test_a_sentence_about_novelty_has_a_tone(sentence, tone):
    (remark,) = remarks_in(sentence)
    assert (remark.about_novelty, remark.tone) == (True, tone)


@pytest.mark.parametrize(
    "sentence",
    [
        "The results on novel view synthesis are blurry.",
        "It does not generalize to new tasks.",
        "Class-incremental learning is a hard setting.",
        "Accuracy is lower than that of the original model.",
        "This is already shown in Table 2.",
        "The figures are too small.",
        "Figure 3 is very similar to Figure 2.",
        "The accuracy is very similar to that of the baseline.",
        "It lacks an analysis of how the agent does on entirely novel or unseen apps.",
        "[4] Gates: A Novel Method for Pruning",
    ],
)
def test_terms_of_art_are_not_about_novelty(sentence):
    assert not remarks_in(sentence)[0].about_novelty


@pytest.mark.parametrize(
    "text",
    [
        "SUMMARY:\nThe paper proposes a novel loss.\n\nSTRENGTHS:\nThe loss is novel.",
        "Summary: The paper proposes a novel loss.\n**Strengths**: The loss is novel.",
        "## Summary\nThe paper proposes a novel loss.\nThe loss is novel.",
    ],
)
def test_a_summary_repeats_the_authors_and_is_no_opinion(text):
    (credit,) = [remark for remark in remarks_in(text) if remark.about_novelty]
    assert credit.text.endswith("The loss is novel.")


def test_a_doubtful_sentence_is_no_objection_in_a_long_review(monkeypatch):
    monkeypatch.setattr(remarks, "read_tone", lambda _: ("against", 0.25))
    short, long = (remarks_in.__wrapped__("It may be known. " * n) for n in (3, 100))
    assert (short[0].tone, long[0].tone) == ("against", "neutral")


def test_a_hard_wrapped_sentence_stays_whole():
    (remark,) = remarks_in("The idea is not\nnew at all.")
    assert remark.tone == "against"


@given(st.text(" \n\t.?aB:é\xa0*", max_size=60))
def test_every_sentence_is_where_it_says_and_no_word_is_lost(text):
    found = remarks_in(text)
    assert all(squeeze(text[r.start : r.end]) == r.text for r in found)
    assert " ".join(r.text for r in found) == squeeze(text)
