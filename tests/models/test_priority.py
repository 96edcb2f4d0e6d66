import numpy as np
import pytest

from graphmind.core.lab.training.priority import train
from graphmind.core.models.linear import load
from graphmind.core.models.priority import priority_statements
from graphmind.core.records.paper import Paper, Section

FIRST = "To our knowledge, this is the first work to forecast sea ice from ship radar."
GAP = "However, the calibration of polar weather buoys remains largely unexplored."


def paper_saying(*sentences):
    text = "\n\n".join(sentences)
    section = Section(heading="Introduction", text=text, page_starts=((0, 2),))
    return Paper(title="Forecasting sea ice", sections=(section,))


def said(*sentences):
    return [quote.text for quote in priority_statements(paper_saying(*sentences))]


def test_a_statement_is_quoted_with_its_place_and_without_its_bullet():
    (quote,) = priority_statements(paper_saying(f"• {FIRST}"))
    assert (quote.text, quote.section, quote.page) == (FIRST, "Introduction", 2)
    assert quote.verified


def test_being_first_comes_before_a_gap():
    assert said(GAP, FIRST) == [FIRST, GAP]


@pytest.mark.parametrize(
    "sentence",
    [
        "We first train the radar encoder on ten winters of sea ice.",
        "We freeze the first layer of the radar encoder in each winter.",
        "Ox et al. (2015) proposed the first radar forecaster for sea ice.",
        "None of the radar images was seen during the training of the encoder.",
        "To the best of our knowledge, the radar images hold no personal information.",
        "To the best of our knowledge, this is the first such attempt.",
    ],
)
def test_other_uses_of_the_same_words_are_left_out(sentence):
    assert said(sentence) == []


def test_a_repeat_is_left_out_and_three_are_the_most():
    assert len(said(FIRST, "We are the first to forecast sea ice from ship radar.")) == 1
    feats = ["track polar bears by satellite", "date glacier cores by sonar", "map krill by drone"]
    assert len(said(FIRST, *(f"We are the first to {feat}." for feat in feats))) == 3


@pytest.mark.slow
def test_training_gives_the_shipped_weights(data, tmp_path):
    train(data, tmp_path)
    trained, shipped = load("priority", tmp_path), load("priority")
    assert trained.rows == shipped.rows
    np.testing.assert_allclose(trained.weights, shipped.weights, atol=0.07)
