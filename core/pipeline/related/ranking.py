"""Ranks the related work, for the reading list, the groups and the claims' cards alike.

Cited works are ranked by the attention that the paper pays them. The best uncited ones are read by
a transformer, whose cosine corrects the search's order and helps to tell which are worth reading.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from graphmind.core.dossier.groups import choose_places
from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.models.abstracts import split_abstract
from graphmind.core.models.embeddings import Embedder
from graphmind.core.models.linear import Features, load
from graphmind.core.pipeline.related.cited import CitedWorks
from graphmind.core.pipeline.related.closest_cited import closest_cited
from graphmind.core.pipeline.related.merging import merge
from graphmind.core.pipeline.related.semantic import SimilarWorks
from graphmind.core.records.neighbours import Candidate, RelatedWork, Work
from graphmind.core.records.paper import Paper
from graphmind.core.records.query import Query
from graphmind.core.works.screen import Screen

ORDER, WORTH_READING = "uncited_order", "worth_reading"
READ = 20  # Of so many search results the transformer reads the uncited: at least half as many.
_CLOSEST_CITED = 5
_CLAIM_RANK = 10  # The place given to a work that only a claim's own search found.
_CITED_CUT_OFF = -1.5  # Log-odds. An expert picks about a third of the cited works just above it.
_UNCITED_CUT_OFF = 0.0  # Log-odds. A work above it is more likely than not worth reading.
# Without a reference list the works that the paper would cite are still among the results.
_ABSTRACT_CUT_OFF = -1.4
_PART_BELOW_WHOLE = 0.2  # At most, as an abstract may say little or nothing of its problem.
_TYPICAL_FINDS = 8
_FAR = 0.3  # The similarity that stands in for each find that a small library lacks.
# The transformer's two cosines as linear functions of the topic cosine, for a work that is unread.
_INTERCEPTS, _SLOPE = (0.782, 0.797), 0.124


@dataclass(frozen=True)
class Ranking:
    works: KnownWorks
    reader: Embedder | None = None

    @property
    def paper(self) -> Paper:
        return self.works.screen.paper

    @property
    def closest_references(self) -> list[Work]:
        return [candidate.work for candidate in self._cited[:_CLOSEST_CITED]]

    def ranked(self) -> RelatedWork:
        """The found works with their relevance, and with their places in the groups."""
        uncited = self._reranked([c for c in self._found if not c.cited])
        by_id = {candidate.work.id: candidate for candidate in (*self._cited, *uncited)}
        ordered = [by_id[candidate.work.id] for candidate in self._found]
        return self.works.found.but(candidates=ordered, places=choose_places(ordered))

    def uncited(self, candidates: Sequence[Candidate], read: int = READ) -> list[Candidate]:
        """Scores each work. Only the first `read` are given to the transformer."""
        rows = self.features(candidates, read)
        scores = zip(load(ORDER).log_odds(rows), load(WORTH_READING).log_odds(rows), strict=True)
        cut_off = _UNCITED_CUT_OFF if self.paper.references else _ABSTRACT_CUT_OFF
        return [
            candidate.but(relevance=round(score, 3), close=worth >= cut_off)
            for candidate, (score, worth) in zip(candidates, scores, strict=True)
        ]

    def features(self, candidates: Sequence[Candidate], read: int = READ) -> list[Features]:
        """The transformer compares a work with the abstract, and with the closest references.

        An abstract may lean on a neighbouring subject's words, where the references do not.
        """
        cosines = [[base + _SLOPE * c.similarity for base in _INTERCEPTS] for c in candidates]
        if self.reader and candidates:
            titles = [self.paper.title, *(work.title for work in self.closest_references)]
            references = (
                " ".join(f"{title}." for title in titles) if self._cited else _gist(self.paper)
            )
            works = (_gist(candidate.work) for candidate in candidates[:read])
            vectors = self.reader.embed([_gist(self.paper), references, *works])
            cosines[:read] = (vectors[2:] @ vectors[:2].T).tolist()
        return [
            {
                "place": -math.log(2 + (_CLAIM_RANK if c.rank is None else c.rank)),
                "problem": max(c.problem_similarity or 0, c.similarity - _PART_BELOW_WHOLE),
                "crowding": self._crowding,
                # Stretched to be about as wide as the topic cosine.
                "transformer": 10 * (with_abstract - 0.86),
                "references": 10 * (with_references - 0.86),
            }
            for c, (with_abstract, with_references) in zip(candidates, cosines, strict=True)
        ]

    @cached_property
    def _found(self) -> list[Candidate]:
        return [self.works.of(candidate.work) for candidate in self.works.found.candidates]

    @cached_property
    def _crowding(self) -> float:
        """The mean similarity of the first finds. Among many close works, each matters less."""
        finds = sorted((c for c in self._found if not c.cited), key=lambda c: c.rank or 0)
        return fmean([*(c.similarity for c in finds), *[_FAR] * _TYPICAL_FINDS][:_TYPICAL_FINDS])

    @cached_property
    def _cited(self) -> list[Candidate]:
        """The cited works with their scores, the closest first."""
        cited = [candidate for candidate in self._found if candidate.cited]
        scores = closest_cited(self.paper, cited, self.works.screen.submitted.day)
        scored = (
            candidate.but(relevance=round(score, 3), close=score >= _CITED_CUT_OFF)
            for candidate, score in zip(cited, scores, strict=True)
        )
        return sorted(scored, key=lambda candidate: -candidate.relevance)

    def _reranked(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Scores the search's uncited results, and deals their ranks out again by that score."""
        found = sorted(candidates, key=lambda candidate: candidate.rank or 0)
        read = max(READ // 2, sum((c.rank or 0) < READ for c in found[:READ]))
        best = sorted(self.uncited(found, read), key=lambda candidate: -candidate.relevance)
        return [c.but(rank=other.rank) for c, other in zip(best, found, strict=True)]


def steered_query(screen: Screen, cited: CitedWorks) -> Query:
    """The search for a paper, drawn towards its closest references as if they were pinned."""
    ranking = Ranking(KnownWorks(screen, merge(cited, SimilarWorks())))
    return screen.query.but(references=screen.paper.references, liked=ranking.closest_references)


def _gist(work: Work | Paper) -> str:
    """The title and the abstract without its background, as only the start is read."""
    return f"{work.title}. {split_abstract(work.abstract).methodology or work.abstract}"
