"""The classifier that tells a reference in a review from a remark. It needs no labels.

A line that opens with a label such as "[2]" is nearly always a reference, and any other line
nearly never. The model learns this without seeing the label, and so finds the exceptions.
"""

import random
import re
from pathlib import Path

import numpy as np
from sklearn.model_selection import cross_val_predict

from graphmind.core.chair.objections import entries
from graphmind.core.lab.measure._review_sentences import weaknesses
from graphmind.core.lab.training._linear import logistic, to_linear, vectorise
from graphmind.core.reading.years import YEAR

REFERENCES, REMARKS = 8_000, 24_000
C = 4
KEEP = 8_000
# A line is left out where a model that has not seen it gives its label less than these log-odds.
# Many a reference has no label, so an unlabelled line with a year needs more.
LEAST, LEAST_WITH_YEAR = -1.0, 2.5


def train(data: Path, out: Path) -> None:
    reviews = (text for texts in weaknesses(data, "train").values() for text in texts if text)
    lines = [line for text in reviews for line in entries.LINE.finditer(text)]
    lines = [line for line in lines if entries.is_of_usual_length(line["entry"])]
    random.Random(0).shuffle(lines)
    references = [line["entry"] for line in lines if entries.has_label(line)][:REFERENCES]
    remarks = [line["entry"] for line in lines if not entries.has_label(line)][:REMARKS]
    matrix, names = vectorise([entries.features(line) for line in references + remarks], 3)
    labels = np.arange(matrix.shape[0]) < len(references)
    odds = cross_val_predict(logistic(C), matrix, labels, cv=3, method="decision_function")
    dated = ~labels & [bool(re.search(YEAR, line)) for line in references + remarks]
    kept = np.where(labels, odds, -odds) > np.where(dated, LEAST_WITH_YEAR, LEAST)
    model = logistic(C).fit(matrix[kept], labels[kept])
    to_linear(model, names, KEEP).save(out / f"{entries.MODEL}.npz")
