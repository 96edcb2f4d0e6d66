"""Says why a work is listed: in the authors' words, or in its own. Every quotation is verbatim."""

from collections.abc import Iterator, Sequence

from graphmind.core.language.clauses import leans_back
from graphmind.core.language.criticism import criticism_after
from graphmind.core.language.sections import is_quotable
from graphmind.core.language.terms import terms
from graphmind.core.models.abstracts import points
from graphmind.core.models.citations import telling
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.records.assessment import Finding, OwnAccount
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import shorten

PASSAGE_LIMIT = 700  # Characters. A quote that is cut may lose its point.
_TELLING = 0.5  # In log-odds. Above it, about nine sentences in ten say something of the work.
_NEW_TERMS = 5
_POINT = 0.4  # What stating a contribution is worth, in topic cosine.


def why_listed(
    candidate: Candidate, paper: Paper, findings: Sequence[Finding] = (), above: str = ""
) -> str:
    """What the authors say of a work, or else its own sentence that bears most on a claim.

    `above` has the reasons of the works listed before it. A passage that is there is used last.
    """
    accounts = [account for finding in findings for account in finding.own_accounts]
    passages = list(_authors_words(candidate, paper, accounts))
    fresh = [passage for passage in passages if passage not in above]
    if usable := fresh if fresh or candidate.work.abstract else passages:
        return f"The authors say: “{shorten(usable[0], PASSAGE_LIMIT)}”"
    wanted = [finding.claim.statement for finding in findings] or [
        f"{paper.title}. {paper.abstract}"
    ]
    return own_words(candidate.work, *wanted) or "Only its title is known."


def own_words(work: Work, *wanted: str) -> str:
    """Quotes a sentence that states a contribution of the work, and is close to one of `wanted`.

    One that says little more than the title above it, or needs the sentence before, comes last.
    """
    if not (chances := points(work.abstract)):
        return ""
    closeness = (topic_vectors(list(chances)) @ topic_vectors(wanted).T).max(axis=1)

    def merit(line: str, close: float) -> tuple[bool, float]:
        says_more = len(terms(line).keys() - terms(work.title).keys()) >= _NEW_TERMS
        return says_more and not leans_back(line), close + _POINT * chances[line]

    best, _ = max(zip(chances, closeness, strict=True), key=lambda pair: merit(*pair))
    return f"Its abstract says: “{shorten(best, PASSAGE_LIMIT)}”"


def _authors_words(
    candidate: Candidate, paper: Paper, accounts: Sequence[OwnAccount]
) -> Iterator[str]:
    """Their own accounts of the work, and then the sentences that cite it, the most telling first.

    A criticism that follows such a sentence is quoted with it. A sentence that tells nothing of
    the work gives way to its abstract.
    """
    work = candidate.work
    for account in accounts:
        is_one_of_many = account.relation == "borrows" and len(account.predecessors) > 1
        if work.id in (other.work.id for other in account.predecessors) and not is_one_of_many:
            yield account.quote.text
    prose = (c for c in candidate.citations if is_quotable(c.sentence))
    odds = {citation: telling(citation, work.title) for citation in prose}
    for citation in sorted(odds, key=odds.__getitem__, reverse=True):
        criticism = criticism_after(paper, citation)
        if odds[citation] > _TELLING or criticism or not work.abstract:
            yield f"{citation.sentence} {criticism}".strip()
