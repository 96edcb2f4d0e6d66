"""What the tables of every format share: captions, finding the header, and the final checks."""

import re
from collections.abc import Collection, Sequence
from itertools import compress, groupby, pairwise
from typing import NamedTuple

from graphmind.core.records.paper import Section
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.text import fold

Grid = list[list[str]]  # Equally long rows. A cell that spans is repeated.

MAX_CELLS = 20_000  # A larger table is left unread.
CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data )?(?:table|tab\.)) ?"
    r"([A-Z]?[.-]?\d+(?:\.\d+)?[a-z]?|[IVXL]+)(?: ?[:.|–—](?!\d) ?|$| (?=[A-Z(]))"
)
NUMBER = re.compile(r"[-−–+~≈<>$]?(?:\d[\d,]*(?:\.\d+)?|\.\d+)(?:[eE][-−+]?\d+)?[%×xKkMBG*∗†‡]*")
_DECIMAL = re.compile(r"[^\w]{0,2}\d*\.\d")
_DEVIATION = re.compile(r"\(?± ?[\d.]+%?\)?|\([\d.]+%?\)")
# Two decimals, four whole numbers, or a value and its deviation with nothing between them.
_RUN_TOGETHER = re.compile(
    r"(?:^| )(?:[-−]?\d*\.\d+%?(?: \([^()]{1,20}\))? [-−]?\d*\.\d+%?"
    r"|(?:\d+(?:,\d{3})* ){3}\d+|\d+\.\d{3,}\.\d+)(?: |$)"
)
_DEEPEST_HEADER = 4


class Spanning(NamedTuple):
    """A cell as LaTeX and HTML give it. Negative `rows` reach upwards."""

    text: str
    columns: int = 1
    rows: int = 1


def spread(rows: Sequence[Sequence[Spanning]], placeholders: bool = False) -> Grid:
    """The grid in which each cell is repeated over its span, or none if that is too large.

    With `placeholders`, as in LaTeX, a row has empty cells where those of another row reach it.
    """
    texts: dict[tuple[int, int], str] = {}
    for place, row in enumerate(rows):
        column = 0
        for cell in row:
            while not placeholders and (place, column) in texts:
                column += 1
            for other in range(place, place + cell.rows, 1 if cell.rows > 0 else -1):
                for key in ((other, column + step) for step in range(cell.columns)):
                    own = cell.text if other == place else ""
                    texts[key] = own or texts.get(key) or cell.text
            column += cell.columns
            if len(texts) > MAX_CELLS or column * len(rows) > MAX_CELLS:
                return []
    width = max((column + 1 for _, column in texts), default=0)
    return [[texts.get((place, n), "") for n in range(width)] for place in range(len(rows))]


def with_cells(
    table: PaperTable, grid: Grid, rules: Collection[int] = (), depth: int | None = None
) -> list[PaperTable]:
    """The table with `grid` as its header and rows, or unread if the grid is doubtful.

    A grid that has a new header further down gives a table for each header. `rules` has the index
    of each row with a rule across the table above it. `depth` is the number of header rows, where
    the format tells.
    """
    tables = []
    for start, body, end in find_panels(grid, rules, depth):
        kept = [any(column) for column in zip(*grid[start:end], strict=True)]
        own = [list(compress(row, kept)) for row in grid[start:end]]
        depth, ruled = body - start, {place - start for place in rules if start <= place < end}
        _repeat_labels(own, depth, ruled)
        rows = _tidy_rows(own[depth:])
        header = _tidy_header(_with_names_apart(own[:depth], rows))
        tables.append(table.but(header=header, rows=rows) if _is_credible(header, rows) else table)
    return tables if all(own.rows for own in tables) else [table]


def find_panels(
    grid: Grid, rules: Collection[int], depth: int | None = None
) -> list[tuple[int, int, int]]:
    """For each header in a grid: its first row, its body's first row, and the body's end."""
    depth = _header_depth(grid, rules) if depth is None else depth
    cuts = [n for n in range(depth + 2, len(grid) - 1) if _is_new_header(grid, n, rules)]
    cuts = [place - _is_lone(grid[place - 1]) for place in cuts]  # With the title above it.
    panels = []
    for start, end in pairwise([0, *cuts, len(grid)]):
        if start:
            depth = _header_depth(grid[start:end], {n - start for n in rules if n >= start})
        panels.append((start, start + depth, end))
    return panels


def with_rest(table: PaperTable, rest: PaperTable) -> PaperTable:
    """A table and its continuation on a later page as one. It is unread unless both read alike."""
    if not (table.rows and rest.rows and len(table.rows[0]) == len(rest.rows[0])):
        return table.but(header=(), rows=())
    header = () if rest.header == table.header else rest.header  # Then it is a row.
    return table.but(rows=(*table.rows, *header, *rest.rows))


def section_of(caption: str, page: int | None, sections: Sequence[Section]) -> str:
    """The heading of the section that holds a caption, or else of the last to begin by its page."""
    opening = fold(caption[:40])
    for section in sections:
        if any(fold(aside[:80]).startswith(opening) for aside in section.asides):
            return section.heading
    begun = [s for s in sections if page and s.page_starts and s.page_starts[0][1] <= page]
    return begun[-1].heading if begun else ""


def _header_depth(grid: Grid, rules: Collection[int]) -> int:
    """How many rows at the top are the header."""
    deepest = min(_DEEPEST_HEADER, len(grid) - 1)
    first_rule = min((rule for rule in rules if 0 < rule <= deepest), default=0)
    if deepest < 1 or _opens_with_data(grid, bool(rules), bool(first_rule)):
        return 0
    has_data = any(_is_data(row) or "✓" in row for row in grid[1:first_rule])
    depth = first_rule if first_rule and not has_data else 1
    while depth < deepest and _is_subheader(grid, depth, rules):
        depth += 1
    return depth - (depth > 1 and _is_lone(grid[depth - 1]) and bool(grid[depth - 1][0]))


def _opens_with_data(grid: Grid, has_rules: bool, has_header_rule: bool) -> bool:
    """Whether the first row is one of the body, as in a list of settings."""
    first = grid[0]
    if first.count("✓") > 2 or (len(first) == 2 and _is_data(first)):
        return True
    return not has_header_rule and all(map(_is_valued if has_rules else _is_data, grid[:2]))


def _is_data(row: list[str]) -> bool:
    """Whether a row has a label and measurements. Whole numbers often head columns."""
    return any(row[:1]) and any(_DECIMAL.match(cell) for cell in row[1:])


def _is_valued(row: list[str]) -> bool:
    """Whether most cells after a row's label are figures or ticks."""
    values = sum(bool(cell) and not cell[0].isalpha() for cell in row[1:])
    return bool(row and row[0]) and values > (len(row) - 1) / 2


def _has_figures(row: list[str]) -> bool:
    return any(NUMBER.fullmatch(cell) or _DECIMAL.match(cell) or cell == "✓" for cell in row[1:])


def _is_lone(row: list[str]) -> bool:
    """Whether a row has no more than one text."""
    return len(set(row) - {""}) < 2


def _is_subheader(grid: Grid, place: int, rules: Collection[int]) -> bool:
    """Whether a row divides the spanning cells of the header row above it."""
    above, row = grid[place - 1], grid[place]
    if "✓" in row or _is_lone(row):
        return False
    spans = any(a == b or not b for a, b in pairwise(above))
    unlabelled = row[0] in ("", above[0])
    if _has_figures(row):
        closed = place in rules and place + 1 not in rules
        return spans and not closed and (unlabelled or (place + 1 in rules and not _is_data(row)))
    over_figures = any(map(_has_figures, grid[place + 1 : place + 4]))
    return (unlabelled and (spans or over_figures)) or (spans and over_figures)


def _is_new_header(grid: Grid, place: int, rules: Collection[int]) -> bool:
    """Whether a row of names, set apart among rows of measurements, heads the rows below it."""
    titled = _is_lone(grid[place - 1])
    above, row = grid[place - 1 - titled], grid[place]
    measured = [n for n, cell in enumerate(above) if n and _DECIMAL.match(cell)]
    names = [row[column] for column in measured]
    if len(set(names) - {"", row[0]}) < 2 or not all(name[:1].isalpha() for name in names if name):
        return False
    if not any(map(_has_figures, grid[place + 1 : place + 4])):
        return False
    if row[0] and row[0] == grid[0][0]:
        return True
    closed = any(other in rules for other in (place + 1, place + 2))
    return place in rules and closed and (titled or place - 1 not in rules)


def _repeat_labels(grid: Grid, depth: int, rules: Collection[int]) -> None:
    """Fill the first column of each band of rows whose labels are given only once."""
    lone = [place for place, row in enumerate(grid) if _is_lone(row)]
    cuts = sorted({depth, len(grid), *rules, *lone, *(place + 1 for place in lone)})
    for band in (grid[start:end] for start, end in pairwise(cuts) if depth <= start < len(grid)):
        labels = [row[0] for row in band if row and row[0]]
        named = labels and all(any(map(str.isalnum, label)) for label in labels)
        if named and (band[0][0] or (len(labels) == 1 and rules)):
            label = labels[0]
            for row in band:
                label = row[0] = row[0] or label


def _with_names_apart(header: Grid, rows: Grid) -> Grid:
    """Share out a last header cell that has just one word for each column of numbers under it."""
    if not header:
        return header
    names: list[str] = []
    for name, run in groupby(header[-1]):
        span = range(len(names), len(names) + len(list(run)))
        words = re.split(r" (?![(↑↓])", name)
        plain = any(
            all(NUMBER.fullmatch(row[n]) and row[n][0] != "+" for n in span) for row in rows
        )
        names += words if len(words) == len(span) and plain else [name] * len(span)
    return [*header[:-1], names]


def _tidy_header(header: Grid) -> Grid:
    """Repeat a column's own name down the header, and join one that was broken over two rows."""
    for above, row in pairwise(header):
        names = list(above)
        for place, (name, cell) in enumerate(zip(names, row, strict=True)):
            if not cell:
                row[place] = name
            elif name and name != cell and names[max(place - 1, 0) : place + 2].count(name) == 1:
                if name[-1] == "-":
                    above[place] = row[place] = name.removesuffix("-" * cell[0].islower()) + cell
                elif cell[0] == "(" or cell.split()[0].islower():
                    above[place] = row[place] = f"{name} {cell}"
    return [row for above, row in pairwise([[], *header]) if row != above and any(row)]


def _tidy_rows(grid: Grid) -> Grid:
    """Spread a group's label over its row, and join a row of deviations to its values."""
    rows: Grid = []
    for row in filter(any, grid):
        texts = set(row) - {""}
        own = [b for a, b in zip(rows[-1], row, strict=True) if b not in ("", a)] if rows else []
        if own and all(map(_DEVIATION.fullmatch, own)):
            pairs = zip(rows[-1], row, strict=True)
            rows[-1] = [f"{a} {b}".strip() if b in own else a for a, b in pairs]
        elif len(texts) == 1 and len(row) > 1 and _names_a_group(row, *texts):
            rows.append([*texts] * len(row))
        else:
            rows.append(row)
    return rows


def _names_a_group(row: list[str], text: str) -> bool:
    placed = row[0] or row.count(text) > 1 or len(row) > 3
    return bool(placed and re.search(r"[^\W\d]{2}", text))


def _is_credible(header: Grid, rows: Grid) -> bool:
    """Whether the rows make a grid in which nothing has run together or lost its name."""
    rows = [row for row in rows if len(set(row)) > 1]
    filled = [cell for row in rows for cell in row if cell]
    merged = sum(bool(_RUN_TOGETHER.search(cell)) for cell in filled)
    names = list(zip(*header, strict=True))
    unnamed = sum(
        any(_DECIMAL.match(row[place]) for row in rows)
        for place, (before, name) in enumerate(pairwise(names), start=1)
        if not any(name) or (name == before and name[-1].count(" ") > 1)
    )
    return len(filled) > 0.3 * sum(map(len, rows)) and merged <= 0.02 * len(filled) and unnamed < 2
