"""A PDF's tables, read by aligning its words by position.

captions and frames (where a table is) -> phrases -> columns -> cells and rows -> spans
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from graphmind.core.reading.pdf.layout import Body, Line, Page, Rule
from graphmind.core.reading.pdf.prose import Writer
from graphmind.core.reading.pdf.tables.captions import find_captions, picture_space, place_tables
from graphmind.core.reading.pdf.tables.frames import page_rules, turned_lines
from graphmind.core.reading.pdf.tables.grid import read_grid
from graphmind.core.reading.tables import CAPTION, section_of, with_cells, with_rest
from graphmind.core.records.paper import Section
from graphmind.core.records.tables import PaperTable

_CONTINUED = re.compile(r"(?i)(?:^\W*|\()cont(?:inued|\.|.?d)")


def read_tables(
    pages: list[Page],
    lines: list[Line],
    body: Body,
    writer: Writer,
    sections: Sequence[Section],
    covers: int,
) -> list[PaperTable]:
    """Every table that has a caption. `lines` are the paper's, in reading order.

    `covers` is the number of cover sheets that come before `pages` in the file.
    """
    by_page: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines:
        by_page[line.page].append(line)
    tables: list[PaperTable] = []
    for page, rules in zip(pages, page_rules(pages), strict=True):
        for table in _on_page(page, by_page[page.number], rules, body, writer):
            number = page.number + covers
            section = section_of(f"Table {table.label} {table.caption}", number, sections)
            if tables and tables[-1].label == table.label and _CONTINUED.search(table.caption):
                tables[-1] = with_rest(tables[-1], table)
            else:
                tables.append(table.but(page=number, section=section))
    return tables


def _on_page(
    page: Page, lines: list[Line], rules: list[Rule], body: Body, writer: Writer
) -> Iterator[PaperTable]:
    if not any(CAPTION.match(line.text) for line in lines):
        return
    captions = find_captions(lines, rules, body)
    for caption, frame in place_tables(captions, lines + turned_lines(page), rules, body):
        text = writer.plain(caption.lines)
        opening, box = CAPTION.match(text), frame or picture_space(caption, lines, body)
        if opening and box:
            edges = [round(edge, 1) for edge in box]
            table = PaperTable(label=opening[1], caption=text[opening.end() :].strip(), box=edges)
            found = frame and read_grid(page, frame, rules, writer)
            yield from with_cells(table, *found) if found else [table]
