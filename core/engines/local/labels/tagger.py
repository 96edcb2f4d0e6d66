"""Word classes, so that a label can end where a phrase ends."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from graphmind.core.models.linear import Features, load

# A hyphenated word, a decimal and a formula are each one token.
TOKEN = re.compile(
    r"\$[^$]{1,80}\$(?:-\w+)*|[OΩΘ] ?\((?:[^()]|\([^()]*\)){1,40}\)"
    r"|\w+(?:(?:(?:\(\d\))?[-‐–/@&'’^]|\.(?=\d)|,(?=\d{3}))\w+)*[%+×]*|\S"
)
MAX_TOKENS = 150  # A label comes from the start of a sentence, and some text has no full stops.


class Word(NamedTuple):
    """A token and its class.

    The classes: noun, adj (anything else that modifies a noun after it), adv, verb (finite),
    base (infinitive), ing, ed (participles), aux, det, prep, to, and, pron, sub (opens a clause),
    num and mark (punctuation and symbols).
    """

    text: str
    tag: str

    @property
    def lower(self) -> str:
        return self.text.lower()


@lru_cache(maxsize=4096)
def tag(sentence: str) -> tuple[Word, ...]:
    model, tokens = load("word_classes"), TOKEN.findall(sentence)[:MAX_TOKENS]
    tags: list[str] = []
    for token, after in pairwise([*tokens, ""]):
        found = model.predict(word_features(tokens, tags))
        # The model learned from a tagger of everyday English, which knows no "a Gaussian prior".
        tags.append("noun" if (token, found) == ("prior", "adv") and after != "to" else found)
    return tuple(map(Word, tokens, tags))


def word_features(tokens: Sequence[str], tags: Sequence[str]) -> Features:
    """Describe the first token that has no tag yet."""
    i = len(tags)
    before, word, after, later = (
        tokens[j].lower() if 0 <= j < len(tokens) else "" for j in range(i - 1, i + 3)
    )
    second_last, last = ("", "", *tags[-2:])[-2:]
    ending = word.rsplit("-", 1)[-1]
    has_verb = next((t != "sub" for t in reversed(tags) if t in ("verb", "aux", "sub")), False)
    names = (
        f"w {word}",
        f"e {ending}",
        f"s3 {word[-3:]}",
        f"s2 {word[-2:]} {last}",
        f"shape {_shape(tokens[i])} {i == 0}",
        f"t {last}",
        f"tt {second_last} {last}",
        f"tw {last} {word}",
        f"v {has_verb} {last} {word[-1]}",
        f"b {before}",
        f"a {after}",
        f"a3 {after[-3:]}",
        f"as {word[-2:]} {after if len(after) < 5 else after[-1]}",
        f"l {later}",
    )
    return dict.fromkeys(names, 1.0)


@lru_cache(maxsize=8192)
def _shape(token: str) -> str:
    kinds = "".join(
        "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in token
    )
    return re.sub(r"(.)\1+", r"\1", kinds)[:5]
