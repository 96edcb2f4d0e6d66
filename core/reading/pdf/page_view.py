"""A page as it is shown: its picture, its visible words, and where a quote stands among them."""

from difflib import Match, SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from graphmind.core.support.record import Record
from graphmind.core.support.text import fold

_SHORTEST_PIECE = 12  # Letters. A shorter match may be chance.
_ENOUGH = 0.6  # The share of a quote that must be found.
_LONGEST_QUOTE = 3_000
_SLACK = 30  # Letters that a formula or a citation may add to the page or to the text.


class Box(NamedTuple):
    """In points, from the page's top left corner."""

    x: float
    y: float
    width: float
    height: float


class ShownLine(Record):
    text: str
    baseline: float
    size: float
    words: tuple[tuple[str, float, float], ...]  # Each with its left and right edge.


class PageView(Record):
    page_count: int
    width: float
    height: float
    picture: str  # A data URL.
    lines: tuple[ShownLine, ...]

    def boxes(self, quote: str, before: str = "", after: str = "") -> list[Box]:
        """One box for each line of the quote. Empty if it is not on this page.

        Where the page has the words twice, the text `before` and `after` them tells which is meant.
        """
        letters = "".join(fold(text) for line in self.lines for text, _, _ in line.words)
        wanted = fold(quote)[:_LONGEST_QUOTE]
        pieces = _whole(wanted, letters, fold(before), fold(after)) or _pieces(wanted, letters)
        if sum(map(len, pieces)) < _ENOUGH * len(wanted):
            return []
        boxes, end = [], 0
        for line in self.lines:
            edges: list[float] = []
            for text, left, right in line.words:
                start, end = end, end + len(fold(text))
                if any(piece.start < end and start < piece.stop for piece in pieces):
                    edges += left, right
            if edges:
                top, width = line.baseline - 0.85 * line.size, max(edges) - min(edges)
                boxes.append(Box(min(edges) - 1, top, width + 2, 1.15 * line.size))
        return boxes


def _whole(wanted: str, letters: str, before: str, after: str) -> list[range]:
    """The unbroken stretch of `letters` that spells `wanted`, if there is one."""

    def fit(at: range) -> int:
        left, right = letters[: at.start], letters[at.stop :]
        return Postfix.similarity(before, left) + Prefix.similarity(after, right)

    starts = (at for at in range(len(letters)) if wanted and letters.startswith(wanted, at))
    return sorted((range(at, at + len(wanted)) for at in starts), key=fit, reverse=True)[:1]


def _pieces(wanted: str, letters: str) -> list[range]:
    """The stretches of `letters` that spell most of `wanted`, in order and in one place.

    Phrases that a page shares with the quote here and there do not add up to it.
    """
    matches = SequenceMatcher(None, wanted, letters, autojunk=False).get_matching_blocks()
    pieces = [match for match in matches if match.size >= _SHORTEST_PIECE]
    runs = [pieces[:1]]
    for last, piece in pairwise(pieces):
        if not _continues(last, piece):
            runs.append([])
        runs[-1].append(piece)
    longest = max(runs, key=lambda run: sum(piece.size for piece in run))
    return [range(piece.b, piece.b + piece.size) for piece in longest]


def _continues(last: Match, piece: Match) -> bool:
    """Whether a piece follows closely, or takes up the quote where a float or a note cut it."""
    left_out, inserted = piece.a - last.a - last.size, piece.b - last.b - last.size
    return left_out < _SHORTEST_PIECE or inserted <= left_out + _SLACK
