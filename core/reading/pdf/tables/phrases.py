"""A table's words gathered into phrases, and the column boundaries that the phrases leave free."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from graphmind.core.reading.pdf.layout import Bar, Word
from graphmind.core.reading.tables import NUMBER

_CELL_GAP = 0.62  # In ems. A typewriter font's space is 0.6.
_STEPS_A_POINT = 2
_QUALIFIES = re.compile(r"±|[↑↓]$")


@dataclass(eq=False)
class Phrase:
    """Words on one line with only ordinary spaces between them."""

    words: list[Word]
    left: float
    right: float
    y: float  # The baseline, or the middle of text that is turned.
    size: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def columns(self, boundaries: list[float]) -> range:
        return range(bisect(boundaries, self.left + 0.5), bisect(boundaries, self.right - 0.5) + 1)


def to_phrases(words: list[Word], bars: list[Bar]) -> list[Phrase]:
    """The phrases, in the order in which they were drawn."""
    runs: list[list[Word]] = []
    for word in words:
        if runs and _continues(runs[-1], word, bars):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [phrase(run) for run in runs]


def phrase(words: list[Word]) -> Phrase:
    main = max(words, key=lambda word: (word.style.size, not word.style.maths))
    size, first = main.style.size, words[0]
    if not first.style.upright:  # Only where it starts is known. It runs up the page.
        top = words[-1].y - 0.5 * size * len(words[-1].text)
        return Phrase(words, first.left - 0.7 * size, first.left, (first.y + top) / 2, size)
    return Phrase(words, min(w.left for w in words), max(w.right for w in words), main.y, size)


def find_boundaries(phrases: list[Phrase]) -> list[float]:
    """Where columns meet: places at which more lines have a gap than have text."""
    lines = [line for line in _lines(phrases) if len(line) > 1]
    start, end = min(p.left for p in phrases), max(p.right for p in phrases)

    def step(x: float) -> int:
        return round((x - start) * _STEPS_A_POINT)

    changes = [0] * (step(end) + 2)
    for own in (own for line in lines for own in line):
        changes[step(own.left)] += 1
        changes[step(own.right) + 1] -= 1
    covered = list(accumulate(changes))
    gaps = [
        range(step(a.right) + 1, step(b.left))
        for line in lines
        for a, b in pairwise(line)
        if step(a.right) + 1 < step(b.left)
    ]
    chosen: list[int] = []
    for gap in sorted(set(gaps), key=lambda gap: (min(covered[gap.start : gap.stop]), len(gap))):
        if not any(place in gap for place in chosen):
            place = _clearest(gap, covered)
            if covered[place] < sum(place in other for other in gaps):
                chosen.append(place)
    return _without_strays([start + at / _STEPS_A_POINT for at in sorted(chosen)], lines)


def split_at(boundaries: list[float], whole: Phrase) -> list[Phrase]:
    """A phrase cut at each boundary, if they all fall in spaces that are wider than usual."""
    parts = [[whole.words[0]]]
    for before, word in pairwise(whole.words):
        gap = word.left - before.right
        near = any(before.right - gap < x < word.left + gap for x in boundaries)
        if near and gap > 0.36 * whole.size:
            parts.append([])
        parts[-1].append(word)
    return list(map(phrase, parts)) if len(parts) == len(whole.columns(boundaries)) else [whole]


def _continues(run: list[Word], word: Word, bars: list[Bar]) -> bool:
    last = run[-1]
    size = max(word.style.size, last.style.size, run[0].style.size)
    if not (word.style.upright and last.style.upright):
        return word.style.upright == last.style.upright and abs(word.left - last.left) < 0.5 * size
    gap = word.left - max(w.right for w in run[-3:])
    level = min(abs(word.y - last.y), abs(word.y - run[0].y)) < 0.62 * size
    if not level or word.right < last.left - size or gap < -3 * size:
        return False
    if any(last.right - 1 < b.x < word.left + 1 and b.top < word.y - 1 < b.bottom for b in bars):
        return last.style.size != word.style.size and word.glued
    if word.glued or _QUALIFIES.match(word.text) or last.text == "±":
        return gap < 1.1 * size
    if word.style.size == last.style.size and gap > 0.22 * size:
        figures = NUMBER.fullmatch(last.text) and NUMBER.fullmatch(word.text)
        if figures and "." in last.text and "." in word.text:
            return False  # Some styles leave less than a space between columns.
    return gap < _CELL_GAP * size


def _lines(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    line: list[Phrase] = []
    for own in sorted(phrases, key=lambda own: own.y):
        if line and own.y - line[0].y > 0.35 * own.size:
            yield sorted(line, key=lambda own: own.left)
            line = []
        line.append(own)
    yield sorted(line, key=lambda own: own.left)


def _clearest(gap: range, covered: list[int]) -> int:
    """The middle of the longest stretch of a gap that the fewest lines cover."""
    stretches = [(count, list(run)) for count, run in groupby(gap, key=covered.__getitem__)]
    _, places = min(stretches, key=lambda stretch: (stretch[0], -len(stretch[1])))
    return places[len(places) // 2]


def _without_strays(boundaries: list[float], lines: list[list[Phrase]]) -> list[float]:
    """Drop the boundary before a column that is only the tail of a cell or two."""
    heads = {c for line in lines[:3] for own in line for c in own.columns(boundaries)}
    starts = [own.columns(boundaries)[0] for line in lines for own in line]
    return [
        x
        for column, x in enumerate(boundaries, start=1)
        if starts.count(column) > (0 if column in heads else 0.2 * len(lines))
    ]
