"""Linear models over named features: all that the local engine needs to run its classifiers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphmind.core.models.topics import WEIGHTS

Features = Mapping[str, float]
Scores = NDArray[np.float32]

_WORD = re.compile(r"[^\W\d_]+|\d+|[%?:=]")


@dataclass(frozen=True)
class Linear:
    """One column of weights a class. A yes-or-no model has a single column, of log-odds."""

    classes: tuple[str, ...]
    rows: Mapping[str, int]
    weights: Scores
    bias: Scores

    def scores(self, features: Features) -> Scores:
        known = [name for name in features if name in self.rows]
        values = np.array([features[name] for name in known], dtype=np.float32)
        return values @ self.weights[[self.rows[name] for name in known]] + self.bias

    def log_odds(self, examples: Iterable[Features]) -> list[float]:
        return [float(self.scores(features)[0]) for features in examples]

    def predict(self, features: Features) -> str:
        return self.classes[self.scores(features).argmax()]

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            classes=np.array(self.classes),
            names=np.frombuffer("\n".join(self.rows).encode(), dtype=np.uint8),
            weights=self.weights.T.astype(np.float16),
            bias=self.bias,
        )


@cache
def load(name: str, folder: Path = WEIGHTS) -> Linear:
    with np.load(folder / f"{name}.npz") as file:
        names = file["names"].tobytes().decode().split("\n")
        return Linear(
            classes=tuple(file["classes"].tolist()),
            rows={feature: row for row, feature in enumerate(names)},
            weights=np.ascontiguousarray(file["weights"].T, dtype=np.float32),
            bias=file["bias"],
        )


def tokenize(text: str) -> list[str]:
    """Lower-case words, with every number as "0". Spacing around punctuation does not matter."""
    return ["0" if word.isdigit() else word for word in _WORD.findall(text.lower())]


def bag(prefix: str, items: Iterable[str], weight: float = 1.0) -> dict[str, float]:
    """Features of length `weight` in all, so that a long text does not outvote a short one."""
    names = dict.fromkeys(prefix + item for item in items)
    return dict.fromkeys(names, weight / max(len(names), 1) ** 0.5)


def with_pairs(tokens: Sequence[str]) -> list[str]:
    return [*tokens, *map(" ".join, pairwise(tokens))]


def in_context(log_odds: Sequence[float]) -> list[dict[str, float]]:
    """Features for a second pass, in which each sentence sees the first scores of the others."""
    scores = np.array(log_odds, dtype=np.float64)
    padded = np.pad(scores, 3, constant_values=np.nan)
    ranks = (-scores).argsort().argsort()
    rows = []
    for i, score in enumerate(scores):
        row = {"score": score, "above mean": score - scores.mean(), "rank": np.log1p(ranks[i])}
        for offset in (-3, -2, -1, 1, 2, 3):
            near = padded[i + 3 + offset]
            row |= {f"none at {offset}": 1.0} if np.isnan(near) else {f"score at {offset}": near}
        for side, others in (("before", scores[:i]), ("after", scores[i + 1 :])):
            if others.size:
                row |= {f"lowest {side}": others.min(), f"highest {side}": others.max()}
        rows.append(row)
    return rows
