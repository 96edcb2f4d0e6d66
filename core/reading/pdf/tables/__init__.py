"""A PDF's tables, read by aligning its words by position.

captions and frames (where a table is) -> phrases -> columns -> cells and rows -> spans
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from graphmind.core.reading.pdf.layout import Body, Line, Page
from graphmind.core.reading.pdf.prose import Writer
from graphmind.core.reading.pdf.tables.captions import find_captions, place_tables
from graphmind.core.reading.pdf.tables.frames import page_rules
from graphmind.core.reading.pdf.tables.grid import read_grid
from graphmind.core.reading.tables import CAPTION, section_of, with_cells
from graphmind.core.records.paper import Section
from graphmind.core.records.tables import PaperTable


def read_tables(
    pages: list[Page],
    lines: list[Line],
    body: Body,
    writer: Writer,
    sections: Sequence[Section],
    covers: int,
) -> Iterator[PaperTable]:
    """Every table that has a caption. `lines` are the paper's, in reading order.

    `covers` is the number of cover sheets that come before `pages` in the file.
    """
    by_page: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines:
        by_page[line.page].append(line)
    for page, rules in zip(pages, page_rules(pages), strict=True):
        own = by_page[page.number]
        if not any(CAPTION.match(line.text) for line in own):
            continue
        captions = find_captions(own, rules, body)
        for caption, box in place_tables(captions, own, rules, body):
            text = writer.plain(caption.lines)
            if not (opening := CAPTION.match(text)):
                continue
            table = PaperTable(
                label=opening[1],
                caption=text[opening.end() :].strip(),
                section=section_of(text, page.number + covers, sections),
                page=page.number + covers,
                box=[round(side, 1) for side in box],
            )
            found = read_grid(page, box, rules, writer)
            yield with_cells(table, *found) if found else table
