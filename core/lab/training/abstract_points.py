"""The model of which sentences of an abstract state a contribution, fitted on `claims.jsonl`."""

from collections.abc import Iterator
from pathlib import Path

from graphmind.core.engines.local.extraction.outline import lines_of
from graphmind.core.lab.measure._claims import Labelled, submissions
from graphmind.core.lab.training._linear import fit_ordinal
from graphmind.core.models.abstracts import sentence_features
from graphmind.core.models.linear import Features


def train(data: Path, out: Path) -> None:
    examples = [example for paper in submissions(data) for example in _examples(paper)]
    fit_ordinal(examples, least=1, min_count=5).save(out / "abstract_points.npz")


def _examples(paper: Labelled) -> Iterator[tuple[Features, int]]:
    """The grade is 2 for the main contribution, 1 for another, and 0 for none."""
    lines = lines_of(paper.parts, "abstract")
    grades = [(number is not None) + (number == 0) for number in map(paper.contribution, lines)]
    if any(grades):
        yield from zip(sentence_features([line.text for line in lines]), grades, strict=True)
