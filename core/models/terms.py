"""Weighs terms by their rarity, and scores how much wording two texts share."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from graphmind.core.language.terms import terms
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.topics import Vectors, topic_model


@lru_cache(maxsize=4096)
def specific_terms(text: str) -> Mapping[str, float]:
    """The text's terms, each with its rarity: its inverse document frequency, up to 8."""
    model = topic_model()
    return {
        root: min(float(model.rarity[model.vocabulary[word]]), 8.0)
        for root, word in terms(text).items()
    }


def shared_share(text: str, other: str) -> float:
    """How much of what `text` says is also in `other`, from 0 to 1."""
    ours, theirs = specific_terms(text), specific_terms(other)
    return sum(weight for term, weight in ours.items() if term in theirs) / (
        sum(ours.values()) or 1
    )


def likeness(texts: Sequence[str], others: Sequence[str]) -> Vectors:
    """A row a text and a column for each of the others: half topic, half shared wording."""
    wording = [[(shared_share(a, b) * shared_share(b, a)) ** 0.5 for b in others] for a in texts]
    topic = topic_vectors(texts) @ topic_vectors(others).T
    return np.asarray((topic + np.reshape(wording, topic.shape)) / 2, dtype=np.float32)
