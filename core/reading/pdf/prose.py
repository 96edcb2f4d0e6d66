"""A section's blocks, written out as paragraphs and asides."""

import re
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from graphmind.core.reading.pdf.blocks import BULLET, ITEM, SENTENCE_END
from graphmind.core.reading.pdf.layout import MARK_CLOSE, MARK_OPEN, Block, Line, spaced
from graphmind.core.reading.pdf.lines import cells
from graphmind.core.reading.spelling import Spelling

FORMULA = "[equation]"
_MARK = re.compile(f"([.,;:]?){MARK_OPEN}([^{MARK_CLOSE}]*){MARK_CLOSE}")
_CITED_IN_LINE = re.compile(r"\b([Rr]efs?\.? )(\d{1,3}(?:(?:, ?|–| and )\d{1,3})*)\b")
_ENDS_CELL = re.compile(r"(?:et )?al\.|\(?(?:19|20)\d\d[a-z]?\)|\[\d+\]$")
_ABOUT_AUTHORS = re.compile(
    r"@|correspond|equal|universit|institut|department|work (?:was )?(?:done|performed)", re.I
)


@dataclass
class Writer:
    spelling: Spelling
    raised_citations: bool = False  # Raised numbers cite, as in Nature, and are not footnotes.

    def unmarked(self, text: str) -> str:
        def replace(mark: re.Match[str]) -> str:
            cites = self.raised_citations and mark.start() > 0 and mark[2][0].isdigit()
            return f" [{mark[2]}]{mark[1]}" if cites else mark[1]

        if self.raised_citations:
            text = _CITED_IN_LINE.sub(lambda m: f"{m[1]}[{m[2].replace(' and', ',')}]", text)
        return _MARK.sub(replace, text).strip()

    def plain(self, lines: list[Line]) -> str:
        return self.spelling.join(self.unmarked(line.text) for line in lines)

    def text(self, blocks: list[Block]) -> tuple[str, tuple[tuple[int, int], ...]]:
        """The running text, and the offset at which each page begins in it."""
        flow = _Flow(self.spelling)
        for block in blocks:
            if block.role == "maths":
                flow.add_formula(block)
            elif block.role == "prose":
                flow.add_prose(block, _close_run_in(block.first, self.plain(block.lines)))
        return flow.finish()

    def asides(self, blocks: list[Block]) -> tuple[str, ...]:
        found = []
        for role, run in groupby(blocks, key=lambda block: block.role):
            if role == "table":
                found.append(self._table([line for block in run for line in block.lines]))
            elif role in ("caption", "note"):
                found += [self.plain(block.lines) for block in run if not _is_imprint(block)]
        return tuple(filter(None, found))

    def _table(self, lines: list[Line]) -> str:
        """Markdown rows. A line that only goes on with cells of the row above joins them."""
        rows: list[list[list[Line]]] = []
        for line in lines:
            own = cells(line)
            over = [_cell_above(cell, rows[-1]) for cell in own] if rows else []
            if over and all(over) and _goes_on(own, rows[-1]):
                for cell, above in zip(own, over, strict=True):
                    above.append(cell)
            elif rows and _is_beside(line, rows[-1]):
                rows[-1] += [[cell] for cell in own]
            else:
                rows.append([[cell] for cell in own])
        return "\n".join(f"| {' | '.join(map(self.plain, row))} |" for row in rows)


def _cell_above(cell: Line, row: list[list[Line]]) -> list[Line]:
    """The lines of the cell that stands just above `cell`, if there is one."""
    for lines in row:
        last = lines[-1]
        if (
            0 < cell.y - last.y < 2.2 * cell.size
            and cell.left < last.right
            and last.left < cell.right
        ):
            return lines
    return []


def _goes_on(own: list[Line], row: list[list[Line]]) -> bool:
    """Whether cells end those above, and are no new row with some cells left empty."""
    in_first_column = own[0].left < row[0][0].right
    if _ENDS_CELL.match(own[0].text) and not _ENDS_CELL.match(row[0][-1].text):
        return True
    figures = any(re.fullmatch(r"[\d.,±%\s−-]+", cell.text) for cell in own)
    shorter = len(own) < max(len(row), 2) and own[0].text[:1].islower()
    return not figures and (shorter or not in_first_column)


def _is_beside(line: Line, row: list[list[Line]]) -> bool:
    last = row[-1]
    level = last[0].y - line.size < line.y < last[-1].y + 0.5 * line.size
    return level and line.left > max(cell.right for cell in last)


@dataclass
class _Flow:
    """Joins the pieces of paragraphs that columns, pages, floats and formulas have parted."""

    spelling: Spelling
    pieces: list[tuple[str, int]] = field(default_factory=list)  # Text and page.
    last: Block | None = None

    def add_prose(self, block: Block, text: str) -> None:
        if bullet := BULLET.match(text):
            text = text[bullet.end() :]
        if not text:
            return
        if self.pieces:
            before, page = self.pieces[-1]
            if bullet or self._breaks(before, text, block):
                before += "." * before.endswith(FORMULA) + "\n\n"
            else:
                before = self.spelling.ending(before, text)
            self.pieces[-1] = before, page
        self.pieces.append((text, block.first.page))
        self.last = block

    def add_formula(self, block: Block) -> None:
        """One placeholder stands for a whole display, with the punctuation that closes it."""
        if self.last is None:
            return
        above, line = self.last.lines[-1], block.first
        inline = above.page == line.page and abs(line.y - above.y) < 0.9 * above.size
        before, page = self.pieces[-1]
        if before.endswith(".") and FORMULA not in before[-12:]:
            return  # No sentence leads into it.
        if inline or (line.width < 3 * above.size and FORMULA not in before[-12:]):
            return
        stem, placed, stop = before.rpartition(f" {FORMULA}")
        if not placed or len(stop) > 1:
            stem, stop = before, ""
        closing = re.search(r"([.,]) ?(?:\([\w.]+\))?$", block.text)
        self.pieces[-1] = f"{stem} {FORMULA}{closing[1] if closing else stop}", page

    def finish(self) -> tuple[str, tuple[tuple[int, int], ...]]:
        starts: list[tuple[int, int]] = []
        offset = 0
        for text, page in self.pieces:
            if not starts or starts[-1][1] != page:
                starts.append((offset, page))
            offset += len(text)
        return "".join(text for text, _ in self.pieces), tuple(starts)

    def _breaks(self, before: str, text: str, block: Block) -> bool:
        assert self.last
        above = self.last.lines[-1]
        if ITEM.match(text) and (above.fill < 0.9 or SENTENCE_END.search(before[-9:])):
            return True
        if text[0].islower() or before.endswith(("et al.", "e.g.", "i.e.")):
            return False
        if before.endswith(FORMULA):
            return text[0].isupper()
        if BULLET.match(self.last.first.text) and block.first.left < self.last.first.left:
            return above.fill < 0.85 or bool(SENTENCE_END.search(before[-9:]))
        new_topic = block.first.words[0].style.bold and text[0].isupper() and above.fill < 0.9
        unfinished = above.fill < 0.6 and text[0].isupper() and not before.endswith((",", "-"))
        return bool(SENTENCE_END.search(before[-9:])) or new_topic or unfinished


def _close_run_in(line: Line, text: str) -> str:
    """A stop after the bold heading that opens a paragraph, lest it join the first sentence."""
    bold = list(takewhile(lambda word: word.style.bold, line.words))
    label, rest = spaced(bold), line.words[len(bold) :]
    if not (bold and rest and label[-1].isalpha() and text.startswith(f"{label} ")):
        return text
    apart = rest[0].left - bold[-1].right > 0.7 * line.size and rest[0].text[0].isupper()
    return f"{label}.{text[len(label) :]}" if apart else text


def _is_imprint(block: Block) -> bool:
    """Small print on the first page: affiliations, thanks and copyright."""
    if block.first.page > 1 or block.role != "note":
        return False
    numbered = re.match(rf"{MARK_OPEN}\d", block.text)
    return not numbered or bool(_ABOUT_AUTHORS.search(block.text))
