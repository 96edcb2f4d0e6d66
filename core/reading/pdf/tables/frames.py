"""Finds the parts of a page that look like tables, by their rules and their rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from graphmind.core.reading.pdf.layout import Body, Line, Page, Rule
from graphmind.core.reading.pdf.lines import make_line

_MOST_RULES = 400  # On one page. Any beyond the longest of them belong to a drawing.
_SLACK = 3.0  # Points by which the ends of one table's rules may differ.
_NEXT_ROW = 1.2  # Ems of space between rows, at most.


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def overlap(self, other: "Box | Line | Rule") -> float:
        """The width that the two have in common."""
        return min(self.right, other.right) - max(self.left, other.left)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


def box_of(lines: list[Line]) -> Box:
    return Box(
        min(line.left for line in lines),
        min(line.y - 0.8 * line.size for line in lines),
        max(line.right for line in lines),
        max(line.y + 0.25 * line.size for line in lines),
    )


def turned_lines(page: Page) -> list[Line]:
    """A stand-in for each word that runs up the page, as tall as the word is long."""
    words = (word for word in page.words if not (word.style.upright or word.style.in_figure))
    return [
        replace(
            make_line([w], page.number), right=w.left + 1, size=0.6 * w.style.size * len(w.text)
        )
        for w in words
    ]


def page_rules(pages: list[Page]) -> list[list[Rule]]:
    """Each page's rules from the top, without the one under a running header."""
    places = Counter(
        place
        for page in pages
        for place in {tuple(map(round, rule)) for rule in page.rules if rule.y < 0.12 * page.height}
    )
    usual = {place for place, count in places.items() if count > max(2, 0.6 * len(pages))}
    return [
        _whole([rule for rule in page.rules if tuple(map(round, rule)) not in usual])
        for page in pages
    ]


def find_frames(
    lines: list[Line], captions: list[Line], rules: list[Rule], body: Body
) -> list[Box]:
    """The stretches between rules of one length, with any rows just above and below them."""
    stacks: list[list[Rule]] = []
    for rule in (rule for rule in rules if rule.right - rule.left > 5 * body.size):
        stack = next((stack for stack in stacks if _are_alike(stack[0], rule)), None)
        if stack is None:
            stacks.append(stack := [])
        stack.append(rule)
    found = [frame for stack in stacks for frame in _ruled(stack, lines, captions, body)]
    frames: list[Box] = []
    for frame in sorted(found, key=lambda box: (box.left - box.right, box.top - box.bottom)):
        if not any(_meet(frame, wider) for wider in frames):
            taken = [*frames, *(box for box in found if _are_alike(box, frame) and box != frame)]
            free = [n for n in lines if not any(box.holds(n.left + 1, n.y) for box in taken)]
            reach = 1.0 if frame.bottom - frame.top > 2.5 * body.size else 2.2
            frame = with_rows(with_rows(frame, free, captions, -1, 1), free, captions, 1, reach)
            frames += [frame] * (frame.bottom - frame.top > body.size)
    return frames


def with_rows(box: Box, lines: list[Line], captions: list[Line], way: int, reach: float) -> Box:
    """The box grown down (1) or up (-1) over the rows that adjoin it, within `reach` ems."""
    edge = box.bottom if way > 0 else box.top
    beyond = [n for n in lines if box.overlap(n) > 0 and way * (n.y - 0.3 * n.size - edge) > 0]
    beyond.sort(key=lambda line: way * line.y)
    waiting: list[Line] = []  # A line of one cell belongs only if a row follows it.
    heights, in_rows = Counter(round(line.y) for line in beyond), False
    for line in beyond:
        own, style = box_of([line]), line.words[0].style
        gap = (own.top - edge if way > 0 else edge - own.bottom) / min(line.size, 1.5 * style.size)
        sticks_out = box.overlap(line) < line.width - 2 * _SLACK
        if line in captions or sticks_out or gap > reach or len(waiting) > 2:
            break
        waiting.append(line)
        has_neighbour = heights[round(line.y)] > 1
        ends_cell = in_rows and way > 0 and gap < 0.3 and line.left > box.left + 4 * line.size
        if has_neighbour or is_row(line) or ends_cell or not style.upright:
            box, waiting, in_rows = box.joined(box_of(waiting)), [], True
        elif is_prose(line):
            break
        edge, reach = own.bottom if way > 0 else own.top, _NEXT_ROW
    return box


def is_row(line: Line) -> bool:
    """Whether a line has cells. The space after a heading's number or a run-in title makes none."""
    gaps = [(b.left - a.right) / line.size for a, b in pairwise(line.words) if not b.glued]
    wide = [gap for gap in gaps if gap > 0.9]
    return len(wide) > max(len(gaps) > 2, len(gaps) / 8) or max(wide, default=0) > 1.3


def is_prose(line: Line) -> bool:
    return line.fill > 0.85 and not line.in_figure and not is_row(line)


def _whole(pieces: list[Rule]) -> list[Rule]:
    """Rules, joined where they were drawn cell by cell."""
    levels: defaultdict[float, list[Rule]] = defaultdict(list)
    for piece in sorted(pieces):
        level = levels[round(piece.y)]
        if level and piece.left < level[-1].right + 1.2:
            level[-1] = level[-1]._replace(right=max(piece.right, level[-1].right))
        else:
            level.append(piece)
    rules = sorted((r for level in levels.values() for r in level), key=lambda r: r.left - r.right)
    return sorted(rules[:_MOST_RULES], key=lambda rule: rule.y)


def _are_alike(one: Rule | Box, other: Rule | Box) -> bool:
    return abs(one.left - other.left) < _SLACK and abs(one.right - other.right) < _SLACK


def _meet(one: Box, other: Box) -> bool:
    return one.overlap(other) > _SLACK and one.top <= other.bottom and other.top <= one.bottom


def _ruled(stack: list[Rule], lines: list[Line], captions: list[Line], body: Body) -> Iterator[Box]:
    frame = Box(stack[0].left, stack[0].y, stack[0].right, stack[0].y)
    for rule in stack[1:]:
        band = frame._replace(top=frame.bottom, bottom=rule.y)
        inside = [n for n in lines if band.top < n.y < band.bottom and band.overlap(n) > _SLACK]
        if _is_one_table(band, inside, body) and not any(line in captions for line in inside):
            frame = frame._replace(bottom=rule.y)
        else:
            yield frame
            frame = band._replace(top=rule.y)
    yield frame


def _is_one_table(band: Box, lines: list[Line], body: Body) -> bool:
    """Whether the space between two rules is inside a table, and not between two tables."""
    if not lines:
        return band.bottom - band.top < 0.8 * body.size  # A double rule.
    reached, end = band.top, band._replace(top=band.bottom)
    for own in [*sorted((box_of([n]) for n in lines), key=lambda box: box.top), end]:
        if own.top - reached > 5 * body.size:
            return False
        reached = max(reached, own.bottom)
    crossing = sum(band.overlap(line) < line.width - 2 * body.size for line in lines)
    running = sum(
        is_prose(line) and line.size == body.size and abs(line.left - line.column[0]) < 1
        for line in lines
    )
    return crossing <= len(lines) / 3 and running < 2
