"""From the words in a table's box to its grid of text.

Typesetters draw a table cell by cell and row by row. So the order of the phrases tells which lines
make one cell and where a row ends, even where a cell is centred beside several rows.
"""

import re
from dataclasses import replace
from itertools import pairwise

from graphmind.core.reading.pdf.layout import MARK_CLOSE, MARK_OPEN, Page, Rule, Word
from graphmind.core.reading.pdf.lines import make_line
from graphmind.core.reading.pdf.margins import stray_line_numbers
from graphmind.core.reading.pdf.prose import Writer
from graphmind.core.reading.pdf.tables.frames import Box
from graphmind.core.reading.pdf.tables.phrases import Phrase, in_columns, to_phrases
from graphmind.core.reading.pdf.tables.spans import Cell, Row, fill_down, level, widen_header
from graphmind.core.reading.tables import NUMBER, Grid, find_panels

_MOST_WORDS, _MOST_COLUMNS = 4_000, 60
_SIGN = re.compile(rf"{MARK_OPEN}(\D[^{MARK_CLOSE}]*){MARK_CLOSE}")
# Symbol fonts pass their ticks and crosses off as other characters.
_TICKS = {
    "Dingbats": str.maketrans("345678", "✓✓✗✗✗✗"),
    "bbding": str.maketrans('!"#$%', "✓✓✗✗✗"),
    "MSAM": str.maketrans("X", "✓"),
}


def read_grid(
    page: Page, box: Box, rules: list[Rule], writer: Writer
) -> tuple[Grid, set[int], int] | None:
    """The grid, the rows that have a rule above them, and the header's depth. None if in doubt."""
    words = _words_in(box, page)
    bars = [bar for bar in page.bars if box.holds(bar.x, (bar.top + bar.bottom) / 2)]
    if len(words) < 4 or max(len(words), len(bars)) > _MOST_WORDS:
        return None
    rules = [rule for rule in rules if box.top <= rule.y <= box.bottom and box.overlap(rule) > 0]
    phrases = to_phrases(words, bars)
    rows = _rows(phrases, rules, writer) or _rows_by_position(phrases, rules, writer)
    if not rows:
        return None
    ruled = {0, *_ruled(rows, rules)}
    panels = find_panels(_grid(rows), ruled)
    for start, body, end in panels:
        widen_header(rows[start:end], body - start, _width(rows), rules)
        fill_down(rows[body:end], {place - body for place in ruled})
    return _grid(rows), ruled, panels[0][1]


def _words_in(box: Box, page: Page) -> list[Word]:
    """The words in a box, without line numbers that run down the page across it."""

    def is_inside(word: Word) -> bool:
        return box.holds((word.left + word.right) / 2, word.y - 0.3 * word.style.size)

    stacks = (stack for stack in stray_line_numbers(page) if not all(map(is_inside, stack)))
    stray = {id(word) for stack in stacks for word in stack}
    return [word for word in page.words if is_inside(word) and id(word) not in stray]


def _rows(phrases: list[Phrase], rules: list[Rule], writer: Writer) -> list[Row]:
    """The rows, or none if the phrases are not in the order of a table."""
    rows: list[Row] = []
    for own in in_columns(phrases):
        if rows and _goes_on(rows[-1], own, rules):
            rows[-1][-1].phrases.append(own)
        elif not rows or own.columns.start < rows[-1][-1].phrases[-1].columns.stop:
            rows.append([Cell([own])])
        else:
            if len(rows[-1]) == 1:
                rows[-1:] = _without_heading(rows[-1][0], own, rows[-2] if len(rows) > 1 else [])
            rows[-1].append(Cell([own]))
    for row in rows:
        for before, cell in zip([None, *row], row, strict=False):
            start = min(own.columns.start for own in cell.phrases)
            stop = max(own.columns.stop for own in cell.phrases)
            cell.columns = range(max(start, before.columns.stop if before else 0), stop)
            cell.text = writer.spelling.join(_text(own, writer) for own in cell.phrases)
    return rows if _is_orderly(rows) else []


def _rows_by_position(phrases: list[Phrase], rules: list[Rule], writer: Writer) -> list[Row]:
    """The rows of a table that was drawn in another order, if each line has nearly every cell."""
    lines: list[list[Phrase]] = []
    for own in sorted(phrases, key=lambda own: own.y):
        if not lines or own.y - lines[-1][0].y > 0.35 * own.size:
            lines.append([])
        lines[-1].append(own)
    ordered = [own for line in lines for own in sorted(line, key=lambda own: own.left)]
    rows = _rows(ordered, rules, writer)
    return rows if rows and min(map(len, rows)) >= _width(rows) - 1 > 1 else []


def _goes_on(row: Row, own: Phrase, rules: list[Rule]) -> bool:
    """Whether a phrase is more of the row's last cell, on the same line or the next."""
    first, last = row[-1].phrases[0], row[-1].phrases[-1]
    if len(row) == 1 and len(first.columns) > 1 and 0 < own.left - last.right < 0.7 * own.size:
        return abs(own.y - last.y) < 1  # A wide space in the heading of a group.
    if own.columns.start >= last.columns.stop or last.columns.start >= own.columns.stop:
        return False
    if not own.words[0].style.upright:
        return not last.words[0].style.upright and 0 < own.left - last.left < 2 * own.size
    centred = abs(own.left + own.right - last.left - last.right) < own.size
    if len(row) > 1 and own.columns.start < first.columns.start and not centred:
        return False
    widest = max(own.right - own.left, last.right - last.left)  # As a fraction's bar is.
    parted = any(
        last.y < rule.y < own.y and rule.left < own.right and own.left < rule.right
        for rule in rules
        if rule.right - rule.left > widest + own.size
    )
    farthest = (1.75 if len(row) == 1 else 2.6) * max(own.size, last.size)
    return not parted and -own.size < own.y - last.y < farthest


def _without_heading(first: Cell, second: Phrase, above: Row) -> list[Row]:
    """The row that `first` opens, after a row for any of its lines that stand above that row."""
    size = first.size
    over = [own for own in first.phrases if own.y < second.y - 0.7 * size]
    rest = first.phrases[len(over) :]
    centred = rest and abs(first.y - second.y) < 0.3 * size
    if not over or centred or (above and first.top < level(above) + 0.7 * size):
        return [[first]]
    return [[Cell(over)], [Cell(rest)] if rest else []]


def _is_orderly(rows: list[Row]) -> bool:
    """Whether the rows go down the page, and few numbers lie across two columns."""
    cells = [cell for row in rows for cell in row]
    levels = [level(row) for row in rows if len(row) > 1]
    figures = [cell for cell in cells if NUMBER.fullmatch(cell.text)]
    astride = sum(len(cell.columns) > 1 for cell in figures)
    return (
        len(levels) > 1
        and all(a + 1 < b for a, b in pairwise(levels))
        and all(cell.columns for cell in cells)
        and _width(rows) <= _MOST_COLUMNS
        and astride <= max(0.25 * len(figures), 3)
    )


def _ruled(rows: list[Row], rules: list[Rule]) -> set[int]:
    """The rows under a rule that runs from the first column to the last."""
    middles = [sum(cell.extent) / 2 for row in rows for cell in row]
    first, last = min(middles), max(middles)
    long = [rule.y for rule in rules if rule.left < first and last < rule.right]
    steps = enumerate(pairwise(map(level, rows)), start=1)
    return {place for place, (above, own) in steps if any(above < y < own for y in long)}


def _width(rows: list[Row]) -> int:
    return max(cell.columns.stop for row in rows for cell in row)


def _grid(rows: list[Row]) -> Grid:
    width = _width(rows)
    grid = [[""] * width for _ in rows]
    for texts, row in zip(grid, rows, strict=True):
        for cell in row:
            texts[cell.columns.start : cell.columns.stop] = [cell.text] * len(cell.columns)
    return grid


def _text(own: Phrase, writer: Writer) -> str:
    """A phrase's text. Raised signs such as † stay, since a caption explains them."""
    words = [_legible(word, before) for before, word in pairwise([own.words[0], *own.words])]
    return writer.unmarked(_SIGN.sub(r"\1", make_line(words, 0).text))


def _legible(word: Word, before: Word) -> Word:
    """The word with ticks spelled as ticks, and a small number kept apart from its value."""
    for font, ticks in _TICKS.items():
        if font in word.style.font:
            return replace(word, text=word.text.translate(ticks))
    small = word.glued and word.style.size < 0.9 * before.style.size
    if small and before.text[-1].isdigit() and word.text[0] in "0123456789.":
        lowered = word.y > before.y - 1
        if lowered or not word.text.isdecimal():
            return replace(word, text=("_" if lowered else "^") + word.text)
    return word
