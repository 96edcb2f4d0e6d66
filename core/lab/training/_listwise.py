"""Fit scores to lists: the loss is the cross-entropy of the wanted items under a softmax."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from graphmind.core.library.ranking.ranker import Network
from graphmind.core.models.topics import Vectors

NETWORKS, UNITS, EPOCHS, BATCH = 3, 48, 6, 32
LEARNING_RATE, WEIGHT_DECAY = 5e-3, 0.1


@dataclass(frozen=True)
class Example:
    features: Vectors  # A row an item.
    wanted: Vectors  # 0, or the weight of a wanted item.


def fit_linear(examples: Sequence[Example], penalty: float = 1) -> Vectors:
    """A conditional logit (McFadden 1974), with a ridge penalty on standardised weights."""
    spread = np.concatenate([example.features for example in examples]).std(axis=0) + 1e-3

    def loss(weights: Any) -> tuple[float, Any]:
        ridge = penalty * spread**2 * weights
        total, gradient = ridge @ weights / 2, ridge
        for example in examples:
            log_chances = log_softmax(example.features @ weights)
            total -= example.wanted @ log_chances
            surplus = example.wanted.sum() * np.exp(log_chances) - example.wanted
            gradient = gradient + surplus @ example.features
        return total, gradient

    return np.asarray(minimize(loss, np.zeros(len(spread)), jac=True).x, np.float32)


def fit_network(examples: Sequence[Example]) -> Network:
    """Several small networks are averaged, which is again one network."""
    sample = np.concatenate([example.features[::10] for example in examples], dtype=np.float64)
    mean = sample.mean(axis=0).astype(np.float32)
    spread = sample.std(axis=0).astype(np.float32) + 1e-2
    standard = [Example((example.features - mean) / spread, example.wanted) for example in examples]
    parts = [_fit_one(standard, seed) for seed in range(NETWORKS)]
    linear, hidden, bias, output = zip(*parts, strict=True)
    return Network(
        mean=mean,
        spread=spread,
        linear=np.mean(linear, axis=0),
        hidden=np.hstack(hidden),
        bias=np.hstack(bias),
        output=np.hstack(output) / NETWORKS,
    )


def _fit_one(examples: Sequence[Example], seed: int) -> list[Vectors]:
    import torch

    torch.manual_seed(seed)
    width = examples[0].features.shape[1]
    start = [torch.zeros(width), torch.randn(width, UNITS), torch.zeros(UNITS), torch.randn(UNITS)]
    linear, hidden, bias, output = weights = [torch.nn.Parameter(0.08 * part) for part in start]
    optimiser = torch.optim.AdamW(weights, weight_decay=WEIGHT_DECAY)
    batches = [b for _ in range(EPOCHS) for b in torch.randperm(len(examples)).split(BATCH)]
    for step, numbers in enumerate(batches):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / len(batches))
        batch = [examples[number] for number in numbers.tolist()]
        rows = torch.from_numpy(np.concatenate([example.features for example in batch]))
        wanted = torch.from_numpy(np.concatenate([example.wanted for example in batch]))
        scores = rows @ linear + torch.relu(torch.addmm(bias, rows, hidden)) @ output
        lists = scores.split([len(example.wanted) for example in batch])
        log_chances = torch.cat([each.log_softmax(dim=0) for each in lists])
        optimiser.zero_grad()
        (-(log_chances @ wanted) / BATCH).backward()
        optimiser.step()
    return [part.numpy(force=True) for part in weights]
