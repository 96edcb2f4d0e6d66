"""Splits a paper into sentences, headings and table cells, each with its words and its place."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from graphmind.core.language.sections import Role, section_roles
from graphmind.core.records.experiments import Mention
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.text import fold, sentences, shorten, squeeze

Zone = Role | Literal["appendix"]
Form = Literal["prose", "heading", "caption", "header", "label", "cell"]  # A label begins a row.

CITATION = "@"  # The word that stands for one or more citation markers.
UNKNOWN = ""  # In place of the id of a reference that is not in the list.
MAX_PASSAGES = 8000  # About a hundred pages.
MAX_LENGTH = 5000  # Characters of one passage. Only text without full stops has more.
_FIRST_SIGN = 0xF0000  # Each marker is swapped for a private-use character, from this one on.
_SIGNS = "[\U000f0000-\U000ffffd]"
_RUN = rf"{_SIGNS}(?:[;,]? ?{_SIGNS})*"
_WORD = re.compile(
    rf"[^\W_]\w*(?:(?:[-‐–@&]|\.(?=\d))\w+)*(?:\++(?!\w))?|[(\[] ?{_RUN} ?[)\]]|{_RUN}|\S"
)
# A citation that leads to no reference still shows that a name comes before it.
_UNLINKED = (
    r"\[[1-9]\d{0,2}(?:[,–-] ?\d{1,3})*\]"
    r"|[A-Z][a-z]+(?: et al\.?,? | (?:&|and) [A-Z][a-z]+, )(?:\d{4}[a-z]?|\(\d{4}[a-z]?\))"
)
_MARKUP = re.compile(r"\\(?:math|text|bold|operator|rm|bf)[a-z]*|<[^<>]{1,40}>|[{}$*~^†‡∗\\]")
_CAPTION = re.compile(r"(?i:(tab)(?:le|\.)|fig(?:ure|\.)) ?([A-Z]?\.?\d+(?:\.\d+)?|[IVX]+)\b")
_ROW_END = re.compile(r"\n|</tr>")
_CELL_END = re.compile(r"\||</t[dh]>| (?=[-−+]?\d+\.\d+(?: |$|%|±))")
_HAS_WORD = re.compile(r"[^\W\d_].*[^\W_]|\[\d")


class Word(NamedTuple):
    text: str
    key: str  # See `key_of`.
    start: int  # In the passage's `plain` text.
    cites: tuple[str, ...] = ()  # The ids of the references, if it is a citation.


@dataclass(frozen=True, eq=False)
class Grid:
    """A table, whether it was read or is only rows of text."""

    caption: str
    numeric: float  # The share of its cells that are numbers.
    deviations: tuple[str, ...]  # Its cells that have a ± value.


@dataclass(eq=False)
class Passage:
    text: str
    section: str
    zone: Zone
    form: Form = "prose"
    page: int | None = None
    table: str | None = None
    lead: str = ""  # What introduces it: a paragraph's first words, or the head of a column.
    grid: Grid | None = None
    line: int = 0  # Which header row, or which column, of the grid it is in.
    plain: str = ""  # The text without markup.
    words: list[Word] = field(default_factory=list)

    @property
    def place(self) -> Mention:
        text = shorten(self.text, 400)
        return Mention(text=text, section=self.section, page=self.page, table=self.table)

    @property
    def is_experimental(self) -> bool:
        """Whether it is in a table, a caption or a section of experiments."""
        return self.zone == "experiments" or self.form not in ("prose", "heading")


@lru_cache(maxsize=2**16)
def key_of(name: str) -> str:
    """What the spellings of one name share. A plus counts, as "DER++" is not "DER"."""
    return "+".join(map(fold, name.split("+")))


def split_words(text: str) -> list[str]:
    return _WORD.findall(text)


def read_passages(paper: Paper) -> list[Passage]:
    """The title, the abstract, the body and the appendices. A checklist is left out."""
    passages = list(islice(_passages(paper), MAX_PASSAGES))
    cited: dict[str, dict[str, None]] = defaultdict(dict)
    for reference in paper.references:
        for citation in reference.citations:
            cited[citation.marker][reference.id] = None
    markers = sorted(filter(None, cited), key=lambda marker: (-len(marker), marker))
    signs = {marker: chr(_FIRST_SIGN + i) for i, marker in enumerate(markers, 1)}
    ids = {signs[marker]: cited[marker] for marker in markers} | {chr(_FIRST_SIGN): {UNKNOWN: None}}
    any_marker = re.compile("|".join([*map(re.escape, markers), _UNLINKED]))

    def sign(marker: re.Match[str]) -> str:
        return signs.get(marker[0], chr(_FIRST_SIGN))

    def word(text: str, start: int) -> Word:
        if text.isascii() or not (cites := [id for letter in text for id in ids.get(letter, ())]):
            return Word(text, key_of(text), start)
        return Word(CITATION, "", start, tuple(dict.fromkeys(cites)))

    for passage in passages:
        passage.plain = _MARKUP.sub("", any_marker.sub(sign, passage.text[:MAX_LENGTH]))
        if passage.form == "heading" and passage.plain.isupper() and " " in passage.plain:
            passage.plain = passage.plain.title()  # Or each word would look like an acronym.
        passage.words = [word(found[0], found.start()) for found in _WORD.finditer(passage.plain)]
    return passages


def _passages(paper: Paper) -> Iterator[Passage]:
    first_page = 1 if any(section.page_starts for section in paper.sections) else None
    yield Passage(paper.title, "Title", "abstract", "heading", first_page)
    for sentence in sentences(paper.abstract):
        yield Passage(sentence, "Abstract", "abstract", page=first_page)
    roles = section_roles(paper.body)
    zones: list[tuple[Section, Zone]] = [
        (section, next(roles) if section.kind == "body" else "appendix")
        for section in paper.sections
        if section.kind in ("body", "appendix")
    ]
    zone_of = {section.heading: zone for section, zone in reversed(zones)}
    read = [table for table in paper.tables if table.rows]
    for table in read:
        zone = zone_of.get(table.section, "experiments")
        at = Passage("", table.section, zone, page=table.page, table=table.label)
        yield from _caption(table.caption, at)
        yield from _cells(table, at)
    by_label = {table.label: table for table in paper.tables}
    contents = _contents(" ".join(c for t in read for row in (*t.header, *t.rows) for c in row))
    for section, zone in zones:
        yield from _prose(section, zone)
        yield from _asides(section, zone, by_label, contents)
    headings = {"Abstract", *(section.heading for section in paper.sections)}
    strays = (c for r in paper.references for c in r.citations if c.section not in headings)
    for sentence, heading in dict.fromkeys((c.sentence, c.section) for c in strays):
        yield Passage(sentence, heading, "background")


def _prose(section: Section, zone: Zone) -> Iterator[Passage]:
    yield Passage(section.heading, section.heading, zone, "heading", section.page_at(0))
    offset, title = 0, ""
    for paragraph in section.text.split("\n\n"):
        found = sentences(paragraph)
        opening = found[0].partition(":")[0].split() if found else []
        title = " ".join(opening) if len(opening) < 5 else title  # A run-in heading lasts.
        lead, start = f"{title} {' '.join(opening[:2])}", offset
        for sentence in found:
            start = max(start, section.text.find(sentence[:30], start, offset + len(paragraph)))
            yield Passage(sentence, section.heading, zone, page=section.page_at(start), lead=lead)
        offset += len(paragraph) + 2


def _asides(
    section: Section, zone: Zone, tables: dict[str, PaperTable], read: set[str]
) -> Iterator[Passage]:
    """Captions, footnotes, and the tables that are known only as rows of text.

    `tables` is by label, and `read` has the words and numbers of the tables that were read.
    """
    at = Passage("", section.heading, zone)
    labels = [_table_label(aside) for aside in section.asides]
    for i, aside in enumerate(section.asides):
        is_caption = _CAPTION.match(aside)
        is_rows = not is_caption and _CELL_END.search(aside)
        nearby = [i - 1, i + 1] if is_rows else [i]
        j = next((j for j in nearby if 0 <= j < len(labels) and labels[j]), None)
        label = None if j is None else labels[j]
        table = tables.get(label or "")
        here = replace(at, table=label, page=table.page if table else None)
        if is_caption:
            yield from () if table and table.rows else _caption(aside, here)
        elif not is_rows:
            yield from (replace(at, text=sentence) for sentence in sentences(aside))
        elif len((found := _contents(aside)) & read) < 0.8 * len(found):
            yield from _cells(_loose_table(aside, "" if j is None else section.asides[j]), here)


def _table_label(aside: str) -> str | None:
    caption = _CAPTION.match(aside)
    return caption[2] if caption and caption[1] else None


def _contents(text: str) -> set[str]:
    return set(filter(None, map(key_of, split_words(_MARKUP.sub(" ", text)))))


def _loose_table(text: str, caption: str) -> PaperTable:
    """Rows that are cut at bars, tags and numbers. They are not equally long."""
    lines = [_CELL_END.split(line.strip("| ")) for line in _ROW_END.split(text)]
    rows = [tuple(squeeze(_MARKUP.sub("", cell)) for cell in line) for line in lines]
    rows = [row for row in rows if any(map(fold, row))]
    top = next((i for i, row in enumerate(rows[:3]) if any(map(_is_number, row[1:]))), 1)
    return PaperTable(caption=caption, header=tuple(rows[:top]), rows=tuple(rows[top:]))


def _caption(text: str, at: Passage) -> Iterator[Passage]:
    for sentence in sentences(text):
        yield replace(at, text=sentence, form="caption", lead="table" if at.table else "figure")


def _cells(table: PaperTable, at: Passage) -> Iterator[Passage]:
    """The cells that have words. A cell that spans is given once."""
    cells = [cell for row in table.rows for cell in row if cell]
    numeric = sum(map(_is_number, cells)) / max(len(cells), 1)
    deviations = tuple(cell for cell in cells if "±" in cell or "\\pm" in cell)
    at = replace(at, grid=Grid(table.caption, numeric, deviations))
    for i, row in enumerate(table.header):
        for cell in dict.fromkeys(filter(_HAS_WORD.search, row)):
            yield replace(at, text=cell, form="header", lead=row[0] * (cell != row[0]), line=-1 - i)
    seen, group = set(), ""
    for row in table.rows:
        if spans := len(row) > 1 and len(set(row)) == 1:  # It heads the rows below it.
            group = row[0]
        first_number = next((i for i, cell in enumerate(row) if _is_number(cell)), 0)
        for column, cell in enumerate(row[:1] if spans else row):
            if (column, cell) not in seen and _HAS_WORD.search(cell) and not _is_number(cell):
                seen.add((column, cell))
                heads = dict.fromkeys(h[column] for h in table.header if column < len(h))
                lead = "spanning" if spans else " ".join([*heads, group])
                form: Form = "label" if column < first_number else "cell"
                yield replace(at, text=cell, form=form, lead=lead, line=column)


@lru_cache(maxsize=2**12)
def _is_number(cell: str) -> bool:
    letters, digits = sum(map(str.isalpha, cell)), sum(map(str.isdigit, cell))
    return digits > 2 * letters and not cell[0].isalpha() and cell[0] != "["
