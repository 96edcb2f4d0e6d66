"""Sorting the lines under a heading into paragraphs, and asides that interrupt them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from graphmind.core.reading.markdown.cleaning import EQUATION
from graphmind.core.reading.spelling import Spelling

Kind = Literal["prose", "item", "caption", "note", "table", "code", "debris"]

BULLET = re.compile(r"(?:[-*+–] |[•◦▪●·‣] ?)+")
_ITEM = re.compile(rf"{BULLET.pattern}|\(?\d{{1,2}}[.)] (?=[A-Z])")
CAPTION = re.compile(
    r"(?i:Figure|Fig\.|Table|Algorithm|Listing) ?[A-Z]?[\dIVX]+(?:\.\d+)?(?: ?[:|]|\.? (?=[A-Z(]))"
)
_FOOTNOTE = re.compile(r"\[\^[\w-]+\]: |(?:\d{1,2} ?|[∗†‡§¶⋆] ?|\*)(?=[A-Z][a-z ]|http|www)")
_ABOUT_AUTHORS = re.compile(
    r"(?i)equal(?:ly)? contribut|contributed equally|correspond\w+ (?:author|to)|\S@\S+\.[a-z]{2}|"
    r"work (?:was )?(?:\w+ )?(?:done|performed|conducted) (?:while|during|when|at)"
    r"|project lead|co-first"
)
_WORD = re.compile(r"(?<![\w\[])[a-z]{2,}\b|[Ѐ-ӿ]{2,}|[぀-鿿가-힯]{3}")
_FINISHED = re.compile(r"[.!?:。][\"'”’)\]]?\d?$")
_OPEN_ENDINGS = (",", " the", " of", " and", " a", " in", " to", " by", " with")
_FORMULA = re.compile(r"[=≤≥].{0,80}[()+−]|\(\d{1,2}\)$")
_RULE = re.compile(r"[-=_* ]{3,}|\d{1,4}")
_TABLE_ROW = re.compile(r"[A-Za-z]{2}.*\d\.\d+\S* \S*\d\.\d")


@dataclass
class _Block:
    kind: Kind
    lines: list[str] = field(default_factory=list)


def read_blocks(lines: list[str], spelling: Spelling) -> tuple[list[str], list[str]]:
    """The paragraphs and the asides of one section."""
    paragraphs: list[list[str]] = []
    asides: list[str] = []
    for block in _blocks(lines):
        if _is_byline(block):
            continue
        if _is_short_paragraph(block) and (not paragraphs or _is_finished(paragraphs[-1][-1])):
            paragraphs.append(block.lines)
        elif block.kind == "debris" and paragraphs and _ends_in_formula(paragraphs[-1][-1], block):
            paragraphs[-1].append(EQUATION)
        elif block.kind not in ("prose", "item"):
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
            if kind and (kind != block.kind or kind not in ("debris", "code")):
                yield block
                block = _Block(kind)
            marker = _ITEM.match(line) if kind == "item" else None
            block.lines.append(line[marker.end() :] if marker else line)
            apart = False
    yield block


def _opens(line: str, above: _Block | None) -> Kind | None:
    """The kind of block that a line opens, or None where it goes on from the line above."""
    if line.startswith(("<table", "<tr")) or (line[0] == "|" and line.count("|") > 1):
        return None if above and above.kind == "table" else "table"
    if above is None or above.kind in ("debris", "table", "code"):
        return _marked_kind(line, mid_sentence=False) or ("prose" if _is_prose(line) else "debris")
    mid_sentence = not _is_finished(above.lines[-1])
    if kind := _marked_kind(line, mid_sentence):
        return kind
    if mid_sentence and (len(above.lines[-1]) > 25 or _is_finished(line)):
        return None
    if not _is_prose(line) and not (len(line) > 30 and _WORD.search(line)):
        return "debris"
    return "prose" if not mid_sentence and _stops_short(above.lines) else None


def _marked_kind(line: str, mid_sentence: bool) -> Kind | None:
    """A wrapped sentence can put "Table 2." or "(1)" at the start of a line too."""
    if CAPTION.match(line) and (not mid_sentence or ":" in line[:14]):
        return "caption"
    if (item := _ITEM.match(line)) and re.search("[A-Za-z]{2}", line[item.end() :]):
        return None if mid_sentence and line[0] in "(–" else "item"
    if not mid_sentence and _FOOTNOTE.match(line):
        return "note" if _is_prose(line) or "http" in line or _is_about_authors(line) else None
    return None


def _stops_short(lines: list[str]) -> bool:
    """Where no blank line parts paragraphs, one ends on a short line, or is one long line."""
    return len(lines[-1]) > 200 or (len(lines) > 2 and len(lines[-1]) < 0.7 * len(lines[-2]))


def _is_prose(line: str) -> bool:
    """Figure labels, table cells and pieces of formulas have few ordinary words."""
    if len(line) < 4:
        return False
    words = len(_WORD.findall(line, 0, 400))
    enough = 1 if _is_finished(line) else 4
    return line == EQUATION or (words >= enough and words * 30 > min(len(line), 400))


def _is_finished(line: str) -> bool:
    return bool(_FINISHED.search(line[-4:]))


def _is_about_authors(note: str) -> bool:
    return bool(_ABOUT_AUTHORS.search(note, 0, 500))


def _continues(last: str, block: _Block) -> bool:
    """Whether a block carries on a sentence that a page, a figure or a formula broke."""
    first = block.lines[0]
    if block.kind == "item":  # Converters put bullets on lines that had margin numbers.
        ends_item = last.endswith((".", ":", ";", "; and", ", and"))
        return first[0].islower() and len(last) > 70 and not ends_item
    if first == EQUATION or last.endswith(("et al.", "e.g.", "i.e.")):
        return True
    return not _is_finished(last) and (not first[0].isupper() or last.endswith(_OPEN_ENDINGS))


def _is_byline(block: _Block) -> bool:
    """Converters scatter the first page's names, addresses and notes through the introduction."""
    if block.kind in ("table", "code", "caption") or not 0 < len(block.lines) < 5:
        return False
    text = " ".join(block.lines)
    if len(text) > 300 or not _is_about_authors(text):
        return False
    return len(_WORD.findall(text)) < 8 and not re.search(r"\b[Ww]e\b", text)


def _is_short_paragraph(block: _Block) -> bool:
    """Figure labels come in crowds, so a few words on their own are somebody's sentence."""
    if block.kind != "debris" or len(block.lines) != 1:
        return False
    line = block.lines[0]
    is_worded = line[0].isupper() and "=" not in line
    return is_worded and (_is_finished(line) or bool(_WORD.search(line)))


def _ends_in_formula(last: str, debris: _Block) -> bool:
    """Whether a sentence leads into the pieces of a displayed formula, and not into a figure."""
    leads_in = last != EQUATION and (last.endswith(":") or not _is_finished(last))
    pieces = debris.lines
    return leads_in and len(pieces) < 30 and any(_FORMULA.search(piece) for piece in pieces[:6])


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
        return "" if _is_about_authors(text) else _FOOTNOTE.sub("", text, 1)
    return text
