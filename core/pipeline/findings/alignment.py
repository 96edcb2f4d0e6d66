"""Matching the sentences of two papers. It loads no transformer, so that a page can do it."""

import re
from collections.abc import Sequence

import numpy as np

from graphmind.core.engines.excerpts import Excerpt, excerpts_of
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.terms import shared_share, specific_terms
from graphmind.core.models.topics import Vectors
from graphmind.core.records.alignment import Aspect, Pair
from graphmind.core.records.assessment import Passage
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper, Quote

PAIRS = 3  # For each aspect.
ALIKE = 0.3  # Of likeness, which is half topic and half shared wording.
_RESCORED = 60
_REPEATS = 0.6  # The share of its terms that makes a sentence a repeat of one that is shown.
_TELLING = 2.2  # The rarity from which a shared term is worth marking.


def align(paper: Paper, earlier: Paper, candidate: Candidate, aspect: Aspect) -> list[Pair]:
    """The best pairs, each sentence once. Where none is alike, each paper's own best sentence."""
    (ours, our_vectors), (theirs, their_vectors) = (_about(p, aspect) for p in (paper, earlier))
    pairs: list[tuple[Quote, Quote, float]] = []
    for one, other, likeness in _ranked(ours, theirs, our_vectors @ their_vectors.T):
        repeats = any(_repeats(one, a) or _repeats(other, b) for a, b, _ in pairs)
        if likeness >= ALIKE and not repeats and len(pairs) < PAIRS:
            pairs.append((one, other, likeness))
    if pairs:
        return [_pair(one, other, candidate, likeness) for one, other, likeness in pairs]
    own, best = (
        max(side, key=lambda e: e.weight).quote if side else None for side in (ours, theirs)
    )
    return [Pair(own=own, earlier=best and passage(best, candidate), alike=False)]


def closest(statement: str, earlier: Paper, candidate: Candidate, limit: int = PAIRS) -> list[Pair]:
    """The sentences on the earlier work's method and results that are most like a claim."""
    claim, (theirs, vectors) = Quote(text=statement), _about(earlier, "method", "result")
    cosines = topic_vectors([statement]) @ vectors.T
    found: list[tuple[Quote, float]] = []
    for _, other, likeness in _ranked([Excerpt(claim, "method", 0)], theirs, cosines):
        if len(found) < limit and not any(_repeats(other, shown) for shown, _ in found):
            found.append((other, likeness))
    return [_pair(claim, other, candidate, likeness) for other, likeness in found]


def passage(quote: Quote, candidate: Candidate, similarity: float = 0.0) -> Passage:
    in_body = quote.section != "Abstract"
    return Passage(
        candidate=candidate,
        sentence=quote.text,
        similarity=round(similarity, 3),
        section=quote.section if in_body else "",
        page=quote.page,
    )


def _about(paper: Paper, *aspects: Aspect) -> tuple[list[Excerpt], Vectors]:
    excerpts = excerpts_of(paper)
    wanted = [i for i, excerpt in enumerate(excerpts.items) if excerpt.aspect in aspects]
    return [excerpts.items[i] for i in wanted], excerpts.vectors[wanted]


def _ranked(
    ours: Sequence[Excerpt], theirs: Sequence[Excerpt], cosines: Vectors
) -> list[tuple[Quote, Quote, float]]:
    """The pairs that are nearest by topic, in order of their likeness and weight."""
    weights = np.add.outer([e.weight for e in ours], [e.weight for e in theirs])
    scored = []
    for flat in np.argsort(-(cosines + weights), axis=None)[:_RESCORED].tolist():
        i, j = divmod(flat, len(theirs))
        one, other = ours[i].quote, theirs[j].quote
        wording = (shared_share(one.text, other.text) * shared_share(other.text, one.text)) ** 0.5
        likeness = (float(cosines[i, j]) + wording) / 2
        scored.append((likeness + weights[i, j], one, other, likeness))
    scored.sort(key=lambda row: -row[0])
    return [(one, other, likeness) for _, one, other, likeness in scored]


def _repeats(quote: Quote, shown: Quote) -> bool:
    return quote.text == shown.text or shared_share(quote.text, shown.text) >= _REPEATS


def _pair(one: Quote, other: Quote, candidate: Candidate, likeness: float) -> Pair:
    theirs = specific_terms(other.text)
    both = {
        t for t, rarity in specific_terms(one.text).items() if t in theirs and rarity > _TELLING
    }
    words = dict.fromkeys(re.findall(r"[^\W_]+", f"{one.text} {other.text}"))
    return Pair(
        own=one,
        earlier=passage(other, candidate, likeness),
        alike=likeness >= ALIKE,
        shared=[word for word in words if both & specific_terms(word).keys()],
    )
