"""Choosing the sections and tables of a long paper that fit the model's context."""

import json
import re
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from graphmind.core.engines.llm.client import Ask
from graphmind.core.engines.local.extraction.outline import Part, outline
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import shorten

_CHARACTERS_A_TOKEN = 3.3  # On the safe side for prose with formulas and tables.
_TOKENS_FOR_REPLIES = 12_000  # An answer and its repair.
_TABLES_SHARE = 0.3  # Of the room, where the sections would fill it alone.
_NEEDED_ROLES = ("introduction", "method", "experiments", "conclusion")
_WORD = re.compile(r"\w+")

Text = dict[str, str]


def room_for_text(context_tokens: int, ask: Ask[Any]) -> int:
    """How many more characters fit in a request."""
    tokens = context_tokens - min(_TOKENS_FOR_REPLIES, context_tokens // 3)
    used = sum(len(message["content"]) for message in ask.messages())
    if (room := int(tokens * _CHARACTERS_A_TOKEN) - used) < 0:
        raise BadInput(
            f"A context of {context_tokens:,} tokens is too small for the instructions and the "
            "abstract. Use a model with a larger one, and raise the context size in Settings."
        )
    return room


def fit_paper(paper: Paper, room: int) -> tuple[list[Text], list[str], list[str]]:
    """The sections, the tables as Markdown, and a notice for each of the two that was cut.

    Whole tables are taken, in the paper's order. Nothing of an appendix is.
    """
    whole = [{"heading": s.heading, "text": _text(s, paper.tables)} for s in paper.body]
    appendices = {s.heading for s in paper.sections} - {s.heading for s in paper.body}
    room_for_tables = max(room - _size(whole), _TABLES_SHARE * room)
    tables: list[str] = []
    left_out = []
    for table in (table for table in paper.tables if table.section not in appendices):
        if _size([*tables, table.markdown]) <= room_for_tables:
            tables.append(table.markdown)
        else:
            left_out.append(table.label or "unnumbered")
    sections, notices = _fit_sections(paper, whole, room - _size(tables))
    if left_out:
        labels = shorten(", ".join(dict.fromkeys(left_out)), 200)
        notices.append(f"Tables that did not fit the model's context: {labels}.")
    return sections, tables, notices


def _text(section: Section, tables: Sequence[PaperTable]) -> str:
    """A section with its captions and notes, but without the rows of tables that were read."""
    cells = (cell for table in tables for row in (*table.header, *table.rows) for cell in row)
    read = set(_WORD.findall(" ".join(cells))) if section.asides else set()

    def is_read(aside: str) -> bool:
        words = _WORD.findall(aside)
        return sum(word in read for word in words) > 0.9 * len(words)

    return "\n\n".join([section.text, *(aside for aside in section.asides if not is_read(aside))])


def _fit_sections(paper: Paper, whole: list[Text], room: int) -> tuple[list[Text], list[str]]:
    """Whole sections are taken, the most telling first. The best of the rest fills what is left."""
    if not whole or _size(whole) <= room:
        return whole, []
    kept: dict[int, Text] = {}
    left_out = []
    for index in _most_telling_first(outline(paper)[1:]):
        if _size([*kept.values(), whole[index]]) <= room:
            kept[index] = whole[index]
        else:
            left_out.append(index)
    if beginning := _beginning(whole[left_out[0]], list(kept.values()), room):
        kept[left_out[0]] = beginning
    headings = "; ".join(whole[index]["heading"] or "untitled" for index in sorted(left_out))
    notice = (
        "The paper is too long for the model's context, so the model read about "
        f"{_size(list(kept.values())) / _size(whole):.0%} of it. "
        f"Sections left out or cut short: {shorten(headings, 400)}."
    )
    return [kept[index] for index in sorted(kept)], [notice]


def _most_telling_first(parts: Sequence[Part]) -> list[int]:
    """The parts of a paper take turns, so that each is read. Related work comes last."""
    best = [max((line.contribution for line in part.lines), default=-99) for part in parts]
    ranked = sorted(range(len(parts)), key=lambda index: -best[index])
    by_role = [[index for index in ranked if parts[index].role == role] for role in _NEEDED_ROLES]
    in_turn = [index for index in chain(*zip_longest(*by_role)) if index is not None]
    return in_turn + [index for index in ranked if index not in in_turn]


def _beginning(section: Text, others: Sequence[Text], room: int) -> Text | None:
    text = section["text"][:room]
    while text and (excess := _size([*others, section | {"text": f"{text} …"}]) - room) > 0:
        text = text[:-excess].rpartition(" ")[0]
    return section | {"text": f"{text} …"} if text else None


def _size(parts: Sequence[Text | str]) -> int:
    return len(json.dumps(parts, ensure_ascii=False))
