"""Finds an earlier work that says the same as the whole paper."""

from collections import Counter

import numpy as np

from graphmind.core.models.embeddings import Embedder, topic_vectors
from graphmind.core.models.terms import shared_share
from graphmind.core.records.assessment import Evidence
from graphmind.core.records.neighbours import Candidate
from graphmind.core.works.names import title_name

# The sum of three measures from 0 to 1. Distinct papers on one subject almost always stay below.
SAME_ABSTRACT = 2.1
# A sequel repeats its predecessor's setting and terms. Only the same text gets this far.
SAME_TEXT = 2.85


def find_twin(evidence: Evidence, embedder: Embedder) -> Candidate | None:
    """A work with much the same abstract, or an uncited one that anticipates every claim."""
    earlier = [c for c in evidence.neighbourhood.candidates if _came_first(c) and c.work.abstract]
    closest = sorted(earlier, key=lambda c: -c.similarity)[:3]
    alike = (c for c in closest if _has_same_abstract(evidence.paper.abstract, c, embedder))
    return next(alike, None) or _anticipates_all(evidence)


def _has_same_abstract(abstract: str, candidate: Candidate, embedder: Embedder) -> bool:
    needed = SAME_TEXT if _may_precede_a_sequel(abstract, candidate) else SAME_ABSTRACT
    texts = [abstract, candidate.work.abstract]
    likeness = shared_share(*texts) + float(np.dot(*topic_vectors(texts)))
    if likeness + 1 < needed:  # The slow encoder could not change the answer.
        return False
    return likeness + float(np.dot(*embedder.embed(texts))) >= needed


def _may_precede_a_sequel(abstract: str, candidate: Candidate) -> bool:
    """Whether the paper cites the work or, having no reference list, names it in its abstract."""
    name = title_name(candidate.work.title)
    return bool(candidate.cited or (candidate.cited is None and name and f" {name}" in abstract))


def _anticipates_all(evidence: Evidence) -> Candidate | None:
    anticipating = [f.matches[0].candidate for f in evidence.findings if f.overlap == "anticipated"]
    times = Counter(c.work.id for c in anticipating if _came_first(c) and not c.cited)
    needed = max(2, len(evidence.findings))
    return next((c for c in anticipating if times[c.work.id] >= needed), None)


def _came_first(candidate: Candidate) -> bool:
    return candidate.timing == "earlier" or (
        candidate.timing == "uncertain" and not candidate.work.year
    )
