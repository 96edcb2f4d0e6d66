"""A small network that scores a shortlisted work from its features."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from graphmind.core.library.ranking.bibliography import bibliography
from graphmind.core.library.ranking.closeness import closeness
from graphmind.core.library.ranking.pool import Columns, Pool
from graphmind.core.library.ranking.precedents import Precedents
from graphmind.core.library.ranking.reputation import reputation
from graphmind.core.library.ranking.standing import standing
from graphmind.core.models.topics import WEIGHTS, Vectors, save_arrays
from graphmind.core.records.paper import Reference


def features(pool: Pool) -> Vectors:
    """One row for each work of the shortlist, from the paper's title and abstract."""
    return _rows(closeness(pool) | standing(pool) | reputation(pool))


def bibliography_features(pool: Pool, references: Sequence[Reference]) -> Vectors:
    """One row for each work of the shortlist, from the paper's references."""
    return _rows(bibliography(pool, references))


def _rows(columns: Columns) -> Vectors:
    return np.column_stack([*columns.values()]).astype(np.float32)


@dataclass(frozen=True)
class Network:
    """A linear model plus one layer of rectified units, on standardised features."""

    mean: Vectors
    spread: Vectors
    linear: Vectors
    hidden: Vectors
    bias: Vectors
    output: Vectors

    def score(self, features: Vectors) -> Vectors:
        standard = (features - self.mean) / self.spread
        units = np.maximum(standard @ self.hidden + self.bias, 0)
        scores: Vectors = standard @ self.linear + units @ self.output
        return scores


@dataclass(frozen=True)
class Ranker:
    """Scores a shortlist with the network, and corrects that by the references if there are any."""

    network: Network
    precedents: Precedents
    bibliography: Vectors  # The weight of the network's score, then of each bibliography feature.

    def score(self, pool: Pool, references: Sequence[Reference]) -> Vectors:
        scores = self.network.score(features(pool))
        if not references:
            return scores
        return (
            np.column_stack([scores, bibliography_features(pool, references)]) @ self.bibliography
        )

    def save(self, path: Path) -> None:
        weights = asdict(self.network) | {"bibliography": self.bibliography}
        save_arrays(path, weights | self.precedents.to_arrays())

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        with np.load(path) as file:
            arrays = dict(file)
        network = Network(*(arrays[field.name] for field in fields(Network)))
        return cls(network, Precedents.from_arrays(arrays), arrays["bibliography"])


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(WEIGHTS / "ranker.npz")
