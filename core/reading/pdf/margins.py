"""What surrounds the text: line numbers, running headers, page numbers and banners."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from graphmind.core.reading.pdf.layout import Line, Page, Word
from graphmind.core.text import fold

_BANNER = re.compile(
    r"\W*(?:under (?:review|submission)|(?:published|accepted|presented|submitted) (?:as|at|to|in|for)|"
    r"to appear|preprint|proceedings of|workshop track|manuscript|confidential|do not distribute|"
    r"copyright|c?\s?[©⃝]|\d+(?:st|nd|rd|th) (?:\w+ )?conference|.{0,40}\bsubmission (?:#|\d)|"
    r".{0,80}\b(?:review copy|do not distribute|all rights reserved)|97[89]-\d)|©",
    re.I,
)
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,5}|[ivx]{1,4})(?: ?(?:of|/) ?\d+)?\W*", re.I)


def drop_line_numbers(pages: list[Page]) -> None:
    """Remove bare numbers that count up in a strip where hardly any text stands."""
    for side in (pages[0::2], pages[1::2]):  # Facing pages may have different margins.
        ink = _ink(side)
        peak = max(ink.values(), default=0)
        for page in side:
            outside = [w for w in page.words if _is_number(w) and ink[_strip(w)] <= 0.2 * peak]
            numbers = {id(word) for stack in _stacks(outside) if _counts(stack) for word in stack}
            kept = []
            for before, word in pairwise([None, *page.words]):
                if word and id(word) not in numbers:
                    word.glued = word.glued and id(before) not in numbers
                    kept.append(word)
            page.words = kept


def without_furniture(pages: list[Page], lines: list[list[Line]]) -> list[list[Line]]:
    """Each page's lines, less those at its top and bottom that are no part of the paper."""
    edges = [_edge_lines(page, own) for page, own in zip(pages, lines, strict=True)]
    seen = Counter(key for own in edges for key in {_key(line) for line in own})
    enough = max(2, min(len(pages) // 4, 4))
    furniture = {
        line
        for own in edges
        for line in own
        if _PAGE_NUMBER.fullmatch(line.text)
        or (seen[_key(line)] >= enough and not re.match(r"(?:Table|Fig\w*\.?) ?\d", line.text))
        or (line.page == 1 and _BANNER.match(line.text))
    }
    return [[line for line in own if line not in furniture] for own in lines]


def is_banner(text: str) -> bool:
    return bool(_BANNER.match(text))


def _ink(pages: list[Page]) -> Counter[int]:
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


def _is_number(word: Word) -> bool:
    return word.text.isdecimal() and len(word.text) <= 5 and not word.style.in_figure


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


def _edge_lines(page: Page, lines: list[Line]) -> list[Line]:
    """The outermost rows, where they lie near the page's top or bottom."""
    rows: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines:
        if not line.in_figure:
            rows[round(line.y)].append(line)
    heights = sorted(rows)
    top = [y for y in heights[:3] if y < 0.14 * page.height]
    bottom = [y for y in heights[-3:] if y > 0.82 * page.height]
    return [line for y in top + bottom for line in rows[y]]


def _key(line: Line) -> tuple[str, int, int]:
    return re.sub(r"\d+", "", fold(line.text)), round(line.y / 3), round(line.size)
