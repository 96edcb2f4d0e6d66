"""The methods and data sets that a review's sentence names, and whether it asks for them."""

from functools import lru_cache
from typing import Literal, NamedTuple

from graphmind.core.chair.objections.name_spans import Span, span_features, spans_in
from graphmind.core.models import linear

Role = Literal["method", "dataset"]

MODEL = "review_names"
_SUFFIXES = ("-based", "-style", "-like")


class Name(NamedTuple):
    text: str
    start: int
    end: int
    role: Role  # A model, a system or a paper counts as a method.
    asked: bool  # It is held against the paper: missing from it, or there before it.


@lru_cache(maxsize=2**13)
def names_in(sentence: str, offset: int = 0) -> tuple[Name, ...]:
    """`offset` is where the sentence starts in its review."""
    model, spans, names = linear.load(MODEL), spans_in(sentence), []
    for (start, end), features in zip(spans, span_features(sentence, spans), strict=True):
        is_name, is_dataset, is_asked = (model.scores(features) > 0).tolist()
        if is_name:
            text = min((sentence[start:end].removesuffix(suffix) for suffix in _SUFFIXES), key=len)
            role: Role = "dataset" if is_dataset else "method"
            names.append(Name(text, offset + start, offset + start + len(text), role, is_asked))
    return tuple(names)


def asks_for(sentence: str, start: int, end: int) -> bool:
    """Whether it asks for these words, which are known to be a name, however they are spelt."""
    [features] = span_features(sentence, [Span(start, end)])
    *_, asked = linear.load(MODEL).scores(features)
    return bool(asked > 0)
