"""Finds the earlier works that bear most on each claim, and a passage of each.

Static embeddings shortlist the sentences, and the slower sentence encoder scores only those.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from graphmind.core.language.sections import is_quotable
from graphmind.core.models.abstracts import points
from graphmind.core.models.citations import telling
from graphmind.core.models.embeddings import Embedder, topic_vectors
from graphmind.core.models.topics import Vectors
from graphmind.core.pipeline.findings.bearing import BearingJudge, own_sentences
from graphmind.core.records.assessment import ALIKE, Finding, Passage, interest
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper
from graphmind.core.sources.base import Source
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.text import locate
from graphmind.core.works.screen import Screen
from graphmind.core.works.similarity import with_similarity

WORKS_SEARCHED = 10  # For each claim, from each source.
MATCHES = 5
PREDECESSORS = 2  # Of the matches, so many places are kept for works that the authors name.
SENTENCES_A_WORK = 2
ECHOES = 2  # So many of the closest sentences are scored whatever their work, for a restatement.
_POINT = 0.3  # What stating a contribution is worth, in cosine.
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
    chances: Mapping[str, float]  # That each work bears on the claim.


def shortlist(
    finding: Finding,
    candidates: Sequence[Candidate],
    bearing: BearingJudge,
    added: Sequence[Candidate] = (),
) -> Shortlist:
    """The closest sentences and the main point of predecessors, `added` and the best works."""
    unique = list({c.work.id: c for c in reversed(candidates) if c.timing != "later"}.values())
    named = [candidate.work.id for candidate in (*finding.predecessors[:PREDECESSORS], *added)]
    chances = bearing.chances(finding, unique)
    worth = {c.work.id: interest(c, chances[c.work.id]) for c in unique}
    best = sorted(worth, key=lambda id: (id not in named, -worth[id]))
    ranked = _roughly_ranked(finding.claim.statement, unique) if unique else []
    chosen: list[Sentence] = []
    for id in best[: max(MATCHES, len(named))]:
        own = [sentence for sentence in ranked if sentence[0].work.id == id]
        chosen += [*own[:SENTENCES_A_WORK], max(own, key=lambda sentence: _point(*sentence))]
    return Shortlist(finding, list(dict.fromkeys([*chosen, *ranked[:ECHOES]])), named, chances)


def with_matches(shortlists: Sequence[Shortlist], embedder: Embedder) -> list[Finding]:
    """Each finding with the best passage of each work. An engine judges the overlap."""
    pairs = [(one.finding.claim.statement, found) for one in shortlists for found in one.sentences]
    passages = iter(_scored(pairs, embedder))
    return [
        one.finding.but(matches=_best_of_each_work(islice(passages, len(one.sentences)), one))
        for one in shortlists
    ]


def closest_passage(text: str, candidate: Candidate, embedder: Embedder) -> Passage:
    """Of all that a work's abstract says of the work itself, the sentence most like `text`."""
    own = points(candidate.work.abstract) or [candidate.work.title]
    pairs = [(text, (candidate, sentence)) for sentence in own]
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
        Passage(
            candidate=candidate,
            sentence=sentence,
            similarity=round(cosine, 3),
            citing="" if candidate.work.abstract else _citing(text, candidate),
        )
        for (text, (candidate, sentence)), cosine in zip(pairs, cosines, strict=True)
    ]


def _citing(text: str, candidate: Candidate) -> str:
    """Of the paper's sentences that tell something of the work, the one most like `text`."""
    title = candidate.work.title
    quotable = (c for c in candidate.citations if c.sentence != text and is_quotable(c.sentence))
    odds = {c.sentence: merit for c in quotable if (merit := telling(c, title)) > 0}
    alike = dict(zip(odds, topic_vectors(list(odds)) @ topic_vectors([text])[0], strict=True))
    return max(odds, key=lambda sentence: alike[sentence] + 0.1 * odds[sentence], default="")


def _roughly_ranked(statement: str, candidates: Sequence[Candidate]) -> list[Sentence]:
    passages = [(c, sentence) for c in candidates for sentence in _sentences_of(c.work)[0]]
    vectors = np.vstack([_sentences_of(c.work)[1] for c in candidates])
    scores = vectors @ topic_vectors([statement])[0]
    return [passages[i] for i in np.argsort(-scores)]


@lru_cache(maxsize=2048)
def _sentences_of(work: Work) -> tuple[list[str], Vectors]:
    return own_sentences(work), topic_vectors(own_sentences(work))


def _point(candidate: Candidate, sentence: str) -> float:
    """The chance that a sentence states a contribution of its work."""
    return points(candidate.work.abstract).get(sentence, 0)


def _merit(passage: Passage) -> tuple[bool, float]:
    """A contribution tells more than a detail, unless that says much the same as the claim."""
    if passage.similarity >= ALIKE:
        return True, passage.similarity
    return False, passage.similarity + _POINT * _point(passage.candidate, passage.sentence)


def _best_of_each_work(passages: Iterable[Passage], shortlist: Shortlist) -> list[Passage]:
    """Those most worth a look come first. The closest in wording keeps a place."""
    best: dict[str, Passage] = {}
    for passage in sorted(passages, key=_merit, reverse=True):
        id = passage.candidate.work.id
        best.setdefault(id, passage.but(bearing=shortlist.chances[id]))
    ranked = sorted(best.values(), key=lambda passage: -passage.interest)
    sure = {*shortlist.named, *islice(best, 1)}
    kept = sorted(ranked, key=lambda passage: passage.candidate.work.id not in sure)
    return [passage for passage in ranked if passage in kept[: max(MATCHES, len(sure))]]
