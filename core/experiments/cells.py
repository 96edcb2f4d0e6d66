"""Counts what a paper's tables show about each possible name: its cell, its column, its caption."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from graphmind.core.experiments.candidates import Candidate, Span
from graphmind.core.experiments.network import Matrix
from graphmind.core.experiments.passages import Grid, Passage
from graphmind.core.models.linear import tokenize

Line = tuple[Grid, int]  # A column, or a row of the header.


def _beginnings(*groups: str) -> list[tuple[str, ...]]:
    return [tuple(group.split()) for group in groups]


# A word that begins so counts for its group. The network learns what each group tells.
_HEADS = _beginnings(
    "method algorithm approach baseline system",
    "model llm backbone arch network encoder",
    "data benchmark corp env game",
    "task domain lang categor subset split type",
    "metric measure",
    "variant setting config component ablat param hyper",
)
_CAPTIONS = _beginnings(
    "compar baseline state sota outperform best",
    "ablat effect impact variant variation component sensitiv",
    "statistic summary detail overview descri",
    "hyper config setting prompt example notation",
)
_OURS = ("our", "proposed")
_ALTERED = ("w/", "+", "-", "–", "without", "only", "no ")


def table_counts(candidates: Sequence[Candidate], passages: Sequence[Passage]) -> Matrix:
    """A row for each candidate, summed over the cells that it fills."""
    lines: dict[Line, list[Passage]] = defaultdict(list)
    for passage in passages:
        if passage.grid:
            lines[passage.grid, passage.line].append(passage)
    shown = {
        cell: row for line in lines.values() for cell, row in zip(line, _rows(line), strict=True)
    }
    counts = np.zeros((len(candidates), _WIDTH), dtype=np.float32)
    for i, candidate in enumerate(candidates):
        for span in candidate.spans:
            if fills_cell(span):
                counts[i] += shown[span.passage]
    return counts


def fills_cell(span: Span) -> bool:
    """Whether it is in a cell that has no other words, unless in brackets."""
    words = span.passage.words
    if not span.passage.grid or any(word.key for word in words[: span.start]):
        return False
    rest = words[span.end :]
    return not any(word.key for word in rest) or rest[0].text in "(["


def _rows(line: Sequence[Passage]) -> list[list[float]]:
    grid = line[0].grid
    assert grid
    ours = [_has(tokenize(cell.text), _OURS) for cell in line]
    cited = [any(word.cites for word in cell.words) for cell in line]
    caption = tokenize(grid.caption[:150])
    topics = [_has(caption, group) for group in _CAPTIONS]
    is_results = grid.numeric > 0.4
    return [
        [
            is_results,
            is_results and cell.zone != "appendix",
            is_results and cell.form == "header",
            ours[i],
            any(ours[i + 1 :]) and not ours[i],
            any(ours[:i]) and not ours[i],
            i == len(line) - 1,
            cited[i],
            sum(cited) > 1 and not cited[i],
            sum(cited) / len(line),
            "↑" in cell.text or "↓" in cell.text or "%" in cell.text,
            cell.text.startswith(_ALTERED),
            cell.lead == "spanning",
            len(line) > 12,
            *topics,
            *(_has(tokenize(cell.lead), group) for group in _HEADS),
        ]
        for i, cell in enumerate(line)
    ]


_WIDTH = 14 + len(_CAPTIONS) + len(_HEADS)


def _has(words: Iterable[str], beginnings: tuple[str, ...]) -> bool:
    return any(word.startswith(beginnings) for word in words)
