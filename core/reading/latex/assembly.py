"""From rendered text with its marks to sections, and references with their citing sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from graphmind.core.reading import headings
from graphmind.core.reading.citations import citation, split_passage
from graphmind.core.reading.latex import marks
from graphmind.core.reading.latex.citing import CitationStyle
from graphmind.core.reading.latex.marks import CITED, MARK, Document, plain, tidy
from graphmind.core.reading.latex.tables import to_tables
from graphmind.core.records.paper import Citation, Reference, Section, SectionKind
from graphmind.core.records.tables import PaperTable

_TYPED_NUMBER = re.compile(r"Appendix \w\b|(?:[\dA-Z]|[IVX]+)\.|\d [A-Z]")
_BREAK_AT_EQUATION = re.compile(r"\n\n(?=\[equation\])|(?<=\[equation\])(,?)\n\n(?=[a-z])")
_LONE_CITATION = re.compile(r"\([^()]*\)\.?")
_CROSS_REFERENCES = {"number": "{1}", "parenthesised": "({1})", "named": "{0} {1}"}


@dataclass
class Part:
    """The marked text under one heading."""

    heading: str
    level: int = 1
    kind: SectionKind = "body"
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def split_parts(text: str, document: Document) -> tuple[str, list[Part]]:
    """What precedes the abstract or the first heading, and the parts after it."""
    parts, in_back = [Part("")], False
    opener = parts[0]  # The part whose heading set the current kind.
    for place, piece in enumerate(MARK.split(text)):
        item = document.items[int(piece)] if place % 2 else None
        if isinstance(item, marks.Heading):
            if opener.kind == "body" or item.level <= opener.level:
                previous: SectionKind = "appendix" if opener.kind == "appendix" else "body"
                kind = headings.section_kind(plain(item.text), previous, in_back)
                opener = Part(item.text, item.level, kind)
            parts.append(Part(item.text, item.level, opener.kind))
        elif isinstance(item, marks.Boundary) and item.starts != "abstract":
            in_back = True
            parts.append(opener := Part("", kind="appendix", level=3))
        elif isinstance(item, marks.Boundary):
            parts += [Part("")] * (len(parts) == 1)
        else:
            parts[-1].pieces.append(piece if item is None else marks.mark(int(piece)))
    return parts[0].text, parts[1:]


class Assembler:
    def __init__(self, document: Document, references: dict[str, Reference]) -> None:
        self.tables: list[PaperTable] = []  # Of the sections made so far.
        self._document = document
        self._references = list(references.values())
        self._style = CitationStyle(references)
        self._citations: dict[int, dict[str, Citation]] = defaultdict(dict)

    def section(self, part: Part) -> Section:
        heading = plain(self._resolved(part.heading)).rstrip(".:")
        if _TYPED_NUMBER.match(heading):
            heading = headings.split_number(heading)[1]
        heading = heading or ("Appendix" if part.kind == "appendix" else "Text")
        paragraphs = self.paragraphs(part.text, heading)
        items = self._document.within(part.heading + part.text)
        asides = [self._aside(i, heading) for i in items if isinstance(i, marks.Aside)]
        self.tables += to_tables(items, heading, lambda text: plain(self._resolved(text)))
        return Section(
            heading=heading,
            text="\n\n".join(paragraphs),
            level=part.level if part.heading else 1,
            kind=part.kind,
            asides=tuple(filter(None, asides)),
        )

    def paragraphs(self, text: str, heading: str) -> list[str]:
        found = (tidy(paragraph) for paragraph in self._resolved(text).split("\n\n"))
        text = "\n\n".join(paragraph for paragraph in found if re.search(r"\w", paragraph))
        joined = _BREAK_AT_EQUATION.sub(r"\1 ", text).split("\n\n")
        return [self._finished(paragraph, heading) for paragraph in joined if paragraph]

    def references(self) -> tuple[Reference, ...]:
        return tuple(
            reference.but(citations=tuple(self._citations[number].values()))
            for number, reference in enumerate(self._references)
        )

    def _aside(self, aside: marks.Aside, heading: str) -> str:
        if aside.verbatim:
            return aside.text
        lines = self._resolved(aside.text).split("\n")
        return self._finished("\n".join(map(tidy, lines)), heading)

    def _finished(self, text: str, heading: str) -> str:
        """`text` without its citation marks, which are recorded with their sentences."""
        waiting, removed = [], 0
        for match in CITED.finditer(text):
            waiting.append((match.start() - removed, int(match[1]), match[2]))
            removed += len(match[0]) - len(match[2])
        clean = CITED.sub(r"\2", text)
        waiting.reverse()
        for sentence, end in _sentences(clean) if waiting else ():
            while waiting and waiting[-1][0] < end:
                _, number, marker = waiting.pop()
                if sentence not in self._citations[number]:
                    self._citations[number][sentence] = citation(sentence, marker, heading)
        return clean

    def _resolved(self, text: str) -> str:
        def words(match: re.Match[str]) -> str:
            item = self._document.items[int(match[1])]
            if isinstance(item, marks.Cite):
                preceding = text[max(0, match.start() - 60) : match.start()]
                space = "" if preceding[-1:] in "([“" else " "
                return space + self._style.words(item, preceding)
            if isinstance(item, marks.CrossReference):
                targets = (self._document.labels.get(label, ("", "??")) for label in item.labels)
                return " and ".join(_CROSS_REFERENCES[item.form].format(*t) for t in targets)
            return ""

        return MARK.sub(words, text)


def _sentences(text: str) -> Iterator[tuple[str, int]]:
    """Each sentence and where it ends. A citation typed after the full stop stays with it."""
    start = end = 0
    for sentence in split_passage(text):
        place = text.find(sentence, end)
        start = start if _LONE_CITATION.fullmatch(sentence) and end - start < 1000 else place
        end = place + len(sentence)
        yield text[start:end], end
