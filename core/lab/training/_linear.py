"""Fitting the local engine's linear models."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from graphmind.core.models.linear import Features, Linear, in_context

STEP = 1 / 32  # Weights are rounded to this, so that they compress well.


def logistic(c: float) -> Any:
    return LogisticRegression(C=c, solver="liblinear", random_state=0)


def vectorise(examples: Sequence[Features], min_count: int) -> tuple[Any, list[str]]:
    """A sparse matrix of the features that occur often enough, and their names."""
    counts = Counter(chain.from_iterable(examples))
    vectoriser = DictVectorizer().fit([{name: 1 for name, n in counts.items() if n >= min_count}])
    matrix = vectoriser.transform(examples)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix, vectoriser.feature_names_


def fit_ordinal(examples: Sequence[tuple[Features, int]], least: int, min_count: int) -> Linear:
    """The log-odds of a grade from `least` up. The next grade shares all weights but the bias."""
    rows = [{**row, "next grade": top} for top in (0, 1) for row, _ in examples]
    wanted = [grade >= least + top for top in (0, 1) for _, grade in examples]
    matrix, names = vectorise(rows, min_count)
    model = logistic(0.5).set_params(intercept_scaling=10).fit(matrix, wanted)
    return to_linear(model, names, keep=20_000, step=1e-3)


def fit_scaled(
    matrix: Any, wanted: NDArray[np.bool_], weights: Any, c: float, floor: float = 0.3
) -> tuple[Any, float]:
    """Logistic regression on features scaled by their naive Bayes log-count ratios.

    After Wang and Manning (2012), "Baselines and Bigrams". `floor` is the least scale.
    """
    inside, outside = ((matrix[rows] > 0).sum(axis=0).A1 + 1 for rows in (wanted, ~wanted))
    scale = floor + (1 - floor) * np.abs(np.log(inside / inside.sum() * outside.sum() / outside))
    model = logistic(c).fit(matrix.multiply(scale).tocsr(), wanted, sample_weight=weights)
    return model.coef_[0] * scale, float(model.intercept_[0])


def in_columns(fitted: Mapping[str, tuple[Any, float]], names: Sequence[str], keep: int) -> Linear:
    """Yes-or-no models, each given by its weights and bias, with the `keep` weightiest features."""
    columns = np.stack([weights for weights, _ in fitted.values()], axis=1)
    kept = np.sort(np.argsort(-np.abs(columns).max(axis=1), kind="stable")[:keep])
    return Linear(
        classes=tuple(fitted),
        rows={names[column]: row for row, column in enumerate(kept)},
        weights=columns[kept].astype(np.float32),
        bias=np.array([bias for _, bias in fitted.values()], dtype=np.float32),
    )


def to_linear(model: Any, names: Sequence[str], keep: int, step: float = STEP) -> Linear:
    """The `keep` weightiest features of a fitted scikit-learn model."""
    weights = np.round(model.coef_.T / step) * step
    kept = np.sort(np.argsort(-np.linalg.norm(weights, axis=1), kind="stable")[:keep])
    return Linear(
        classes=tuple(map(str, model.classes_)),
        rows={names[column]: row for row, column in enumerate(kept)},
        weights=weights[kept].astype(np.float32),
        bias=model.intercept_.astype(np.float32),
    )


def fit_two_passes(
    documents: Sequence[Sequence[Features]], labels: Sequence[bool], c: float, min_count: int
) -> tuple[Linear, Linear, list[float]]:
    """A model of single sentences, one of their scores in context, and its held-out log-odds."""
    matrix, names = vectorise(list(chain.from_iterable(documents)), min_count)
    sizes = [len(document) for document in documents]
    groups = np.repeat(np.arange(len(sizes)), sizes)
    # The second pass must learn from scores as imperfect as those of an unseen document.
    held_out = cross_val_predict(
        logistic(c), matrix, labels, groups=groups, cv=GroupKFold(5), method="decision_function"
    )
    by_document = np.split(held_out, np.cumsum(sizes)[:-1])
    context, context_names = vectorise([r for s in by_document for r in in_context(list(s))], 1)
    second = logistic(1.0).fit(context, labels)
    return (
        to_linear(logistic(c).fit(matrix, labels), names, keep=20_000),
        to_linear(second, context_names, keep=len(context_names), step=1e-4),
        list(second.decision_function(context)),
    )


def save_two_passes(first: Linear, second: Linear, out: Path, name: str) -> None:
    first.save(out / f"{name}.npz")
    second.save(out / f"{name}_context.npz")
