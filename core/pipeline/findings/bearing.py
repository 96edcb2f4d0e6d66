"""Judges whether an earlier work bears on one claim, or only on the paper's subject."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from graphmind.core.language.cues import HOUSEKEEPING, is_generic, is_vague
from graphmind.core.language.filler import is_filler
from graphmind.core.models.abstracts import points
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Features, load
from graphmind.core.models.terms import shared_share
from graphmind.core.models.topics import Vectors
from graphmind.core.pipeline.related.focus import Focus
from graphmind.core.records.assessment import Finding
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper

MODEL = "bearing"


class BearingJudge:
    """Compares works with a paper's claims, against the background of the works `around` it.

    Each likeness counts by itself, and by how far it exceeds the likeness to the whole abstract.
    """

    def __init__(self, paper: Paper, graph: PaperGraph, around: Sequence[Candidate]) -> None:
        self._paper, self._around = paper, around
        self.main = next((claim.id for claim in graph.of_type("claim")), None)
        self._summary = f"{paper.title}. {paper.abstract}"
        self._company = Counter(c.sentence for r in paper.references for c in r.citations)
        self._points: dict[str, tuple[Vectors, Vectors, Vectors]] = {}
        self._to_summary: dict[str, dict[str, float]] = {}

    def chances(self, finding: Finding, candidates: Sequence[Candidate]) -> dict[str, float]:
        """By a work's id, the chance that a reviewer would check the claim against it."""
        odds = load(MODEL).log_odds(self.features(finding, candidates))
        ids = (candidate.work.id for candidate in candidates)
        return {id: round(1 / (1 + math.exp(-x)), 3) for id, x in zip(ids, odds, strict=True)}

    def features(self, finding: Finding, candidates: Sequence[Candidate]) -> list[Features]:
        claim = finding.claim.statement
        named = {candidate.work.id for candidate in finding.predecessors}
        own, whole = topic_vectors([claim, self._summary])
        # A rival of the whole paper bears on a claim that sums the paper up, and less on a detail.
        central = 3 * (float(own @ whole) - 0.7) + shared_share(self._paper.title, claim)
        point, summary_point = self._focus.points([claim, self._summary])
        rows: list[Features] = []
        for candidate in candidates:
            if (id := candidate.work.id) not in self._to_summary:
                self._to_summary[id] = self._likeness(self._summary, summary_point, candidate)
            standing = _standing(candidate)
            rows.append(
                self._likeness(claim, point, candidate)
                | {f"{name}, summary": value for name, value in self._to_summary[id].items()}
                | standing
                | {f"{name}, central": value * central for name, value in standing.items()}
                | {"predecessor": id in named, "main": finding.claim.id == self.main}
                | {"cited by it": any(c.sentence == claim for c in candidate.citations)}
            )
        return rows

    def _likeness(self, text: str, point: Vectors, candidate: Candidate) -> dict[str, float]:
        """Topic cosines and shared terms: with the work's own words, and with what cites it."""
        focus, work = self._focus, candidate.work
        own = f"{work.title}. {work.abstract}"
        citing = [citation.sentence for citation in candidate.citations]
        # A sentence that cites many works says less of each.
        weights = np.array([max(self._company[sentence], 1) ** -0.25 for sentence in citing])
        if work.id not in self._points:
            groups = [work.title, own, " ".join([own, *citing])], own_sentences(work), citing
            whole, lines, cites = map(focus.points, groups)
            self._points[work.id] = whole, lines, cites
        wholes, by_line, by_citing = (vectors @ point for vectors in self._points[work.id])
        shares = np.array([focus.shared(text, sentence) for sentence in citing])
        measures = {
            **dict(zip(("title", "abstract", "all"), wholes.tolist(), strict=True)),
            "a sentence": by_line.max(),
            "a citing sentence": (by_citing * weights).max(initial=0),
            "terms in the abstract": focus.shared(text, own),
            "terms anywhere": focus.shared(text, own, *citing),
            "terms in a citing sentence": (shares * weights).max(initial=0),
            "has the title's terms": focus.shared(work.title, text),
        }
        return {name: 3 * float(value) for name, value in measures.items()}

    @cached_property
    def _focus(self) -> Focus:
        return Focus(self._paper, [candidate.work for candidate in self._around])


@lru_cache(maxsize=2048)
def own_sentences(work: Work) -> list[str]:
    """The sentences in which a work says what it does, without background, or else its title."""
    telling = [s for s in points(work.abstract) if not (is_generic(s) or HOUSEKEEPING.search(s))]
    telling = [s for s in telling if not is_filler(s, "")] or telling
    return [s for s in telling if not is_vague(s)] or telling or [work.title]


def _standing(candidate: Candidate) -> dict[str, float]:
    """How close the work is to the whole paper."""
    if candidate.cited:
        own = {"cited": 1, "relevance": candidate.relevance / 2, f"{candidate.treatment}": 1}
    elif candidate.added:  # The reviewer's choice counts as the search's best.
        own = {"found": 1, "place": 0, "close": 1}
    elif candidate.rank is None:
        own = {"found for a claim": 1}
    else:
        own = {"found": 1, "place": -math.log1p(candidate.rank) / 2, "close": candidate.close}
    if candidate.cited is None:  # Without a reference list, the closest rivals are among the finds.
        own |= {f"{name}, of an abstract": value for name, value in own.items()}
    return {**own, "topic": 2 * candidate.similarity, "known": bool(candidate.work.abstract)}
