"""A paper as it was read."""

import datetime as dt
from typing import Literal

from pydantic import Field

from graphmind.core.records.tables import PaperTable
from graphmind.core.support.record import Record
from graphmind.core.support.text import locate, squeeze

SectionKind = Literal["body", "appendix", "checklist", "acknowledgements"]
# An article is in a journal or in proceedings. "web" covers software, data and posts.
ReferenceKind = Literal["article", "preprint", "book", "thesis", "report", "web", "unknown"]


class Section(Record):
    heading: str
    text: str  # Prose only, with a blank line between paragraphs.
    level: int = 1
    kind: SectionKind = "body"
    asides: tuple[str, ...] = ()  # Captions, footnotes and tables, kept out of the sentences.
    page_starts: tuple[tuple[int, int], ...] = ()  # (offset in `text`, page from 1), ascending.

    def page_at(self, offset: int) -> int | None:
        return next((page for start, page in reversed(self.page_starts) if start <= offset), None)


class Citation(Record):
    """One sentence that cites a reference."""

    sentence: str
    marker: str = ""  # The part of the sentence that points to the reference.
    section: str = ""


class Reference(Record):
    id: str
    title: str
    authors: tuple[str, ...] = ()
    year: int | None = None
    arxiv_id: str | None = None
    doi: str | None = None
    venue: str = ""  # The journal or proceedings as printed, without volume and pages.
    et_al: bool = False  # The list of authors is cut short.
    kind: ReferenceKind = "unknown"
    doubtful: bool = False  # Its title, authors or year may be misread.
    raw: str = ""
    citations: tuple[Citation, ...] = ()


class HiddenText(Record):
    """Text that a reader of the page cannot see. It takes no part in the analysis."""

    text: str
    page: int | None = None
    reason: str


class Quote(Record):
    text: str
    section: str = ""
    page: int | None = None
    verified: bool = False


class Doubt(Record):
    """A warning that the title or the abstract may be misread. Correcting that field ends it."""

    field: Literal["title", "abstract"]
    text: str


class Paper(Record):
    title: str
    abstract: str = ""
    date: dt.date | None = None
    arxiv_id: str | None = None
    venue: str = ""  # The edition that its banner names, as in "ICLR 2026".
    # The same for a workshop's conference. Left out of JSON and hashes if there is none.
    host: str = Field(default="", exclude_if=lambda host: not host)
    sections: tuple[Section, ...] = ()  # Without the abstract and the reference list.
    references: tuple[Reference, ...] = ()
    tables: tuple[PaperTable, ...] = ()
    hidden_text: tuple[HiddenText, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def problems(self) -> tuple[str, ...]:
        """All that the reader is told about how the file was read."""
        return (*(doubt.text for doubt in self.doubts), *self.warnings)

    def corrected(self, title: str | None, abstract: str | None) -> "Paper":
        """The paper with these in place of what was read. None leaves a field as it is."""
        given = {k: v for k, v in (("title", title), ("abstract", abstract)) if v is not None}
        return self.but(**given, doubts=[d for d in self.doubts if d.field not in given])

    @property
    def body(self) -> tuple[Section, ...]:
        return tuple(section for section in self.sections if section.kind == "body")

    def quote(self, text: str) -> Quote:
        """Check `text` against the paper, and record where it stands."""
        text = squeeze(text)
        for section in self.quotable():
            if span := locate(text, section.text):
                page = section.page_at(span[0])
                return Quote(text=text, section=section.heading, page=page, verified=True)
        return Quote(text=text)

    def surroundings(self, quote: Quote, width: int = 300) -> tuple[str, str, str] | None:
        """The text before a quote, the quote as the paper spells it, and the text after."""
        for section in self.quotable():
            if span := locate(quote.text, section.text):
                (start, end), text = span, section.text
                return text[max(0, start - width) : start], text[start:end], text[end : end + width]
        return None

    def quotable(self) -> list[Section]:
        """Every text that a quote may come from, each as a section."""
        first_page = ((0, 1),) if any(section.page_starts for section in self.sections) else ()
        return [
            Section(heading="Abstract", text=self.abstract, page_starts=first_page),
            Section(heading="Title", text=self.title, page_starts=first_page),
            *self.sections,
            *(Section(heading=s.heading, text=aside) for s in self.sections for aside in s.asides),
        ]
