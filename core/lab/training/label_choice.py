"""The model that chooses among a sentence's likeliest labels, fitted on model-labelled grades."""

from pathlib import Path

from graphmind.core.engines.local.labels.choice import choice_features
from graphmind.core.engines.local.labels.spans import span_chances
from graphmind.core.lab.measure._label_grades import graded_labels
from graphmind.core.lab.training._linear import fit_ordinal
from graphmind.core.models.linear import Features

_FILES = ("benchmark/iclr2026", "benchmark/iclr2022")  # Papers that the spans were not fitted to.


def train(data: Path, out: Path) -> None:
    examples: list[tuple[Features, int]] = []
    for words, grades in (claim for file in _FILES for claim in graded_labels(data, file)):
        chances = span_chances(words)
        spans = [span for span in grades if span in chances]
        rows = choice_features(words, chances, spans)
        examples += zip(rows, map(grades.__getitem__, spans), strict=True)
    fit_ordinal(examples, least=1, min_count=8).save(out / "label_choice.npz")
