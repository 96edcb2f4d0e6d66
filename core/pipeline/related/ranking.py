"""Ranks the related work, for the reading list, the groups and the claims' cards alike.

Cited works are ranked by the attention that the paper pays them. The best uncited ones are read by
a transformer, whose cosine corrects the search's order and helps to tell which are worth reading.
"""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from graphmind.core.dossier.groups import choose_places
from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.models.abstracts import split_abstract
from graphmind.core.models.embeddings import Embedder
from graphmind.core.models.linear import Features, load
from graphmind.core.pipeline.related.cited import CitedWorks
from graphmind.core.pipeline.related.closest_cited import closest_cited
from graphmind.core.pipeline.related.focus import Focus
from graphmind.core.pipeline.related.merging import merge
from graphmind.core.pipeline.related.renown import renown
from graphmind.core.pipeline.related.semantic import SimilarWorks
from graphmind.core.records.neighbours import Candidate, RelatedWork, Work
from graphmind.core.records.paper import Paper
from graphmind.core.records.query import Query
from graphmind.core.works.screen import Screen

ORDER, WORTH_READING, WORTH_BY_ABSTRACT = "uncited_order", "worth_reading", "worth_by_abstract"
READ = 20  # Of so many search results the transformer reads the uncited: at least half as many.
_CLOSEST_CITED = 5
_CLAIM_RANK = 10  # The place given to a work that only a claim's own search found.
# The cut-offs are in log-odds of being worth reading. The longer a list, the more a place asks.
_CITED_CUT_OFF, _CITED_STEP = -1.0, 0.3
_UNCITED_CUT_OFF = -0.5
_ABSTRACT_CUT_OFF = -1.5  # Lower, as these finds are all that an abstract gets.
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
        uncited = self._reranked()
        by_id = {candidate.work.id: candidate for candidate in (*self._cited, *uncited)}
        ordered = [by_id[candidate.work.id] for candidate in self.found]
        return self.works.found.but(candidates=ordered, places=choose_places(ordered))

    def uncited(self, candidates: Sequence[Candidate], read: int = READ) -> list[Candidate]:
        """Scores each work. Only the first `read` are given to the transformer."""
        rows = self.features(candidates, read)
        scores = zip(load(ORDER).log_odds(rows), load(self.judge).log_odds(rows), strict=True)
        cut_off = _UNCITED_CUT_OFF if self.paper.body else _ABSTRACT_CUT_OFF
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
        rows = renown(self.paper, [c.work for c in candidates], self._submitted)
        for row, c, (with_abstract, with_references) in zip(rows, candidates, cosines, strict=True):
            row |= {
                "place": -math.log(2 + (_CLAIM_RANK if c.rank is None else c.rank)),
                # Stretched to be about as wide as the topic cosine.
                "transformer": 10 * (with_abstract - 0.86),
                "references": 10 * (with_references - 0.86),
                **self._focus.features(c.work),
            }
        return list(rows)

    @property
    def finds(self) -> tuple[list[Candidate], int]:
        """The uncited results in the search's order, and how many the transformer reads."""
        found = sorted((c for c in self.found if not c.cited), key=lambda c: c.rank or 0)
        return found, max(READ // 2, sum((c.rank or 0) < READ for c in found[:READ]))

    @property
    def judge(self) -> str:
        """The model of what is worth reading. An abstract dwells on no term as a body does."""
        return WORTH_READING if self.paper.body else WORTH_BY_ABSTRACT

    @cached_property
    def found(self) -> list[Candidate]:
        return [self.works.of(candidate.work) for candidate in self.works.found.candidates]

    @property
    def _submitted(self) -> dt.date:
        return self.works.screen.submitted.day

    @cached_property
    def _focus(self) -> Focus:
        return Focus(self.paper, [c.work for c in self.found if c.rank is not None])

    @cached_property
    def _cited(self) -> list[Candidate]:
        """The cited works with their scores, the closest first."""
        cited = [candidate for candidate in self.found if candidate.cited]
        scores = closest_cited(self.paper, cited, self._submitted)
        best = sorted(zip(cited, scores, strict=True), key=lambda scored: -scored[1])
        return [
            c.but(relevance=round(score, 3), close=score >= _CITED_CUT_OFF + _CITED_STEP * place)
            for place, (c, score) in enumerate(best)
        ]

    def _reranked(self) -> list[Candidate]:
        """Scores the search's uncited results, and deals their ranks out again by that score."""
        found, read = self.finds
        best = sorted(self.uncited(found, read), key=lambda candidate: -candidate.relevance)
        return [c.but(rank=other.rank) for c, other in zip(best, found, strict=True)]


def steered_query(screen: Screen, cited: CitedWorks) -> Query:
    """The search for a paper, drawn towards its closest references as if they were pinned."""
    ranking = Ranking(KnownWorks(screen, merge(cited, SimilarWorks())))
    return screen.query.but(references=screen.paper.references, liked=ranking.closest_references)


def _gist(work: Work | Paper) -> str:
    """The title and the abstract without its background, as only the start is read."""
    return f"{work.title}. {split_abstract(work.abstract).methodology or work.abstract}"
