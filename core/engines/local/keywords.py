"""The terms that a paper is about."""

import math
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from graphmind.core.engines.local.comparison import unrepeated
from graphmind.core.engines.local.headings import sentence_case
from graphmind.core.engines.local.phrases import plain
from graphmind.core.engines.local.tagger import tag
from graphmind.core.engines.local.terms import specific_terms
from graphmind.core.text import sentences
from graphmind.core.topic_model import topic_model, words

MAX_KEYWORDS = 5
_MAY_END_A_TERM = ("model", "data", "system", "analysis", "algorithm", "design", "evaluation")


def find_keywords(title: str, abstract: str, body: str) -> list[str]:
    return unrepeated(ranked_terms(title, abstract, body), MAX_KEYWORDS)


@lru_cache(maxsize=16)
def ranked_terms(title: str, abstract: str, body: str = "") -> tuple[str, ...]:
    """The noun phrases of a title and an abstract, first those that the paper keeps using."""
    text = f" {' '.join(words(f'{title} {abstract} {body}'))} "
    in_title = f" {' '.join(words(title))} "
    scores = {}
    for phrase in _noun_phrases(f"{abstract}\n\n{sentence_case(title, abstract)}"):
        key = f" {' '.join(words(phrase))} "
        if key not in scores:
            uses = math.log(1 + text.count(key)) + 1.2 * (key in in_title)
            scores[key] = (uses * _termhood(phrase), phrase)
    return tuple(phrase for _, phrase in sorted(scores.values(), key=lambda pair: -pair[0]))


def _noun_phrases(text: str) -> Iterator[str]:
    """Each run of modifiers and nouns, and its shorter forms, that names something specific."""
    for sentence in sentences(text):
        for nominal, group in groupby(tag(plain(sentence)), lambda w: w.tag in ("noun", "adj")):
            run = list(group) if nominal else []
            for end in range(len(run), 0, -1):
                if run[end - 1].tag != "noun":
                    continue
                for start in range(max(0, end - 4), end):
                    phrase = " ".join(word.text for word in run[start:end])
                    if _is_term(phrase):
                        yield re.sub(r"^[A-Z][a-z]+", _as_inside(text), phrase)
                if specific_terms(run[end - 1].text):
                    break


def _as_inside(text: str) -> Callable[[re.Match[str]], str]:
    """A word's capital is dropped unless the text has it in mid-sentence too."""
    return lambda word: word[0] if re.search(rf"[a-z,] {word[0]}", text) else word[0].lower()


def _is_term(phrase: str) -> bool:
    first, *_ = tokens = phrase.split()
    last = "".join(words(tokens[-1]))
    return (
        bool(re.fullmatch(r"[\w -]{3,}", phrase))
        and bool(specific_terms(first) or first == "large")
        and bool(specific_terms(tokens[-1]) or last in _MAY_END_A_TERM)
    )


def _termhood(phrase: str) -> float:
    """Higher for a phrase that the literature uses, and lower for a lone common word."""
    pairs = [" ".join(pair) in topic_model().vocabulary for pair in pairwise(words(phrase))]
    rarity = max(specific_terms(phrase).values(), default=0.0)
    if not pairs:
        return 0.09 * rarity
    return (0.8 + 0.5 * sum(pairs) / len(pairs) + 0.04 * rarity) * (1.1 if len(pairs) == 2 else 1)
