"""Sentences that a model picks by number, so that it cannot misquote them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import zip_longest
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from graphmind.core.engines.local.extraction.assembly import own_name
from graphmind.core.engines.local.extraction.claims import claim_lines
from graphmind.core.engines.local.extraction.methods import described_methods
from graphmind.core.engines.local.extraction.outline import Line, lines_of, outline
from graphmind.core.engines.local.extraction.statements import Statements
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.records.graph import NodeType, PaperGraph
from graphmind.core.records.paper import Paper

BORNE_OUT = 0.5  # The share of the terms in a model's words that the paper must use.
_POSSIBLE = 0.1  # The least probability of a new contribution that is worth a model's look.


def candidates(paper: Paper, draft: PaperGraph, limit: int) -> dict[NodeType, list[Line]]:
    """The sentences to offer for each level of the graph: the draft's own, then the next best.

    Claims and methods come from the local engine's models, which pass over other people's work.
    """
    parts = outline(paper)
    name = own_name(paper, parts)
    sections = [lines for _, lines in described_methods(parts, name)]
    results = [line for line in lines_of(parts, "experiments") if line.readable]
    ranked: dict[NodeType, list[Line]] = {
        "claim": claim_lines(Statements(paper.title, parts, name), limit=limit, least=_POSSIBLE),
        "method": [line for turn in zip_longest(*sections) for line in turn if line],
        "experiment": by_relevance(results, f"{paper.title} {paper.abstract}"),
    }
    by_text = {line.text: line for part in reversed(parts) for line in part.lines}
    return {
        kind: [by_text[n.statement] for n in draft.of_type(kind) if n.statement in by_text] + lines
        for kind, lines in ranked.items()
    }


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


def text_of(most: int) -> Any:
    """A small model can repeat itself until the timeout, unless the server ends the string."""
    return Annotated[str, Field(json_schema_extra={"maxLength": most})]
