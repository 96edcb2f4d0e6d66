"""Measures whether a work is about the paper's own point, or only shares its subject.

All the works around a paper share its subject, so what they have in common is played down.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from graphmind.core.language.words import stem, words
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.terms import specific_terms
from graphmind.core.models.topics import Vectors, unit
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper

_DOUBT = 2  # So many unrelated works are counted in, as a few works do not make a subject.


class Focus:
    """Compares a work with a paper, against the background of the works `around` it."""

    def __init__(self, paper: Paper, around: Sequence[Work]) -> None:
        texts = list(map(_text, around))
        self._size = len(texts) + _DOUBT
        self._subject = topic_vectors(texts).sum(axis=0) / self._size
        self._users = Counter(term for text in texts for term in specific_terms(text))
        self._weights = cache(self._weigh)
        whole = " ".join([_text(paper), *(section.text for section in paper.body)])
        self._point = self.points([_text(paper), whole])
        self._uses = _uses(whole)
        title = specific_terms(paper.title)
        self._key_terms = {
            term: weight * self._uses.get(term, 0) * (1 + (term in title))
            for term, weight in self._weights(_text(paper)).items()
        }

    def features(self, work: Work) -> dict[str, float]:
        """Two topic cosines, and how far the paper and the work use each other's rare terms."""
        [own] = self.points([_text(work)])
        with_abstract, with_whole = map(float, self._point @ own)
        has = dict.fromkeys(specific_terms(_text(work)), 1.0)
        return {
            "point of the abstract": with_abstract,
            "point of the paper": with_whole,
            "has the key terms": _mean(has, self._key_terms),
            "title is dwelt on": _mean(self._uses, self._weights(work.title)),
            "abstract is dwelt on": _mean(self._uses, self._weights(work.abstract)),
        }

    def sentence_features(self, sentences: Sequence[str]) -> dict[str, float]:
        """How near to the paper's point the sentences come that cite a work."""
        if not sentences:
            return {}
        cosines = self.points(sentences) @ self._point[1]
        terms = [_mean(dict.fromkeys(specific_terms(s), 1.0), self._key_terms) for s in sentences]
        return {
            "point of a sentence": float(cosines.max()),
            "point of the sentences": float(cosines.mean()),
            "a sentence has the key terms": max(terms),
        }

    def points(self, texts: Sequence[str]) -> Vectors:
        """Topic vectors without the subject."""
        return unit(topic_vectors(texts) - self._subject)

    def shared(self, text: str, *others: str) -> float:
        """How much of what is particular to `text` is also in the others, from 0 to 1."""
        weights = self._weights(text)
        found = set().union(*(specific_terms(other).keys() & weights.keys() for other in others))
        return sum(weights[term] for term in sorted(found)) / (sum(weights.values()) or 1)

    def _weigh(self, text: str) -> dict[str, float]:
        """A term counts by how rare it is in general, and among the works around the paper."""
        return {
            term: rarity * math.log(self._size / (self._users[term] + 1))
            for term, rarity in specific_terms(text).items()
        }


@lru_cache(maxsize=4)
def _uses(text: str) -> Mapping[str, float]:
    """How often the text uses each term, on a log scale."""
    counts = Counter(map(stem, words(text)))
    return {term: math.log1p(count) for term, count in counts.items()}


def _mean(values: Mapping[str, float], weights: Mapping[str, float]) -> float:
    total = sum(weight * values.get(term, 0) for term, weight in weights.items())
    return total / (sum(weights.values()) or 1)


def _text(work: Work | Paper) -> str:
    return f"{work.title}. {work.abstract}"
