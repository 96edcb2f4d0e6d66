"""The tagger of the methods and data sets that reviews name."""

from pathlib import Path

import numpy as np

from graphmind.core.chair.objections.name_spans import span_features, spans_in
from graphmind.core.chair.objections.names import MODEL
from graphmind.core.lab.measure._review_sentences import NAMES, marked
from graphmind.core.lab.training._linear import in_columns, logistic, vectorise
from graphmind.core.lab.training._requests import written_requests
from graphmind.core.models.linear import Features

C = 1
KEEP = 12_000


def train(data: Path, out: Path) -> None:
    """Whether a span is a name is learned from all spans, and the rest from the names alone."""
    examples, labels = list[Features](), list[str]()
    for sentence in [*marked(NAMES, data, "train"), *(s for _, s in written_requests(data))]:
        text = sentence.text.replace("\n", " ")
        spans, marks = spans_in(text), {(m.start, m.end): m.label for m in sentence.marks}
        examples += span_features(text, spans)
        labels += [marks.get(span, "") for span in spans]
    matrix, names = vectorise(examples, min_count=2)
    is_name = np.array([bool(label) for label in labels])
    models = {"name": logistic(C).fit(matrix, is_name)}
    for word in ("dataset", "asked"):
        models[word] = logistic(C).fit(matrix[is_name], [word in one for one in labels if one])
    fitted = {word: (model.coef_[0], model.intercept_[0]) for word, model in models.items()}
    in_columns(fitted, names, KEEP).save(out / f"{MODEL}.npz")
