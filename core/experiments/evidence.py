"""Gathers what a paper shows about each possible name, as rows of numbers for the networks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import get_args

import numpy as np

from graphmind.core.experiments.candidates import Candidate, Span, find_candidates
from graphmind.core.experiments.cells import Line, table_counts
from graphmind.core.experiments.known import known_as
from graphmind.core.experiments.lexicon import Lexicon
from graphmind.core.experiments.links import (
    abbreviations,
    cited_after,
    linked_reference,
    reference_votes,
)
from graphmind.core.experiments.network import Matrix
from graphmind.core.experiments.passages import Form, Passage, key_of, read_passages
from graphmind.core.experiments.wording import only_separate, spelling_features
from graphmind.core.models.linear import Features
from graphmind.core.records.paper import Paper
from graphmind.core.works.names import is_coined

ZONES = (
    "abstract",
    "introduction",
    "background",
    "method",
    "experiments",
    "conclusion",
    "appendix",
)
FORMS = get_args(Form)
MAX_SPANS = 16  # The wording of this many of a name's occurrences is judged.
_INTRODUCERS = (  # Words that may come shortly before a name.
    frozenset(("our", "proposed")),
    frozenset(("propose", "introduce", "present", "call", "called", "named", "dubbed", "termed")),
    frozenset(("on", "across")),
    frozenset(("than", "outperforms", "outperform", "over", "against", "compared")),
)


class Evidence:
    """A paper's passages and candidates. Every matrix here has a row for each candidate."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.passages = read_passages(paper)
        self.candidates = find_candidates(self.passages)
        self.abbreviations = abbreviations(self.candidates)
        self.votes = reference_votes(self.candidates, paper.references, self.abbreviations)
        self.references = [linked_reference(votes) for votes in self.votes]
        self.samples = [_sample(candidate.spans) for candidate in self.candidates]
        self.spans = [span for sample in self.samples for span in sample]

    def spellings(self) -> list[Features]:
        titles = {reference.id: reference.title for reference in self.paper.references}
        named = zip(self.candidates, self.references, strict=True)
        return [spelling_features(c.name, titles.get(id or "", "")) for c, id in named]

    def first_pass(
        self, lexicon: Lexicon, usage: Lexicon, by_span: Matrix, by_spelling: Matrix
    ) -> Matrix:
        """Counts, the lexicon, and the two linear models' probabilities."""
        keys = [[w.key for w in c.spans[0].words if w.key] for c in self.candidates]
        whole = lexicon.log_counts([c.key for c in self.candidates])
        beginnings = [key_of(c.name.split("-")[0].split()[0]) for c in self.candidates]
        stems = lexicon.log_counts(beginnings)
        last = lexicon.log_counts([words[-1] for words in keys])
        used = [usage.log_counts(k) for k in ([c.key for c in self.candidates], beginnings)]
        known = [
            part for m in (whole, stems, last, *used) for part in (m[:, :2], m[:, 1:] - m[:, :1])
        ]
        in_table = np.array([span.passage.grid is not None for span in self.spans])[:, None]
        sizes = [len(sample) for sample in self.samples]
        wording = [pooled(by_span, sizes), pooled(by_span * in_table, sizes)[:, : by_span.shape[1]]]
        scores = log_odds(np.hstack([*wording, by_spelling]))
        return np.hstack([self._counts, *known, scores], dtype=np.float32)

    @cached_property
    def by_passage(self) -> dict[Passage, list[tuple[int, int, int]]]:
        """The start, end and candidate of each span: from the left, and the longest first."""
        found = defaultdict(list)
        for i, candidate in enumerate(self.candidates):
            for passage, start, end in candidate.spans:
                found[passage].append((start, end, i))
        return {p: sorted(spans, key=lambda s: (s[0], -s[1])) for p, spans in found.items()}

    @cached_property
    def lines(self) -> dict[Line, list[int]]:
        """The candidates that begin the cells of each column, and of each row of a header."""
        found: dict[Line, dict[int, None]] = defaultdict(dict)
        for passage, spans in self.by_passage.items():
            if passage.grid and spans[0][0] < 2:
                found[passage.grid, passage.line][spans[0][2]] = None
        return {place: list(line) for place, line in found.items()}

    @cached_property
    def lists(self) -> list[list[int]]:
        """The candidates that a sentence lists together."""
        found: list[list[int]] = []
        for passage, spans in self.by_passage.items():
            listed: list[int] = []
            reached = 0
            for start, end, i in spans:
                if start >= reached:
                    between = passage.words[reached:start]
                    is_aside = len(between) == 1 and between[0].text == "("
                    if not listed or not (is_aside or only_separate(between)):
                        found.append(listed := [])
                    listed.append(i)
                    reached = end
        return [distinct for listed in found if len(distinct := list(dict.fromkeys(listed))) > 1]

    @cached_property
    def containers(self) -> list[Counter[int]]:
        """How often each candidate occurs inside each longer one."""
        found: list[Counter[int]] = [Counter() for _ in self.candidates]
        for spans in self.by_passage.values():
            for position, (_, end, i) in enumerate(spans):
                for _, outer_end, outer in spans[max(position - 10, 0) : position]:
                    if outer_end >= end and outer != i:
                        found[i][outer] += 1
        return found

    @cached_property
    def _counts(self) -> Matrix:
        long, short = ({pair[side] for pair in self.abbreviations} for side in (0, 1))
        tables = self.paper.tables
        share_read = sum(bool(table.rows) for table in tables) / max(len(tables), 1)
        most = max(len(candidate.spans) for candidate in self.candidates)
        rows = [
            [
                bool(self.paper.sections),
                share_read,  # Being in no table tells little where the tables were not read.
                len(candidate.spans) / most,
                *known_as(candidate.name),
                *_introductions(candidate),
                *_shape(candidate),
                *_usage(candidate),
                *whereabouts(candidate.spans),
                i in long,
                i in short,
                self.references[i] is not None,
                max(self.votes[i].values(), default=0),
                max(self.containers[i].values(), default=0) / len(candidate.spans),
            ]
            for i, candidate in enumerate(self.candidates)
        ]
        cells = table_counts(self.candidates, self.passages)
        return np.log1p(np.hstack([rows, cells], dtype=np.float32))


def whereabouts(spans: Iterable[Span]) -> list[int]:
    """How many of the spans are in each zone of the paper, and in each form of passage."""
    found: Counter[str] = Counter(
        name for span in spans for name in (span.passage.zone, span.passage.form)
    )
    return [found[name] for name in (*ZONES, *FORMS)]


def pooled(rows: Matrix, sizes: Sequence[int]) -> Matrix:
    """The highest and the mean of each column, in runs of rows of these sizes. None is empty."""
    starts = [0, *accumulate(sizes[:-1])]
    means = np.add.reduceat(rows, starts) / np.array(sizes, dtype=np.float32)[:, None]
    return np.hstack([np.maximum.reduceat(rows, starts), means])


def log_odds(probabilities: Matrix) -> Matrix:
    odds: Matrix = np.log((probabilities + 0.01) / (1.01 - probabilities))
    return odds


def _sample(spans: list[Span]) -> list[Span]:
    """The first few, and the others spread over the paper."""
    rest = spans[MAX_SPANS // 2 :]
    return spans[: MAX_SPANS // 2] + rest[:: len(rest) * 2 // MAX_SPANS + 1]


def _shape(candidate: Candidate) -> list[float]:
    name, spellings = candidate.name, candidate.spellings
    lower = sum(count for text, count in spellings.items() if text.islower())
    return [
        len(name),
        name.count(" "),
        name.count("-"),
        sum(map(str.isupper, name)) / len(name),
        any(map(str.isdigit, name)),
        "+" in name,
        is_coined(name),
        name.isascii(),
        lower / len(candidate.spans),
    ]


def _introductions(candidate: Candidate) -> list[int]:
    """How often it follows each group of words. Unlike the wording, this sees every span."""
    before = [
        [word.key for word in passage.words[max(start - 2, 0) : start]]
        for passage, start, _ in candidate.spans
    ]
    return [sum(not group.isdisjoint(keys) for keys in before) for group in _INTRODUCERS]


def _usage(candidate: Candidate) -> list[float]:
    spans = candidate.spans
    whole = [span for span in spans if span.is_whole]
    cited = [span for span in whole if cited_after(span)]
    cells = [span for span in whole if span.passage.grid and span.start == 0]
    filled = [s for s in cells if s.end == len(s.passage.words) or not s.passage.words[s.end].key]
    grids = {span.passage.grid for span in filled if span.passage.grid}
    tested = [s for s in whole if s.passage.zone == "experiments" and s.passage.form == "prose"]
    return [
        len(spans),
        len(whole),
        len(whole) / len(spans),
        len(cited),
        sum(span.passage.is_experimental for span in cited),
        len(cells),
        len(grids),
        sum(span.passage.form == "label" for span in filled),
        sum(span.passage.form == "header" for span in filled),
        sum(span.passage.zone != "appendix" for span in filled),
        max((grid.numeric for grid in grids), default=0),
        len(tested),
        bool(tested and grids),
        len({span.passage.section for span in spans}),
        any(span.passage.section == "Title" for span in spans),
        sum(span.start == 0 and not span.passage.grid for span in spans) / len(spans),
        sum("our" in span.passage.text.lower() for span in cells),
        sum(any(word.cites for word in span.passage.words) for span in cells),
    ]
