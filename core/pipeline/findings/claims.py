"""Finds the sentences of earlier work that are closest to each claim.

Static embeddings shortlist from every sentence of every candidate, and the slower sentence
encoder scores only the shortlist.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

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
LISTED_SCORED = 3  # Further sentences, each from a work above the reading list's cut-off.
LISTED_LEAD = 0.2  # Added to such a sentence's cosine when the matches are chosen.
Sentence = tuple[Candidate, str]


def search_claim(claim: Node, screen: Screen, sources: Sequence[Source]) -> tuple[Candidate, ...]:
    """The works that the sources give for one claim."""
    works: list[Work] = []
    for source in sources:
        if source.skip_reason() is None:
            with suppress(ServiceUnavailable):  # The search for the whole paper reports outages.
                works += source.about(claim.statement, screen.query, WORKS_SEARCHED)
    return with_similarity(screen.paper, list(filter(None, map(screen.admit, works))))


def added_by_claim(
    graph: PaperGraph, candidates: Sequence[Candidate]
) -> dict[str, list[Candidate]]:
    """The works that the reviewer added, each under the id of the claim that is closest to it."""
    claims = graph.of_type("claim")
    vectors = topic_vectors([claim.statement for claim in claims])
    added: dict[str, list[Candidate]] = {claim.id: [] for claim in claims}
    for candidate in candidates:
        if candidate.added and claims:
            closeness = (_sentences_of(candidate.work)[1] @ vectors.T).max(axis=0)
            added[claims[closeness.argmax()].id].append(candidate)
    return added


class Shortlist(NamedTuple):
    """The sentences of earlier work that the encoder is to score for one claim."""

    finding: Finding
    sentences: list[Sentence]
    named: list[str]  # The ids of the works that keep their place, whatever they score.


def shortlist(
    finding: Finding, candidates: Sequence[Candidate], added: Sequence[Candidate] = ()
) -> Shortlist:
    """The closest sentences of the closest works, of named predecessors, and of `added`."""
    unique = list({c.work.id: c for c in reversed(candidates) if c.timing != "later"}.values())
    named = [candidate.work.id for candidate in (*finding.predecessors[:PREDECESSORS], *added)]
    ranked = _roughly_ranked(finding.claim.statement, unique) if unique else []
    return Shortlist(finding, _best_sentences(ranked, named), named)


def with_matches(shortlists: Sequence[Shortlist], embedder: Embedder) -> list[Finding]:
    """Each finding with the closest passage of each work. An engine judges the overlap."""
    pairs = [(one.finding.claim.statement, found) for one in shortlists for found in one.sentences]
    passages = iter(_scored(pairs, embedder))
    return [
        finding.but(matches=_best_of_each_work(islice(passages, len(sentences)), named))
        for finding, sentences, named in shortlists
    ]


def closest_passage(text: str, candidate: Candidate, embedder: Embedder) -> Passage:
    """The sentence of a work's abstract that is most like `text`."""
    pairs = [(text, (candidate, sentence)) for sentence in _sentences_of(candidate.work)[0]]
    return max(_scored(pairs, embedder), key=lambda passage: passage.similarity)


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


def _scored(pairs: Sequence[tuple[str, Sentence]], embedder: Embedder) -> list[Passage]:
    """Each sentence with its cosine to the text beside it. One call lets the encoder pad least."""
    vectors = embedder.embed([t for text, (_, sentence) in pairs for t in (text, sentence)])
    cosines = np.vecdot(vectors[0::2], vectors[1::2]).tolist()
    return [
        Passage(candidate=candidate, sentence=sentence, similarity=round(cosine, 3))
        for (_, (candidate, sentence)), cosine in zip(pairs, cosines, strict=True)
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


def _best_sentences(ranked: Sequence[Sentence], named: Sequence[str]) -> list[Sentence]:
    """The best sentence of each named work, then the best others, at most two from one work.

    A few works of the reading list are added, as they may say the same in other words.
    """
    firsts = (next((s for s in ranked if s[0].work.id == key), None) for key in named)
    chosen = list(dict.fromkeys(filter(None, firsts)))
    for sentence in ranked:
        if len(chosen) > SENTENCES_SCORED:
            break
        if sentence not in chosen and sum(other is sentence[0] for other, _ in chosen) < 2:
            chosen.append(sentence)
    scored = {candidate.work.id for candidate, _ in chosen}
    listed: dict[str, Sentence] = {}
    for candidate, text in ranked:
        if candidate.close and candidate.work.id not in scored:
            listed.setdefault(candidate.work.id, (candidate, text))
    return [*chosen, *islice(listed.values(), LISTED_SCORED)]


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
    merit = {key: one.similarity + LISTED_LEAD * one.candidate.close for key, one in best.items()}
    kept = sorted(best, key=lambda key: (key not in named, -merit[key]))[: max(MATCHES, len(named))]
    return [passage for key, passage in best.items() if key in kept]
