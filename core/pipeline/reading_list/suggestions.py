"""Makes a work a suggestion: with why it is listed, and the claims that it bears on."""

from collections.abc import Iterator, Sequence

from graphmind.core.engines.reasons import own_words, why_listed
from graphmind.core.pipeline.findings.bearing import BearingJudge
from graphmind.core.pipeline.reading_list.techniques import Use
from graphmind.core.records.assessment import BEARS, Finding, Suggestion
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper


def explain(
    candidates: Sequence[Candidate],
    paper: Paper,
    bearing: BearingJudge,
    findings: Sequence[Finding],
) -> Iterator[Suggestion]:
    """A work may be close to the paper and bear on no one claim."""
    chances = [(finding, bearing.chances(finding, candidates)) for finding in findings]
    above = ""
    for candidate in candidates:
        work, reason = candidate.work, why_listed(candidate, paper, findings, above)
        above += reason
        claims = [f.claim.id for f, by_id in chances if _bears_on(work, f, by_id[work.id])]
        yield Suggestion(candidate=candidate, claims=claims, reason=reason)


def explain_use(use: Use, graph: PaperGraph, findings: Sequence[Finding]) -> Suggestion:
    """The suggestion of a work that was found by the name of one of the paper's methods."""
    said = own_words(use.candidate.work, use.name)
    reason = f"Its title has “{use.name}”, which is one of this paper's methods. {said}"
    path = graph.path_through(use.method.id)
    claims = [finding.claim.id for finding in findings if finding.claim.id in path]
    return Suggestion(candidate=use.candidate, claims=claims, reason=reason.strip())


def _bears_on(work: Work, finding: Finding, chance: float) -> bool:
    """Whether the model thinks so, the authors name the work for it, or it overlaps the claim."""
    overlapping = [match.candidate for match in finding.matches[:1] if finding.overlap != "none"]
    named = (candidate.work.id for candidate in (*finding.predecessors, *overlapping))
    return chance >= BEARS or work.id in named
