"""Columns, and the order in which lines are read."""

from bisect import bisect
from itertools import pairwise

from graphmind.core.reading.pdf.layout import Body, Line, Page, commonest
from graphmind.core.reading.pdf.lines import make_line

Span = tuple[float, float]


def split_at_gutter(page: Page, lines: list[Line]) -> list[Line]:
    """Part the columns of a page that was drawn row by row, across both."""
    cuts = {line: cut for line in lines if (cut := _gutter(line, page))}
    edge = commonest(((round(line.words[cut].left), 1) for line, cut in cuts.items()), 0)
    rows = [line for line, cut in cuts.items() if abs(line.words[cut].left - edge) < 2]
    wordy = [line for line in rows if line.gaps <= 1 and 4 <= cuts[line] <= len(line.words) - 4]
    if len(wordy) < max(4, 0.3 * len(lines)):
        return lines
    return [
        make_line(words, page.number)
        for line in lines
        for words in (
            (line.words[: cuts[line]], line.words[cuts[line] :]) if line in cuts else (line.words,)
        )
    ]


def in_reading_order(pages: list[Page], lines: list[list[Line]], body: Body) -> list[Line]:
    """Every line with its column set. Notes in the margin get a column of no width."""
    own = [_columns(page, on_page, body) for page, on_page in zip(pages, lines, strict=True)]
    ordered = []
    for index, (page, on_page) in enumerate(zip(pages, lines, strict=True)):
        # A page with little prose is set like its neighbours, those on the same side first.
        near = (own[i] for i in (index, index - 2, index - 1, index + 1) if 0 <= i < len(own))
        own[index] = next(filter(None, near), [(0.1 * page.width, 0.9 * page.width)])
        ordered += _order(on_page, own[index], body)
    return ordered


def _gutter(line: Line, page: Page) -> int:
    """The index of the first word past a gap in the middle of the page, or 0."""
    for index, (before, word) in enumerate(pairwise(line.words), start=1):
        if word.left - before.right > line.size and 0.48 < word.left / page.width < 0.58:
            return index
    return 0


def _columns(page: Page, lines: list[Line], body: Body) -> list[Span]:
    prose = [
        line
        for line in lines
        if not (line.in_figure or line.gaps > 1)
        and line.width > 0.27 * page.width
        and 0.75 * body.size < line.size < 1.15 * body.size
    ]
    middle = page.width / 2
    left = [line for line in prose if line.right < middle + 12]
    right = [line for line in prose if line.left > middle - 12]
    across = len(prose) - len(left) - len(right)
    if min(len(left), len(right)) >= 4 and len(left) + len(right) > 0.5 * across:
        return [_span(left), _span(right)]
    return [_span(prose)] if across >= 5 and across > 0.5 * len(prose) else []


def _span(lines: list[Line]) -> Span:
    """The edges of the text, ignoring the odd line that sticks out."""
    odd = len(lines) // 10
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    return lefts[odd], rights[-1 - odd]


def _order(lines: list[Line], columns: list[Span], body: Body) -> list[Line]:
    whole = columns[0][0], columns[-1][1]
    gutter = (columns[0][1] + columns[-1][0]) / 2
    for line in lines:
        if line.right < whole[0] - 2 * body.size or line.left > whole[1] + 0.5 * body.size:
            line.column = (line.left, line.left)
        elif len(columns) == 1 or (line.left < gutter - 12 and line.right > gutter + 12):
            line.column = whole
        else:
            line.column = columns[(line.left + line.right) / 2 > gutter]
    # Lines across both columns cut the page into bands, each read left and then right.
    across = [line for line in lines if line.column == whole and not line.in_figure]
    cuts = sorted(line.y for line in across) if len(columns) > 1 else []
    runs: list[list[Line]] = []
    for line in lines:
        last = runs[-1][-1] if runs else None
        if last and last.column == line.column and -2.5 < (line.y - last.y) / body.leading < 2.5:
            runs[-1].append(line)
        else:
            runs.append([line])

    def place(run: list[Line]) -> tuple[int, int, float]:
        first = run[0]
        side = columns.index(first.column) if first.column in columns else -1
        return bisect(cuts, first.y + 1), 2 if first.in_margin else side, first.y

    return [line for run in sorted(runs, key=place) for line in run]
