"""The body of a paper as sentences, with the role of each section."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path

from graphmind.core.engines.local.extraction.contributions import contribution_scores
from graphmind.core.language.sections import Role, is_quotable, section_roles
from graphmind.core.models.abstracts import is_background
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.paper import Paper, Section
from graphmind.core.support.text import sentences

MAX_SENTENCES = 3000  # About a hundred pages. Only a book has more.
_LIST_ITEM = re.compile(r"^(?:[-–•*·▪]|\(?(?:\d|[ivx]{1,3}|[a-e])[.)])\s+")
_NUMBER = r"\(?(?:\d|[ivx]{1,3})\)\s"
# A numbered item within a paragraph stands alone only if it is a sentence of its own.
_NEXT_BLOCK = re.compile(
    rf"\n\n|(?<=\.)\s(?={_NUMBER})|(?<=[:;])(?: and)?\s(?={_NUMBER}[Ww]e )|\s(?=[•▪]\s)"
)


@dataclass(frozen=True)
class Line:
    text: str
    role: Role
    position: int  # Among all the sentences of the paper.
    contribution: float  # In log-odds.
    background: bool  # Known only in the abstract.
    opens: bool  # It begins a paragraph or an item of a list.

    @cached_property
    def readable(self) -> bool:
        """Whether it is prose that can be quoted on its own."""
        if self.role == "abstract":
            return 3 < len(self.text.split()) < 150 and not self.text.endswith(":")
        return is_quotable(self.text)


@dataclass(frozen=True)
class Part:
    heading: str
    role: Role
    lines: tuple[Line, ...]
    asides: tuple[str, ...] = ()
    level: int = 1

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def outline(paper: Paper, weights: Path = WEIGHTS) -> list[Part]:
    """The abstract, then each section of the body."""
    sections = [Section(heading="Abstract", text=paper.abstract), *paper.body]
    roles: list[Role] = ["abstract", *section_roles(paper.body)]
    blocks = [[sentences(paper.abstract)], *(_blocks(section.text) for section in paper.body)]
    passages, room = [], MAX_SENTENCES
    for section, its_blocks in zip(sections, blocks, strict=True):
        passages.append((section.heading, list(chain.from_iterable(its_blocks))[:room]))
        room -= len(passages[-1][1])
    scores = contribution_scores([("Title", [paper.title]), *passages], weights)
    background = dict(enumerate(is_background(passages[0][1], weights), start=1))
    openers = {block[0] for block in chain.from_iterable(blocks) if block}
    parts, start = [], 1
    for section, role, (_, texts) in zip(sections, roles, passages, strict=True):
        lines = tuple(
            Line(text, role, i, scores[i], background.get(i, False), text in openers)
            for i, text in enumerate(texts, start)
        )
        parts.append(Part(section.heading, role, lines, section.asides, section.level))
        start += len(texts)
    return parts


def lines_of(parts: Sequence[Part], *roles: Role) -> list[Line]:
    return [line for part in parts if part.role in roles for line in part.lines]


def _blocks(text: str) -> list[list[str]]:
    """The sentences of each paragraph and of each item of a list, without its bullet."""
    blocks = (_LIST_ITEM.sub("", block.strip()) for block in _NEXT_BLOCK.split(text))
    return [[line for line in sentences(block) if len(line) > 3] for block in blocks]
