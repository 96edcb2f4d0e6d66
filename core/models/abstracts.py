"""Tells an abstract's background from what the paper itself does, and finds its contributions."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from graphmind.core.models.linear import Features, bag, in_context, load, tokenize, with_pairs
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.neighbours import AbstractParts
from graphmind.core.support.text import sentences

_LIKELY = 0.7  # The chance of stating a contribution from which a sentence is no background.
_CUES = {
    "own": r"\b(we|our|i|this (paper|work|study|article|research|thesis|chapter|survey)|here)\b",
    "offer": r"\b(propos|present|introduc|describ|develop|investigat|design)(e|es|s|ed)?\b",
    "result": r"\b(results?|experiment\w*|outperform\w*|show[sn]?|demonstrate\w*|evaluat\w*)\b",
    "gap": r"\b(however|although|despite|challeng\w*|difficult|lack\w*|limited|remains?|yet)\b",
    "history": r"\b(ha(s|ve) (been|become)|recent\w*|existing|previous|tradition\w*|current\w*)\b",
    "general": r"\b(often|usually|typically|widely|many|most|important|popular|increasing\w*)\b",
    "passive": r"\b(is|are|was|were) (\w+ly |also |then )?\w+ed\b",
    "past": r"\b(was|were)\b",
}
_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _CUES.items()}


def split_abstract(abstract: str, weights: Path = WEIGHTS) -> AbstractParts:
    return _split(abstract, weights)


@lru_cache(maxsize=1024)  # Several stages read the same abstracts.
def _split(abstract: str, weights: Path) -> AbstractParts:
    lines = sentences(abstract)
    marked = list(zip(lines, is_only_background(lines, weights), strict=True))
    return AbstractParts(
        background=" ".join(line for line, background in marked if background),
        methodology=" ".join(line for line, background in marked if not background),
    )


@lru_cache(maxsize=1024)
def points(abstract: str) -> dict[str, float]:
    """Each sentence on the paper's own work, with the chance that it states a contribution."""
    lines, own = sentences(abstract), split_abstract(abstract).methodology or abstract
    return {line: p for line, p in zip(lines, _chances(lines), strict=True) if line in own}


def is_only_background(lines: Sequence[str], weights: Path = WEIGHTS) -> list[bool]:
    """Background that states no contribution. An opening "We propose" often reads as both."""
    marked = zip(is_background(lines, weights), _chances(lines), strict=True)
    return [background and chance < _LIKELY for background, chance in marked]


def is_background(lines: Sequence[str], weights: Path = WEIGHTS) -> list[bool]:
    first = load("abstract_split", weights).log_odds(_features(tuple(lines)))
    second = load("abstract_split_context", weights).log_odds(in_context(first))
    return [score > 0 for score in second]


def _chances(lines: Sequence[str]) -> list[float]:
    odds = load("abstract_points").log_odds(_features(tuple(lines)))
    return [1 / (1 + math.exp(-x)) for x in odds]


@lru_cache(maxsize=256)  # Two models read each abstract.
def _features(lines: tuple[str, ...]) -> list[Features]:
    return sentence_features(lines)


def sentence_features(lines: Sequence[str]) -> list[Features]:
    cues = [[name for name, cue in _PATTERNS.items() if cue.search(line)] for line in lines]
    first_seen = {cue: i for i, found in reversed(list(enumerate(cues))) for cue in found}
    turn = first_seen.get("own")
    rows: list[Features] = []
    for i, line in enumerate(lines):
        tokens = tokenize(line)
        stage = "none" if turn is None else str(max(-3, min(3, i - turn)))
        flags = [
            f"index {min(i, 7)}",
            f"from end {min(len(lines) - i, 5)}",
            f"fifth {5 * i // len(lines)}",
            f"turn {stage}",
            f"turn {stage} first {i == 0}",
            f"length {min(len(tokens) // 8, 5)}",
            *(f"starts {' '.join(tokens[:n])}" for n in (1, 2)),
            *cues[i],
            *(f"{cue} first {i == 0}" for cue in cues[i]),
            *(f"earlier {cue}" for cue, at in first_seen.items() if at < i),
            *(f"next {cue}" for found in cues[i + 1 : i + 2] for cue in found),
        ]
        rows.append(bag("w ", with_pairs(tokens)) | dict.fromkeys(flags, 0.3))
    return rows
