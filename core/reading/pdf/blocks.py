"""Lines gathered into blocks, each known as prose, a formula, a caption, a table or a note."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from graphmind.core.reading.pdf.layout import MARK_OPEN, Block, Body, Line, Page, Role, Rule

BULLET = re.compile(r"[•◦▪■●○‣∙·►▶✓➢] ?|[–—∗*-] (?=[A-Z])")
ITEM = re.compile(r"(?:\(?(?:\d{1,2}|[ivx]{1,4}|[a-h])\)|\d{1,2}\.) (?=\S)")
SENTENCE_END = re.compile(r"[.!?:][”’\")\]]?(?:\x0e[^\x0f]*\x0f)?$")
_CAPTION = re.compile(
    r"(?i:(?:supplementary |extended data )?(?:fig(?:ure|\.)?|table|tab\.|algorithm|listing)) ?"
    r"(?:[A-Z]?\.?\d+(?:\.\d+)?[a-z]?|[IVXL]+)(?: ?[:.|–—](?!\d)|$| (?=[A-Z]))"
)
_WORD = re.compile(r"[^\W\d_]{3,}")
_CITES = re.compile(
    rf"\w \[\w+\]|\[[1-9][\d, –-]*\]|(?:19|20)\d\d[a-z]?\)|et al\b|[a-z]{MARK_OPEN}\d"
)
_RELATION = re.compile(r"[=≤≥≈∈∼←→∑∏∫<>+−]")
TYPEWRITER = re.compile(r"mono|monl|courier|cmtt|sftt|txtt|consol|typewriter|menlo|zi4", re.I)


def mark_ruled(page: Page, lines: list[Line], body: Body) -> None:
    """Mark what stands between two rules of one length, unless it is running text."""
    by_span: defaultdict[tuple[int, int], list[Rule]] = defaultdict(list)
    for rule in sorted(page.rules, key=lambda rule: rule.y):
        if rule.right - rule.left > 8 * body.size:
            by_span[round(rule.left / 2), round(rule.right / 2)].append(rule)
    lines = sorted(lines, key=lambda line: line.y)
    heights = [line.y for line in lines]
    for top, bottom in (pair for rules in by_span.values() for pair in pairwise(rules)):
        band = lines[bisect_left(heights, top.y) : bisect_left(heights, bottom.y)]
        inside = [line for line in band if top.left - 3 < line.left and line.right < top.right + 3]
        if len(inside) >= 0.3 * len(band) and not _runs_on(inside, top, body):
            for line in inside:
                line.ruled = True


def to_blocks(lines: list[Line], body: Body) -> list[Block]:
    """The blocks of one section."""
    blocks: list[Block] = []
    for line in lines:
        if blocks and _continues(blocks[-1], line, body):
            blocks[-1].lines.append(line)
        else:
            blocks.append(Block([line]))
    # An abstract or an appendix may be set smaller. The text under its heading tells.
    opening = blocks[0].first.size if blocks and _is_wordy(blocks[0].text, 8) else body.size
    for block in blocks:
        block.role = _role(block, body, (body.size, opening))
    for above, block, after in zip(blocks, blocks[1:], blocks[2:], strict=False):
        if block.role == "prose" and _is_set_apart(above.lines[-1], block, after.first, body):
            block.role = "note"
    return blocks


def is_caption(line: Line) -> bool:
    return bool(_CAPTION.match(line.text))


def follows(above: Line, line: Line, body: Body, slack: float = 1.25) -> bool:
    """Whether `line` is the next line down, at ordinary spacing."""
    leading = max(body.leading * min(line.size / body.size, 1), 1.15 * line.size)
    overlap = line.left < above.right + line.size * 3 and above.left < line.right + line.size
    return above.page == line.page and overlap and 0 < line.y - above.y < slack * leading


def _runs_on(lines: list[Line], top: Rule, body: Body) -> bool:
    full = [
        not line.gaps and line.fill > 0.9 and line.size > 0.8 * body.size and not line.in_figure
        for line in lines
    ]
    lone = len(lines) <= 2
    if not lone and any(is_caption(line) for line in lines):
        return True
    header_rule = bool(lines) and lines[0].y - top.y > 2.2 * body.leading
    return header_rule or (not lone and sum(a and b for a, b in pairwise(full)) > len(lines) / 8)


def _continues(block: Block, line: Line, body: Body) -> bool:
    last = block.lines[-1]
    if (last.in_figure, last.ruled) != (line.in_figure, line.ruled) or last.page != line.page:
        return False
    if abs(line.y - last.y) < 0.3 * line.size and 0 < line.left - last.right < 4 * line.size:
        return True  # The rest of a line that a formula broke.
    if line.ruled:
        return not is_caption(line) and not is_caption(last)
    if abs(line.size - last.size) > 0.7 or not follows(last, line, body):
        return is_caption(last) and len(last.text) < 12 and follows(last, line, body, 1.6)
    if is_caption(block.first) and last.fill > 0.8 and line.gaps < 2:
        return True
    if _is_formula(line) != _is_formula(last) or (line.gaps > 1) != (last.gaps > 1):
        return (
            _is_wordy(line.text, 5) and _is_wordy(last.text, 5) and min(line.fill, last.fill) > 0.9
        )
    return not _starts_paragraph(block, line)


def _starts_paragraph(block: Block, line: Line) -> bool:
    last = block.lines[-1]
    if BULLET.match(line.text) or (line.text[0] == MARK_OPEN and SENTENCE_END.search(last.text)):
        return True
    if ITEM.match(line.text) and (SENTENCE_END.search(last.text) or last.fill < 0.8):
        return True
    item = _is_item(block.first)
    if item and line.left < block.first.left - 0.3 * line.size and last.fill < 0.85:
        return True  # The text after a list.
    hangs = item and len(block.lines) == 1
    indented = 0.6 < (line.left - last.left) / line.size < 4.5 and not hangs
    ended_early = last.right < max(line.right, block.first.right) - 3 * line.size
    return bool(SENTENCE_END.search(last.text)) and (indented or ended_early)


def _role(block: Block, body: Body, prose_sizes: tuple[float, ...]) -> Role:
    first = block.first
    if first.in_figure:
        return "figure"
    if is_caption(first):
        return "caption"
    if first.ruled:
        return "table"
    if all(_is_formula(line) for line in block.lines):
        return "maths"
    if sum(map(_is_row, block.lines)) > len(block.lines) / 2:
        return "table"
    if all(abs(first.size - size) > 0.45 for size in prose_sizes) or _is_code(block, body):
        worth_keeping = _is_wordy(block.text, 5) or _CITES.search(block.text)
        return "note" if first.text[0] == MARK_OPEN or worth_keeping else "figure"
    if first.text[0] == MARK_OPEN and first.size < body.size:
        return "note"
    if _is_placed_as_prose(block):
        return "prose"
    return "table" if _CITES.search(block.text) else "figure"  # A cell that was drawn alone.


def _is_set_apart(above: Line, block: Block, after: Line, body: Body) -> bool:
    """Whether a block stands apart at the foot of a first-page column, in a type of its own."""
    first = block.first
    ends_column = after.page > 1 or after.y < first.y
    apart = first.page == 1 and first.y - above.y > 2.5 * body.leading
    taken = {body.font, *(word.style.font for word in above.words)}
    fonts = {word.style.font for line in block.lines for word in line.words}
    return ends_column and apart and fonts.isdisjoint(taken)


def _is_placed_as_prose(block: Block) -> bool:
    """Whether a block stands where prose does. A figure's labels may stand anywhere."""
    first = block.first
    indent = first.left - first.column[0]
    wide = max(line.fill for line in block.lines) > 0.3 and _is_wordy(block.text, 5)
    whole = SENTENCE_END.search(block.text) or first.bold or _is_item(first)
    return wide or abs(indent) < 2 or (indent < 4 * first.size and bool(whole))


def _is_item(line: Line) -> bool:
    return bool(BULLET.match(line.text) or ITEM.match(line.text))


def _is_row(line: Line) -> bool:
    return line.gaps > 1 or (line.gaps == 1 and line.fill < 0.9 and not _is_item(line))


def _is_formula(line: Line) -> bool:
    """A displayed formula, or a piece of one."""
    if line.left - line.column[0] < 0.5 * line.size and not re.search(r"\(\d+\w?\)$", line.text):
        return False
    plain = " ".join(word.text for word in line.words if not word.style.maths)
    letters = sum(map(len, _WORD.findall(plain)))
    symbols = sum(len(word.text) for word in line.words if word.style.maths)
    if re.fullmatch(r"\([A-Z]?[\d.]+\w?\)", line.text):
        return line.left > line.column[0] + 5 * line.size
    if _is_item(line) or _is_wordy(plain, 7):
        return False
    centred = line.left - line.column[0] > 4 * line.size or line.gaps > 0
    if not symbols:
        return centred and "=" in line.text and not _is_wordy(plain, 3)
    return letters < (3 if centred and _RELATION.search(line.text) else 0.7) * symbols


def _is_code(block: Block, body: Body) -> bool:
    words = [word for line in block.lines for word in line.words]
    typed = sum(bool(TYPEWRITER.search(word.style.font)) for word in words)
    return len(block.lines) > 1 and typed > 0.8 * len(words) and not TYPEWRITER.search(body.font)


def _is_wordy(text: str, words: int) -> bool:
    return len(_WORD.findall(text[:400])) >= words
