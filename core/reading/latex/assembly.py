"""From rendered text with its marks to sections, and references with their citing sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from string import ascii_lowercase

from graphmind.core.paper import Citation, Reference, Section, SectionKind
from graphmind.core.reading import headings
from graphmind.core.reading.citations import citation, split_passage
from graphmind.core.reading.latex import marks
from graphmind.core.reading.latex.marks import (
    CITED,
    MARK,
    Aside,
    Boundary,
    Cite,
    CrossReference,
    Document,
    Heading,
    plain,
    tidy,
)
from graphmind.core.reading.names import surname
from graphmind.core.text import shorten

_FORMS = {"textual": "{0} ({1})", "author": "{0}", "year": "{1}", "(year)": "{1}"}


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
    for place, piece in enumerate(MARK.split(text)):
        item = document.items[int(piece)] if place % 2 else None
        if isinstance(item, Heading):
            previous = parts[-1].kind
            inherits = item.level > 1 and previous != "body"
            outer: SectionKind = "body" if previous == "checklist" else previous
            kind = previous if inherits else headings.section_kind(plain(item.text), outer, in_back)
            parts.append(Part(item.text, item.level, kind))
        elif isinstance(item, Boundary) and item.starts != "abstract":
            in_back = True
            parts.append(Part("Appendix", kind="appendix"))
        elif isinstance(item, Boundary):
            parts += [Part("")] * (len(parts) == 1)
        else:
            parts[-1].pieces.append(piece if item is None else marks.mark(int(piece)))
    return parts[0].text, parts[1:]


class Assembler:
    def __init__(self, document: Document, references: dict[str, Reference]) -> None:
        self._document = document
        self._references = list(references.values())
        self._numbers = {key: number for number, key in enumerate(references)}
        self._names = list(_short_names(self._references))
        self._citations: dict[int, dict[str, Citation]] = defaultdict(dict)

    def section(self, part: Part) -> Section:
        heading = plain(self._resolved(part.heading)).rstrip(".:") or "Text"
        asides = [
            i.text for i in self._document.within(part.heading + part.text) if isinstance(i, Aside)
        ]
        return Section(
            heading=heading,
            text="\n\n".join(self.paragraphs(part.text, heading)),
            level=part.level,
            kind=part.kind,
            asides=tuple(text for aside in asides if (text := self._aside(aside, heading))),
        )

    def paragraphs(self, text: str, heading: str) -> list[str]:
        text = re.sub(
            r"\n\s*+(?=\[equation\])|(?<=\[equation\])(,?) *\n\s*+(?=[a-z])",
            r"\1 ",
            self._resolved(text),
        )
        found = (tidy(paragraph) for paragraph in text.split("\n\n"))
        return [self._finished(text, heading) for text in found if re.search(r"\w", text)]

    def references(self) -> tuple[Reference, ...]:
        return tuple(
            reference.but(citations=tuple(self._citations[number].values()))
            for number, reference in enumerate(self._references)
        )

    def _aside(self, text: str, heading: str) -> str:
        if text.startswith("```"):
            return text
        lines = (tidy(line) for line in self._resolved(text).split("\n"))
        return self._finished("\n".join(lines), heading)

    def _finished(self, text: str, heading: str) -> str:
        """`text` without its citation marks, which are recorded with their sentences."""
        spans, pieces, length, start = [], [], 0, 0
        for match in CITED.finditer(text):
            length += match.start() - start
            spans.append((length, int(match[1]), match[2]))
            length += len(match[2])
            pieces += [text[start : match.start()], match[2]]
            start = match.end()
        clean = "".join([*pieces, text[start:]])
        end, waiting = 0, spans[::-1]
        for sentence in split_passage(clean) if spans else ():
            end = clean.find(sentence, end) + len(sentence)
            while waiting and waiting[-1][0] < end:
                _, number, marker = waiting.pop()
                self._citations[number].setdefault(sentence, citation(sentence, marker, heading))
        return clean

    def _resolved(self, text: str) -> str:
        def replace(match: re.Match[str]) -> str:
            item = self._document.items[int(match[1])]
            if isinstance(item, Cite):
                glued = text[match.start() - 1 : match.start()] not in ("", "(", "[", "“")
                return " " * glued + self._cite(item)
            return self._cross_reference(item) if isinstance(item, CrossReference) else ""

        return MARK.sub(replace, text)

    def _cite(self, cite: Cite) -> str:
        template = _FORMS.get(cite.form, "{0}, {1}")
        if cite.form == "textual" and cite.after:
            template = "{0} ({1}, {2})"
        markers = []
        for key in cite.keys:
            number = self._numbers.get(key.lower())
            marker = key if number is None else template.format(*self._names[number], cite.after)
            markers.append(marker if number is None else marks.cited(number, marker))
        text = "; ".join(markers)
        if cite.form in ("parenthetical", "bare", "(year)"):
            text = f"{cite.before} {text}".lstrip() + (f", {cite.after}" if cite.after else "")
        return f"({text})" if markers and cite.form in ("parenthetical", "(year)") else text

    def _cross_reference(self, reference: CrossReference) -> str:
        template = {"number": "{1}", "parenthesised": "({1})", "named": "{0} {1}"}[reference.form]
        targets = (self._document.labels.get(label, ("", "??")) for label in reference.labels)
        return " and ".join(template.format(*target).strip() for target in targets)


def _short_names(references: list[Reference]) -> Iterator[tuple[str, str]]:
    """As in ("Smith et al.", "2020a"): whatever the paper's style, prose reads best this way."""
    names = [(_authors(reference), str(reference.year or "n.d.")) for reference in references]
    totals, seen = Counter(names), Counter[tuple[str, str]]()
    for name in names:
        letter = ascii_lowercase[seen[name] % 26] if totals[name] > 1 else ""
        seen[name] += 1
        yield name[0], name[1] + letter


def _authors(reference: Reference) -> str:
    surnames = [_with_particles(name) for name in reference.authors[:3]]
    if len(surnames) > 2 or (surnames and re.search(r"et al|\bothers\b", reference.raw)):
        return f"{surnames[0]} et al."
    return " and ".join(surnames) or shorten(reference.title, 40)


def _with_particles(name: str) -> str:
    last = surname(name)
    particles = re.search(rf"(?:\b(?:van|von|der|den|de|del|di|du) )+(?={re.escape(last)}$)", name)
    return (particles[0] if particles else "") + last
