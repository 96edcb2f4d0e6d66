"""The abstract: headed, run in, boxed, divided by headings of its own, or only a paragraph."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from graphmind.core.reading.headings import (
    is_abstract,
    is_usual,
    opens_paper,
    structured_abstract_length,
)
from graphmind.core.reading.pdf.blocks import SENTENCE_END, to_blocks
from graphmind.core.reading.pdf.layout import Block, Body, Line, commonest, spaced
from graphmind.core.reading.pdf.lines import make_line
from graphmind.core.reading.pdf.margins import is_banner
from graphmind.core.reading.pdf.outline import Part
from graphmind.core.support.text import fold

RUN_IN = re.compile(
    r"(?:Abstract|ABSTRACT|Summary|SUMMARY) ?[.:—–|-]+ ?\S|(?:Abstract|ABSTRACT) [A-Z]"
)
_FIRST_LABEL = re.compile(r"(?:IMPORTANCE|BACKGROUND|OBJECTIVES?|PURPOSE):? [A-Z][a-z]")
_AFTER_ABSTRACT = re.compile(
    r"(?i)key[ -]?word(?:s| ?:)|index terms|ccs concepts|acm reference|categories and subject"
    r"|general terms|additional key|(?:msc|jel|pacs|ams)\b|(?:\d{4} )?(?:mathematics|acm) subject"
    r"|word count|corresponding author"
)
_FOR_LAY_READERS = re.compile(r"(?i)(?:plain[ -]language|lay|author) (?:summary|abstract)")
_IMPRINT = re.compile(
    r"(?:© ?|c ?[©○⃝] ?|Copyright )(?:© )?(?:\d{4}|The Author)|DOI: ?10\."
    r"|[\w ]{3,50}\(\d{4}\) ?\d[^a-z]+https?://doi"
)
_LABEL = re.compile(r"[A-Z]{6,}\b|[A-Z][\w /&]{2,30}: [A-Z]|\d\. [A-Z]")
_LONGEST, _LONGEST_UNMARKED = 4500, 3000  # Characters.


class Abstract(NamedTuple):
    blocks: list[Block]
    guessed: bool  # Nothing on the page shows where it ends.


def unbox_abstract(lines: list[Line]) -> list[Line]:
    """Free an abstract that is ruled like a table, and drop the "Article info" beside it."""
    lines = [piece for line in lines for piece in (_split_label(line) if line.page < 3 else [line])]
    front = [line for line in lines if line.page < 3]
    heading = next(filter(_opens_abstract, front), None)
    if not heading:
        return lines
    below = [n for n in front if n.page == heading.page and n.y > heading.y - heading.size]
    opening = next((n.y for n in below if opens_paper(n.text) and n is not heading), None)
    boxed = heading.ruled or _has_first_label(heading)
    box = [n for n in below if n.ruled and boxed and n.y < (opening or n.y + 1)]
    labelled = any(fold(n.text).startswith("articleinfo") and n.right < heading.left for n in front)
    if labelled and not box:
        box = [n for n in below if n.y < (opening or 0) - heading.size]
    beside = {line for line in box if line.right < heading.left and labelled}
    for line in box:
        line.ruled = False
        line.column = (heading.left, max(n.right for n in box)) if beside else line.column
    if not beside:
        return lines
    # The box is read before the columns under it, even if the abstract lies in the right one.
    start = min(map(lines.index, below))
    rest = [line for line in lines[start:] if line not in box]
    return [*lines[:start], *(line for line in box if line not in beside), *rest]


def split_abstract(parts: list[Part], body: Body, title: str) -> tuple[Abstract, list[Part]]:
    """The abstract, and the parts after it. Whatever stands before it is dropped."""
    headed = _headed(parts)
    if headed is None:
        lines, rest = _unheaded(parts, body)
    else:
        lines, rest = parts[headed].lines, parts[headed + 1 :]
    sizes = [(part.printed, sum(len(line.text) for line in part.lines)) for part in rest]
    own = structured_abstract_length(sum(len(line.text) for line in lines), sizes)
    if own and (headed is not None or not lines):
        lines, rest = [*lines, *(n for part in rest[:own] for n in _run_in(part))], rest[own:]
    blocks = to_blocks(lines, body)
    repeats = [b for b in blocks if fold(b.text) == fold(title)]  # As APA style opens the text.
    run, marked = _run(blocks, repeats, headed is not None or bool(own))
    marked = marked or any(map(_follows_abstract, rest[:1]))
    abstract, guessed = (run, False) if own else _ended(run, marked, bool(rest))
    others = [
        b for b in blocks if b not in (*abstract, *repeats) and not _AFTER_ABSTRACT.match(b.text)
    ]
    if rest and not any(b.role == "prose" and _reads_as_prose(b.text) for b in others):
        rest[0].lines += [line for b in others if b.role == "caption" for line in b.lines]
    elif others:
        rest = [Part(lines=[line for block in others for line in block.lines]), *rest]
    for block in abstract:
        block.lines = [block.first, *takewhile(_is_in_abstract, block.lines[1:])]
    rest = [part for part in rest if not _AFTER_ABSTRACT.match(part.printed)]
    return Abstract(abstract, guessed), rest


def without_imprint(abstract: str) -> str:
    """Publishers run their copyright notice on from the last sentence."""
    notice = re.search(rf"(?<=\.) (?:{_IMPRINT.pattern}).{{0,200}}$", abstract)
    return abstract[: notice.start()] if notice else abstract


def _opens_abstract(line: Line) -> bool:
    return bool(is_abstract(line.text) or RUN_IN.match(line.text) or _has_first_label(line))


def _has_first_label(line: Line) -> bool:
    """Some medical journals print no "Abstract", only the labels of its parts."""
    return line.page == 1 and bool(_FIRST_LABEL.match(line.text))


def _split_label(line: Line) -> list[Line]:
    """Part "Article info" from "Abstract", where the two were drawn as one line."""
    for index, (before, word) in enumerate(pairwise(line.words), start=1):
        if word.left - before.right > 3 * line.size and is_abstract(spaced(line.words[index:])):
            pieces = [make_line(w, line.page) for w in (line.words[:index], line.words[index:])]
            for piece in pieces:
                piece.column, piece.ruled = line.column, line.ruled
            return pieces
    return [line]


def _headed(parts: list[Part]) -> int | None:
    """Which part is the abstract. A "Summary" is one only before the text has begun."""
    characters = 0
    for index, part in enumerate(parts):
        if is_abstract(part.printed) or (fold(part.printed) == "summary" and characters < 2000):
            twice = not part.lines and any(is_abstract(p.printed) for p in parts[index + 1 :][:1])
            return index + twice
        characters += sum(len(line.text) for line in part.lines)
        if opens_paper(part.printed) or (index > 5 and characters > 5000):
            break
    return None


def _unheaded(parts: list[Part], body: Body) -> tuple[list[Line], list[Part]]:
    """The lines from the first prose on. Above it, names and badges may look like headings."""
    for index, part in enumerate(parts):
        if index and (part.number or is_usual(part.printed) or part.heading[0].page > 1):
            break
        if lines := _from_abstract(part.lines, body):
            return lines, parts[index + 1 :]
    return [], parts[1:]


def _run_in(part: Part) -> list[Line]:
    """A part's lines, with its heading put before the first: "Methods: We ..."."""
    for first in part.lines[:1]:
        first.text = f"{part.printed.rstrip(' .:').capitalize()}: {first.text}"
    return part.lines


def _from_abstract(lines: list[Line], body: Body) -> list[Line]:
    """The lines from a run-in "Abstract" on, or else from the first paragraph of prose."""
    for index, line in enumerate(lines):
        if line.page <= 2 and RUN_IN.match(line.text):
            return [_without_label(line), *lines[index + 1 :]]
        if _has_first_label(line):
            return lines[index:]
    for block in to_blocks(lines, body):
        small_print = block.first.size < 0.8 * body.size
        if block.role in ("prose", "note") and not small_print and _reads_as_prose(block.text):
            start = lines.index(block.first)
            while start and _is_justified_with(lines[start - 1], lines[start]):
                start -= 1  # Wide spacing makes a block of each line, and some have few words.
            return lines[start:]
    return []


def _is_justified_with(above: Line, line: Line) -> bool:
    offsets = (above.left - line.left, above.right - line.right, above.size - line.size)
    return max(map(abs, offsets)) < 1 and 0 < line.y - above.y < 2.5 * line.size


def _without_label(line: Line) -> Line:
    label = next(i for i in range(len(line.words) + 1) if len(fold(spaced(line.words[:i]))) >= 7)
    rest = make_line(line.words[label:] or line.words, line.page)
    line.text = re.sub(r"^\w+ ?[.:—–|-]* ?", "", line.text) or line.text
    line.size = rest.size
    return line


def _run(blocks: list[Block], repeats: list[Block], headed: bool) -> tuple[list[Block], bool]:
    """The prose that is set like the first, and whether something on the page marks its end."""
    run: list[Block] = []
    for block in blocks:
        other = block in repeats or _FOR_LAY_READERS.match(block.text)
        if _AFTER_ABSTRACT.match(block.text) or (run and other):
            return run, True
        if block.role != "prose":
            continue
        if run and SENTENCE_END.search(run[-1].text):
            lighter = run[-1].lines[-1].bold and not any(line.bold for line in block.lines)
            if lighter or not (headed or block.first.page == run[-1].first.page):
                return run, True
        if not run or _alike(run[0], block):
            run.append(block)
    return run, False


def _follows_abstract(part: Part) -> bool:
    return bool(part.number or opens_paper(part.printed) or _AFTER_ABSTRACT.match(part.printed))


def _ended(run: list[Block], marked: bool, heading_follows: bool) -> Abstract:
    """All of `run` if its end is near. Else the text has no heading, and lies in `run` too."""
    count = 1
    while count < len(run) and _belongs(run[count], run[count - 1]):
        count += 1
    characters = sum(len(block.text) for block in run)
    if count >= len(run) or (marked and characters < _LONGEST):
        return Abstract(run, guessed=False)
    if heading_follows and characters < _LONGEST_UNMARKED:
        return Abstract(run, guessed=True)
    return Abstract(run[:count], guessed=not _stands_apart(run[count - 1], run[count]))


def _belongs(block: Block, before: Block) -> bool:
    """Whether it ends the sentence before, or is a labelled part: "RESULTS The ..."."""
    first, last = block.first.words[0].style, block.first.words[-1].style
    labelled = _LABEL.match(block.text) or (first.font != last.font and first.size == last.size)
    same_page = block.first.page == before.first.page
    return not SENTENCE_END.search(before.text) or bool(labelled and same_page)


def _stands_apart(last: Block, text: Block) -> bool:
    """Whether the page shows that the text begins: by another font or width, or by a wide gap."""
    above, line = last.lines[-1], text.first
    widths = [max(own.width for own in block.lines) for block in (last, text)]
    fonts = {commonest(((w.style.font, 1) for w in n.words), "") for n in (last.first, line)}
    gap = above.page != line.page or line.y - above.y > 3.5 * line.size
    return gap or len(fonts) > 1 or max(widths) - min(widths) > 3 * line.size


def _alike(first: Block, block: Block) -> bool:
    slanted = all(line.italic for line in block.lines) and not first.first.italic
    return abs(first.first.size - block.first.size) < 0.3 and not (
        slanted or is_banner(block.text) or _IMPRINT.match(block.text)
    )


def _is_in_abstract(line: Line) -> bool:
    keywords = _AFTER_ABSTRACT.match(line.text) and re.match(r"[A-Z][\w -]{2,30}[:—.]", line.text)
    return not (keywords or _IMPRINT.match(line.text))


def _reads_as_prose(text: str) -> bool:
    """Whether it is mostly in lower case, as names and addresses are not."""
    words = text.split()
    lower = sum(word[0].islower() and "@" not in word for word in words)
    return len(words) > 12 and lower > 0.6 * len(words)
