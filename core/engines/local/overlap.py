"""Sorts a claim's matches into near restatements, work worth reading, and the rest.

Similarity tells related from unrelated. It cannot tell "already done" from "builds on", so only
a near restatement counts as anticipation.
"""

from typing import NamedTuple, get_args

from graphmind.core.language.cues import is_generic, is_vague
from graphmind.core.models.terms import shared_share
from graphmind.core.records.assessment import Finding, Overlap, Passage
from graphmind.core.records.neighbours import Candidate

CLOSE, WORTH_SHOWING = 0.62, 0.4  # Of closeness.
SAME_SENTENCE = 0.85  # A cosine.
SAME_TERMS = 0.6  # The share of the claim's terms that a restatement has.
GENERIC_COST = 0.15
TITLE_ONLY_BONUS = 0.05  # A title has fewer words to share than an abstract.
DISCUSSED_BONUS = 0.05
ADDED_BONUS = 0.1  # The reviewer sees a link.
PREDECESSOR_BONUS = 0.15
LISTED_BONUS = 0.1  # For a work above the reading list's cut-off. It only changes the order.


class Graded(NamedTuple):
    overlap: Overlap
    closeness: float
    match: Passage

    @property
    def order(self) -> tuple[int, float]:
        lead = self.closeness + LISTED_BONUS * self.match.candidate.close
        return get_args(Overlap).index(self.overlap), -lead


def judge_overlap(shortlist: Finding) -> Finding:
    graded = [_grade(shortlist, match) for match in shortlist.matches]
    shown = [
        row
        for row in graded
        if row.overlap != "none" or row.closeness >= WORTH_SHOWING or row.match.candidate.added
    ]
    shown.sort(key=lambda row: row.order)
    finding = shortlist.but(
        overlap=shown[0].overlap if shown else "none", matches=[row.match for row in shown]
    )
    return finding.but(explanation=_explain(finding, compared=bool(graded)))


def _grade(finding: Finding, match: Passage) -> Graded:
    claim, candidate = finding.claim.statement, match.candidate
    if _is_predecessor(candidate, finding) and match.verified:
        # The authors say how the two differ, and whether that is enough is for the reader.
        return Graded("partial", _closeness(claim, match) + PREDECESSOR_BONUS, match)
    if is_generic(claim):
        return Graded("none", 0.0, match)
    closeness = _closeness(claim, match)
    if not match.verified or is_generic(match.sentence):
        return Graded("none", closeness - GENERIC_COST, match)
    if _restates(claim, match):
        overlap: Overlap = "partial" if candidate.timing == "concurrent" else "anticipated"
        return Graded(overlap, max(closeness, CLOSE), match)
    return Graded("partial" if closeness >= CLOSE else "none", closeness, match)


def _closeness(claim: str, match: Passage) -> float:
    """The two sentences' meaning counts most, then their papers' topics, then shared terms."""
    candidate = match.candidate
    covered = shared_share(claim, f"{candidate.work.title} {candidate.work.abstract}")
    closeness = 0.5 * match.similarity + 0.35 * candidate.similarity + 0.15 * covered
    closeness += TITLE_ONLY_BONUS * (not candidate.work.abstract)
    is_discussed = candidate.polarity in ("supporting", "contrasting")
    return closeness + DISCUSSED_BONUS * is_discussed + ADDED_BONUS * candidate.added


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
        nearest = f"The nearest wording is in {candidate.work.titled}"
        return f"{nearest}, which says where to read, and not whether this was done before."
    if not compared:
        return "There was no earlier work to compare this claim with."
    if is_generic(finding.claim.statement):
        return "This claim reports results or is too general, so its wording cannot be matched."
    works = "works searched" if finding.searched else "cited works"
    return f"None of the {works} comes close in its abstract. That does not make the claim new."
