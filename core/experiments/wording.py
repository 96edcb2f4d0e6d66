"""Named features for the linear models: how a name is spelt, and the words around it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from graphmind.core.experiments.candidates import FUNCTION_WORDS, Span, is_capitalised
from graphmind.core.experiments.network import Matrix, softmax
from graphmind.core.experiments.passages import CITATION, Passage, Word, key_of
from graphmind.core.language.words import singular, stem
from graphmind.core.models.linear import Features, Linear, bag, tokenize

_NAME, _NUMBER = "N", "0"
_IN_A_LIST = frozenset((_NAME, _NUMBER, CITATION, "and", "or", "the", *",;()[]/+-&"))
_KEPT = frozenset(("table", "figure", "fig", "appendix", "ours", "baseline", "dataset", "metric"))
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\w\s]")


def spelling_features(name: str, title: str) -> Features:
    """Its letters, pieces and shape, and the words of the title that it leads to."""
    key, pieces = f"<{key_of(name)}>", [piece.lower() for piece in _PIECE.findall(name)] or [""]
    shape = re.sub(r"(.)\1+", r"\1", "".join(map(_letter_class, name)))
    return {
        **dict.fromkeys((key, f"first {pieces[0]}", f"last {pieces[-1]}", f"shape {shape[:7]}"), 1),
        **bag("piece ", pieces, 1.5),
        **bag("letters ", (key[i : i + 4] for i in range(len(key) - 3)), 1.5),
        **bag("title ", _roots(title)),
    }


def title_features(title: str) -> Features:
    return bag("title ", _roots(title), 1.5) | {f"colon {':' in title}": 1}


def passage_features(passage: Passage) -> Features:
    """What holds for every name in a passage: its heading, its caption and its other words."""
    form = passage.form if passage.grid else "text"
    features = {
        f"in {passage.zone} {passage.form}": 1.0,
        **bag("heading ", _roots(passage.section), 1.2),
        **bag(f"lead {form} ", _roots(passage.lead), 1.2),
    }
    if passage.grid:
        return features | bag(f"caption {form} ", _roots(passage.grid.caption[:200]))
    return features | bag("sentence ", [_token(word.text) for word in passage.words[:80]], 1.5)


def span_features(span: Span) -> Features:
    """The words next to a name, and those before and after the list that it stands in."""
    words, start, end = span.passage.words, span.start, span.end
    before = [_token(word.text) for word in reversed(words[max(start - 40, 0) : start])]
    after = [_token(word.text) for word in words[end : end + 20]]
    l1, l2, l3, *_ = [*before[:3], "", "", ""]
    r1, r2, r3, *_ = [*after[:3], "", "", ""]
    if span.passage.grid:
        form = span.passage.form
        names = [f"{form} {l1} {r1}", f"cell l {l1}", f"cell r {r1} {r2}"]
        return dict.fromkeys(names, 1.0) | bag("cell ", [*before, *after])
    left, right = ([t for t in side if t not in _IN_A_LIST][:6] for side in (before, after))
    a1, a2, *_ = [*left, "", ""]
    b1, b2, *_ = [*right, "", ""]
    names = [f"l {l1}", f"ll {l2} {l1}", f"lll {l3} {l2} {l1}", f"r {r1}", f"rr {r1} {r2}"]
    names += [f"rrr {r1} {r2} {r3}", f"lr {l1} {r1}", f"a {a1}", f"aa {a2} {a1}"]
    names += [f"b {b1}", f"bb {b1} {b2}"]
    return dict.fromkeys(names, 0.7) | bag("before ", left, 1.3) | bag("after ", right[:4], 0.8)


def span_probabilities(model: Linear, spans: Sequence[Span]) -> Matrix:
    """A row for each span. A passage's share of the score is worked out once."""
    index = {passage: i for i, passage in enumerate(dict.fromkeys(s.passage for s in spans))}
    shared = scores(model, map(passage_features, index)) - model.bias
    own = scores(model, map(span_features, spans))
    return softmax(own + shared[[index[span.passage] for span in spans]])


def scores(model: Linear, examples: Iterable[Features]) -> Matrix:
    rows = [model.scores(features) for features in examples]
    return np.array(rows, dtype=np.float32).reshape(len(rows), len(model.bias))


def only_separate(words: Sequence[Word]) -> bool:
    """Whether the words between two names leave them in one list."""
    return all(word.cites or word.key in ("", "and", "or", "the", "vs") for word in words) and any(
        word.text in (",", ";", "and", "or", "vs") for word in words
    )


@lru_cache(maxsize=2**15)
def _token(word: str) -> str:
    """A word's stem, or a sign for any name or any number."""
    if word[0].isdigit():
        return _NUMBER
    root = singular(word.lower())
    if is_capitalised(word) and root not in _KEPT:
        return _NAME
    return root if root in FUNCTION_WORDS else stem(root)


@lru_cache(maxsize=2**10)
def _roots(text: str) -> list[str]:
    return [stem(singular(word)) for word in tokenize(text)]


def _letter_class(letter: str) -> str:
    return (
        "A"
        if letter.isupper()
        else "a"
        if letter.isalpha()
        else "0"
        if letter.isdigit()
        else letter
    )
