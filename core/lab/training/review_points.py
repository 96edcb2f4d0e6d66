"""The model of whether two objections make one point."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from graphmind.core.chair.objections.grouping import MODEL, features, pools
from graphmind.core.lab.measure._review_points import labelled_points
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise

SURE = 0.4  # The log-odds that a pair needs, since a row shares one ruling.


def train(data: Path, out: Path) -> None:
    examples, labels = [], []
    for points in labelled_points(data, "train"):
        for one, other in (pair for pool in pools(points) for pair in combinations(pool, 2)):
            examples.append(features(one, other))
            labels.append(points[one] == points[other])
    matrix, names = vectorise(examples, 1)
    model = to_linear(logistic(1.0).fit(matrix, labels), names, keep=len(names), step=1e-3)
    replace(model, bias=model.bias - np.float32(SURE)).save(out / f"{MODEL}.npz")
