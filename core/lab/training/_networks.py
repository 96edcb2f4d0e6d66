"""Fitting the models that read a paper's experiments, each with its out-of-fold predictions.

A later model learns from those predictions, so it sees inputs as imperfect as an unseen paper's.
"""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import hstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from graphmind.core.experiments.candidates import Span
from graphmind.core.experiments.network import Matrix, Network, standardised
from graphmind.core.experiments.wording import passage_features, span_features
from graphmind.core.lab.training._linear import to_linear, vectorise
from graphmind.core.models.linear import Linear

FOLDS = 4
Numbers = NDArray[np.int64]
Model = TypeVar("Model")


def span_matrix(spans: Sequence[Span]) -> tuple[Any, list[str]]:
    """The features that `span_probabilities` scores, and their names."""
    index = {passage: i for i, passage in enumerate(dict.fromkeys(s.passage for s in spans))}
    shared, shared_names = vectorise([passage_features(passage) for passage in index], 8)
    own, own_names = vectorise([span_features(span) for span in spans], 4)
    matrix = hstack([own, shared[[index[span.passage] for span in spans]]], format="csr")
    return matrix.astype(np.float32), own_names + shared_names


def fit_linear(
    features: tuple[Any, list[str]], labels: Numbers, papers: Numbers, c: float, weights: Any = None
) -> tuple[Linear, Matrix]:
    """Multinomial logistic regression. A label of -1 is predicted and not learned from."""
    matrix, names = features
    weights = np.ones(len(labels)) if weights is None else weights

    def fit(rows: Any) -> Any:
        model = LogisticRegression(C=c, max_iter=50)
        return model.fit(matrix[rows], labels[rows], sample_weight=weights[rows])

    model, held_out = _out_of_fold(
        fit, lambda m, rows: m.predict_proba(matrix[rows]), labels, papers
    )
    return to_linear(model, names, keep=20_000, step=1 / 64), held_out


def fit_network(
    matrix: Matrix, labels: Numbers, papers: Numbers, members: int, epochs: int, alpha: float
) -> tuple[Network, Matrix]:
    """The mean of `members` networks. A label of -1 is predicted and not learned from."""
    mean, spread = matrix.mean(axis=0), matrix.std(axis=0) + np.float32(0.1)
    inputs = standardised(matrix, mean, spread)

    def fit(rows: Any) -> Network:
        fitted = [
            MLPClassifier((48,), alpha=alpha, max_iter=epochs, random_state=seed).fit(
                inputs[rows], labels[rows]
            )
            for seed in range(members)
        ]
        hidden, output = (np.stack([m.coefs_[layer] for m in fitted]) for layer in (0, 1))
        first, second = (np.stack([m.intercepts_[layer][None] for m in fitted]) for layer in (0, 1))
        return Network(mean, spread, hidden, first, output, second)

    return _out_of_fold(fit, lambda m, rows: m.probabilities(matrix[rows]), labels, papers)


def _out_of_fold(
    fit: Callable[[Any], Model],
    predict: Callable[[Model, Any], Any],
    labels: Numbers,
    papers: Numbers,
) -> tuple[Model, Matrix]:
    held_out = np.zeros((len(labels), labels.max() + 1), dtype=np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopped early.
        for fold in range(FOLDS):
            inside = papers % FOLDS == fold
            held_out[inside] = predict(fit(~inside & (labels >= 0)), inside)
        return fit(labels >= 0), held_out
