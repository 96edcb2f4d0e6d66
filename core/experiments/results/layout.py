"""Lays a table out with one method on each line, and groups the lines that can be compared."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from graphmind.core.experiments.results.cells import Score, clean, read_score
from graphmind.core.experiments.results.measures import SETTING
from graphmind.core.experiments.results.methods import OURS, REFERENCE, Identity, identify
from graphmind.core.language.cues import cue
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.text import fold

MAX_SIZE_RATIO = 1.5  # A model that is larger by more than this is not compared like for like.
_BRACKETS = cue(r"(std|deviations?|errors?)\b[^.]{0,50}(parenthes[ei]s|brackets)")
_BINDING = cue(
    r"backbones?|arch\w*|encoder|base( model)?|llm|data ?sets?|tasks?|metrics?|settings?"
)
_PROVENANCE = cue(r"venue|year|pub\w*|ref\w*|source|conference")
_BILLIONS = re.compile(r"(?<![\d.])(\d{1,4}(?:\.\d)?) ?B\b", re.IGNORECASE)


class Grid(NamedTuple):
    """A table's cleaned cells. The first column has the heading of each row's group."""

    header: list[list[str]]
    rows: list[list[str]]

    def heading(self, column: int) -> str:
        return " / ".join(dict.fromkeys(filter(None, (row[column] for row in self.header))))

    def is_numeric(self, column: int) -> bool:
        filled = [row[column] for row in self.rows if fold(row[column])]
        return 2 * sum(read_score(cell) is not None for cell in filled) > len(filled)

    def turned(self) -> "Grid":
        """Rows for columns. The columns of labels at the left become the header."""
        columns = [list(column) for column in zip(*self.header, *self.rows, strict=True)]
        labels = next((i for i in range(2, len(columns)) if self.is_numeric(i)), len(columns))
        return Grid([["", *c] for c in columns[:labels]], [["", *c] for c in columns[labels:]])


class Line(NamedTuple):
    method: Identity
    scores: tuple[Score | None, ...]  # One for each column of results.
    cells: tuple[str, ...]  # The same, as they are printed.
    conditions: tuple[str, ...]  # Its group's heading, and its cells that are not results.

    @property
    def is_ours(self) -> bool:
        return self.method.role in ("own", "variant")


class Block(NamedTuple):
    """The paper's method and the others that were run under like conditions."""

    condition: str
    headings: tuple[str, ...]
    lines: list[Line]


def read_blocks(table: PaperTable, experiments: Experiments) -> list[Block]:
    """Empty unless the table sets the paper's method beside a known baseline."""
    grid = _grid(table)
    if not (grid.header and grid.rows):
        return []
    for laid_out in (grid, grid.turned()):
        if (column := _method_column(laid_out, experiments)) is not None:
            return _blocks(laid_out, column, bool(_BRACKETS.search(table.caption)), experiments)
    return []


def _grid(table: PaperTable) -> Grid:
    rows, group = [], ""
    for row in ([clean(cell) for cell in row] for row in table.rows):
        if len(set(row)) == 1 or (row[0] and not any(row[1:])):
            group = row[0]
        else:
            rows.append([group, *row])
    return Grid([["", *map(clean, row)] for row in table.header], rows)


def _method_column(grid: Grid, experiments: Experiments) -> int | None:
    """The column that names the paper's method and the most baselines."""
    counts = {}
    for column in range(1, len(grid.header[0])):
        if not grid.is_numeric(column):
            methods = [_method(row, column, experiments) for row in grid.rows]
            if any(method.role == "own" for method in methods):
                counts[column] = len({method.name for method in methods if method.entry})
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def _method(row: Sequence[str], column: int, experiments: Experiments) -> Identity:
    """A row takes its role from the heading of its group, if that is "Ours" or "Upper bound"."""
    method = identify(row[column], experiments)
    group = " ".join(row[:column])
    if method.role == "baseline" and OURS.search(group):
        return Identity(method.name, "variant")
    if method.role == "baseline" and any(map(REFERENCE.match, row[:column])):
        return Identity(method.name, "reference")
    return method


def _blocks(grid: Grid, method: int, brackets: bool, experiments: Experiments) -> list[Block]:
    others = [i for i in range(len(grid.header[0])) if i != method]
    results = [i for i in others if i > method and _holds_results(grid, i)]
    settings = [i for i in others if i not in results and _holds_conditions(grid, i, method)]
    lines = [
        Line(
            _method(row, method, experiments),
            tuple(read_score(row[i], brackets) for i in results),
            tuple(row[i] for i in results),
            tuple(row[i] for i in settings),
        )
        for row in grid.rows
    ]
    lines = [line for line in lines if any(line.scores) and line.method.role != "summary"]
    headings = tuple(map(grid.heading, results))
    names = [grid.heading(i) for i in settings]
    return [
        Block(condition, headings, run)
        for condition, group in _groups(lines, names)
        for run in map(_of_like_size, _runs(group))
        if _is_comparison(run)
    ]


def _holds_results(grid: Grid, column: int) -> bool:
    heading = grid.heading(column)
    is_marked = "↑" in heading or "↓" in heading
    return grid.is_numeric(column) and (is_marked or not SETTING.match(heading.split(" / ")[-1]))


def _holds_conditions(grid: Grid, column: int, method: int) -> bool:
    """Whether it has labels or settings, and not results that could not be read."""
    heading = grid.heading(column)
    has_numbers = any(row[column][:1].isdigit() for row in grid.rows)
    is_label = column < method or not has_numbers or bool(SETTING.match(heading))
    return is_label and not _PROVENANCE.match(heading)


def _groups(lines: list[Line], names: Sequence[str]) -> Iterator[tuple[str, list[Line]]]:
    """For each condition under which the paper's method ran, the lines that share it.

    A column in which no baseline agrees with the method only sorts methods into families, unless
    its heading shows that it matters, as "Backbone" does.
    """
    groups: dict[tuple[str, ...], list[Line]] = {}
    for own in (line for line in lines if line.method.role == "own"):
        alike, shared = lines, []
        for i, (name, value) in enumerate(zip(names, own.conditions, strict=True)):
            same = [line for line in alike if line.conditions[i] == value]
            is_shared = any(line.method.role == "baseline" for line in same)
            if value and len(same) < len(alike) and (is_shared or _BINDING.match(name)):
                alike = same
                shared.append(value if any(map(str.isalpha, value[1:])) else f"{name} {value}")
        groups.setdefault(tuple(shared), alike)
    return ((", ".join(shared), alike) for shared, alike in groups.items())


def _runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Splits "A, A + ours, B, B + ours" after each of the paper's own lines."""
    runs = [list(run) for _, run in groupby(lines, key=lambda line: line.is_ours)]
    if len(runs) < 4 or lines[0].is_ours or not lines[-1].is_ours:
        yield lines
    else:
        yield from (theirs + ours for theirs, ours in zip(runs[::2], runs[1::2], strict=True))


def _of_like_size(lines: list[Line]) -> list[Line]:
    """Makes a reference of each baseline that is much larger than the paper's largest model."""
    largest = max((_billions(line) for line in lines if line.is_ours), default=0)
    return [
        line._replace(method=Identity(line.method.name, "reference"))
        if _billions(line) > MAX_SIZE_RATIO * largest > 0
        else line
        for line in lines
    ]


def _billions(line: Line) -> float:
    return max(
        map(float, _BILLIONS.findall(" ".join([line.method.name, *line.conditions]))), default=0
    )


def _is_comparison(lines: Sequence[Line]) -> bool:
    """A name that stands twice shows a condition that was not read, so nothing is concluded."""
    names = [line.method.name for line in lines if line.method.role == "baseline"]
    has_own = any(line.method.role == "own" for line in lines)
    return has_own and 0 < len(names) == len(set(names)) and all(names)
