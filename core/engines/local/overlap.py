"""Whether earlier work has already said what a claim says."""

from graphmind.core.assessment import Finding, Match, Overlap
from graphmind.core.engines.local.claims import PERFORMANCE
from graphmind.core.engines.local.comparison import quoted, terms_in, terms_not_in
from graphmind.core.engines.local.keywords import ranked_terms
from graphmind.core.engines.local.terms import shared_share, specific_terms

ANTICIPATED, PARTIAL, WORTH_SHOWING = 0.76, 0.6, 0.4
MIN_TERMS = 3


def judge_overlap(shortlist: Finding) -> Finding:
    claim = shortlist.claim.statement
    graded = [
        (_overlap(claim, match), closeness(claim, match), match) for match in shortlist.matches
    ]
    graded.sort(key=lambda row: (("anticipated", "partial", "none").index(row[0]), -row[1]))
    matches = tuple(match for _, score, match in graded if score >= WORTH_SHOWING)
    if not matches:
        explanation = (
            "None of the works compared comes close to this claim."
            if graded
            else "There was no earlier work to compare this claim with."
        )
        return shortlist.but(overlap="none", matches=(), explanation=explanation)
    overlap = graded[0][0]
    explanation = _explain(claim, matches[0], overlap)
    return shortlist.but(overlap=overlap, matches=matches, explanation=explanation)


def closeness(claim: str, match: Match) -> float:
    """Mostly the meaning of the two sentences, then their papers' topics, then shared terms."""
    work = match.candidate.work
    covered = shared_share(claim, f"{work.title} {work.abstract}")
    return 0.6 * match.similarity + 0.25 * match.candidate.similarity + 0.15 * covered


def _overlap(claim: str, match: Match) -> Overlap:
    score = closeness(claim, match)
    if not match.verified or score < PARTIAL or is_stock(claim) or is_stock(match.sentence):
        return "none"
    return (
        "anticipated"
        if score >= ANTICIPATED and match.candidate.timing != "concurrent"
        else "partial"
    )


def is_stock(sentence: str) -> bool:
    """Whether a sentence could stand in many papers, as a report of good results can."""
    return len(specific_terms(sentence)) < MIN_TERMS * (2 if PERFORMANCE.search(sentence) else 1)


def _explain(claim: str, match: Match, overlap: Overlap) -> str:
    work = match.candidate.work
    name = f"“{work.title}”" + (f" ({work.year})" if work.year else "")
    terms, text = ranked_terms("", claim), f"{work.title}. {work.abstract}"
    shared, missing = terms_in(terms, text), terms_not_in(terms, text)
    about = f" about {quoted(shared)}" if shared else ""
    gap = (
        f", but its abstract says nothing of {quoted(missing, 'or')}"
        if missing and work.abstract
        else ""
    )
    if overlap == "anticipated":
        return f"{name} already makes much the same point{about}."
    if overlap == "partial":
        return f"{name} makes a related point{about}{gap}."
    return f"The nearest work, {name}, does not make this point."
