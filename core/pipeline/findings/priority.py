"""Puts each priority statement ("we are the first to") under its claim, with its own search."""

from collections.abc import Callable, Sequence

from graphmind.core.models.priority import priority_statements
from graphmind.core.models.terms import likeness
from graphmind.core.records.assessment import Finding, PriorityStatement
from graphmind.core.records.graph import Node
from graphmind.core.records.paper import Paper

MATCHES = 2
_RELATED = 0.45  # The cosine under which a passage says nothing about the statement.


def with_priority_statements(
    paper: Paper, findings: Sequence[Finding], search: Callable[[Node], Finding]
) -> list[Finding]:
    """`search` gives the checked passages of earlier work that are closest to a node's words."""
    statements: list[list[PriorityStatement]] = [[] for _ in findings]
    for quote in priority_statements(paper) if findings else ():
        found = search(Node(id="priority", type="claim", label=quote.text, quote=quote))
        matches = [m for m in found.matches if m.similarity >= _RELATED and m.candidate.came_first]
        nearest = likeness([quote.text], [finding.claim.statement for finding in findings]).argmax()
        statements[nearest].append(PriorityStatement(quote=quote, matches=matches[:MATCHES]))
    return [f.but(priority=own) for f, own in zip(findings, statements, strict=True)]
