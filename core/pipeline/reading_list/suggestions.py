"""Makes a work a suggestion: with why it is listed, and the claims that it bears on."""

from collections.abc import Iterator, Sequence

from graphmind.core.engines.reasons import own_words, why_listed
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.pipeline.reading_list.techniques import Use
from graphmind.core.records.assessment import Finding, Suggestion
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper

_NEARLY_AS_CLOSE = 0.05  # A second claim this near the closest one counts too.


def explain(
    candidates: Sequence[Candidate], paper: Paper, findings: Sequence[Finding]
) -> Iterator[Suggestion]:
    above = ""
    for candidate in candidates:
        reason = why_listed(candidate, paper, findings, above)
        above += reason
        yield Suggestion(
            candidate=candidate, claims=_claims(candidate.work, findings), reason=reason
        )


def explain_use(use: Use, graph: PaperGraph, findings: Sequence[Finding]) -> Suggestion:
    """The suggestion of a work that was found by the name of one of the paper's methods."""
    said = own_words(use.candidate.work, use.name)
    reason = f"Its title has “{use.name}”, which is one of this paper's methods. {said}"
    path = graph.path_through(use.method.id)
    claims = [finding.claim.id for finding in findings if finding.claim.id in path]
    return Suggestion(candidate=use.candidate, claims=claims, reason=reason.strip())


def _claims(work: Work, findings: Sequence[Finding]) -> tuple[str, ...]:
    """The ids of the claims whose findings show the work, or else of the closest claims."""
    shown = [f for f in findings if any(m.candidate.work.id == work.id for m in f.matches)]
    if shown or not findings:
        return tuple(finding.claim.id for finding in shown)
    text = f"{work.title}. {work.abstract}"
    vectors = topic_vectors([text, *(finding.claim.statement for finding in findings)])
    closeness = vectors[1:] @ vectors[0]
    enough = closeness.max() - _NEARLY_AS_CLOSE
    return tuple(
        f.claim.id for f, close in zip(findings, closeness, strict=True) if close >= enough
    )
