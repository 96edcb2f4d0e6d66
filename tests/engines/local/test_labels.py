import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphmind.core.engines.local.labels.headings import heading_label
from graphmind.core.engines.local.labels.phrases import spell
from graphmind.core.engines.local.labels.sentences import claim_label, label_for
from graphmind.core.engines.local.labels.tagger import tag


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        (
            "We introduce Hopper, a novel graph sampler, which skips redundant edges (Doe, 2020).",
            "Hopper: graph sampler, which skips redundant edges",
        ),
        (
            "While Walker adopts a growing window, we propose a sliding window in this paper.",
            "Sliding window",
        ),
        ("We address this problem by proposing a sparse attention mask.", "Sparse attention mask"),
        (
            "Surprisingly, we find that wide networks forget spurious correlations.",
            "Wide networks forget spurious correlations",
        ),
        (
            "We introduce a fatigue prior, which discounts late answers.",
            "Fatigue prior, which discounts late answers",
        ),
        (
            r"We present a \textbf{con- trastive} objective for ﬁne-grained retrieval [3, 4].",
            "Contrastive objective for fine-grained retrieval",
        ),
    ],
)
def test_a_label_is_the_point_of_the_sentence(sentence, label):
    assert label_for(sentence, "Hopper").text == label


def test_a_label_is_not_taken_from_deep_in_a_relative_clause():
    sentence = (
        "We introduce a fatigue prior, which uses click timestamps to discount the answers that a "
        "crowd worker gives late in a long shift."
    )
    assert label_for(sentence).text.startswith("Fatigue prior")


def test_a_finding_is_not_widened_by_cutting_its_subject():
    sentence = (
        "We show that harmful-refusal directions are task-agnostic and can be captured by a single "
        "global vector, whereas over-refusal directions are task-conditioned."
    )
    assert not label_for(sentence).text.startswith("Directions are")


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        (
            "We find that combinations of hit rates and miss rates are not sufficient to measure "
            "the cache, especially when it is cold.",
            "Combinations of hit rates and miss rates are not sufficient to measure the cache",
        ),
        (
            "We prove that no algorithm can obtain both high accuracy and a vanishing budget [3].",
            "No algorithm can obtain both high accuracy and a vanishing budget",
        ),
        (
            "Our results show that, if the graph is sparse, the sampler converges, allowing reuse.",
            "If the graph is sparse, the sampler converges",
        ),
        (
            "We show that pruning saves memory, shortens every training run, and lowers accuracy.",
            "Pruning saves memory, shortens every training run, and lowers accuracy",
        ),
        (
            "While prior studies found that dropout hurts, we show that dropout helps wide models.",
            "Dropout helps wide models",
        ),
        (
            "Our analysis reveals that pruning removes the weights that rare classes rely on.",
            "Pruning removes the weights that rare classes rely on",
        ),
        (
            "On three graphs, Hopper reaches a lower error than a sampler that visits every edge.",
            "Hopper reaches a lower error than a sampler that visits every edge",
        ),
        (
            "Unlike earlier samplers, our method needs no second pass over the edges.",
            "The method needs no second pass over the edges",
        ),
        (
            "When the graph is sparse, the sampler converges in linear time.",
            "When the graph is sparse, the sampler converges in linear time",
        ),
        (
            "Although a first test shows that judges agree, further tests reveal that long "
            "answers mislead the judges.",
            "Long answers mislead the judges",
        ),
        (
            "We do not find that wide models are more robust.",
            "We do not find that wide models are more robust",
        ),
        (
            "We show that models trained on large amounts of web data, which is noisy, forget.",
            "Models trained on large amounts of web data, which is noisy, forget",
        ),
        (
            "We propose a sparse attention mask, and show that long texts are read faster.",
            "Sparse attention mask",
        ),
        (
            "We find, surprisingly, that no prompt learning methods show robustness to shifts.",
            "No prompt learning methods show robustness to shifts",
        ),
        (
            "We prove that, in its conservative form, the network keeps its energy, i.e., "
            "information is preserved.",
            "In its conservative form, the network keeps its energy",
        ),
        (
            "We show that the sampler converges at a rate of O (log n / n).",
            "Sampler converges at a rate of O (log n / n)",
        ),
        (
            "We show that pruned networks forget rare classes first, and that this can be undone.",
            "Pruned networks forget rare classes first",
        ),
        (
            "We find that although our method is not suitable for graphs with a regular topology "
            "that can be easily learned by earlier local methods, it excels on graphs that have a "
            "complex structure with many dependencies.",
            "It excels on graphs that have a complex structure with many dependencies",
        ),
    ],
)
def test_a_finding_is_labelled_with_its_whole_clause(sentence, label):
    assert claim_label(sentence, "") == label


def test_a_long_finding_shows_where_it_was_cut():
    label = claim_label(f"We find that networks forget {'old and ' * 15}new facts.", "")
    assert label.startswith("Networks forget old")
    assert label.endswith("…")


def test_a_sentence_that_introduces_the_method_gives_its_name():
    sentence = "We introduce a sampler for sparse citation graphs, which we call Hopper."
    assert "Hopper" in label_for(sentence, "Hopper").text


def test_a_label_has_no_formula():
    assert "=" not in label_for("We train a noise schedule T = 4 for radar diffusion.").text


def test_a_sentence_that_says_nothing_has_no_label():
    assert label_for("We demonstrate the effectiveness of our approach.") is None


_WORDS = st.sampled_from(
    "we We propose show that , . : a the and to by which is called BERT our method it graph of "  # noqa: SIM905
    "kernel on this paper not only between sparse how study use goal proposed focus also".split()
)


@settings(max_examples=400)
@given(st.lists(_WORDS, max_size=25).map(" ".join), st.sampled_from(["", "BERT"]))
@pytest.mark.slow
def test_any_label_is_short_and_does_not_trail_off(sentence, name):
    if label := label_for(f"We {sentence}", name):
        assert 2 <= len(label.text.split()) <= 13
        assert label.text.split()[-1] not in ("a", "the", "and", "of", "to", "by", "which")


@pytest.mark.parametrize(
    ("heading", "label"),
    [
        ("3.2 Pruning With Gaussian Priors", "Pruning with Gaussian priors"),
        ("Step 1: Training On Imagenet", "Training on ImageNet"),
        ("Proposed Method", ""),
        ("Results and Discussion", ""),
    ],
)
def test_headings(heading, label):
    assert heading_label(heading, "we use ImageNet for training") == label


@pytest.mark.parametrize(
    "phrase", ["inter- and intra-layer pruning", "two strategies: pruning and merging"]
)
def test_a_phrase_keeps_its_spacing(phrase):
    assert spell(tag(phrase)) == phrase
