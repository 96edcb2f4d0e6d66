"""Judges what each candidate names, and makes one entry of the spellings of each thing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from pathlib import Path
from threading import Lock

import numpy as np

from graphmind.core.experiments.blunders import without_blunders
from graphmind.core.experiments.candidates import Span
from graphmind.core.experiments.cells import fills_cell
from graphmind.core.experiments.company import are_possible, second_pass
from graphmind.core.experiments.evidence import Evidence
from graphmind.core.experiments.lexicon import load_lexicons
from graphmind.core.experiments.links import cited_after, linked_reference
from graphmind.core.experiments.network import Matrix, load_network, softmax
from graphmind.core.experiments.passages import key_of
from graphmind.core.experiments.results.methods import REFERENCE
from graphmind.core.experiments.wording import scores, span_probabilities
from graphmind.core.models.linear import load
from graphmind.core.records.experiments import KINDS, Entry, Kind
from graphmind.core.records.paper import Paper

CLASSES = ("nothing", *KINDS)
THRESHOLDS: dict[Kind, float] = {  # Chosen by cross-validation.
    "baselines": 0.35,
    "datasets": 0.35,
    "metrics": 0.35,
    "backbones": 0.35,
    "own": 0.4,
}
SURE = 0.8  # In cross-validation, 95% or more of the tables' names above this are right.
MAX_SENTENCES = 5  # Among an entry's places.
_KINDS = ("dataset", "datasets", "benchmark", "baseline", "method")
_GENERIC = (*_KINDS, "s", "model", "score")
_READING = Lock()


@dataclass(frozen=True)
class Names:
    """A paper's candidates, with a row of probabilities for each and a column for each class."""

    evidence: Evidence
    probabilities: Matrix

    def entries(self, kind: Kind) -> tuple[Entry, ...]:
        column, chosen = CLASSES.index(kind), self._chosen(kind)
        if kind == "datasets":
            chosen = [i for i in chosen if not self._is_redundant(i, chosen)]
        groups = {i: [i] for i in chosen}
        for a, b in self._same_things(chosen):
            merged = [i for i in chosen if i in groups[a] or i in groups[b]]
            groups.update(dict.fromkeys(merged, merged))
        return tuple(self._entry(group, column) for i, group in groups.items() if group[0] == i)

    def _chosen(self, kind: Kind) -> list[int]:
        """The candidates of a kind, the likeliest first."""
        column = CLASSES.index(kind)
        chances = self._checked[:, column]
        is_best = self._checked[:, 1:].argmax(axis=1) == column - 1
        chosen: list[int] = np.flatnonzero(is_best & (chances > THRESHOLDS[kind])).tolist()
        return sorted(chosen, key=lambda i: -chances[i])

    @cached_property
    def _checked(self) -> Matrix:
        return without_blunders(self.evidence, self.probabilities)

    def _is_redundant(self, i: int, chosen: Sequence[int]) -> bool:
        """Whether it only sums up others, as "CIFAR" and "CIFAR-10/100" do beside both sets."""
        candidates = self.evidence.candidates
        candidate = candidates[i]
        others = {candidates[j].key for j in chosen if j != i}
        if key_of(candidate.name.replace("&", "/").partition("/")[0]) in others:
            return True
        members = [key for key in others if key.startswith(candidate.key)]
        is_numbered = sum(key[len(candidate.key)].isdigit() for key in members) > 1
        stands_alone = candidate.key[-1].isdigit() or any(map(fills_cell, candidate.spans))
        return is_numbered and not stands_alone

    def _same_things(self, chosen: Sequence[int]) -> Iterator[tuple[int, int]]:
        evidence = self.evidence
        keys = {evidence.candidates[i].key: i for i in chosen}
        yield from ((a, b) for a, b in evidence.abbreviations if a in chosen and b in chosen)
        for key, i in keys.items():
            yield from ((i, keys[key + end]) for end in _GENERIC if key + end in keys)
        apart = {
            frozenset(pair)
            for group in (*evidence.lines.values(), *evidence.lists)
            for pair in combinations(set(group).intersection(chosen), 2)
        }
        for key, i in keys.items():
            longer = [j for other, j in keys.items() if other != key and key in other]
            if (
                len(longer) == 1
                and {i, longer[0]} not in apart
                and self._is_short_for(i, longer[0])
            ):
                yield i, longer[0]

    def _is_short_for(self, short: int, long: int) -> bool:
        """Whether a part of a longer name is only that name said briefly.

        "Alpaca" is "Stanford Alpaca", but "CIFAR-10" is not "CIFAR-100", nor "DER" "DER++".
        """
        evidence = self.evidence
        brief, full = evidence.candidates[short], evidence.candidates[long]
        if 2 * evidence.containers[short][long] > len(brief.spans):
            return True
        ids = {evidence.references[short], evidence.references[long]} - {None}
        in_cells = [any(s.passage.grid and s.is_whole for s in c.spans) for c in (brief, full)]
        name = full.name.casefold().replace("-", " ")
        has_words = f" {brief.name.casefold().replace('-', ' ')} " in f" {name} "
        return has_words and len(ids) < 2 and not all(in_cells) and "+" not in name

    def _is_poor_name(self, i: int, group: Sequence[int]) -> tuple[bool, bool]:
        """Whether it is padded, as "QM9 dataset" is, or cut off, as "Mail" from "Daily Mail"."""
        candidates = self.evidence.candidates
        is_padded = any(
            candidates[i].key == candidates[j].key + end for j in group for end in _KINDS
        )
        inside = max(self.evidence.containers[i][other] for other in group)
        return is_padded, inside > 0.8 * len(candidates[i].spans)

    def _entry(self, group: Sequence[int], column: int) -> Entry:
        evidence = self.evidence
        ordered = sorted(group, key=lambda i: self._is_poor_name(i, group))
        candidates = [evidence.candidates[i] for i in ordered]
        spans = [span for candidate in candidates for span in candidate.spans]
        spellings = dict.fromkeys(text for c in candidates for text in (c.name, *c.spellings))
        name, *others = spellings
        spans = sorted([span for span in spans if span.is_whole] or spans, key=_how_telling)
        cells = {s.passage.grid: s for s in reversed(spans) if s.passage.grid}.values()
        prose = [span for span in spans if not span.passage.grid][:MAX_SENTENCES]
        captions = [s for s in spans if s.passage.form == "caption" and s.passage.table]
        shown = [span for span in spans if span in cells or span in prose or span in captions]
        votes = sum((evidence.votes[i] for i in group), Counter[str]())
        # "The full data [3]" cites a work for its sentence, and not for the control.
        is_control = REFERENCE.fullmatch(name) and not any(map(cited_after, cells))
        is_unpublished = is_control or CLASSES[column] == "own"
        return Entry(
            name=name,
            spellings=tuple(others),
            places=tuple(dict.fromkeys(span.passage.place for span in shown)),
            reference_id=None if is_unpublished else linked_reference(votes),
            doubtful=bool(self._checked[list(group), column].max() <= SURE),
        )


def read_names(paper: Paper, weights: Path) -> Names:
    """Two linear models judge the wording and the spelling, and two networks weigh everything."""
    with _READING:  # Two stages ask at once, and the second is to get the first one's result.
        return _read_names(paper, weights)


@lru_cache(maxsize=4)
def _read_names(paper: Paper, weights: Path) -> Names:
    evidence = Evidence(paper)
    if not evidence.candidates:
        return Names(evidence, np.zeros((0, len(CLASSES)), dtype=np.float32))
    by_span = span_probabilities(load("experiments_wording", weights), evidence.spans)
    by_spelling = softmax(scores(load("experiments_spelling", weights), evidence.spellings()))
    first = evidence.first_pass(*load_lexicons(weights), by_span, by_spelling)
    chances = load_network("experiments_first", weights).probabilities(first)
    rows, again = second_pass(evidence, first, chances), are_possible(chances)
    chances[again] = load_network("experiments_second", weights).probabilities(rows[again])
    return Names(evidence, chances)


def _how_telling(span: Span) -> tuple[bool, ...]:
    """Sorts the experiments first, and in them a sentence that cites the name, then the tables."""
    passage = span.passage
    return (
        passage.zone != "experiments",
        not passage.is_experimental,
        passage.form != "prose" or not cited_after(span),
        passage.grid is None,
        passage.form == "heading",
    )
