"""What surrounds the text: line numbers, running headers, page numbers and banners."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from graphmind.core.reading.pdf.layout import Line, Page, Word, commonest, opens_row
from graphmind.core.support.text import fold

LinesAtOneHeight = list[Line]

_BANNER = re.compile(
    r"\W*(?=[A-Z\d])(?i:under (?:\S+ )?(?:review|submission)|to appear (?:in|at)|proceedings of"
    r"|(?:published|accepted|presented|submitted) (?:as|at|to|in|for)\b|workshop track"
    r"|\d+(?:st|nd|rd|th) (?:\w+ )?conference|.{0,40}\bsubmission (?:#|\d)"
    r"|.{0,80}\b(?:review copy|do not distribute|all rights reserved))"
)
# A title may begin with these too, so they count only in small print.
_SMALL_BANNER = re.compile(
    r"Preprint|Manuscript|Confidential|CONFIDENTIAL|Copyright|c? ?©|97[89]-\d"
)
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(?:page )?(?:\d{1,5}|[ivx]{1,4})(?: ?(?:of|/) ?\d+)?[-–— ]*", re.I
)
_FLOAT = re.compile(r"(?:Table|Fig\w*\.?) ?\d")


def drop_line_numbers(pages: list[Page]) -> None:
    """Remove bare numbers that count up in a strip where hardly any text stands, or over text."""
    outside: dict[Page, list[Word]] = {}
    for side in (pages[0::2], pages[1::2]):  # Facing pages may have different margins.
        coverage = _coverage(side)
        bare = 0.2 * max(coverage.values(), default=0)
        for page in side:
            outside[page] = [word for word in _bare_numbers(page) if coverage[_strip(word)] <= bare]
    # A page with only a line or two is numbered where the others are.
    stacks = (stack for words in outside.values() for stack in _stacks(words) if _counts(stack))
    places = {(word.style, _strip(word)) for stack in stacks for word in stack}
    for page, words in outside.items():
        numbers = {id(word) for word in words if (word.style, _strip(word)) in places}
        overprinted = (stack for stack in stray_line_numbers(page) if _overprints(stack, page))
        over = {(word.style, _strip(word)) for stack in overprinted for word in stack}
        numbers.update(id(w) for w in page.words if over and (w.style, _strip(w)) in over)
        for before, word in pairwise(page.words):
            word.glued = word.glued and id(before) not in numbers
        page.words = [word for word in page.words if id(word) not in numbers]


def stray_line_numbers(page: Page) -> list[list[Word]]:
    """The stacks of line numbers that were printed over the text, in a style that no text has."""
    worded = {word.style for word in page.words if not word.text.isdecimal()}
    numbers = [w for w in _bare_numbers(page) if w.style not in worded and not w.glued]
    return list(filter(_counts, _stacks(numbers)))


def without_furniture(pages: list[Page], lines: list[list[Line]]) -> list[list[Line]]:
    """Each page's lines, less those at its top and bottom that are no part of the paper."""
    edges = [_edges(page, own) for page, own in zip(pages, lines, strict=True)]
    apart = [[line for rows in own for line in _set_apart(rows)] for own in edges]
    seen = Counter(key for own in apart for key in {_key(line) for line in own})
    enough = max(2, min(len(pages) // 4, 4))
    large = 1.15 * commonest(((line.size, len(line.text)) for line in lines[0]), 10.0)
    furniture = {
        line
        for own in apart
        for line in own
        if seen[_key(line)] >= enough
        and not _FLOAT.match(line.text)
        and (line.page > 1 or line.size < large)
    }
    for page, own, (top, bottom) in zip(pages, lines, edges, strict=True):
        outer = [line for row in (*top, *bottom) for line in row] + _foot(page, own)
        furniture.update(line for line in outer if _is_page_number(line, own))
    for line in [*apart[0], *(line for row in edges[0][0] for line in row)]:
        if is_banner(line.text) or (line.size < large and _SMALL_BANNER.match(line.text)):
            furniture.add(line)
    return [[line for line in own if line not in furniture] for own in lines]


def is_banner(text: str) -> bool:
    return bool(_BANNER.match(text))


def _foot(page: Page, lines: list[Line]) -> list[Line]:
    """The lowest line, if it stands apart. A small type area ends far above the page's edge."""
    lowest = sorted((line for line in lines if not line.in_figure), key=lambda line: line.y)[-2:]
    apart = len(lowest) == 2 and lowest[1].y - lowest[0].y > 1.8 * lowest[1].size
    return lowest[1:] if apart and lowest[1].y > 0.7 * page.height else []


def _is_page_number(line: Line, own: list[Line]) -> bool:
    if not _PAGE_NUMBER.fullmatch(line.text):
        return False
    return not any(opens_row(line, other) and len(other.text) > 15 for other in own)


def _coverage(pages: list[Page]) -> Counter[int]:
    """How many words cover each vertical strip."""
    return Counter(
        strip
        for page in pages
        for word in page.words
        if not word.text.isdecimal() and not word.style.in_figure
        for strip in range(int(word.left // 4), int(min(word.right, page.width) // 4) + 1)
    )


def _strip(word: Word) -> int:
    return int((word.left + word.right) / 2 // 4)


def _bare_numbers(page: Page) -> Iterator[Word]:
    """The numbers that do not simply follow a word."""
    for index, word in enumerate(page.words):
        if word.text.isdecimal() and len(word.text) <= 5 and not word.style.in_figure:
            before = page.words[index - 1]
            spaced = 0 < word.left - before.right < 0.5 * word.style.size
            if not (spaced and before.y == word.y and before.style == word.style):
                yield word


def _stacks(numbers: list[Word]) -> list[list[Word]]:
    stacks: list[list[Word]] = []
    for word in sorted(numbers, key=lambda word: (word.style.size, word.left)):
        last = stacks[-1][-1] if stacks else None
        if last and last.style.size == word.style.size and word.left - last.left < 8:
            stacks[-1].append(word)
        else:
            stacks.append([word])
    return stacks


def _counts(stack: list[Word]) -> bool:
    values = [int(word.text) for word in sorted(stack, key=lambda word: word.y)]
    steps = [b - a in (1, 5, 10) for a, b in pairwise(values)]
    return len(steps) >= 2 and sum(steps) >= 0.7 * len(steps)


def _overprints(stack: list[Word], page: Page) -> bool:
    """Whether three of the numbers lie on words, as they do after too few runs of LaTeX."""
    words = [word for word in page.words if not word.text.isdecimal()]

    def lies_on_a_word(number: Word) -> bool:
        middle = (number.left + number.right) / 2
        return any(w.left < middle < w.right and abs(w.y - number.y) < 3 for w in words)

    return sum(map(lies_on_a_word, stack)) >= 3


def _edges(page: Page, lines: list[Line]) -> tuple[list[LinesAtOneHeight], list[LinesAtOneHeight]]:
    """The outermost rows near the page's top, and near its bottom, from the outside in."""
    rows: defaultdict[int, LinesAtOneHeight] = defaultdict(list)
    for line in lines:
        if not line.in_figure:
            rows[round(line.y)].append(line)
    heights = sorted(rows)
    top = [rows[y] for y in heights[:4] if y < 0.14 * page.height]
    return top, [rows[y] for y in heights[:-5:-1] if y > 0.82 * page.height]


def _set_apart(rows: list[LinesAtOneHeight]) -> list[Line]:
    """The lines outside the innermost wide space. Four close rows are running text."""
    wide = [abs(a[0].y - b[0].y) > 1.6 * a[0].size for a, b in pairwise(rows)]
    last = max((i + 1 for i, is_wide in enumerate(wide) if is_wide), default=0)
    return [line for row in rows[: last or (len(rows) if len(rows) < 3 else 0)] for line in row]


def _key(line: Line) -> tuple[str, int, int]:
    return re.sub(r"\d+", "", fold(line.text)), round(line.y / 3), round(line.size)
