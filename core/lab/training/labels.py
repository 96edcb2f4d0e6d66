"""The model that cuts a label from a sentence: a conditional logit over the sentence's spans."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize

from graphmind.core.engines.local.labels.phrases import Words, plain
from graphmind.core.engines.local.labels.spans import ROLES, Span, shape, spans, word_features
from graphmind.core.engines.local.labels.tagger import tag
from graphmind.core.lab.measure._claims import Labelled, submissions
from graphmind.core.lab.training._linear import vectorise
from graphmind.core.models.linear import Linear
from graphmind.core.support.text import fold

PENALTY = 2.0
_INSIDE = 0.4  # A span has many words inside, so their weights are held lower.

Example = tuple[Words, Span]


def train(data: Path, out: Path) -> None:
    by_word, by_shape = fit([example for paper in submissions(data) for example in examples(paper)])
    by_word.save(out / "label_words.npz")
    by_shape.save(out / "label_shapes.npz")


def examples(paper: Labelled) -> Iterator[Example]:
    """Each labelled sentence whose phrase is one of its spans."""
    for line, phrase in paper.phrases.items():
        words, wanted = tag(plain(line.text)), fold(plain(phrase))
        folded = [fold(word.text) for word in words]
        if span := next((s for s in spans(words) if "".join(folded[slice(*s)]) == wanted), None):
            yield words, span


def fit(labelled: Sequence[Example]) -> tuple[Linear, Linear]:
    """The models of words and of shapes that make the labelled spans likeliest."""
    found = [(i, span) for i, (words, _) in enumerate(labelled) for span in spans(words)]
    owners = np.array([i for i, _ in found])
    wanted = np.array([span == labelled[i][1] for i, span in found])
    offsets = np.cumsum([0, *(len(words) for words, _ in labelled)])
    starts, ends = np.array([span for _, span in found]).T + offsets[owners]
    words, word_names = vectorise([row for w, _ in labelled for row in word_features(w)], 3)
    shapes, shape_names = vectorise(
        [dict.fromkeys(shape(labelled[i][0], s), 1) for i, s in found], 3
    )

    def split(weights: Any) -> tuple[Any, Any]:
        by_word, by_shape = np.split(weights, [3 * len(word_names)])
        return by_word.reshape(-1, 3) * [1, 1, _INSIDE], by_shape

    def loss(weights: Any) -> tuple[float, Any]:
        by_word, by_shape = split(weights)
        first, last, inside = (words @ by_word).T
        before = np.concatenate([[0], inside.cumsum()])
        scores = first[starts] + last[ends - 1] + before[ends] - before[starts] + shapes @ by_shape
        odds = np.exp(scores)
        chances = odds / np.bincount(owners, odds)[owners]
        surplus = chances - wanted
        opened, closed = (np.bincount(at, surplus, offsets[-1] + 1) for at in (starts, ends))
        within = (opened - closed).cumsum() * _INSIDE
        of_words = words.T @ np.column_stack([opened[:-1], closed[1:], within[:-1]])
        gradient = np.concatenate([of_words.ravel(), shapes.T @ surplus]) + PENALTY * weights
        return PENALTY * weights @ weights / 2 - np.log(chances[wanted]).sum(), gradient

    start = np.zeros(3 * len(word_names) + len(shape_names))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 80})
    by_word, by_shape = split(fitted.x)
    return _linear(ROLES, word_names, by_word), _linear(("span",), shape_names, by_shape[:, None])


def _linear(classes: tuple[str, ...], names: Sequence[str], weights: Any) -> Linear:
    rounded = (np.round(weights * 128) / 128).astype(np.float32)
    rows = {name: row for row, name in enumerate(names)}
    return Linear(classes, rows, rounded, np.zeros(len(classes), np.float32))
