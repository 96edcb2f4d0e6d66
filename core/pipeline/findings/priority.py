"""Puts each priority statement ("we are the first to") under its claim, with its own search."""

from collections.abc import Sequence
from functools import lru_cache

from graphmind.core.models.priority import priority_statements
from graphmind.core.models.terms import likeness
from graphmind.core.records.assessment import Finding, PriorityStatement
from graphmind.core.records.graph import Node
from graphmind.core.records.paper import Paper

MATCHES = 2
_RELATED = 0.45  # The cosine under which a passage says nothing about the statement.


@lru_cache(maxsize=4)
def priority_claims(paper: Paper) -> list[Node]:
    """Each priority statement as a claim, so that it can be searched for as one."""
    return [
        Node(id="priority", type="claim", label=quote.text, quote=quote)
        for quote in priority_statements(paper)
    ]


def with_priority_statements(
    findings: Sequence[Finding], searched: Sequence[Finding]
) -> list[Finding]:
    """`searched` has the passages of earlier work that are closest to each priority claim."""
    statements: list[list[PriorityStatement]] = [[] for _ in findings]
    claims = [finding.claim.statement for finding in findings]
    for found in searched:
        matches = [m for m in found.matches if m.similarity >= _RELATED and m.candidate.came_first]
        matches.sort(key=lambda match: -match.similarity)
        statements[likeness([found.claim.statement], claims).argmax()].append(
            PriorityStatement(quote=found.claim.quote, matches=matches[:MATCHES])
        )
    return [f.but(priority=own) for f, own in zip(findings, statements, strict=True)]
