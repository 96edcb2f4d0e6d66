"""Cuts the authors' reply into the parts that may each answer one objection."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from graphmind.core.language.cues import cue
from graphmind.core.support.text import fold

QUOTED_WORDS = 5  # In a row, for words to count as taken from the review.
QUOTED_SHARE = 0.5  # Of a line's runs of that many words.
LONGEST_HEADING = 200  # Characters.
SHORTEST_PART = 25

_LINE = re.compile(r"[^\n]*\w[^\n]*|\|[^\n]*")
_LABEL = re.compile(
    r"\W{0,8}(?i:(?:re(?:sponse|ply)?|answer)(?: to|:)? \W{0,2})?"
    r"(?P<list>[WQ]|(?i:weakness|question|concern|comment|point|issue))s?\W{0,2}(?P<number>\d+)"
)
_HEADING = re.compile(r"[ >]*#+ .*|[\W\d]{0,6}\*\*[^*]+\*\*(?: ?\([^()]*\))?\W*")
_COLLECTS = cue(  # Such a heading stands over answers to several points.
    r"summary|responses?|rebuttal|revisions?|updates?|changes|general|global|common|concerns|list",
    r"(new|additional) (experiments?|results|analys[ei]s|clarifications)|clarifications|dear",
)
_ITEM = re.compile(r"[-*+•] |\W{0,3}\d{1,2}[.)]|\*\*")
_REFERENCE = re.compile(r"\W{0,4}\[\w{1,4}\\?\]:? [A-Z\"“]|\W*References?\W*$")


class Part(NamedTuple):
    heading: str  # What it stands under: a title, or the authors' quotation of the review.
    start: int  # In the reply.
    end: int
    text: str
    quotes: bool  # The heading is a quotation of the review.
    is_whole: bool  # It is all that stands under its heading.

    @property
    def label(self) -> tuple[str, int] | None:
        """("W", 2) where it says that it answers the second weakness."""
        found = _LABEL.match(self.heading or self.text)
        return (found["list"][0].upper(), int(found["number"])) if found else None


@dataclass
class _Section:
    heading: list[str] = field(default_factory=list)
    lines: list[re.Match[str]] = field(default_factory=list)
    quotes: bool = False
    is_labelled: bool = False

    @property
    def is_one_answer(self) -> bool:
        is_specific = self.heading and not _COLLECTS.search(self.heading[-1])
        return bool(self.quotes or self.is_labelled or is_specific)

    @property
    def holds_titles(self) -> bool:
        """Whether a bold line within it is a minor heading, and begins no new answer."""
        is_major = self.heading and self.heading[0].startswith("#")
        return bool(self.quotes or self.is_labelled or (is_major and self.is_one_answer))


@lru_cache(maxsize=64)
def parts_of(reply: str, review: str) -> list[Part]:
    """A section that answers one point is one part. In any other, each paragraph or item is."""
    parts = []
    for section in _sections(reply, word_runs(review)):
        heading, whole = "\n".join(section.heading), section.is_one_answer
        for lines in filter(None, [section.lines] if whole else _blocks(section.lines)):
            start, end = lines[0].start(), lines[-1].end()
            parts.append(Part(heading, start, end, reply[start:end], section.quotes, whole))
    return [part for part in parts if part.is_whole or len(part.text) >= SHORTEST_PART]


def word_runs(text: str) -> set[tuple[str, ...]]:
    """Every run of `QUOTED_WORDS` words, by which a quotation is known despite small changes."""
    words = list(filter(None, map(fold, text.split())))
    return set(zip(*(words[i:] for i in range(QUOTED_WORDS)), strict=False))


def _sections(reply: str, review: set[tuple[str, ...]]) -> list[_Section]:
    sections = [_Section()]
    for line in _LINE.finditer(reply):
        text, last = line[0].rstrip(), sections[-1]
        if _REFERENCE.match(text) and not _LABEL.match(text):
            continue
        runs = word_runs(text)
        quotes = len(runs & review) > QUOTED_SHARE * len(runs)
        is_short, is_labelled = len(text) < LONGEST_HEADING, bool(_LABEL.match(text))
        is_title = is_short and _HEADING.fullmatch(text) and not text.strip("*# ").startswith("Tab")
        is_title = is_title or (is_short and text.startswith(">") and _is_in_prose(last))
        is_minor = last.holds_titles and not text.startswith(("#", ">"))
        if not (quotes or is_labelled or (is_title and not is_minor)):
            last.lines.append(line)
            continue
        if last.lines or not last.holds_titles or (is_labelled and not last.quotes):
            sections.append(last := _Section())
        last.quotes |= quotes
        last.is_labelled |= is_labelled
        if quotes or is_short:
            last.heading.append(text.strip())
        else:
            last.lines.append(line)
    return sections


def _is_in_prose(section: _Section) -> bool:
    """Whether a blockquote here restates a point. Under a heading, it is often the answer."""
    return not section.lines[-1][0].startswith(">") if section.lines else not section.heading


def _blocks(lines: Sequence[re.Match[str]]) -> Iterator[list[re.Match[str]]]:
    """Paragraphs and list items, each with its table, its formulas and the items below it."""
    block: list[re.Match[str]] = []
    for line in lines:
        is_attached = line[0].startswith((" ", "\t", "|", "$", "\\", "Table", "**Table"))
        is_announced = block and block[-1][0].rstrip("* ").endswith(":")
        if block and not is_attached and not (is_announced and not _ITEM.match(line[0])):
            yield block
            block = []
        block.append(line)
    if block:
        yield block
