"""Compares two papers' titles and abstracts, to tell a copy or a rewrite from other work."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import hypot, sqrt

from graphmind.core.language.words import words
from graphmind.core.models.topics import topic_model
from graphmind.core.support.text import fold
from graphmind.core.works.names import method_name, title_name

SHARED_WORDING = 0.5  # Of word pairs. Unrelated abstracts on one topic share under a fifth.
MIN_WORD_PAIRS = 15
REWRITTEN = 0.5  # Of `likeness`. Chosen on ICLR 2026's train and dev papers.
_SAME_NAME, _SAME_TITLE_WORDS = 0.3, 0.1


@dataclass(frozen=True)
class Wording:
    title: str
    abstract: str

    def copies(self, other: "Wording") -> bool:
        """Whether the abstracts are nearly the same text."""
        return _shared(self._pairs, other._pairs, MIN_WORD_PAIRS) >= SHARED_WORDING

    def rewrites(self, other: "Wording") -> bool:
        """Whether they tell of one piece of work, though title and sentences may all be new."""
        if min(len(self._pairs), len(other._pairs)) < MIN_WORD_PAIRS:
            return bool(self._names & other._names)
        return self.likeness(other) >= REWRITTEN

    def likeness(self, other: "Wording") -> float:
        """TF-IDF cosine plus shared word pairs, with a bonus for the same name and title words."""
        cosine = sum(weight * other._tf_idf.get(term, 0) for term, weight in self._tf_idf.items())
        return (
            cosine
            + _shared(self._content_pairs, other._content_pairs)
            + _SAME_NAME * bool(self._names & other._names)
            + _SAME_TITLE_WORDS * _shared(set(words(self.title)), set(words(other.title)))
        )

    @cached_property
    def _pairs(self) -> set[str]:
        return set(map(" ".join, pairwise(re.findall(r"\w+", self.abstract.casefold()))))

    @cached_property
    def _content_pairs(self) -> set[str]:
        return set(map(" ".join, pairwise(words(self.abstract))))

    @cached_property
    def _names(self) -> set[str]:
        names = title_name(self.title), method_name(self.title, self.abstract, "")
        return set(filter(None, map(fold, names)))

    @cached_property
    def _tf_idf(self) -> dict[int, float]:
        model = topic_model()
        title, abstract = model.paper_terms(self.title, self.abstract)
        counts = Counter([*title.tolist(), *abstract.tolist()])
        weights = {term: sqrt(n) * float(model.rarity[term]) for term, n in counts.items()}
        length = hypot(*weights.values()) or 1
        return {term: weight / length for term, weight in weights.items()}


def _shared(one: set[str], other: set[str], least: int = 1) -> float:
    """The share of the smaller set that is in both, or 0 if that set is too small to tell."""
    fewer = min(len(one), len(other))
    return len(one & other) / fewer if fewer >= least else 0
