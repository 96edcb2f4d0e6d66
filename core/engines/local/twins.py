"""An earlier paper that says the same thing. Reviewers' scores hold too few to learn this from."""

from collections import Counter

from graphmind.core.assessment import Evidence
from graphmind.core.embeddings import sentence_vectors, topic_vectors
from graphmind.core.neighbours import Candidate

# Cosines of two abstracts. Distinct papers on one subject, even sequels, stay below these.
SAME_TOPIC, SAME_MEANING = 0.8, 0.88


def find_twin(evidence: Evidence) -> Candidate | None:
    """A work with much the same abstract, or one that anticipates every claim."""
    return _same_abstract(evidence) or _same_claims(evidence)


def _same_abstract(evidence: Evidence) -> Candidate | None:
    earlier = [c for c in evidence.neighbourhood.candidates if _came_first(c) and c.work.abstract]
    for candidate in sorted(earlier, key=lambda c: -c.similarity)[:3]:
        pair = [evidence.paper.abstract, candidate.work.abstract]
        ours, theirs = topic_vectors(pair)
        if ours @ theirs >= SAME_TOPIC:  # Only then is the slow encoder worth asking.
            ours, theirs = sentence_vectors(pair)
            if ours @ theirs >= SAME_MEANING:
                return candidate
    return None


def _same_claims(evidence: Evidence) -> Candidate | None:
    anticipating = [f.matches[0].candidate for f in evidence.findings if f.overlap == "anticipated"]
    times = Counter(candidate.work.key for candidate in anticipating)
    needed = max(2, len(evidence.findings))
    return next((c for c in anticipating if times[c.work.key] >= needed and _came_first(c)), None)


def _came_first(candidate: Candidate) -> bool:
    return candidate.timing == "earlier" or candidate.work.year is None
