"""The classifier of priority statements, fitted on model-labelled sentences of submissions."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sklearn.linear_model import LogisticRegression

from graphmind.core.lab.measure._experiments import SOURCES
from graphmind.core.lab.training._linear import to_linear, vectorise
from graphmind.core.models.priority import CUE, priority_features
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.text import squeeze

LABELS = Path(__file__).with_suffix(".jsonl")


def train(data: Path, out: Path) -> None:
    _, sentences, labels = zip(*labelled_sentences(data), strict=True)
    matrix, names = vectorise([priority_features(sentence) for sentence in sentences], 2)
    to_linear(classifier().fit(matrix, labels), names, keep=len(names)).save(out / "priority.npz")


def classifier() -> Any:
    return LogisticRegression(C=5, max_iter=300)


def labelled_sentences(data: Path) -> Iterator[tuple[str, str, str]]:
    """A paper's id, a sentence and its class. A label is a start and an end in the source text."""
    labels = {row.pop("id"): row for row in read_jsonl(LABELS)}
    for row in (r for name in SOURCES for r in read_jsonl(data / "reviews" / f"{name}.jsonl.xz")):
        for label, spans in labels.get(row["id"], {}).items():
            for sentence in (squeeze(row["text"][start:end]) for start, end in spans):
                if CUE.search(sentence):
                    yield row["id"], sentence, label
