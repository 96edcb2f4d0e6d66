"""Placeholders in rendered text, for what can be settled only when the whole paper is known.

Rendering gives plain strings. A heading, aside, citation or cross-reference stands in them as a
mark, made of private-use characters, that indexes a list of these records.
"""

import re
from dataclasses import dataclass, field

from graphmind.core.reading.tables import Spanning
from graphmind.core.records.paper import HiddenText

MARKS = re.compile("[\ue000-\ue00f]")
MARK = re.compile("\ue000(\\d+)\ue001")
SOFT_SPACE = "\ue002"  # A space only if a word follows: \xspace.
CITED = re.compile("\ue003(\\d+)\ue004([^\ue005]*)\ue005")  # A reference's number, and its marker.


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Aside:
    text: str
    verbatim: bool = False


@dataclass(frozen=True, kw_only=True)
class Caption(Aside):
    kind: str  # "Table", "Figure" and so on.
    number: str
    words: str
    float: int  # The same for all that one float holds.


@dataclass(frozen=True, kw_only=True)
class Tabular(Aside):
    rows: list[list[Spanning]]
    rules: set[int]  # The rows that have a rule above them.
    float: int


@dataclass(frozen=True)
class Cite:
    keys: tuple[str, ...]
    form: str  # "parenthetical", "textual", "bare", "author", "year" or "(year)".
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class CrossReference:
    labels: tuple[str, ...]
    form: str  # "number", "parenthesised" or "named".


@dataclass(frozen=True)
class Boundary:
    starts: str  # "abstract", "appendix" or "references".


Item = Heading | Aside | Cite | CrossReference | Boundary | HiddenText


@dataclass
class BibItem:
    """An entry of a thebibliography list."""

    key: str
    label: str
    blocks: list[str]
    title: str = ""


@dataclass
class Document:
    """What rendering learns besides the running text."""

    items: list[Item] = field(default_factory=list)
    front: dict[str, str] = field(default_factory=dict)  # Title, subtitle, abstract, date, authors.
    labels: dict[str, tuple[str, str]] = field(default_factory=dict)  # As ("Figure", "2").
    bib_files: list[str] = field(default_factory=list)
    bib_items: dict[str, BibItem] = field(default_factory=dict)
    uncited: list[str] = field(default_factory=list)  # Keys from \nocite.

    def mark(self, item: Item) -> str:
        self.items.append(item)
        return mark(len(self.items) - 1)

    def marks_of(self, text: str, *kinds: type[Item]) -> str:
        """Only those marks in `text` that stand for one of `kinds`."""
        return "".join(
            m[0] for m in MARK.finditer(text) if isinstance(self.items[int(m[1])], kinds)
        )

    def within(self, text: str) -> list[Item]:
        """The items marked in `text`, with those inside its headings and asides."""
        found = []
        for number in MARK.findall(text):
            found.append(item := self.items[int(number)])
            if isinstance(item, Aside | Heading):
                found += self.within(item.text)
        return found


def mark(index: int) -> str:
    return f"\ue000{index}\ue001"


def cited(number: int, marker: str) -> str:
    return f"\ue003{number}\ue004{marker}\ue005"


def plain(text: str) -> str:
    """Finished text on one line, without whatever is still marked in it."""
    return tidy(CITED.sub(r"\2", MARK.sub("", text)))


def tidy(text: str) -> str:
    text = re.sub(f"{SOFT_SPACE}(?=[\\w(\\[“\ue003])", " ", text).replace(SOFT_SPACE, "")
    text = " ".join(text.split()).replace("( ", "(")
    return re.sub(r" (?=[,;)]|[.:](?: |$))", "", text)
