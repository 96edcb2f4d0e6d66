"""For each claim, the closest sentences in earlier work.

Static embeddings shortlist from every sentence of every candidate, and the slower sentence
encoder scores only the shortlist.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from graphmind.core.assessment import Finding, Match
from graphmind.core.edits import NeighbourEdits
from graphmind.core.embeddings import sentence_vectors, topic_vectors
from graphmind.core.errors import ServiceUnavailable
from graphmind.core.graph import Node
from graphmind.core.neighbours import Candidate, Work
from graphmind.core.related.screening import Screen
from graphmind.core.related.similarity import with_similarity
from graphmind.core.sources.base import Source
from graphmind.core.text import sentences

WORKS_SEARCHED = 10  # For each claim, from each source.
SENTENCES_SCORED = 7
MATCHES = 5
TOPIC_WEIGHT = 0.5  # A like sentence in an unlike paper is usually a stock phrase.
MIN_SENTENCE_WORDS = 6


def search_claim(
    claim: Node, screen: Screen, sources: Sequence[Source], edits: NeighbourEdits
) -> tuple[Candidate, ...]:
    works: list[Work] = []
    for source in sources:
        if source.skip_reason() is None:
            with suppress(ServiceUnavailable):  # The search for the whole paper reports outages.
                works += source.about(claim.statement, screen.query, WORKS_SEARCHED)
    wanted = (work for work in works if not edits.excludes(work))
    return with_similarity(screen.paper, list(filter(None, map(screen.admit, wanted))))


def closest_matches(claims: Sequence[Node], candidates: Sequence[Candidate]) -> list[Finding]:
    """Findings whose overlap is yet to be judged."""
    unique = {candidate.work.key: candidate for candidate in reversed(candidates)}.values()
    if not claims or not unique:
        return [Finding(claim=claim) for claim in claims]
    passages = [(c, sentence) for c in unique for sentence in _sentences_of(c.work)[0]]
    passage_vectors = np.vstack([_sentences_of(c.work)[1] for c in unique])
    statements = [claim.statement for claim in claims]
    topic_bonus = TOPIC_WEIGHT * np.array([candidate.similarity for candidate, _ in passages])
    rough = topic_vectors(statements) @ passage_vectors.T + topic_bonus
    shortlists = [[passages[i] for i in np.argsort(-row)[:SENTENCES_SCORED]] for row in rough]

    texts = list(dict.fromkeys([*statements, *(text for row in shortlists for _, text in row)]))
    vectors = dict(zip(texts, sentence_vectors(texts), strict=True))
    findings = []
    for claim, shortlist in zip(claims, shortlists, strict=True):
        matches = [
            Match(
                candidate=c,
                sentence=s,
                similarity=round(float(vectors[s] @ vectors[claim.statement]), 3),
            )
            for c, s in shortlist
        ]
        findings.append(Finding(claim=claim, matches=_best_of_each_work(matches)))
    return findings


@lru_cache(maxsize=2048)
def _sentences_of(work: Work) -> tuple[list[str], NDArray[np.float32]]:
    whole = [s for s in sentences(work.abstract) if len(s.split()) >= MIN_SENTENCE_WORDS]
    texts = whole or [work.title]
    return texts, topic_vectors(texts)


def _best_of_each_work(matches: Sequence[Match]) -> tuple[Match, ...]:
    best: dict[str, Match] = {}
    for match in sorted(matches, key=lambda match: -match.similarity):
        best.setdefault(match.candidate.work.key, match)
    return tuple(best.values())[:MATCHES]
