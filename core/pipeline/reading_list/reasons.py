"""Why a work is worth reading first, and which claims it bears on. Every quotation is verbatim."""

import re
from collections.abc import Sequence

from graphmind.core.language.cues import (
    AFTERTHOUGHT,
    HOUSEKEEPING,
    OFFER,
    OWN,
    PERFORMANCE,
    is_generic,
    is_vague,
)
from graphmind.core.language.sections import is_quotable
from graphmind.core.models.abstracts import split_abstract
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.pipeline.reading_list.phrases import shared_phrases
from graphmind.core.records.assessment import Finding, Suggestion
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import listing, sentences, shorten

_QUOTE_LIMIT = 320
_NEARLY_AS_CLOSE = 0.05  # A second claim this near the closest one counts too.
_YEAR_OR_NUMBER = re.compile(r"\d+")


def explain(candidate: Candidate, paper: Paper, findings: Sequence[Finding]) -> Suggestion:
    parts = _common_ground(paper, candidate.work), _quotation(candidate, paper, findings)
    return Suggestion(
        candidate=candidate,
        claims=_claims(candidate.work, findings),
        reason=" ".join(filter(None, parts)) or "Its title is close to this paper's subject.",
    )


def explain_use(
    candidate: Candidate, name: str, path: set[str], findings: Sequence[Finding]
) -> Suggestion:
    """For a work found by the name of a method. `path` has the nodes above and below the method."""
    said = _own_words(candidate.work, name)
    reason = f"Its title has “{name}”, which is one of this paper's methods. {said}"
    claims = [finding.claim.id for finding in findings if finding.claim.id in path]
    return Suggestion(candidate=candidate, claims=claims, reason=reason.strip())


def _claims(work: Work, findings: Sequence[Finding]) -> tuple[str, ...]:
    """Those whose finding shows the work, and else the closest."""
    shown = [f for f in findings if any(m.candidate.work.key == work.key for m in f.matches)]
    if shown or not findings:
        return tuple(finding.claim.id for finding in shown)
    vectors = topic_vectors([_text(work), *(finding.claim.statement for finding in findings)])
    closeness = vectors[1:] @ vectors[0]
    enough = closeness.max() - _NEARLY_AS_CLOSE
    return tuple(
        f.claim.id for f, close in zip(findings, closeness, strict=True) if close >= enough
    )


def _common_ground(paper: Paper, work: Work) -> str:
    phrases = [f"“{phrase}”" for phrase in shared_phrases(_text(paper), _text(work))[:2]]
    return f"Both deal with {listing(phrases)}." if phrases else ""


def _quotation(candidate: Candidate, paper: Paper, findings: Sequence[Finding]) -> str:
    """How the authors set their work against it, or else what it says of itself."""
    for account in (account for finding in findings for account in finding.own_accounts):
        if any(other.work.key == candidate.work.key for other in account.predecessors):
            return f"The authors say: {_quoted(account.quote.text)}"
    if said := _own_words(candidate.work, _text(paper)):
        return said
    citing = [citation.sentence for citation in candidate.citations]
    prose = [sentence for sentence in citing if is_quotable(sentence)]
    # The sentence that cites the fewest other works says the most about this one.
    sentence = min(prose, key=lambda line: len(_YEAR_OR_NUMBER.findall(line)), default="")
    return sentence and f"The authors say: {_quoted(sentence)}"


def _own_words(work: Work, wanted: str) -> str:
    """The sentence in which the work comes closest to `wanted` in saying what it does itself."""
    if not (lines := sentences(split_abstract(work.abstract).methodology or work.abstract)):
        return ""
    closeness = topic_vectors(lines) @ topic_vectors([wanted])[0]
    scores = closeness + [_substance(line) - 0.03 * at for at, line in enumerate(lines)]
    return f"Its abstract says: {_quoted(lines[scores.argmax()])}"


def _substance(sentence: str) -> float:
    """Highest for a sentence that says what the work offers, and lowest for a report of results."""
    filler = is_generic(sentence) or PERFORMANCE.search(sentence) or HOUSEKEEPING.search(sentence)
    lesser = is_vague(sentence) or AFTERTHOUGHT.match(sentence) or len(sentence) > _QUOTE_LIMIT
    offers = 0.2 * bool(OFFER.search(sentence)) + 0.1 * bool(OWN.search(sentence))
    return offers - 0.4 * bool(filler) - 0.2 * bool(lesser)


def _quoted(sentence: str) -> str:
    return f"“{shorten(sentence, _QUOTE_LIMIT)}”"


def _text(work: Work | Paper) -> str:
    return f"{work.title}. {work.abstract}"
