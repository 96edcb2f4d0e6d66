"""Tables in Markdown: pipe tables, HTML tables, and a converter's loose rows beside a caption."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, pairwise

from graphmind.core.reading.markdown.cleaning import plain_text
from graphmind.core.reading.markdown.loose_rows import read_loose_rows
from graphmind.core.reading.spelling import Spelling
from graphmind.core.reading.tables import (
    CAPTION,
    NUMBER,
    Grid,
    Spanning,
    section_of,
    spread,
    with_cells,
)
from graphmind.core.records.paper import Section
from graphmind.core.records.tables import PaperTable

_DELIMITERS = re.compile(r"[|:\s]*+-[-|:\s]*")
_PIPE = re.compile(r"(?<!\\)\|")
_BREAK = re.compile(r"<br ?/?>")
_MATHS = re.compile(r"\$([^$]{1,100})\$(?!\d)")
_UNDERSCORE = re.compile(
    r" ~~(\w)~~ ?"
)  # Converters take one for a stroke through the next letter.
_UNNAMED = re.compile(r"Col\d+")  # What some converters write for an empty header cell.
_LONGEST_CAPTION = 12  # Lines.
_FARTHEST = 3  # Lines of text between a caption and its table.


@dataclass(eq=False)
class _Stretch:
    """Some lines of the text: a caption, with its `text`, or a table, with its `grid`."""

    start: int
    end: int
    text: str = ""
    grid: Grid = field(default_factory=list)
    depth: int | None = None


def read_tables(text: str, spelling: Spelling, sections: Sequence[Section]) -> Iterator[PaperTable]:
    """Every table with a caption. Where none has a caption, every pipe table and HTML table."""
    text = _UNDERSCORE.sub(r"_\1", text)
    lines = [line.strip() for line in text.split("\n")]
    lines = ["" if line.strip("*").isdecimal() else line for line in lines]  # Margin numbers.
    marked = list(_marked_tables(lines))
    captions = list(_captions(lines, spelling))
    owned = _match(captions, marked + _loose_tables(lines, captions, marked), lines)
    for caption in captions:
        opening = CAPTION.match(caption.text)
        assert opening
        table = PaperTable(
            label=opening[1],
            caption=caption.text[opening.end() :].strip(),
            section=section_of(caption.text, None, sections),
        )
        found = owned.get(caption, caption)
        yield from with_cells(table, found.grid, depth=found.depth)
    for found in () if captions else marked:
        table = PaperTable(section=section_of(plain_text(lines[found.start]), None, sections))
        read = with_cells(table, found.grid, depth=found.depth)
        yield from (own for own in read if own.header and own.rows)


def _captions(lines: list[str], spelling: Spelling) -> Iterator[_Stretch]:
    for place, line in enumerate(lines):
        if "tab" not in line[:30].lower() or not (opening := CAPTION.match(_plain(line))):
            continue
        above = lines[place - 1] if place else ""
        if above[-1:].islower() and ":" not in opening[0]:
            continue  # A sentence wrapped before "Table 2."
        end, last = place + 1, min(place + _LONGEST_CAPTION, len(lines))
        while end < last and _goes_on(lines[end - 1], lines[end]):
            end += 1
        if CAPTION.match(text := spelling.join(map(_plain, lines[place:end]))):
            yield _Stretch(place, end, text)  # "Table 6" above figures may be a mere cell.


def _plain(line: str) -> str:
    return plain_text(line).lstrip("#> ")


def _goes_on(above: str, line: str) -> bool:
    ended = above.rstrip("*_").endswith(".") and not 85 < len(above) < 200
    return bool(line) and line[0] not in "|<#" and not (ended or CAPTION.match(_plain(line)))


def _marked_tables(lines: list[str]) -> Iterator[_Stretch]:
    place, fenced = 0, False
    while place < len(lines):
        line, end = lines[place], place + 1
        fenced ^= line.startswith("```")
        below = lines[end] if end < len(lines) else ""
        if not fenced and "<table" in line[:30]:
            while end < len(lines) and "</table>" not in lines[end - 1]:
                end += 1
            yield _Stretch(place, end, "", *_html_grid(" ".join(lines[place:end])))
        elif not fenced and "|" in line and "|" in below and _DELIMITERS.fullmatch(below):
            while end < len(lines) and "|" in lines[end]:
                end += 1
            yield _Stretch(place, end, grid=_pipe_grid([line, *lines[place + 2 : end]]))
        place = end


def _pipe_grid(lines: list[str]) -> Grid:
    """Where a table has no rules between its rows, converters stack them in one row with <br>."""
    rows: list[list[str]] = []
    for line in lines:
        cells = _PIPE.split(line.removeprefix("|").removesuffix("|"))
        stacks = [[_cell_text(part) for part in _BREAK.split(cell)] for cell in cells]
        figures = max(sum(bool(NUMBER.match(part)) for part in stack) for stack in stacks)
        if figures < 2 and len(stacks[0]) < 4:
            rows.append([" ".join(stack).strip() for stack in stacks])
            continue
        if len(stacks[0]) == 1:  # A group's label.
            stacks[0] *= figures
        if not rows or {*map(len, stacks)} != {figures} or NUMBER.fullmatch(stacks[0][0]):
            return []
        rows += map(list, zip(*stacks, strict=True))
    texts = [["" if _UNNAMED.fullmatch(cell) else cell for cell in row] for row in rows]
    return spread([[Spanning(text.replace("\\|", "|")) for text in row] for row in texts])


def _html_grid(html: str) -> tuple[Grid, int | None]:
    """The grid, and the number of header rows if the table has a <thead>."""
    from bs4 import BeautifulSoup  # It is slow to import, and few papers need it.

    table = BeautifulSoup(_BREAK.sub(" ", html), "html.parser")
    rows = [
        [
            Spanning(_cell_text(c.get_text()), _span(c.get("colspan")), _span(c.get("rowspan")))
            for c in row.find_all(["td", "th"], recursive=False)
        ]
        for row in table.find_all("tr")
    ]
    return spread(rows), len(table.thead.find_all("tr")) if table.thead else None


def _cell_text(source: str) -> str:
    """A cell without markup. Converters write a value with a deviation as $85.2 \\pm 0.3$."""
    return plain_text(_MATHS.sub(lambda maths: _typeset(maths[1]), source))


@lru_cache(maxsize=1024)
def _typeset(maths: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text  # It is slow to import.

    maths = re.sub(r"\\(?:math|text)(?:bf|rm|it)|\\boldsymbol|(?<=[\d.]) (?=[\d.])", "", maths)
    try:
        return str(LatexNodes2Text().latex_to_text(maths))
    except (
        ValueError,
        IndexError,
        KeyError,
        TypeError,
        AttributeError,
    ):  # A command lacks its argument.
        return maths


def _span(attribute: object) -> int:
    return int(found[0]) if (found := re.fullmatch(r"[1-9]\d?", str(attribute))) else 1


def _loose_tables(
    lines: list[str], captions: list[_Stretch], marked: list[_Stretch]
) -> list[_Stretch]:
    """The runs of loose rows just before and just after each caption."""
    taken = {place for own in (*captions, *marked) for place in range(own.start, own.end)}
    found: dict[int, _Stretch] = {}
    for is_taken, run in groupby(range(len(lines)), key=taken.__contains__):
        places = [place for place in run if lines[place] and not is_taken]
        for at_end in (False, True) if places else ():
            if table := read_loose_rows([lines[place] for place in places], at_end):
                own = places[table.lines.start : table.lines.stop]
                found[own[0]] = _Stretch(own[0], own[-1] + 1, "", table.grid, table.depth)
    return list(found.values())


def _match(
    captions: list[_Stretch], tables: list[_Stretch], lines: list[str]
) -> dict[_Stretch, _Stretch]:
    """Give each caption the table just after or before it. Those with no choice go first."""
    stretches = sorted([*captions, *tables], key=lambda own: own.start)
    choices: dict[_Stretch, list[_Stretch]] = {caption: [] for caption in captions}
    for first, second in reversed(list(pairwise(stretches))):
        between = [line for line in lines[first.end : second.start] if line]
        apart = len(between) > _FARTHEST or any(line.startswith("Fig") for line in between)
        if not apart and bool(first.text) != bool(second.text):
            caption, table = (first, second) if first.text else (second, first)
            choices[caption].append(table)
    owned: dict[_Stretch, _Stretch] = {}
    for ordered in (captions, captions[::-1]):
        taken = set(owned.values())
        for caption in ordered:
            free = [table for table in choices[caption] if table not in taken]
            if caption not in owned and free and (len(free) == 1 or ordered is not captions):
                owned[caption] = free[0]
                taken.add(free[0])
    return owned
