"""Linear models over named features: all that the local engine needs to run its classifiers."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, repeat
from pathlib import Path
from statistics import fmean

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
        rows = np.fromiter(map(self.rows.get, features, repeat(-1)), np.intp, len(features))
        values, known = np.fromiter(features.values(), np.float32, len(features)), rows >= 0
        return values[known] @ self.weights[rows[known]] + self.bias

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
    names = {prefix + item: None for item in items}
    return dict.fromkeys(names, weight / max(len(names), 1) ** 0.5)


def with_pairs(tokens: Sequence[str]) -> list[str]:
    return [*tokens, *map(" ".join, pairwise(tokens))]


def in_context(log_odds: Sequence[float]) -> list[dict[str, float]]:
    """Features for a second pass, in which each sentence sees the first scores of the others."""
    ranks = np.negative(log_odds).argsort().argsort()
    mean, rows = fmean(log_odds or [0]), []
    for i, (score, rank) in enumerate(zip(log_odds, ranks.tolist(), strict=True)):
        row = {"score": score, "above mean": score - mean, "rank": math.log1p(rank)}
        for offset in (-3, -2, -1, 1, 2, 3):
            if 0 <= i + offset < len(log_odds):
                row[f"score at {offset}"] = log_odds[i + offset]
            else:
                row[f"none at {offset}"] = 1.0
        for side, others in (("before", log_odds[:i]), ("after", log_odds[i + 1 :])):
            if others:
                row |= {f"lowest {side}": min(others), f"highest {side}": max(others)}
        rows.append(row)
    return rows
