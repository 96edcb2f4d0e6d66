"""The phrases that two texts share."""

import re
from collections.abc import Iterator
from functools import lru_cache

from graphmind.core.language.words import words
from graphmind.core.models.terms import specific_terms
from graphmind.core.models.topics import topic_model

_LONGEST = 5  # Words.
_SPECIFIC = 6.5  # The summed rarity of its words, under which a phrase only names a field.
_BREAK = re.compile(r"[^\w\s-]")


@lru_cache(maxsize=256)
def shared_phrases(ours: str, theirs: str) -> list[str]:
    """As `ours` spells them. Those most about its subject come first, and none repeats another."""
    model = topic_model()
    [subject] = model.embed([model.vocabulary.terms(ours)])

    def weight(phrase: str) -> float:
        return float((model.term_vectors(model.vocabulary.terms(phrase)) @ subject).sum())

    phrases = set(filter(_is_specific, _runs(ours, theirs)))
    chosen: list[str] = []
    for phrase in sorted(phrases, key=lambda phrase: (-weight(phrase), phrase.swapcase())):
        if all(len(set(words(phrase)) & set(words(other))) < 2 for other in chosen):
            chosen.append(phrase)
    return chosen


def has_phrase(text: str, phrase: str) -> bool:
    return _spelt(phrase) in _spelt(text)


def _runs(ours: str, theirs: str) -> Iterator[str]:
    """From each word on, the longest run without a stop word that stands in `theirs` too."""
    other = "|".join(map(_spelt, _BREAK.split(theirs)))
    for tokens in map(str.split, _BREAK.split(ours)):
        for start in range(len(tokens)):
            run: list[str] = []
            for token in tokens[start : start + _LONGEST]:
                if not words(token) or _spelt(" ".join([*run, token])) not in other:
                    break
                run.append(token)
            yield " ".join(run)


def _is_specific(phrase: str) -> bool:
    terms = specific_terms(phrase)
    return len(terms) > 1 and sum(terms.values()) >= _SPECIFIC


def _spelt(text: str) -> str:
    """Without case, hyphens or plural endings, and with a space at each end."""
    return f" {' '.join(words(text))} "
