"""The results of all tables in one grid: methods by data sets."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from graphmind.core.experiments.results.cells import Score
from graphmind.core.experiments.results.comparisons import Comparison, Margin
from graphmind.core.experiments.results.measures import AVERAGE, COST, Measure
from graphmind.core.experiments.results.methods import Identity
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.text import fold

_ORDER = ("own", "variant", "baseline", "reference")


class Column(NamedTuple):
    """One column of one comparison, so that its numbers were measured alike."""

    comparison: Comparison
    position: int

    @property
    def measure(self) -> Measure:
        return self.comparison.measures[self.position]

    @property
    def margin(self) -> Margin | None:
        return self.comparison.margins[self.position]


class Cell(NamedTuple):
    """A result. Without a text, the method has one on this data set under other conditions."""

    table: PaperTable
    text: str = ""
    score: Score | None = None  # None for a text such as ">12GB" or "out of memory".


class Row(NamedTuple):
    method: Identity
    cells: list[Cell | None]  # None is a gap.


class ResultGrid(NamedTuple):
    columns: list[Column]
    rows: list[Row]


def by_dataset(comparisons: Sequence[Comparison]) -> ResultGrid:
    """One column for each data set, from the first table that has it, and the paper's rows first.

    A table that names no data set gives its first column.
    """
    columns = [Column(c, i) for c in comparisons for i in range(len(c.measures))]
    quality = [column for column in columns if not COST.search(column.measure.name)]
    groups: dict[str | PaperTable, list[Column]] = {}
    for column in quality or columns:
        groups.setdefault(column.measure.dataset or column.comparison.table, []).append(column)
    if named := [group for key, group in groups.items() if isinstance(key, str)]:
        return _grid(named)
    return _grid(list(groups.values()))


def in_full(comparison: Comparison) -> ResultGrid:
    return _grid([[Column(comparison, i)] for i in range(len(comparison.measures))])


def _grid(groups: Sequence[Sequence[Column]]) -> ResultGrid:
    """Shows one column of each group. The others tell a gap from a result that stands elsewhere."""
    shown = [_main(group) for group in groups]
    methods = {
        _key(line.method.name): line.method for column in shown for line in column.comparison.lines
    }
    rows = [
        Row(
            method, [_cell(key, column, group) for column, group in zip(shown, groups, strict=True)]
        )
        for key, method in methods.items()
    ]
    return ResultGrid(shown, sorted(rows, key=lambda row: _ORDER.index(row.method.role)))


def _main(group: Sequence[Column]) -> Column:
    """In the first comparison, the average if it has one, and else the first with a margin."""
    first = [column for column in group if column.comparison is group[0].comparison]
    return min(first, key=lambda c: (not AVERAGE.search(c.measure.name), c.margin is None))


def _cell(key: str, shown: Column, group: Sequence[Column]) -> Cell | None:
    for column in (shown, *group):
        for line in column.comparison.lines:
            score, printed = line.scores[column.position], line.cells[column.position]
            if _key(line.method.name) == key and fold(printed):
                table = column.comparison.table
                return Cell(table, str(score or printed), score) if column is shown else Cell(table)
    return None


@lru_cache(maxsize=2**12)
def _key(name: str) -> str:
    """What a method's rows share across tables: "Sift (ours)" is "Sift"."""
    return "+".join(map(fold, name.casefold().replace("(ours)", "").split("+")))
