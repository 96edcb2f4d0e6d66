"""Sorts a claim's matches into near restatements, work worth reading, and the rest.

Similarity tells related from unrelated. It cannot tell "already done" from "builds on", so only
a near restatement counts as anticipation.
"""

from typing import get_args

from graphmind.core.language.cues import is_generic, is_vague
from graphmind.core.models.terms import shared_share
from graphmind.core.records.assessment import ALIKE, BEARS, Finding, Overlap, Passage
from graphmind.core.records.neighbours import Candidate

WORTH_SHOWING = 0.2  # Of a passage's interest.
SAME_SENTENCE = 0.85  # A cosine.
SAME_TERMS = 0.6  # The share of the claim's terms that a restatement has.


def judge_overlap(shortlist: Finding) -> Finding:
    graded = ((_grade(shortlist, match), match) for match in shortlist.matches)
    is_specific = not is_generic(shortlist.claim.statement)
    shown = [
        (overlap, match)
        for overlap, match in graded
        if overlap != "none"
        or match.candidate.added
        or (is_specific and (match.interest >= WORTH_SHOWING or _is_alike(match)))
    ]
    shown.sort(key=lambda row: (get_args(Overlap).index(row[0]), -row[1].interest))
    finding = shortlist.but(
        overlap=shown[0][0] if shown else "none", matches=[match for _, match in shown]
    )
    return finding.but(explanation=_explain(finding, compared=bool(shortlist.matches)))


def _grade(finding: Finding, match: Passage) -> Overlap:
    claim, candidate = finding.claim.statement, match.candidate
    if _is_predecessor(candidate, finding) and match.verified:
        return "partial"  # The authors say how they differ. Whether it is enough is for the reader.
    if is_generic(claim) or is_generic(match.sentence) or not match.verified:
        return "none"
    if _restates(claim, match):
        return "partial" if candidate.timing == "concurrent" else "anticipated"
    return "partial" if match.bearing >= BEARS else "none"


def _is_alike(match: Passage) -> bool:
    """The chance that a work bears on a claim knows nothing of its full text."""
    return match.similarity >= ALIKE and not is_generic(match.sentence)


def _restates(claim: str, match: Passage) -> bool:
    """Sentences that only name a task are alike in all papers on it, and so restate nothing."""
    if is_vague(claim) or is_vague(match.sentence):
        return False
    return match.similarity >= SAME_SENTENCE and shared_share(claim, match.sentence) >= SAME_TERMS


def _is_predecessor(candidate: Candidate, finding: Finding) -> bool:
    return any(candidate.work.id == other.work.id for other in finding.predecessors)


def _explain(finding: Finding, *, compared: bool) -> str:
    """A sentence on the first match. Being close is no finding, so no work is called close."""
    if finding.overlap == "anticipated":
        candidate = finding.matches[0].candidate
        doubt = " Check that it came first." if candidate.timing == "uncertain" else ""
        return f"{candidate.work.titled} says nearly the same, in nearly the same words.{doubt}"
    if finding.matches:
        candidate = finding.matches[0].candidate
        if _is_predecessor(candidate, finding):
            return f"The authors themselves relate this claim to {candidate.work.titled}."
        nearest = f"The nearest work is {candidate.work.titled}"
        return f"{nearest}, which says where to read, and not whether this was done before."
    if not compared:
        return "There was no earlier work to compare this claim with."
    if is_generic(finding.claim.statement):
        return "This claim reports results or is too general, so its wording cannot be matched."
    works = "works searched" if finding.searched else "cited works"
    return f"None of the {works} comes close in its abstract. That does not make the claim new."
