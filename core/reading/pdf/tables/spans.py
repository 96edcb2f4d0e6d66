"""Works out which columns a header spans, and which rows a label stands beside."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median_low

from graphmind.core.reading.pdf.layout import Rule
from graphmind.core.reading.pdf.tables.phrases import Phrase

Extent = tuple[float, float]

_UNHEADED = 0.4  # The cost of a column that no header spans, against ems that one is off centre.


@dataclass(eq=False)
class Cell:
    phrases: list[Phrase]
    columns: range
    text: str = ""

    @property
    def top(self) -> float:
        return self.phrases[0].y

    @property
    def y(self) -> float:
        return (self.top + self.phrases[-1].y) / 2

    @property
    def extent(self) -> Extent:
        return min(own.left for own in self.phrases), max(own.right for own in self.phrases)


Row = list[Cell]


def level(row: Row) -> float:
    """The height of a row's own cells. Those that span rows are mostly at its start."""
    return (
        median_low(cell.top for cell in row[len(row) // 3 :] if row)
        if len(row) > 2
        else (row[-1].top)
    )


def widen_header(rows: list[Row], depth: int, width: int, rules: list[Rule]) -> None:
    """Give each header cell the columns that its rule underlines, or that it is centred over."""
    extents = [_extent(rows, column) for column in range(width)]
    for place, row in enumerate(rows[:depth]):
        above = {
            c
            for own in rows[:place]
            for cell in own
            if len(cell.columns) == 1
            for c in cell.columns
        }
        below = level(rows[place + 1])
        fixed = {
            cell: own for cell in row if (own := _underlined(cell, row, below, rules, extents))
        }
        closed = above if place == depth - 1 else set()
        for cell, columns in zip(row, _centred(row, extents, fixed, closed), strict=True):
            cell.columns = columns


def fill_down(rows: list[Row], ruled: set[int]) -> None:
    """Repeat each cell that spans rows in all of them. `ruled` rows have a rule above them."""
    levels = [level(row) for row in rows]
    taken = [{column for cell in row for column in cell.columns} for row in rows]
    lone = [len(row) == 1 for row in rows]
    for place, cell in [(n, cell) for n, row in enumerate(rows) for cell in row if not lone[n]]:
        column, size = cell.columns.start, cell.phrases[0].size

        first = last = place
        while (
            first > 0 and first not in ruled and not (column in taken[first - 1] or lone[first - 1])
        ):
            first -= 1
        while (
            last + 1 < len(rows)
            and last + 1 not in ruled
            and not (column in taken[last + 1] or lone[last + 1])
        ):
            last += 1

        is_label = column == 0 and any(map(str.isalnum, cell.text))
        offset = cell.y - levels[place] if abs(cell.top - levels[place]) > 0.3 * size else 0
        if not is_label and abs(offset) < 0.4 * size:
            continue
        if offset > 0.4 * size and not is_label:
            first = place
        if not is_label or (first < place and last > place):
            ends = [(a, b) for a in range(first, place + 1) for b in range(place, last + 1)]
            ends = [(a, b) for a, b in ends if a == first or not is_label]
            first, last = min(ends, key=lambda e: abs((levels[e[0]] + levels[e[1]]) / 2 - cell.y))
        elif offset < -0.4 * size:
            last = place
        for other in range(first, last + 1):
            if not taken[other] & set(cell.columns):
                rows[other].append(cell)
                taken[other].update(cell.columns)


def _extent(rows: list[Row], column: int) -> Extent:
    """The edges of the text that lies in this column alone, or else of any that reaches it."""
    reaching = [cell for row in rows for cell in row if column in cell.columns]
    alone = [
        c for row in rows if len(row) > 1 for c in row if c.columns == range(column, column + 1)
    ]
    edges = [edge for cell in alone or reaching for edge in cell.extent]
    return min(edges, default=0), max(edges, default=0)


def _underlined(
    cell: Cell, row: Row, below: float, rules: list[Rule], extents: list[Extent]
) -> range | None:
    """The columns over a short rule that lies under this cell and no other."""
    for rule in (rule for rule in rules if cell.phrases[-1].y < rule.y < below):
        over = [other for other in row if rule.left < sum(other.extent) / 2 < rule.right]
        inside = [n for n, extent in enumerate(extents) if rule.left < sum(extent) / 2 < rule.right]
        if over == [cell] and 0 < len(inside) < len(extents):
            return range(inside[0], inside[-1] + 1)
    return None


def _centred(
    row: Row, extents: list[Extent], fixed: dict[Cell, range], closed: set[int]
) -> list[range]:
    """The cells' columns such that they are best centred, by dynamic programming."""
    best: dict[int, tuple[float, list[range]]] = {0: (0, [])}  # By the first column left free.
    for place, cell in enumerate(row):
        low = row[place - 1].columns.stop if place else 0
        high = row[place + 1].columns.start if place + 1 < len(row) else len(extents)
        options = list(_spans(cell, range(low, high), extents, fixed.get(cell), closed))
        reached: dict[int, tuple[float, list[range]]] = {}
        for free, (cost, chosen) in best.items():
            for columns, own in (option for option in options if option[0].start >= free):
                total = cost + own - _UNHEADED * len(columns)
                if columns.stop not in reached or total < reached[columns.stop][0]:
                    reached[columns.stop] = total, [*chosen, columns]
        best = reached
    return min(best.values(), key=lambda found: found[0])[1]


def _spans(
    cell: Cell, room: range, extents: list[Extent], underlined: range | None, closed: set[int]
) -> Iterator[tuple[range, float]]:
    """Each run of columns that a cell could head, with the ems by which it is off their centre."""
    (left, right), own, size = cell.extent, cell.columns, cell.phrases[0].size
    if underlined and underlined.start >= room.start and underlined.stop <= room.stop:
        yield underlined, -100
    for start in range(room.start, own.start + 1):
        for stop in range(own.stop, room.stop + 1):
            if not closed & (set(range(start, stop)) - set(own)):
                offset = abs(left + right - extents[start][0] - extents[stop - 1][1]) / 2 / size
                flush = min(abs(left - extents[start][0]), abs(right - extents[stop - 1][1])) < 1
                yield (
                    range(start, stop),
                    0 if flush and range(start, stop) == own and len(own) == 1 else offset,
                )
