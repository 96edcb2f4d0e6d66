"""Fit the four weights that order the works to read first, on whole submissions.

They are few enough to stand in the code, so this prints them for `pipeline/read_first.py`.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphmind.core.engines.local import LocalEngine
from graphmind.core.lab.measure._prior_art import Reviewed, reference_library
from graphmind.core.lab.measure.read_first import submissions
from graphmind.core.lab.training._listwise import Example, fit_linear
from graphmind.core.pipeline.reading_list.read_first import LIMIT, signals
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.neighbours import Candidate
from graphmind.core.support.text import fold

FOLDS = 5


def train(data: Path, out: Path) -> None:
    with reference_library(data) as library:
        pipeline = Pipeline(LocalEngine(), [library])
        examples = [
            example(reviewed, pipeline.run(paper).neighbourhood.candidates)
            for reviewed, paper in submissions(data)
        ]
    print(f"WEIGHTS = {tuple(round(weight, 2) for weight in fit_linear(examples).tolist())}")
    print(f"Named candidates among the first ten, cross-validated: {validated(examples):.3f}")


def example(reviewed: Reviewed, candidates: Sequence[Candidate]) -> Example:
    """Cited works that the library lacks count too."""
    named = {fold(work.title) for work in reviewed.named}
    wanted = np.array([fold(candidate.work.title) in named for candidate in candidates], np.float32)
    features = np.array([signals(candidate) for candidate in candidates], np.float32)
    return Example(features, wanted / max(1, wanted.sum()) ** 0.5)


def validated(examples: Sequence[Example]) -> float:
    shares = []
    for held_out in range(FOLDS):
        weights = fit_linear([e for n, e in enumerate(examples) if n % FOLDS != held_out])
        for each in examples[held_out::FOLDS]:
            if each.wanted.any():
                first = np.argsort(-each.features @ weights)[:LIMIT]
                shares.append(each.wanted[first].sum() / each.wanted.sum())
    return float(np.mean(shares))
