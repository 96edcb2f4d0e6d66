"""Gathers what a paper shows about each work that it cites, as rows of numbers for a network."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from graphmind.core.experiments.candidates import Span, is_capitalised
from graphmind.core.experiments.evidence import log_odds, pooled, whereabouts
from graphmind.core.experiments.names import Names
from graphmind.core.experiments.network import Matrix
from graphmind.core.experiments.passages import key_of
from graphmind.core.records.neighbours import Treatment, Work
from graphmind.core.records.paper import Citation
from graphmind.core.works.names import (
    is_coined,
    short_name,
    title_name,
)

TREATMENTS: tuple[Treatment, ...] = ("mentioned", "discussed", "uses", "compared")


class CitedWorks:
    """Every matrix here has a row for each of `references`: those that the text cites."""

    def __init__(self, names: Names, works: Mapping[str, Work]) -> None:
        self.names, self.works, evidence = names, works, names.evidence
        self.citations: dict[str, list[Span]] = defaultdict(list)
        for passage in evidence.passages:
            for i, word in enumerate(passage.words):
                for id in word.cites:
                    self.citations[id].append(Span(passage, i, i + 1))
        self.called: dict[str, list[int]] = defaultdict(list)  # The candidates that name each.
        own_names = {
            key_of(short_name(works[r.id]) if r.id in works else title_name(r.title)): r.id
            for r in evidence.paper.references
        }
        for i, candidate in enumerate(evidence.candidates):
            is_other = is_coined(candidate.name) and candidate.name not in evidence.paper.abstract
            if linked := evidence.references[i] or (is_other and own_names.get(candidate.key)):
                self.called[linked].append(i)
        self.references = [r for r in evidence.paper.references if r.id in self.citations]
        self.spans = [span for r in self.references for span in self.citations[r.id]]

    def features(
        self, by_span: Matrix, by_title: Matrix, functions: Callable[[Citation], Matrix]
    ) -> Matrix:
        """Counts, the linear models' probabilities, and what the work's names were judged to be."""
        sizes = [len(self.citations[reference.id]) for reference in self.references]
        by_sentence = np.array([functions(c) for r in self.references for c in r.citations])
        sentences = [len(reference.citations) for reference in self.references]
        chances = [pooled(by_span, sizes), by_title, pooled(by_sentence, sentences)]
        wording = log_odds(np.hstack(chances))
        counts = np.log1p([self._counts(reference.id) for reference in self.references])
        named = np.array([self._named(reference.id) for reference in self.references])
        return np.hstack([wording, counts, log_odds(named)], dtype=np.float32)

    def _counts(self, id: str) -> list[float]:
        citations, evidence = self.citations[id], self.names.evidence
        company = [len(span.words[0].cites) for span in citations]
        in_sentence = [sum(len(word.cites) for word in s.passage.words) for s in citations]
        before = [span.passage.words[span.start - 1].text for span in citations if span.start]
        named = [s for i in self.called[id] for s in evidence.candidates[i].spans if s.is_whole]
        return [
            len(citations),
            company.count(1),
            min(company),
            min(in_sentence),
            sum(span.start < 3 for span in citations),
            sum(map(is_capitalised, before)),
            len({span.passage.section for span in citations}),
            *whereabouts(citations),
            *whereabouts(named),
        ]

    def _named(self, id: str) -> Matrix:
        """The highest probabilities of the work's names, and of the names near its markers."""
        evidence, near, in_sentence = self.names.evidence, [], []
        for passage, marker, _ in self.citations[id]:
            for start, end, i in evidence.by_passage.get(passage, ()):
                in_sentence.append(i)
                if marker - 3 <= end <= marker or marker < start <= marker + 3:
                    near.append(i)
        linked = self.called[id]
        chances = self.names.probabilities[:, 1:]
        groups = (linked, self._voted[id], near, in_sentence)
        best = [chances[group].max(axis=0, initial=0) for group in groups]
        return np.hstack([*best, self._typical]).astype(np.float32)

    @cached_property
    def _voted(self) -> dict[str, list[int]]:
        """The candidates with any evidence of being each work's name."""
        found = defaultdict(list)
        for i, votes in enumerate(self.names.evidence.votes):
            for id in votes:
                found[id].append(i)
        return found

    @cached_property
    def _typical(self) -> Matrix:
        """Whether the paper seems to have any name of each kind."""
        best: Matrix = self.names.probabilities[:, 1:].max(axis=0, initial=0)
        return best
