"""Sorting the lines under a heading into paragraphs, and asides that interrupt them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from graphmind.core.reading.markdown.cleaning import EQUATION
from graphmind.core.reading.pdf.spelling import Spelling

Kind = Literal["prose", "item", "caption", "note", "table", "code", "debris"]

BULLET = re.compile(r"(?:[-*+–] |[•◦▪●·‣] ?)+")
_ITEM = re.compile(rf"{BULLET.pattern}|\(?\d{{1,2}}[.)] (?=[A-Z])")
CAPTION = re.compile(
    r"(?i:Figure|Fig\.|Table|Algorithm|Listing) ?[A-Z]?[\dIVX]+(?:\.\d+)?(?: ?[:|]|\.? (?=[A-Z(]))"
)
_FOOTNOTE = re.compile(r"\[\^[\w-]+\]: |(?:\d{1,2} ?|[∗†‡§¶⋆] ?|\*)(?=[A-Z][a-z ]|http|www)")
_ABOUT_AUTHORS = re.compile(
    r"(?i)equal(?:ly)? contribut|contributed equally|correspond\w+ (?:author|to)|\S@\S+\.\w|"
    r"work (?:was )?(?:\w+ )?(?:done|performed|conducted) (?:while|during|when|at)|project lead|co-first"
)
_WORD = re.compile(r"(?<![\w\[])[a-z]{2,}\b|[Ѐ-ӿ]{2,}|[぀-鿿가-힯]{3}")
_FINISHED = re.compile(r"[.!?:。][\"'”’)\]]?\d?$")
_RULE = re.compile(r"[-=_* ]{3,}|\d{1,4}")
_TABLE_ROW = re.compile(r"[A-Za-z]{2}.*\d\.\d.* .*\d\.\d")


@dataclass
class _Block:
    kind: Kind
    lines: list[str] = field(default_factory=list)


def read_blocks(lines: list[str], spelling: Spelling) -> tuple[list[str], list[str]]:
    """The paragraphs and the asides of one section."""
    paragraphs: list[list[str]] = []
    asides: list[str] = []
    for block in _blocks(lines):
        if block.kind not in ("prose", "item"):
            asides.append(_aside(block, spelling))
        elif paragraphs and _continues(paragraphs[-1][-1], block):
            paragraphs[-1] += block.lines
        else:
            paragraphs.append(block.lines)
    return [spelling.join(paragraph) for paragraph in paragraphs], [a for a in asides if a]


def _blocks(lines: list[str]) -> Iterator[_Block]:
    block, apart, fenced = _Block("debris"), True, False
    for line in lines:
        if line.startswith("```"):
            fenced, apart = not fenced, True
        elif not line or _RULE.fullmatch(line):
            apart = apart or not line.isdigit()  # A margin number sits inside a paragraph.
        elif line := line if fenced else line.lstrip("#> "):
            kind = "code" if fenced else _opens(line, None if apart else block)
            if kind and not (
                kind == block.kind and (kind == "debris" or (kind == "code" and not apart))
            ):
                yield block
                block = _Block(kind)
            marker = _ITEM.match(line) if kind == "item" else None
            block.lines.append(line[marker.end() :] if marker else line)
            apart = False
    yield block


def _opens(line: str, above: _Block | None) -> Kind | None:
    """The kind of block that a line opens, or None where it goes on from the line above."""
    last = above.lines[-1] if above and above.kind != "debris" else ""
    mid_sentence = bool(last) and not _FINISHED.search(last)
    if line.startswith(("|", "<table", "<tr")) and (line.count("|") > 1 or line[0] == "<"):
        return None if above and above.kind == "table" else "table"
    if CAPTION.match(line) and not (mid_sentence and ":" not in line[:14]):
        return "caption"
    if (item := _ITEM.match(line)) and re.search("[A-Za-z]{2}", line[item.end() :]):
        return (
            None if mid_sentence and above and above.kind == "prose" and line[0] in "(–" else "item"
        )
    if (
        _FOOTNOTE.match(line)
        and not mid_sentence
        and (_is_prose(line) or re.search("http|@|ontrib|orresp", line))
    ):
        return "note"
    if above and last and above.kind != "table" and _goes_on(above, line, mid_sentence):
        return None
    return "prose" if _is_prose(line) else "debris"


def _goes_on(above: _Block, line: str, mid_sentence: bool) -> bool:
    if mid_sentence:
        return len(above.lines[-1]) > 25 or _is_prose(line) or bool(_FINISHED.search(line))
    # Where no blank line parts paragraphs, one ends on a line that stops short.
    stops_short = len(above.lines) > 1 and len(above.lines[-1]) < 0.7 * len(above.lines[-2])
    wrapped = not above.lines[-1][-1].isalnum() and 40 < len(above.lines[-2:][0]) < 125
    return _is_prose(line) and not (stops_short and wrapped and len(above.lines) > 2)


def _is_prose(line: str) -> bool:
    """Figure labels, table cells and pieces of formulas have few ordinary words."""
    if len(line) < 4:
        return False
    words = len(_WORD.findall(line, 0, 400))
    finished = bool(_FINISHED.search(line[-4:]))
    return line == EQUATION or (
        words >= (1 if finished else 4) and words * 30 > min(len(line), 400)
    )


def _continues(last: str, block: _Block) -> bool:
    """Whether a block carries on a sentence that a page, a figure or a formula broke."""
    first = block.lines[0]
    if first == EQUATION:
        return True
    if block.kind == "item":  # Converters put bullets on lines that had margin numbers.
        return (
            first[:1].islower() and len(last) > 70 and not re.search(r"(?:[.:;]|[;,] and)$", last)
        )
    if last.endswith(("et al.", "e.g.", "i.e.")):
        return True
    if _FINISHED.search(last[-4:]):
        return False
    return not first[0].isupper() or bool(
        re.search(r"(?:,|\b(?:the|of|and|a|in|to|by|with))$", last[-8:])
    )


def _aside(block: _Block, spelling: Spelling) -> str:
    if block.kind == "debris":
        rows = [line for line in block.lines if len(line) < 200 and _TABLE_ROW.search(line)]
        return "\n".join(rows) if len(rows) > 1 else ""
    if block.kind == "table":
        return re.sub(r"-{4,}", "---", "\n".join(block.lines))
    if block.kind == "code":
        return "\n".join(block.lines)
    text = spelling.join(block.lines)
    if block.kind == "note":
        return "" if _ABOUT_AUTHORS.search(text) else _FOOTNOTE.sub("", text[:40], 1) + text[40:]
    return text
