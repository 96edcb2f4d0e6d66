"""Finds the captions on a page, and the frames that belong to each table's caption."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from graphmind.core.reading.pdf.blocks import SENTENCE_END, follows, is_caption
from graphmind.core.reading.pdf.layout import Body, Line, Rule
from graphmind.core.reading.pdf.tables.frames import (
    Box,
    box_of,
    find_frames,
    is_prose,
    is_row,
    with_rows,
)
from graphmind.core.reading.tables import CAPTION

_PUNCTUATED = re.compile(r"\D+[\d.]+ ?(?:[:|]|\. )")
_FARTHEST = 7  # Ems from a caption to its table. Notes or a panel's title may stand between.
_MOST_CAPTIONS = 20  # On one page. More make a list of tables.


@dataclass(eq=False)
class Caption:
    lines: list[Line]

    @property
    def box(self) -> Box:
        return box_of(self.lines)


def find_captions(lines: list[Line], rules: list[Rule], body: Body) -> list[Caption]:
    """Those of tables, figures and algorithms. A sentence may put "Table 2." on a new line too."""
    captions: list[Caption] = []
    for above, line in zip([None, *lines], lines, strict=False):
        joined = above is not None and _goes_on(above, line, rules, body)
        if above and joined and captions and captions[-1].lines[-1] is above:
            captions[-1].lines.append(line)
        elif above and joined and not is_row(above) and not SENTENCE_END.search(above.text):
            continue
        elif (is_caption(line) or CAPTION.match(line.text)) and not _is_cell(line, above):
            captions.append(Caption([line]))
    if len(captions) > _MOST_CAPTIONS:
        return []
    # A number on its own line stays in its column, and is read apart from words that span two.
    for own in (caption.lines for caption in captions if CAPTION.fullmatch(caption.lines[-1].text)):
        for line in sorted(lines, key=lambda line: line.y):
            if line.y > own[-1].y + 1 and not is_row(line) and _goes_on(own[-1], line, rules, body):
                own.append(line)
    return captions


def place_tables(
    captions: list[Caption], lines: list[Line], rules: list[Rule], body: Body
) -> Iterator[tuple[Caption, Box | None]]:
    """Each table's caption with its box, with each of its panels' boxes, or else with None."""
    printed = [line for caption in captions for line in caption.lines]
    frames = find_frames(lines, printed, rules, body)
    barriers = printed + [n for n in lines if is_prose(n) and n.size > body.size - 0.5]
    tables = [caption for caption in captions if CAPTION.match(caption.lines[0].text)]
    owned = _match({c: _adjoining(c.box, frames, barriers, body) for c in tables})
    figures = [_adjoining(c.box, frames, barriers, body) for c in captions if c not in tables]
    taken = [*owned.values(), *(near[0] for near in figures if near)]
    free = [frame for frame in frames if frame not in taken]
    for caption in tables:
        if caption in owned:
            boxes = _panels(caption.box, owned[caption], free, barriers, body)
        else:
            others = [n for n in lines if not any(b.holds(n.left + 1, n.y) for b in owned.values())]
            boxes = _unruled(caption, others, printed)
        yield from ((caption, box) for box in boxes)
        if not boxes:
            yield caption, None


def _is_cell(line: Line, before: Line | None) -> bool:
    """Whether a line such as "Table 3" is a cell that points to a table, or is inside a figure."""
    is_beside = before and before.column == line.column and before.right < line.left
    in_row = line.gaps > 0 or bool(before and is_beside and before.y > line.y - 1)
    is_marked = line.words[0].style.bold or _PUNCTUATED.match(line.text)
    return line.in_figure or (in_row and not is_marked)


def _goes_on(above: Line, line: Line, rules: list[Rule], body: Body) -> bool:
    """Whether a line is the next of the same caption or paragraph."""
    if abs(line.y - above.y) < 0.5 * line.size:
        return -line.size < line.left - above.right < 2 * line.size
    own = box_of([line])
    if any(above.y < r.y < line.y and own.overlap(r) > 0.8 * line.width for r in rules):
        return False
    bare = bool(CAPTION.fullmatch(above.text))  # IEEE's captions have the number on its own line.
    alike = bare or abs(line.size - above.size) < 0.25 * above.size
    opens_another = is_caption(line) and ":" in line.text[:12]
    close = follows(above, line, body, 1.7 if bare else 1.25)
    return alike and close and not (opens_another or line.gaps > 1 or line.in_figure)


def _distance(one: Box, other: Box) -> float:
    return max(one.top - other.bottom, other.top - one.bottom)


def _adjoining(box: Box, frames: list[Box], barriers: list[Line], body: Body) -> list[Box]:
    """The frames just above and below a box, the nearest first."""

    def adjoins(frame: Box) -> bool:
        top, bottom = min(box.bottom, frame.bottom), max(box.top, frame.top)
        between = (n for n in barriers if top < n.y - 0.3 * n.size < bottom)
        return not any(min(frame.overlap(n), box.overlap(n)) > 0 for n in between)

    near = [f for f in frames if -body.size < _distance(box, f) < _FARTHEST * body.size]
    # A short caption may be flush left over a narrow, centred table.
    aside = 8 * body.size if box.right - box.left < 20 * body.size else 0
    near = [f for f in near if box.overlap(f) > 0] or [f for f in near if box.overlap(f) > -aside]
    return sorted(filter(adjoins, near), key=lambda frame: _distance(box, frame))


def _match(choices: dict[Caption, list[Box]]) -> dict[Caption, Box]:
    """Give each caption one frame. Those with no choice go first, and then the nearest."""
    owned = {}
    while choices := {caption: frames for caption, frames in choices.items() if frames}:
        caption = min(choices, key=lambda c: (len(choices[c]) > 1, _distance(c.box, choices[c][0])))
        owned[caption] = frame = choices.pop(caption)[0]
        choices = {c: [box for box in frames if box != frame] for c, frames in choices.items()}
    return owned


def _panels(
    caption: Box, first: Box, free: list[Box], barriers: list[Line], body: Body
) -> list[Box]:
    """`first`, and the `free` frames that go on from it, which are then no longer free."""
    panels, whole = [first], caption.joined(first)
    while True:
        side = [box for box in free if (box.top > caption.top) == (first.top > caption.top)]
        beside = [box for box in side if _distance(whole, box) < 0 < whole.overlap(box)]
        if not (more := beside or _adjoining(whole, side, barriers, body)):
            return sorted(panels, key=lambda box: (box.top // 30, box.left))
        free.remove(more[0])
        panels.append(more[0])
        whole = whole.joined(more[0])


def _unruled(caption: Caption, lines: list[Line], printed: list[Line]) -> list[Box]:
    """The rows below a caption, or else those above it."""
    own = caption.box
    left, right = caption.lines[0].column
    for way, edge in ((1, own.bottom), (-1, own.top)):
        box = with_rows(Box(left - 20, edge, right + 20, edge), lines, printed, way, reach=3)
        rows = [line for line in lines if box.holds(line.left, line.y) and line not in printed]
        if len(rows) > 1:
            return [box_of(rows)]
    return []


def picture_space(caption: Caption, lines: list[Line], body: Body) -> Box | None:
    """Where a table without rows of text must be: the larger space beside its caption.

    If there is no such space, it is all around the caption. None if that may be only a sentence.
    """
    own = caption.box
    left, right = caption.lines[0].column
    column = Box(min(left, own.left), 0, max(right, own.right), 0)
    text = [n for n in lines if not n.in_figure and column.overlap(n) > 0]
    above = max((n.y + 0.3 * n.size for n in text if n.y < own.top), default=4 * body.size)
    below = min((n.y - n.size for n in text if n.y > own.bottom), default=own.bottom + 200)
    spaces = (
        column._replace(top=above, bottom=own.top),
        column._replace(top=own.bottom, bottom=below),
    )
    space = max(spaces, key=lambda box: box.bottom - box.top)
    if space.bottom - space.top > 3 * body.size:
        return space
    around = column._replace(top=own.top - 200, bottom=own.bottom + 200)
    return around if ":" in caption.lines[0].text[:12] else None
