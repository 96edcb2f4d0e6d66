"""Sentences that a model picks by number, so that it cannot misquote them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from graphmind.core.engines.local.extraction.outline import Line, outline
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.records.paper import Paper

BORNE_OUT = 0.5  # The share of the terms in a model's words that the paper must use.


def own_lines(paper: Paper) -> list[Line]:
    """The readable sentences that are about the paper's own work, in order."""
    lines = [line for part in outline(paper) for line in part.lines if line.readable]
    return [line for line in lines if line.role != "background" and not line.background] or lines


def by_relevance(lines: Sequence[Line], topic: str) -> list[Line]:
    """First those that are most like `topic`, and that read most like a contribution."""
    vectors = topic_vectors([topic, *(line.text for line in lines)])
    telling = np.clip([line.contribution for line in lines], -3, 1)
    order = np.argsort(-(vectors[1:] @ vectors[0] + 0.05 * telling), kind="stable")
    return [lines[index] for index in order]


def first_few(ranked: Iterable[Line], limit: int) -> list[Line]:
    """The best that do not repeat one another word for word, back in the paper's order."""
    distinct: dict[str, Line] = {}
    for line in ranked:
        distinct.setdefault(line.text, line)
    return sorted(list(distinct.values())[:limit], key=lambda line: line.position)


def one_of(numbers: Collection[int]) -> Any:
    """A server that enforces schemas allows only these. The caller drops any other number."""
    return Annotated[int, Field(json_schema_extra={"enum": list(numbers)})]


def list_of(item: Any, fewest: int, most: int) -> Any:
    """As with `one_of`, only the server enforces the length. The caller cuts a longer list."""
    return Annotated[list[item], Field(json_schema_extra={"minItems": fewest, "maxItems": most})]


def text_of(most: int, kind: Any = str) -> Any:
    """A small model can repeat itself until the timeout, unless the server ends the string."""
    return Annotated[kind, Field(json_schema_extra={"maxLength": most})]
