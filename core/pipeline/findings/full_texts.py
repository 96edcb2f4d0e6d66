"""Evidence for a claim from the full texts of earlier works."""

from collections.abc import Mapping, Sequence

from graphmind.core.models.embeddings import Embedder
from graphmind.core.pipeline.findings.alignment import closest
from graphmind.core.records.assessment import Finding, Passage
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Paper

SENTENCES_SCORED = 4  # Of each full text.


def with_full_texts(
    finding: Finding,
    candidates: Sequence[Candidate],
    full_texts: Mapping[str, Paper],
    chances: Mapping[str, float],
    embedder: Embedder,
) -> Finding:
    """Replaces a work's match by a sentence of its full text, where that is closer to the claim."""
    statement = finding.claim.statement
    best = {match.candidate.work.id: match for match in finding.matches}
    for key, candidate in {c.work.id: c for c in reversed(candidates)}.items():
        if key in full_texts and candidate.timing != "later":
            found = closest_in_body(statement, full_texts[key], candidate, embedder)
            if found and (key not in best or found.similarity > best[key].similarity):
                best[key] = found.but(bearing=chances[key])
    if tuple(best.values()) == finding.matches:
        return finding
    return finding.but(matches=sorted(best.values(), key=lambda match: -match.interest))


def closest_in_body(
    statement: str, full_text: Paper, candidate: Candidate, embedder: Embedder
) -> Passage | None:
    pairs = closest(statement, full_text, candidate, SENTENCES_SCORED)
    passages = [pair.earlier for pair in pairs if pair.earlier and pair.earlier.section]
    vectors = embedder.embed([statement, *(passage.sentence for passage in passages)])
    scored = (
        passage.but(similarity=round(float(cosine), 3))
        for passage, cosine in zip(passages, vectors[1:] @ vectors[0], strict=True)
    )
    return max(scored, key=lambda passage: passage.similarity, default=None)
