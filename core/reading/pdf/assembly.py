"""From pages of words to a Paper."""

import re
from dataclasses import replace
from itertools import chain, groupby

from graphmind.core.reading.banner import host_in_banner, venue_in_banner
from graphmind.core.reading.headings import is_bibliography, section_kind
from graphmind.core.reading.pdf.abstract import split_abstract, unbox_abstract, without_imprint
from graphmind.core.reading.pdf.bibliography import read_entries, take_unheaded_list
from graphmind.core.reading.pdf.blocks import mark_ruled, to_blocks
from graphmind.core.reading.pdf.columns import in_reading_order, split_at_gutter
from graphmind.core.reading.pdf.covers import count_cover_sheets
from graphmind.core.reading.pdf.hidden import hidden_passages
from graphmind.core.reading.pdf.layout import MARK_OPEN, Body, Line, Page
from graphmind.core.reading.pdf.legibility import keep_legible, name_pages
from graphmind.core.reading.pdf.ligatures import restore_ligatures
from graphmind.core.reading.pdf.lines import body_of, cased_text, to_lines
from graphmind.core.reading.pdf.margins import drop_line_numbers, without_furniture
from graphmind.core.reading.pdf.outline import Part, split_at_headings
from graphmind.core.reading.pdf.prose import Writer
from graphmind.core.reading.pdf.stamp import first_page_lines, read_dateline, read_stamp
from graphmind.core.reading.pdf.tables import read_tables
from graphmind.core.reading.pdf.title import title_lines, title_text
from graphmind.core.reading.pdf.weight import mark_bold
from graphmind.core.reading.reference_list import linked_references
from graphmind.core.reading.spelling import Spelling
from graphmind.core.records.paper import Doubt, Paper, Section, SectionKind


def assemble(pages: list[Page], name: str) -> Paper:
    warnings = keep_legible(pages, name) + restore_ligatures(pages)
    mark_bold(pages)
    if covers := count_cover_sheets(pages):
        warnings.append(f"A cover sheet was left out: {name_pages(range(1, covers + 1))}.")
    paper = _assemble([replace(p, number=n) for n, p in enumerate(pages[covers:], 1)], covers)
    hidden = tuple(hidden_passages(pages))
    return paper.but(hidden_text=hidden, warnings=(*warnings, *paper.warnings))


def _assemble(pages: list[Page], covers: int) -> Paper:
    """Here pages count from the paper's own first one, and in the result from the file's."""
    doubts, warnings = [], []
    arxiv_id, date = read_stamp(pages[0])
    lines, body = _lines(pages)
    first_page = first_page_lines(pages[0])
    every_line = lines
    notes = {line.page for line in lines if line.in_margin and len(line.text) > 5}
    lines = [line for line in lines if not line.in_margin]
    writer = Writer(Spelling(line.text for line in lines if not line.in_figure))

    lines = unbox_abstract(lines)
    top = title_lines(lines, pages[lines[0].page - 1], body, writer.spelling) if lines else []
    title = title_text(top, writer.spelling)
    lines = [line for line in lines if line not in top]
    abstract, parts = split_abstract(split_at_headings(lines, body), body, title)
    entries = _take_entries(parts, body, writer.spelling)
    writer.raised_citations = _cites_by_raised_numbers(parts, [label for label, _ in entries])
    sections = _sections(parts, body, writer, covers)
    references = linked_references(entries, sections)

    if top and top[0].size < body.size + 0.5 and not top[0].bold:
        text = "The title may be misread, as no line stands out. Correct it if need be."
        doubts.append(Doubt(field="title", text=text))
    if abstract.guessed:
        text = "The abstract may be misread: its end was guessed. Correct it if need be."
        doubts.append(Doubt(field="abstract", text=text))
    if notes:
        where = name_pages(number + covers for number in sorted(notes))
        warnings.append(f"Notes in the margin were left out: {where}.")
    return Paper(
        title=title,
        abstract=without_imprint(" ".join(writer.text(abstract.blocks)[0].split())),
        date=date or read_dateline(first_page, references),
        arxiv_id=arxiv_id,
        venue=venue_in_banner(first_page),
        host=host_in_banner(first_page),
        sections=sections,
        references=references,
        tables=tuple(read_tables(pages, every_line, body, writer, sections, covers)),
        doubts=tuple(doubts),
        warnings=tuple(warnings),
    )


def _lines(pages: list[Page]) -> tuple[list[Line], Body]:
    """The paper's own lines in reading order."""
    _unwrap(pages)
    drop_line_numbers(pages)
    by_page = [
        split_at_gutter(page, to_lines((w for w in page.words if w.style.upright), page.number))
        for page in pages
    ]
    by_page = without_furniture(pages, by_page)
    body = body_of([line for own in by_page for line in own])
    lines = in_reading_order(pages, by_page, body)
    for number, own in groupby(lines, key=lambda line: line.page):
        mark_ruled(pages[number - 1], list(own), body)
    return lines, body


def _unwrap(pages: list[Page]) -> None:
    """Stop treating whole pages as figures, where a tool wrapped each of them in a graphic."""
    wrapped = [
        page
        for page in pages
        if sum(word.style.in_figure for word in page.words) > 0.5 * len(page.words)
    ]
    if len(wrapped) > 0.7 * len(pages):
        for page in wrapped:
            for word in chain(page.words, *(words for _, words in page.hidden)):
                word.style = word.style._replace(in_figure=False)


def _take_entries(parts: list[Part], body: Body, spelling: Spelling) -> list[tuple[str, str]]:
    """Read every reference list, and leave in its part only the floats that stood among it."""
    entries = []
    for part in [part for part in parts if is_bibliography(part.printed)]:
        own, others = read_entries(part.lines, body, spelling)
        if part.level > 1 and len(others) > len(part.lines) / 2:
            continue  # A subsection about references.
        if own or not any(line.gaps or line.ruled for line in part.lines[:6]):
            part.lines, part.lists_references = others, True
            entries += own
        elif place := parts.index(part):  # It only heads a column of a table.
            parts[place - 1].lines += parts.pop(place).lines
    return entries or take_unheaded_list(parts, body, spelling)


def _cites_by_raised_numbers(parts: list[Part], labels: list[str]) -> bool:
    text = "\n".join(line.text for part in parts for line in part.lines)
    raised = len(re.findall(rf".{MARK_OPEN}\d", text))
    bracketed = len(re.findall(r"\[\d+[\d,– -]*\]", text))
    return any(map(str.isdecimal, labels)) and raised > max(2 * bracketed, len(labels) / 4)


def _sections(parts: list[Part], body: Body, writer: Writer, covers: int) -> tuple[Section, ...]:
    sections: list[Section] = []
    kind: SectionKind = "body"
    after_references = numbered = False
    for part in parts:
        blocks = to_blocks(part.lines, body)
        text, page_starts = writer.text(blocks)
        asides = writer.asides(blocks)
        heading = _heading(part, writer)
        if part.lists_references:
            if not sections:  # Some journals print the list before the text.
                continue
            after_references, heading = True, "Appendix"
            if len(text) < 200 and not asides:
                continue
            kind = "appendix"
        elif part.level == 1 or section_kind(part.printed) == "checklist":
            # Sections that are lettered where others are numbered follow the body.
            lettered = numbered and part.number.isalpha()
            numbered = numbered or part.number.isdecimal()
            kind = section_kind(part.printed, kind, after_references or lettered)
        sections.append(
            Section(
                heading=heading,
                text=text,
                level=part.level,
                kind=kind,
                asides=asides,
                page_starts=[(at, page + covers) for at, page in page_starts],
            )
        )
    return tuple(sections)


def _heading(part: Part, writer: Writer) -> str:
    text = writer.spelling.join(writer.unmarked(cased_text(line)) for line in part.heading)
    if part.number:
        text = re.sub(rf"(?i)^(?:appendix )?{re.escape(part.number)}[.:]? ", "", text)
    text = writer.spelling.readable(text.rstrip(" .:"))
    return (text.capitalize() if text.islower() else text) or "Main text"
