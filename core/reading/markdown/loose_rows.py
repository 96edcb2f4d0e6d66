"""Reads a table that a PDF converter wrote as lines of words, with nothing to mark its columns.

Only counting tells the columns, so a table is read only if every row has the same number of values
and the header has exactly that many names.
"""

import re
from typing import NamedTuple

from graphmind.core.reading.markdown.cleaning import plain_text
from graphmind.core.reading.tables import NUMBER, Grid

_NO_VALUE = re.compile(r"[-–—−✓✔✗✘×/]+|N/?A|n/a|OOM")
_GOES_WITH_LAST = re.compile(r"[(\[±↑↓].*|[%=]")
_DECIMAL = re.compile(r"\d\.\d")
_ITALIC = re.compile(r"\**_[^_]{4,}_\**")
_BOLD = re.compile(r"\*\*(.+?)\*\*|([^\s*]+)")
_LABEL_COLUMN = re.compile(
    r"(?i)(?:method|model|data ?set|task|setting|approach|algorithm|backbone|venue|type|category"
    r"|variant|configuration|metric|benchmark|architecture|name|strategy|system)s?"
)
_MOST_LINES = 200
_LONGEST_ROW = 1_000
_MOST_HEADER_LINES = 5


class LooseTable(NamedTuple):
    lines: range
    grid: Grid  # Empty where the rows are found but their columns are in doubt.
    depth: int = 1


def read_loose_rows(lines: list[str], at_end: bool) -> LooseTable | None:
    """The table with which `lines` begin, or with which they end."""
    # A line of whole numbers may be a header, unless no line has decimals.
    rows = _find_rows(lines, at_end, _DECIMAL) or _find_rows(lines, at_end, NUMBER)
    if len(rows) < 2:
        return None
    top, bottom = min(rows), max(rows) + 1
    start = top
    while start and top - start < _MOST_HEADER_LINES and not _is_prose(lines[start - 1]):
        start -= 1
    top -= top - start > 1 and bool(_ITALIC.fullmatch(lines[top - 1]))  # The first group's label.
    header, body = lines[start:top], [_cells(line) for line in lines[top:bottom]]
    return LooseTable(range(start, bottom), *_grid(header, body))


def _find_rows(lines: list[str], at_end: bool, figure: re.Pattern[str]) -> list[int]:
    rows: list[int] = []
    for count, place in enumerate(range(len(lines))[:: -1 if at_end else 1][:_MOST_LINES]):
        waited = abs(place - rows[-1]) - 1 if rows else count
        if _is_prose(lines[place]) or waited > (2 if rows or at_end else _MOST_HEADER_LINES):
            break
        if _is_row(lines[place], figure):
            rows.append(place)
    return rows


def _cells(line: str) -> list[str]:
    """The line's words, with a deviation or a note in brackets joined to the word before it."""
    text = re.sub(r"(?<=\d) ?\. ?(?=\d)", ".", plain_text(line))
    text = re.sub(r"(?<=\d) ×(?= \d+\.|$)", "×", re.sub(r"(?<![^ (])([−+]) (?=\d)", r"\1", text))
    return _joined(re.sub(r" ?× (?=10\b)", "×", text).split())


def _joined(words: list[str]) -> list[str]:
    cells: list[str] = []
    for word in words:
        last = cells[-1] if cells else ""
        is_open = last.endswith(("±", "=")) or sum(map(last.count, "([")) > sum(
            map(last.count, ")]")
        )
        if last and (is_open or _GOES_WITH_LAST.fullmatch(word)):
            cells[-1] = f"{last} {word}"
        else:
            cells.append(word)
    return cells


def _values(cells: list[str]) -> int:
    """How many cells at the end of a row are values."""
    for count, cell in enumerate(reversed(cells)):
        head = re.split(r" ?[(\[±↑↓/]", cell)[0]
        if not (NUMBER.fullmatch(head) or _NO_VALUE.fullmatch(cell)):
            return count
    return len(cells)


def _is_row(line: str, figure: re.Pattern[str]) -> bool:
    cells = _cells(line)
    values = cells[len(cells) - _values(cells) :]
    return len(cells) > 1 and any(map(figure.search, values))


def _is_prose(line: str) -> bool:
    words = len(re.findall(r"(?<!\S)[a-z]{2,}\b", line[:400]))
    is_heading = line.startswith("#") or bool(re.match(r"[A-Z\d](?:\.\d+)* [A-Z]{3,} ?\D*$", line))
    return (
        is_heading
        or len(line) > _LONGEST_ROW
        or ((words > 5 or line.endswith(".")) and not _is_row(line[-200:], _DECIMAL))
    )


def _grid(header: list[str], body: list[list[str]]) -> tuple[Grid, int]:
    counts = [min(_values(cells), len(cells) - 1) for cells in body if _values(cells)]
    width = min(counts, default=0)
    labels = [" ".join(cells[:-width]) for cells in body if _values(cells)]
    ragged = any(re.search(r" [-−+]?\d+\.\d+\S*$|=$", label) for label in labels)
    short = sum(count > width for count in counts) > len(counts) / 2
    names = _header(header, width) if width and not (ragged or short) else None
    if not names:
        return [], 1
    rows = [
        [" ".join(cells[:-width]), *cells[-width:]]
        if _values(cells)
        else [" ".join(cells)] * (width + 1)
        for cells in body
    ]
    return names + rows, len(names)


def _header(lines: list[str], width: int) -> Grid | None:
    """One row of names, or a row of groups over a row that repeats its names for each group."""
    centred = [line for line in lines if _is_label_heading(line)]
    lines = [line for line in lines if line not in centred]
    if not 1 <= len(lines) <= 2:
        return None
    for names in _readings(lines[-1]):
        label, own = names[:-width], names[-width:]
        if len(own) < width or _LABEL_COLUMN.fullmatch(own[0]):
            continue
        if len(label) > 1 and not all(map(_LABEL_COLUMN.fullmatch, label)):
            continue
        label = label or [plain_text(line) for line in centred]
        if len(lines) == 1:
            return [[" ".join(label), *own]]
        for groups in _readings(lines[0]):
            corner = groups[:1] if _LABEL_COLUMN.fullmatch(groups[0]) else []
            groups = groups[len(corner) :]
            each = width // max(len(groups), 1)
            if len(groups) > 1 and own == own[:each] * len(groups):
                spans = [group for group in groups for _ in range(each)]
                return [["".join(corner), *spans], [" ".join(label), *own]]
    return None


def _is_label_heading(line: str) -> bool:
    """Whether a line is only the first column's name, which was centred beside two header rows."""
    return bool(_LABEL_COLUMN.fullmatch(plain_text(line)))


def _readings(line: str) -> list[list[str]]:
    """A header's names: its stretches of bold type, or else its words."""
    bold = _joined([plain_text(a or b) for a, b in _BOLD.findall(line)])
    return [names for names in (bold, _joined(plain_text(line).split())) if names]
