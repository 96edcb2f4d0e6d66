"""Markdown and plain text, as people and PDF converters write them.

Converters do not write valid CommonMark: emphasis breaks at line ends, headings lose their marks
and bullets appear mid-sentence. So this reads lines by their look, and uses no Markdown parser.
"""

import re
from dataclasses import dataclass

from graphmind.core.reading import headings
from graphmind.core.reading.banner import host_in_banner, venue_in_banner
from graphmind.core.reading.markdown import front
from graphmind.core.reading.markdown.bibliography import read_entries, unheaded_list_start
from graphmind.core.reading.markdown.blocks import read_blocks
from graphmind.core.reading.markdown.cleaning import plain_lines
from graphmind.core.reading.markdown.outline import (
    Heading,
    find_headings,
    heading_levels,
    is_numbered,
)
from graphmind.core.reading.markdown.tables import read_tables
from graphmind.core.reading.markdown.visibility import visible_text
from graphmind.core.reading.reference_list import linked_references
from graphmind.core.reading.spelling import Spelling
from graphmind.core.reading.typography import plain_letters
from graphmind.core.records.paper import Paper, Section, SectionKind
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import squeeze

MAX_CHARACTERS = 3_000_000  # About 800 pages.
MAX_LINES = 150_000

_EMBEDDED_IMAGE = re.compile(r"data:image/[\w+]{1,20};base64,[\w+/=]*")
_LONGEST_ABSTRACT = 600  # Words. More means that the heading after it was lost.
_FIRST_PAGE = 7_000  # Characters, at most.


@dataclass
class _Part:
    heading: Heading
    lines: list[str]


def parse_markdown(text: str, name: str = "The text") -> Paper:
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", _EMBEDDED_IMAGE.sub("", text))
    if len(text) > MAX_CHARACTERS or text.count("\n") > MAX_LINES:
        raise BadInput(
            f"{name} is over the limit of {MAX_CHARACTERS:,} characters "
            f"or {MAX_LINES:,} lines. Remove the appendices and try again."
        )
    text, hidden = visible_text(text)
    metadata, text = front.take_metadata(text)
    text = plain_letters(text)
    lines = front.with_abstract_heading(plain_lines(text))
    if not metadata.title and not any(re.search(r"[^\W\d_]{2}", line) for line in lines):
        raise BadInput(f"{name} has no readable text. Check the file, or give the PDF.")

    outline, spelling = find_headings(lines), Spelling(lines)
    title, start = (metadata.title, 0) if metadata.title else front.find_title(lines, outline)
    abstract, parts = _take_abstract(_parts(lines, outline, start, spelling), spelling)
    sections = tuple(_sections(parts, spelling))
    return Paper(
        title=title,
        abstract=metadata.abstract or abstract,
        date=metadata.date,
        venue=venue_in_banner(_first_page(text)),
        host=host_in_banner(_first_page(text)),
        sections=sections,
        references=linked_references(_entries(parts, spelling), sections),
        tables=tuple(read_tables(text, spelling, sections)),
        hidden_text=tuple(hidden),
    )


def _first_page(text: str) -> list[str]:
    lines = text[:_FIRST_PAGE].partition("\f")[0].split("\n")
    return [squeeze(re.sub("[*_]", "", line).lstrip("#> ")) for line in lines]


def _parts(
    lines: list[str], outline: dict[int, Heading], start: int, spelling: Spelling
) -> list[_Part]:
    """The lines under each heading. The first part has none, and holds what precedes them."""
    outline = {place: heading for place, heading in outline.items() if place >= start}
    has_list = any(headings.is_bibliography(heading.text) for heading in outline.values())
    if not has_list and (place := unheaded_list_start(lines, spelling)) and place > start:
        outline[place] = Heading("References", lines=0)
    starts = [(start, Heading("", lines=0)), *sorted(outline.items())]
    ends = [place for place, _ in starts[1:]] + [len(lines)]
    return [
        _Part(heading, lines[place + heading.lines : end])
        for (place, heading), end in zip(starts, ends, strict=True)
    ]


def _take_abstract(parts: list[_Part], spelling: Spelling) -> tuple[str, list[_Part]]:
    """The abstract, and the parts after it. The authors before it are dropped."""
    first = next((i for i, part in enumerate(parts) if front.in_outline(part.heading)), 1)
    labelled = first < len(parts) and headings.is_abstract(parts[first].heading.text)
    if not labelled and sum(len(line) for part in parts[1:first] for line in part.lines) > 1500:
        first = 1  # Those are sections with unusual names, not authors.
    if labelled:
        parts = [*parts[:first], *_with_subheadings_run_in(parts[first], parts[first + 1 :])]
    lead = parts[first : first + 1] if labelled else parts[:first]
    paragraphs = read_blocks([line for part in lead for line in part.lines], spelling)[0]
    paragraphs = [text for text in paragraphs if not front.is_front_matter(text)]
    rest = parts[first + labelled :]
    if labelled and sum(len(text.split()) for text in paragraphs) <= _LONGEST_ABSTRACT:
        return " ".join(paragraphs), rest
    abstract = (
        paragraphs.pop(0) if paragraphs and len(paragraphs[0].split()) <= _LONGEST_ABSTRACT else ""
    )
    left_over = [line for text in paragraphs for line in (text, "")]
    return abstract, [_Part(Heading("Text"), left_over), *rest]


def _with_subheadings_run_in(abstract: _Part, rest: list[_Part]) -> list[_Part]:
    sizes = [(part.heading.text, sum(map(len, part.lines))) for part in rest]
    own = headings.structured_abstract_length(sum(map(len, abstract.lines)), sizes)
    run_in = [
        f"{part.heading.text.rstrip(' .:')}: {' '.join(part.lines).strip()}" for part in rest[:own]
    ]
    return [_Part(abstract.heading, [*abstract.lines, *run_in]), *rest[own:]]


def _entries(parts: list[_Part], spelling: Spelling) -> list[tuple[str, str]]:
    lists = [part.lines for part in parts if headings.is_bibliography(part.heading.text)]
    return [entry for lines in lists for entry in read_entries(lines, spelling)]


def _sections(parts: list[_Part], spelling: Spelling) -> list[Section]:
    sections: list[Section] = []
    kind: SectionKind = "body"
    after_references = False
    numbered = is_numbered([part.heading for part in parts])
    for part, level in zip(parts, heading_levels([part.heading for part in parts]), strict=True):
        printed = part.heading.text
        if headings.is_bibliography(printed):
            after_references = after_references or len(part.lines) > 2
            continue
        previous, kind = kind, headings.section_kind(printed, kind, after_references)
        paragraphs, asides = read_blocks(part.lines, spelling)
        number, words = headings.split_number(printed, lettered=kind == "appendix")
        if paragraphs or number or kind != previous or (part.heading.marks and not numbered):
            heading, text = spelling.readable(words.rstrip(" .:")), "\n\n".join(paragraphs)
            sections.append(Section(heading=heading, text=text, level=level, kind=kind))
        if sections and asides:  # A figure's label or a name may have passed for a heading.
            sections[-1] = sections[-1].but(asides=(*sections[-1].asides, *asides))
    return sections
