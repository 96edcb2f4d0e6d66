"""Small neural networks, averaged: one hidden layer each, and a softmax over the classes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Network:
    """The first axis of the weights and biases runs over the networks."""

    mean: Matrix
    spread: Matrix
    hidden: Matrix
    hidden_bias: Matrix
    output: Matrix
    output_bias: Matrix

    def probabilities(self, rows: Matrix) -> Matrix:
        """A row for each row of features, and a column for each class."""
        inputs = standardised(rows, self.mean, self.spread)
        hidden = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        mean: Matrix = softmax(hidden @ self.output + self.output_bias).mean(axis=0)
        return mean

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))


@cache
def load_network(name: str, folder: Path) -> Network:
    with np.load(folder / f"{name}.npz") as file:
        return Network(**file)


def standardised(rows: Matrix, mean: Matrix, spread: Matrix) -> Matrix:
    """Clipped, so that a paper unlike any in training cannot drive one feature off the scale."""
    return np.clip((rows - mean) / spread, -5, 5)


def softmax(scores: Matrix) -> Matrix:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Matrix = powers / powers.sum(axis=-1, keepdims=True)
    return shares
