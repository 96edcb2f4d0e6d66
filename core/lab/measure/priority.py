"""Priority statements: by cross-validation on labelled sentences, and on 20 model-labelled PDFs."""

import json
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold, cross_val_predict

from graphmind.core.lab.measure import Figure
from graphmind.core.lab.training._linear import vectorise
from graphmind.core.lab.training.priority import classifier, labelled_sentences
from graphmind.core.models.priority import LIKELY, priority_features, priority_statements
from graphmind.core.reading import read_path
from graphmind.core.support.text import fold


def measure(data: Path) -> list[Figure]:
    shares = _cross_validated(data) | _on_pdfs(data)
    return [
        Figure(name=name, value=float(np.mean(hits)), note=f"{sum(hits)} of {len(hits)}")
        for name, hits in shares.items()
    ]


def _cross_validated(data: Path) -> dict[str, list[bool]]:
    papers, sentences, labels = zip(*labelled_sentences(data), strict=True)
    matrix, _ = vectorise([priority_features(sentence) for sentence in sentences], 2)
    held_out = cross_val_predict(
        classifier(), matrix, labels, groups=papers, cv=GroupKFold(5), method="predict_proba"
    )
    said, actual = held_out[:, :2].sum(axis=1) > LIKELY, np.array(labels) != "neither"
    return {"Sentences found": said[actual].tolist(), "Sentences right": actual[said].tolist()}


def _on_pdfs(data: Path) -> dict[str, list[bool]]:
    found, right = [], []
    for row in json.loads((data / "gold" / "experiments-model-labelled.json").read_text("utf-8")):
        given = [
            quote.text for quote in priority_statements(read_path(data / row["source"]["file"]))
        ]
        found += [any(_same(text, label) for text in given) for label in row["first_claims"]]
        right += [any(_same(text, label) for label in row["first_claims"]) for text in given]
    return {
        "Labelled statements of the PDFs found": found,
        "Statements given that are labelled": right,
    }


def _same(a: str, b: str) -> bool:
    return fold(a)[:60] in fold(b) or fold(b)[:60] in fold(a)
