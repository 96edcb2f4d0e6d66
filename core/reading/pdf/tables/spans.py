"""Works out which columns a header spans, and which rows a label stands beside."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from operator import sub
from statistics import median_low

from graphmind.core.reading.pdf.layout import Rule
from graphmind.core.reading.pdf.tables.phrases import Phrase

Extent = tuple[float, float]

_UNHEADED = 0.4  # The cost of a column that no header spans, against ems that one is off centre.
_SURE = 100


@dataclass(eq=False)
class Cell:
    phrases: list[Phrase]
    columns: range = range(0)
    text: str = ""

    @property
    def top(self) -> float:
        return self.phrases[0].y

    @property
    def y(self) -> float:
        return (self.top + self.phrases[-1].y) / 2

    @property
    def size(self) -> float:
        return self.phrases[0].size

    @property
    def extent(self) -> Extent:
        return min(own.left for own in self.phrases), max(own.right for own in self.phrases)


Row = list[Cell]


def level(row: Row) -> float:
    """The height of a row's own cells. Those that span rows are mostly at its start."""
    return median_low(cell.top for cell in row[(len(row) + 1) // 3 :])


def widen_header(rows: list[Row], depth: int, width: int, rules: list[Rule]) -> None:
    """Give each header cell the columns that its rule underlines, or that it is centred over."""
    extents = [_extent(rows, column) for column in range(width)]
    named: set[int] = set()  # Columns with a name of their own in a row above.
    for place, row in enumerate(rows[:depth]):
        below = level(rows[place + 1])
        underlined = [_underlined(cell, row, below, rules, extents) for cell in row]
        spans = _centred(row, extents, underlined, named if place == depth - 1 else set())
        for cell, columns in zip(row, spans, strict=True):
            cell.columns = columns
        named.update(columns.start for columns in spans if len(columns) == 1)


def fill_down(rows: list[Row], ruled: set[int]) -> None:
    """Repeat each cell that is centred beside several rows in all of them.

    `ruled` has the rows with a rule above them, which no cell reaches across.
    """
    levels = [level(row) for row in rows]
    # A row of one cell heads a group, and leaves no column free.
    taken = [{n for cell in row for n in cell.columns} if len(row) > 1 else None for row in rows]

    def room(place: int, way: int, columns: range) -> list[int]:
        places = [place]
        while 0 <= (other := places[-1] + way) < len(rows) and max(other, places[-1]) not in ruled:
            if (own := taken[other]) is None or own.intersection(columns):
                break
            places.append(other)
        return places

    for place, cell in [(n, cell) for n, row in enumerate(rows) if taken[n] for cell in row]:
        is_label = cell.columns.start == 0 and any(map(str.isalnum, cell.text))
        is_level = min(abs(y - levels[place]) for y in (cell.top, cell.y)) < 0.4 * cell.size
        if is_level and not is_label:
            continue
        above, below = room(place, -1, cell.columns), room(place, 1, cell.columns)
        if is_label and len(above) == 1:  # It names every row down to the next label.
            first, last = place, below[-1]
        else:
            ends = product(above[-1:] if is_label else above, below)
            first, last = min(ends, key=lambda e: abs(levels[e[0]] + levels[e[1]] - 2 * cell.y))
        for other in {*range(first, last + 1)} - {place}:
            rows[other].append(cell)
            taken[other] = {*(taken[other] or ()), *cell.columns}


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
    row: Row, extents: list[Extent], underlined: list[range | None], closed: set[int]
) -> list[range]:
    """The cells' columns such that they are best centred, by dynamic programming."""
    best: dict[int, tuple[float, list[range]]] = {0: (0, [])}  # By the first column left free.
    for place, cell in enumerate(row):
        low = row[place - 1].columns.stop if place else 0
        high = row[place + 1].columns.start if place + 1 < len(row) else len(extents)
        options = list(_spans(cell, range(low, high), extents, underlined[place], closed))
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
    (left, right), own = cell.extent, cell.columns
    if underlined and underlined.start >= room.start and underlined.stop <= room.stop:
        yield underlined, -_SURE
    if len(own) == 1 and min(map(abs, map(sub, cell.extent, extents[own.start]))) < 1:
        yield own, 0  # It is flush with its column.
    for start, stop in product(range(room.start, own.start + 1), range(own.stop, room.stop + 1)):
        if closed.isdisjoint({*range(start, stop)} - {*own}):
            offset = abs(left + right - extents[start][0] - extents[stop - 1][1]) / 2
            yield range(start, stop), offset / cell.size
