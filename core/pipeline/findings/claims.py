"""Finds the sentences of earlier work that are closest to each claim.

Static embeddings shortlist from every sentence of every candidate, and the slower sentence
encoder scores only the shortlist.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from graphmind.core.language.cues import HOUSEKEEPING, is_generic, is_vague
from graphmind.core.language.filler import is_filler
from graphmind.core.models.abstracts import split_abstract
from graphmind.core.models.embeddings import Embedder, topic_vectors
from graphmind.core.models.topics import Vectors
from graphmind.core.records.assessment import Finding, Passage
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper
from graphmind.core.sources.base import Source
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.text import locate, sentences
from graphmind.core.works.screen import Screen
from graphmind.core.works.similarity import with_similarity

WORKS_SEARCHED = 10  # For each claim, from each source.
SENTENCES_SCORED = 7
MATCHES = 5
PREDECESSORS = 2  # Of the matches, so many places are kept for works that the authors name.
Sentence = tuple[Candidate, str]


def search_claim(claim: Node, screen: Screen, sources: Sequence[Source]) -> tuple[Candidate, ...]:
    """The works that the sources give for one claim."""
    works: list[Work] = []
    for source in sources:
        if source.skip_reason() is None:
            with suppress(ServiceUnavailable):  # The search for the whole paper reports outages.
                works += source.about(claim.statement, screen.query, WORKS_SEARCHED)
    return with_similarity(screen.paper, list(filter(None, map(screen.admit, works))))


def added_for(claim: Node, graph: PaperGraph, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Of the works that the reviewer added, those that are closer to no other claim."""
    claims = graph.of_type("claim")
    vectors = topic_vectors([other.statement for other in claims])
    return [
        c
        for c in candidates
        if c.added and claims[(_sentences_of(c.work)[1] @ vectors.T).max(axis=0).argmax()] == claim
    ]


def with_matches(
    finding: Finding,
    candidates: Sequence[Candidate],
    embedder: Embedder,
    added: Sequence[Candidate] = (),
) -> Finding:
    """Adds the closest passage of the closest works, of named predecessors, and of `added`.

    The overlap is left for an engine to judge.
    """
    statement = finding.claim.statement
    unique = list({c.work.id: c for c in reversed(candidates) if c.timing != "later"}.values())
    if not unique:
        return finding
    named = [candidate.work.id for candidate in (*finding.predecessors[:PREDECESSORS], *added)]
    shortlist = _shortlist(_roughly_ranked(statement, unique), named)
    return finding.but(matches=_best_of_each_work(_scored(statement, shortlist, embedder), named))


def closest_passage(text: str, candidate: Candidate, embedder: Embedder) -> Passage:
    """The sentence of a work's abstract that is most like `text`."""
    own = [(candidate, sentence) for sentence in _sentences_of(candidate.work)[0]]
    return max(_scored(text, own, embedder), key=lambda passage: passage.similarity)


def with_checked_quotes(finding: Finding, full_texts: Mapping[str, Paper]) -> Finding:
    """Checks each match against its work, and drops an overlap whose quote is not there."""
    matches = [_checked(m, full_texts.get(m.candidate.work.id)) for m in finding.matches]
    if finding.overlap == "none" and finding.predecessors:
        named = (
            f"The authors themselves relate this claim to {finding.predecessors[0].work.titled}."
        )
        explanation = f"{named} {finding.explanation.removeprefix(named)}".strip()
        return finding.but(matches=matches, explanation=explanation)
    if finding.overlap == "none" or (matches and matches[0].verified):
        return finding.but(matches=matches)
    explanation = "An overlap was suggested, but its quote is not in the earlier work."
    return finding.but(matches=matches, overlap="none", explanation=explanation)


def _checked(match: Passage, full_text: Paper | None) -> Passage:
    work = match.candidate.work
    if locate(match.sentence, f"{work.title} {work.abstract}"):
        return match.but(verified=True, section="", page=None)
    quote = (full_text or Paper(title="")).quote(match.sentence)
    return match.but(verified=quote.verified, section=quote.section, page=quote.page)


def _scored(text: str, shortlist: Sequence[Sentence], embedder: Embedder) -> list[Passage]:
    vectors = embedder.embed([text, *(sentence for _, sentence in shortlist)])
    return [
        Passage(candidate=candidate, sentence=sentence, similarity=round(float(cosine), 3))
        for (candidate, sentence), cosine in zip(shortlist, vectors[1:] @ vectors[0], strict=True)
    ]


def _roughly_ranked(statement: str, candidates: Sequence[Candidate]) -> list[Sentence]:
    passages = [(c, sentence) for c in candidates for sentence in _sentences_of(c.work)[0]]
    vectors = np.vstack([_sentences_of(c.work)[1] for c in candidates])
    scores = vectors @ topic_vectors([statement])[0]
    scores += np.array([_relevance(candidate) for candidate, _ in passages])
    return [passages[i] for i in np.argsort(-scores)]


def _relevance(candidate: Candidate) -> float:
    """Bonus for paper similarity, passing the reading list's cut-off, and a top-five rank."""
    ranked_high = candidate.rank is not None and candidate.rank < 5
    return 0.5 * candidate.similarity + 0.1 * candidate.close + 0.05 * ranked_high


def _shortlist(ranked: Sequence[Sentence], named: Sequence[str]) -> list[Sentence]:
    """The best sentence of each named work, then the best others, at most two from one work."""
    firsts = (next((s for s in ranked if s[0].work.id == key), None) for key in named)
    chosen = list(dict.fromkeys(filter(None, firsts)))
    for sentence in ranked:
        if len(chosen) > SENTENCES_SCORED:
            break
        if sentence not in chosen and sum(other is sentence[0] for other, _ in chosen) < 2:
            chosen.append(sentence)
    return chosen


@lru_cache(maxsize=2048)
def _sentences_of(work: Work) -> tuple[list[str], Vectors]:
    """The sentences in which a work says what it does, without background, and their vectors."""
    own = sentences(split_abstract(work.abstract).methodology or work.abstract)
    telling = [s for s in own if not (is_generic(s) or HOUSEKEEPING.search(s))]
    telling = [s for s in telling if not is_filler(s, "")] or telling
    texts = [s for s in telling if not is_vague(s)] or telling or [work.title]
    return texts, topic_vectors(texts)


def _best_of_each_work(passages: Iterable[Passage], named: Sequence[str]) -> list[Passage]:
    best: dict[str, Passage] = {}
    for passage in sorted(passages, key=lambda passage: -passage.similarity):
        best.setdefault(passage.candidate.work.id, passage)
    kept = sorted(best, key=lambda key: key not in named)[: max(MATCHES, len(named))]
    return [passage for key, passage in best.items() if key in kept]
