"""The model of whether a review is about another paper, fitted on true and swapped reviews."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from graphmind.core.chair.objections.misplaced import can_be_judged, features
from graphmind.core.lab.measure._forums import Forum, full_forums, replied_forums, swapped
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise
from graphmind.core.models.linear import Features

FALSE_ALARMS = 0.005  # The share of true training pairs above the threshold.


def train(data: Path, out: Path) -> None:
    sets = [list(replied_forums(data, "train")), list(full_forums(data, "train"))]
    true = [example for forums in sets for example in _examples(forums)]
    wrong = [example for forums in sets for example in _examples(swapped(forums, nearest=True))]
    matrix, names = vectorise([*true, *wrong], 1)
    fitted = logistic(1.0).fit(matrix, [False] * len(true) + [True] * len(wrong))
    model = to_linear(fitted, names, keep=len(names), step=1e-3)
    threshold = np.float32(np.quantile(model.log_odds(true), 1 - FALSE_ALARMS))
    replace(model, bias=model.bias - threshold).save(out / "misplaced_reviews.npz")


def _examples(forums: Sequence[Forum]) -> list[Features]:
    pairs = ((review.text, forum.paper) for forum in forums for review in forum.reviews)
    return [features(*pair) for pair in pairs if can_be_judged(*pair)]
