"""Columns, and the order in which lines are read."""

from bisect import bisect
from itertools import pairwise
from math import inf

from graphmind.core.reading.pdf.layout import Body, Line, Page, commonest
from graphmind.core.reading.pdf.lines import make_line

Span = tuple[float, float]

_FEWEST_OF_THREE = 8  # Full lines in a middle column. The authors of a paper may have fewer.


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
    widths = sorted(spans[-1][1] - spans[0][0] for spans in own if spans)
    usual = widths[len(widths) // 2] if widths else 0
    two_columns = sum(len(spans) == 2 for spans in own) > len(widths) / 2
    own = [spans if _is_credible(spans, usual, two_columns) else [] for spans in own]
    default = next(filter(None, own), None)
    ordered = []
    for index, (page, on_page) in enumerate(zip(pages, lines, strict=True)):
        # A page with little prose is set like its neighbours, those on the same side first.
        nearby = (index, index - 2, index + 2, index - 1, index + 1)
        near = (own[i] for i in nearby if 0 <= i < len(own) and pages[i].width == page.width)
        fallback = default if page.width == pages[0].width else None
        own[index] = next(filter(None, near), fallback or [_extent(on_page)])
        parted = [part for line in on_page for part in _split_at_margin(line, own[index][-1][1])]
        for band, columns in _bands(page, parted, own[index]):
            ordered += _order(band, columns, body)
    return ordered


def _split_at_margin(line: Line, edge: float) -> list[Line]:
    """Part a line of text from a note that is level with it, beyond the text's right edge."""
    if line.right > edge + line.size and not line.in_figure:
        for index, (before, word) in enumerate(pairwise(line.words), start=1):
            if before.right < edge + 2 and word.left > edge + 0.8 * line.size:
                text, note = (
                    make_line(words, line.page)
                    for words in (line.words[:index], line.words[index:])
                )
                return [line] if text.gaps > 1 else [text, note]  # A table may be too wide.
    return [line]


def _bands(page: Page, lines: list[Line], usual: list[Span]) -> list[tuple[list[Line], list[Span]]]:
    """Lines with their columns, from the top. Some journals set their references in three."""
    text = [line for line in lines if not line.in_figure]
    narrow = [n for n in text if n.gaps < 2 and 0.15 < n.width / page.width < 0.33]
    central = [n for n in narrow if n.left < 0.43 * page.width and n.right > 0.53 * page.width]
    pairs = pairwise(sorted(central, key=lambda line: line.y))
    middle = [a for a, b in pairs if b.y - a.y < 1.7 * a.size]
    if len(middle) < _FEWEST_OF_THREE:
        return [(lines, usual)]
    second, top, bottom = _span(middle), middle[0].y, middle[-1].y
    beside = [n for n in narrow if top <= n.y <= bottom and n.right < second[0]]
    first = _span(beside or middle)
    three = [first, second, (2 * second[0] - first[0], 2 * second[1] - first[1])]
    wide = [line.y for line in text if len(_covered(line, three)) > 1]
    alike = abs((first[1] - first[0]) - (second[1] - second[0])) < 15
    if not (alike and sum(top < y < bottom for y in wide) < len(middle) / 2 <= len(beside)):
        return [(lines, usual)]
    top = max((y for y in wide if y < top), default=-inf)
    bottom = min((y for y in wide if y > bottom), default=inf)
    return [
        ([n for n in lines if n.y <= top], usual),
        ([n for n in lines if top < n.y < bottom], three),
        ([n for n in lines if n.y >= bottom], usual),
    ]


def _covered(line: Line, columns: list[Span]) -> list[Span]:
    """The columns that a line reaches into, or else the nearest one."""
    gutters = [(a[1] + b[0]) / 2 for a, b in pairwise(columns)]
    first, last = bisect(gutters, line.left + 12), bisect(gutters, line.right - 12)
    nearest = bisect(gutters, (line.left + line.right) / 2)
    return columns[first : last + 1] if first < last else [columns[nearest]]


def _is_credible(spans: list[Span], usual_width: float, two_columns: bool) -> bool:
    """Whether columns are real. Text that wraps around a figure can pass for them."""
    widths = [right - left for left, right in spans]
    if not spans or spans[-1][1] - spans[0][0] < 0.9 * usual_width:
        return False
    return two_columns or min(widths) > 0.97 * max(widths)


def _extent(lines: list[Line]) -> Span:
    return min((n.left for n in lines), default=0), max((n.right for n in lines), default=0)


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
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    left = lefts[len(lines) // 10]
    hanging = left - lefts[0] < 2 * lines[0].size  # In a reference list few lines are flush.
    return lefts[0] if hanging else left, rights[-1 - len(lines) // 10]


def _is_in_margin(line: Line, text: Span, body: Body) -> bool:
    outside = line.right < text[0] - 1.2 * body.size or line.left > text[1] + 0.5 * body.size
    widest = 0.45 if line.size < 0.9 * body.size else 0.25  # A journal's side bar is small print.
    return outside and line.width < widest * (text[1] - text[0])


def _order(lines: list[Line], columns: list[Span], body: Body) -> list[Line]:
    whole = columns[0][0], columns[-1][1]
    for index, line in enumerate(lines):
        above = lines[index - 1]
        ends_wide_paragraph = above.column == whole and abs(line.left - above.left) < 2
        if ends_wide_paragraph and above.fill > 0.9 and 0 < line.y - above.y < 1.3 * line.size:
            line.column = whole
        elif _is_in_margin(line, whole, body):
            line.column = (line.left, line.left)
        else:
            covered = _covered(line, columns)
            line.column = whole if len(covered) > 1 else covered[0]
    # Lines across columns cut the page into bands, each read from left to right.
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
        return bisect(cuts, first.y + 1), len(columns) if first.in_margin else side, first.y

    return [line for run in sorted(runs, key=place) for line in run]
