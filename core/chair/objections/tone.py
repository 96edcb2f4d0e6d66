"""Whether a review's sentence objects to a paper's novelty, credits it, or does neither."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise, repeat
from typing import Literal

from graphmind.core.models import linear

Tone = Literal["for", "against", "neutral"]

MODEL = "novelty_sentences"
STEM = 6  # Letters.
NEAR = 4  # Two words within this many form a feature, in either order.
DAMPING = 0.35  # A feature counts as the size of its bag to the minus this.

_FORMULA = re.compile(r"\$[^$]{1,200}\$")
_EMPHASIS = re.compile(r"[*_#`]+")
_CITATION = re.compile(
    r"\[[^\]]{1,200}\]\(http\S+|https?://\S+|(?i:arxiv)[ :]{0,2}[\d.]{9,10}"
    r"|\[(?![WQ]\d)\w{1,4}(?: ?[,;–-] ?\w{1,4}){0,20}\]"
    r"|\b[A-Z][\w-]{1,30},? (?:et\.? ?al\b\.?(?:,? ?\(?(?:19|20)\d\d)?|\(?(?:19|20)\d\d\b)"
    r'|[“"][A-Z][^“”"]{20,250}[”"]'
)
_PLACE = re.compile(
    r"\b(?:Fig(?:ure)?|Tab(?:le)?|Sec(?:tion)?|Eq(?:uation|n)?|Line)s?\.? ?\(?\d[\d.]*"
)
_COINED_NAME = re.compile(r"\b[A-Z][a-z-]{0,20}[A-Z][\w-]*")
_FILLERS = {"the", "a", "an", "of", "and", "to", "in", "is", "are", "be", "this", "that", "it"}
_NEGATIONS = {"not", "no", "never", "hardly", "disagr"}
# A negation reaches further to these: "I do not think it lacks".
_DENIALS = {"lack", "increm"}


def read_tone(sentence: str) -> tuple[Tone, float]:
    """The tone, and how far the sentence's score as an objection is above the threshold."""
    bags = _bags(sentence)
    against, credit = _score(bags, "against"), _score(bags, "for")
    tone: Tone = "against" if against >= credit else "for"
    return tone if max(against, credit) > 0 else "neutral", against


def features(sentence: str) -> linear.Features:
    return {name: len(bag) ** -DAMPING for bag in _bags(sentence) for name in sorted(bag)}


def _score(bags: Sequence[set[str]], tone: Tone) -> float:
    """What `Linear.scores` gives for `features`, several times as fast on so few of them."""
    bias, weights = _weights(tone)
    return bias + sum(
        sum(map(weights.get, bag, repeat(0.0))) / len(bag) ** DAMPING for bag in bags if bag
    )


@cache
def _weights(tone: Tone) -> tuple[float, dict[str, float]]:
    model = linear.load(MODEL)
    column = model.classes.index(tone)
    weights = dict(zip(model.rows, model.weights[:, column].tolist(), strict=True))
    return float(model.bias[column]), weights


def _bags(sentence: str) -> list[set[str]]:
    """The stems, their pairs, and their near pairs."""
    stems = _stems(sentence)
    content = [stem for stem in stems if stem not in _FILLERS]
    near = {
        f"{a}~{b}" if a < b else f"{b}~{a}"
        for gap in range(1, NEAR)
        for a, b in zip(content, content[gap:], strict=False)
    }
    return [set(stems), set(map(" ".join, pairwise(stems))), near]


def _stems(sentence: str) -> list[str]:
    """All citations are one word. So are coined names, formulas, and places in the paper."""
    text = _PLACE.sub(" xplace ", _EMPHASIS.sub("", _FORMULA.sub(" xmath ", sentence)))
    text = _CITATION.sub(" xwork ", text.lower() if text.isupper() else text)
    text = text.replace("n't", " not").replace("n’t", " not").replace("cannot", "can not")
    words = text.replace("not only", "both").split()
    stems = list(chain.from_iterable(map(_stems_of, words)))
    return stems if _NEGATIONS.isdisjoint(stems) else list(_negated(stems))


@lru_cache(maxsize=2**15)
def _stems_of(word: str) -> list[str]:
    return [_stem(part) for part in linear.tokenize(_COINED_NAME.sub(" xname ", word))]


def _stem(word: str) -> str:
    return word[:STEM] if len(word) > STEM else word.removesuffix("s") if len(word) > 4 else word


def _negated(stems: Sequence[str]) -> Iterator[str]:
    """A negated word becomes a word of its own, since "not lack" means the opposite of "lack"."""
    for i, stem in enumerate(stems):
        reach = 6 if stem in _DENIALS else 2
        yield f"¬{stem}" if _NEGATIONS.intersection(stems[max(0, i - reach) : i]) else stem
