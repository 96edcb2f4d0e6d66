"""A table's words gathered into phrases, and the columns that the phrases stand in."""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, chain, groupby, pairwise

from graphmind.core.reading.pdf.blocks import TYPEWRITER
from graphmind.core.reading.pdf.layout import Bar, Word
from graphmind.core.reading.tables import NUMBER

# In ems: the widest space inside a phrase, in ordinary type and in a typewriter font.
_SPACE, _TYPED_SPACE = 0.48, 0.62
_STEPS_A_POINT = 2
_LONGEST_CELL = 40  # Phrases.
_QUALIFIES = re.compile(r"±|[↑↓]$")


@dataclass(eq=False)
class Phrase:
    """Words on one line with only ordinary spaces between them."""

    words: list[Word]
    left: float
    right: float
    y: float  # The baseline, or the middle of text that is turned.
    size: float
    columns: range = range(1)


def to_phrases(words: list[Word], bars: list[Bar]) -> list[Phrase]:
    """The phrases, in the order in which they were drawn."""
    runs: list[list[Word]] = []
    for word in words:
        if runs and _continues(runs[-1], word, bars):
            runs[-1].append(word)
        else:
            runs.append([word])
    return list(map(_phrase, runs))


def in_columns(phrases: list[Phrase]) -> list[Phrase]:
    """The phrases with their columns set. Those that ran across close columns are cut apart."""
    boundaries = _boundaries(phrases)
    for own in phrases:
        own.columns = _columns(own, boundaries)
    filled: Counter[int] = Counter()
    for own in phrases:
        filled[round(own.y)] += len(own.columns)
    # In a line with room to spare, a phrase across columns is meant to span them.
    crowded = {y for y, count in filled.items() if count > 0.7 * (len(boundaries) + 1)}
    cut = (_cut(own, boundaries) if round(own.y) in crowded else [own] for own in phrases)
    return list(chain.from_iterable(cut))


def _phrase(words: list[Word]) -> Phrase:
    main = max(words, key=lambda word: (word.style.size, not word.style.maths))
    size, first = main.style.size, words[0]
    if not first.style.upright:  # Only where it starts is known. It runs up the page.
        top = words[-1].y - 0.5 * size * len(words[-1].text)
        return Phrase(words, first.left - 0.7 * size, first.left, (first.y + top) / 2, size)
    return Phrase(words, min(w.left for w in words), max(w.right for w in words), main.y, size)


def _continues(run: list[Word], word: Word, bars: list[Bar]) -> bool:
    last = run[-1]
    size = max(word.style.size, last.style.size, run[0].style.size)
    if not (word.style.upright and last.style.upright):
        return word.style.upright == last.style.upright and abs(word.left - last.left) < 0.5 * size
    gap = word.left - max(w.right for w in run[-3:])
    rise = min(abs(word.y - last.y), abs(word.y - run[0].y))
    if rise > (0.9 if word.text == "√" else 0.62) * size or word.right < last.left - size:
        return False
    if any(last.right - 1 < b.x < word.left + 1 and b.top < word.y - 1 < b.bottom for b in bars):
        return last.style.size != word.style.size and word.glued
    if word.glued or _QUALIFIES.match(word.text) or last.text == "±":
        return gap < 1.1 * size
    decimals = all(NUMBER.fullmatch(w.text) and "." in w.text for w in (last, word))
    if decimals and word.style.size == last.style.size:
        return False  # Some styles leave no more than a space between columns.
    return -3 * size < gap < (_TYPED_SPACE if TYPEWRITER.search(last.style.font) else _SPACE) * size


def _columns(own: Phrase, boundaries: list[float]) -> range:
    first = bisect(boundaries, own.left + 0.5)
    return range(first, max(first, bisect(boundaries, own.right - 0.5)) + 1)


def _boundaries(phrases: list[Phrase]) -> list[float]:
    """Where columns meet: the places at which more rows have a gap than have text."""
    rows = [[phrases[0]]]
    wrapped = set()
    for before, own in pairwise(phrases):
        if own.left < before.right:
            rows.append([])
        if before.left < own.right and _wraps(before, own):
            wrapped.add(own)
        rows[-1].append(own)
    rows = [row for row in rows if len(row) > 1 or row[0] in wrapped]  # Not a group's heading.
    start, end = min(own.left for own in phrases), max(own.right for own in phrases)

    def step(x: float) -> int:
        return max(0, round((min(x, end) - start) * _STEPS_A_POINT))

    changes = [0] * (step(end) + 2)
    for own in (own for row in rows for own in row):
        changes[step(own.left)] += 1
        changes[step(own.right) + 1] -= 1
    covered = list(accumulate(changes))
    gaps = [range(step(a.right) + 1, step(b.left)) for row in rows for a, b in pairwise(row)]
    gaps = sorted(filter(None, gaps), key=lambda g: (min(covered[g.start : g.stop]), len(g)))
    chosen: list[int] = []
    while gaps:
        place = _clearest(gaps[0], covered)
        others = [gap for gap in gaps if place not in gap]
        if covered[place] < len(gaps) - len(others):
            chosen.append(place)
        gaps = others
    return _without_strays([start + at / _STEPS_A_POINT for at in sorted(chosen)], phrases)


def _wraps(above: Phrase, own: Phrase) -> bool:
    """Whether a phrase could begin the next line of a cell."""
    return own.left < above.right and 0.5 * own.size < own.y - above.y < 1.5 * own.size


def _clearest(gap: range, covered: list[int]) -> int:
    """The middle of the longest stretch of a gap that the fewest rows cover."""
    stretches = [(count, list(run)) for count, run in groupby(gap, key=covered.__getitem__)]
    _, places = min(stretches, key=lambda stretch: (stretch[0], -len(stretch[1])))
    return places[len(places) // 2]


def _without_strays(boundaries: list[float], phrases: list[Phrase]) -> list[float]:
    """Drop the boundaries inside cells.

    A cell's next line goes back across one, or one parts a word from all else by a wide space.
    """
    starts = [_columns(own, boundaries).start for own in phrases]
    counts = Counter(starts)
    inside: set[int] = set()
    for place, (above, line) in enumerate(pairwise(phrases)):
        if starts[place + 1] == starts[place] + 1 and line.left - above.right < 0.8 * line.size:
            if min(counts[starts[place]], counts[starts[place + 1]]) == 1:
                inside.add(starts[place + 1])
        elif starts[place + 1] < starts[place] and _wraps(above, line):
            later = range(place + 2, min(place + _LONGEST_CELL, len(phrases)))
            resumes = next((n for n in later if phrases[n].y < above.y + 0.3 * line.size), place)
            if starts[resumes] > starts[place]:
                inside.update(range(starts[place + 1] + 1, starts[place] + 1))
    return [x for n, x in enumerate(boundaries, start=1) if counts[n] and n not in inside]


def _cut(whole: Phrase, boundaries: list[float]) -> list[Phrase]:
    """A phrase cut into a part for each of its columns, if it has wide spaces just there."""
    words, cuts = whole.words, len(whole.columns) - 1
    spaces = [(b.left - a.right, n) for n, (a, b) in enumerate(pairwise(words), 1) if not b.glued]
    if not 0 < cuts <= len(spaces) or not words[0].style.upright:
        return [whole]
    spaces.sort(reverse=True)
    usual = 1.15 * spaces[cuts][0] if len(spaces) > cuts else 0.39 * whole.size
    edges = [0, *sorted(place for _, place in spaces[:cuts]), len(words)]
    parts = [_phrase(words[start:end]) for start, end in pairwise(edges)]
    placed = [bisect(boundaries, (part.left + part.right) / 2) for part in parts]
    if spaces[cuts - 1][0] < usual or placed != list(whole.columns):
        return [whole]
    for part, column in zip(parts, placed, strict=True):
        part.columns = range(column, column + 1)
    return parts
