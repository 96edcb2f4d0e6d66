"""Markdown and plain text, as people and PDF converters write them.

Converters do not write valid CommonMark: emphasis breaks at line ends, headings lose their marks
and bullets appear mid-sentence. So this reads lines by their look, and uses no Markdown parser.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from graphmind.core.errors import BadInput
from graphmind.core.paper import Paper, Reference, Section, SectionKind
from graphmind.core.reading import headings
from graphmind.core.reading.citations import link_citations
from graphmind.core.reading.markdown import front
from graphmind.core.reading.markdown.bibliography import read_references, unheaded_list_start
from graphmind.core.reading.markdown.blocks import read_blocks
from graphmind.core.reading.markdown.cleaning import plain_lines, visible_text
from graphmind.core.reading.markdown.outline import Heading, find_headings
from graphmind.core.reading.pdf.spelling import Spelling
from graphmind.core.reading.typography import mend
from graphmind.core.text import shorten

MAX_CHARACTERS = 3_000_000  # About 800 pages.
_LONGEST_ABSTRACT = 600  # Words. More means that the heading after it was lost.
_KEYWORDS = re.compile(r"(?i)(?:key ?words|index terms|ccs concepts)\b")


@dataclass
class _Part:
    heading: Heading
    lines: list[str]


def parse_markdown(text: str, name: str = "The text") -> Paper:
    if len(text) > MAX_CHARACTERS:
        raise BadInput(
            f"{name} is over the limit of {MAX_CHARACTERS:,} characters. "
            "Remove appendices or embedded images and try again."
        )
    text, hidden = visible_text(re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text))
    metadata, text = front.take_metadata(text)
    lines = front.with_abstract_heading(plain_lines(mend(text)))
    if not metadata.title and not any(re.search(r"[^\W\d_]{2}", line) for line in lines):
        raise BadInput(f"{name} has no readable text. Check the file, or give the PDF.")

    outline, spelling = find_headings(lines), Spelling(lines)
    title, start = (metadata.title, 0) if metadata.title else front.find_title(lines, outline)
    abstract, parts = _take_abstract(_parts(lines, outline, start), spelling)
    sections = tuple(_sections(parts, spelling))
    warnings = () if title else ("No title was found, so the first words stand in. Correct it.",)
    return Paper(
        title=title or shorten(abstract or " ".join(lines[:50]), 100) or name,
        abstract=metadata.abstract or abstract,
        date=metadata.date,
        sections=sections,
        references=link_citations(sections, _references(parts, spelling)),
        hidden_text=tuple(hidden),
        warnings=warnings,
    )


def _parts(lines: list[str], outline: dict[int, Heading], start: int) -> list[_Part]:
    """The lines under each heading. The first part has none, and holds what precedes them."""
    outline = {place: heading for place, heading in outline.items() if place >= start}
    has_list = any(headings.is_bibliography(heading.text) for heading in outline.values())
    if not has_list and (place := unheaded_list_start(lines)) and place > start:
        outline[place] = Heading("References", lines=0)
    starts = [(start, Heading("", lines=0)), *sorted(outline.items())]
    ends = [place for place, _ in starts[1:]] + [len(lines)]
    return [
        _Part(heading, lines[place + heading.lines : end])
        for (place, heading), end in zip(starts, ends, strict=True)
    ]


def _take_abstract(parts: list[_Part], spelling: Spelling) -> tuple[str, list[_Part]]:
    """The abstract, and the parts after it. The authors before it are dropped."""
    first = next((i for i, part in enumerate(parts) if front.opens_paper(part.heading)), 0)
    labelled = headings.is_abstract(parts[first].heading.text)
    if labelled:
        lines, rest = parts[first].lines, parts[first + 1 :]
    else:
        if sum(len(line) for part in parts[1:first] for line in part.lines) > 3000:
            first = 1  # Those are sections with unusual names.
        lines, rest = (
            [line for part in parts[: first or 1] for line in part.lines],
            parts[first or 1 :],
        )
    paragraphs = [
        paragraph
        for paragraph in read_blocks(lines, spelling)[0]
        if not _KEYWORDS.match(paragraph) and not _is_byline(paragraph)
    ]
    if not labelled or sum(len(text.split()) for text in paragraphs) > _LONGEST_ABSTRACT:
        taken = int(bool(paragraphs) and len(paragraphs[0].split()) <= _LONGEST_ABSTRACT)
        left = [line for paragraph in paragraphs[taken:] for line in (paragraph, "")]
        paragraphs, rest = paragraphs[:taken], [_Part(Heading("Text"), left), *rest]
    return " ".join(paragraphs), rest


def _is_byline(paragraph: str) -> bool:
    words = paragraph.split()
    ordinary = sum(word.islower() and word.isalpha() for word in words) / max(1, len(words))
    return ordinary < (
        0.5 if front.AFFILIATION.search(paragraph) else 0.25
    ) and paragraph.isascii() | bool(front.AFFILIATION.search(paragraph))


def _references(parts: list[_Part], spelling: Spelling) -> list[Reference]:
    lists = [part.lines for part in parts if headings.is_bibliography(part.heading.text)]
    return read_references([line for lines in lists for line in (*lines, "")], spelling)


def _sections(parts: list[_Part], spelling: Spelling) -> Iterator[Section]:
    kind: SectionKind = "body"
    after_references = False
    for part, level in zip(parts, _levels([part.heading for part in parts]), strict=True):
        printed = part.heading.text
        if headings.is_bibliography(printed):
            after_references = after_references or len(part.lines) > 2
            continue
        if level == 1 or kind != "acknowledgements":
            kind = headings.section_kind(printed, kind, after_references)
        paragraphs, asides = read_blocks(part.lines, spelling)
        number, words = headings.split_number(printed, lettered=kind == "appendix")
        if (
            paragraphs
            or asides
            or number
            or headings.is_usual(printed)
            or part.heading.marks
            and level == 1
        ):
            yield Section(
                heading=spelling.readable(words.rstrip(" .:")),
                text="\n\n".join(paragraphs),
                level=level,
                kind=kind,
                asides=tuple(asides),
            )


def _levels(outline: list[Heading]) -> Iterator[int]:
    """Numbers decide where there are any, since converters give every heading the same marks."""
    numbers = [headings.split_number(heading.text)[0] for heading in outline]
    numbered, roman = sum(map(bool, numbers)) >= 3, "II" in numbers
    top = min((heading.marks for heading in outline if heading.marks), default=1)
    parent = 0
    for heading, number in zip(outline, numbers, strict=True):
        if number:
            parent = 2 if roman and number.strip("IVX") else number.count(".") + 1
            yield parent
        elif numbered and heading.marks <= top:
            if (
                headings.is_usual(heading.text)
                and not parent > 1
                or headings.section_kind(heading.text) != "body"
                or headings.is_bibliography(heading.text)
                or heading.text.startswith("A ")
            ):
                parent = 0
            yield min(parent + 1, 3)
        else:
            yield max(1, heading.marks - top + 1)
