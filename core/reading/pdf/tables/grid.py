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
from graphmind.core.reading.pdf.tables.phrases import Phrase, find_boundaries, split_at, to_phrases
from graphmind.core.reading.pdf.tables.spans import Cell, Row, fill_down, level, widen_header
from graphmind.core.reading.tables import NUMBER, Grid, header_depth

_MOST_WORDS = 6_000
_SIGN = re.compile(rf"{MARK_OPEN}(\D[^{MARK_CLOSE}]*){MARK_CLOSE}")
_DINGBATS = str.maketrans("345678", "✓✓✗✗✗✗")


def read_grid(
    page: Page, box: Box, rules: list[Rule], writer: Writer
) -> tuple[Grid, set[int], int] | None:
    """The grid, the rows that have a rule above them, and the header's depth. None if in doubt."""
    words = [w for w in page.words if box.holds((w.left + w.right) / 2, w.y - 0.3 * w.style.size)]
    stray = stray_line_numbers(page)
    words = [word for word in words if id(word) not in stray]
    if not 4 <= len(words) <= _MOST_WORDS:
        return None
    rules = [rule for rule in rules if box.top <= rule.y <= box.bottom and box.overlap(rule) > 0]
    bars = [bar for bar in page.bars if box.holds(bar.x, (bar.top + bar.bottom) / 2)]
    phrases = to_phrases(words, bars[:_MOST_WORDS])
    boundaries = find_boundaries(phrases)
    phrases = [part for whole in phrases for part in split_at(boundaries, whole)]
    rows = _rows(_cells(phrases, boundaries, rules))
    for cell in (cell for row in rows for cell in row):
        cell.text = writer.spelling.join(_text(own, writer) for own in cell.phrases)
    if not boundaries or not _is_orderly(rows):
        return None

    across = [rule.y for rule in rules if box.overlap(rule) > 0.9 * (box.right - box.left)]
    levels = [level(row) for row in rows]
    ruled = {n for n, (a, b) in enumerate(pairwise(levels), 1) if any(a < y < b for y in across)}
    width = len(boundaries) + 1
    depth = header_depth(_grid(rows, width), ruled)
    widen_header(rows, depth, width, rules)
    fill_down(rows[depth:], {place - depth for place in ruled})
    return _grid(rows, width), ruled, depth


def _cells(phrases: list[Phrase], boundaries: list[float], rules: list[Rule]) -> list[Cell]:
    cells: list[Cell] = []
    for own in phrases:
        columns = own.columns(boundaries)
        if cells and _goes_on(cells[-1], own, columns, rules):
            cell = cells[-1]
            cell.phrases.append(own)
            cell.columns = range(
                min(cell.columns.start, columns.start), max(cell.columns.stop, columns.stop)
            )
        else:
            cells.append(Cell([own], columns))
    return cells


def _goes_on(cell: Cell, own: Phrase, columns: range, rules: list[Rule]) -> bool:
    """Whether a phrase is more of the cell before it, on the same line or the next."""
    last = cell.phrases[-1]
    if columns.start >= cell.columns.stop or cell.columns.start >= columns.stop:
        return False
    if not own.words[0].style.upright:
        return not last.words[0].style.upright and 0 < own.left - last.left < 2 * own.size
    parted = any(
        last.y < rule.y < own.y and rule.left < own.left - 1 and own.right + 1 < rule.right
        for rule in rules
    )
    return not parted and -own.size < own.y - last.y < 1.75 * max(own.size, last.size)


def _rows(cells: list[Cell]) -> list[Row]:
    rows: list[Row] = []
    for cell in cells:
        if not rows or cell.columns.start < rows[-1][-1].columns.stop:
            rows.append([cell])
            continue
        if len(rows[-1]) == 1:
            rows[-1:] = _without_heading(rows[-1][0], cell, rows[-2] if len(rows) > 1 else [])
        rows[-1].append(cell)
    return rows


def _without_heading(first: Cell, second: Cell, above: Row) -> list[Row]:
    """The row that `first` opens, after a row for any of its lines that stand above that row."""
    size = first.phrases[0].size
    over = [own for own in first.phrases if own.y < second.top - 0.7 * size]
    rest = first.phrases[len(over) :]
    centred = rest and abs(first.y - second.y) < 0.3 * size
    if not over or centred or (above and first.top < level(above) + 0.7 * size):
        return [[first]]
    own = range(first.columns.start, min(first.columns.stop, second.columns.start))
    return [[Cell(over, first.columns)], [Cell(rest, own)] if rest else []]


def _is_orderly(rows: list[Row]) -> bool:
    """Whether the rows go down the page, and few numbers lie across two columns."""
    levels = [level(row) for row in rows if len(row) > 1]
    figures = [cell for row in rows for cell in row if NUMBER.fullmatch(cell.text)]
    astride = sum(len(cell.columns) > 1 for cell in figures)
    descending = all(a + 1 < b for a, b in pairwise(levels))
    return len(levels) > 1 and descending and astride <= max(0.25 * len(figures), 3)


def _grid(rows: list[Row], width: int) -> Grid:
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
    """The word with ticks spelled as ticks, and a lowered number kept apart from its value."""
    if "Dingbats" in word.style.font:
        return replace(word, text=word.text.translate(_DINGBATS))
    if word.style.font.startswith("MSAM") and word.text == "X":
        return replace(word, text="✓")
    small = word.glued and word.style.size < 0.9 * before.style.size
    if small and before.text[-1].isdigit() and word.text[0] in "0123456789.":
        lowered = word.y > before.y - 1
        if lowered or not word.text.isdecimal():
            return replace(word, text=("_" if lowered else "^") + word.text)
    return word
