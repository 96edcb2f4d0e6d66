"""The badges for verdicts, findings and works, so that each looks the same on every page."""

from markupsafe import Markup

from graphmind.components.text import joined, markup
from graphmind.components.theme import Tone
from graphmind.components.widgets import badge, quotation
from graphmind.core.dossier.choices import OWN_VERDICT_NAMES, OwnVerdict
from graphmind.core.dossier.dossier import State
from graphmind.core.dossier.rulings import NOVELTY_NAMES, ClaimRuling, Novelty
from graphmind.core.records.assessment import Finding
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import TIMING_NAMES, Candidate
from graphmind.core.records.paper import Quote
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.records.venues import conferences
from graphmind.core.records.verdict import Verdict

RULING_TONES: dict[Novelty, Tone] = {
    "new": "novel",
    "incremental": "caution",
    "already_done": "not_novel",
}
_STATE_TONES: dict[State, Tone] = {"Failed": "not_novel", "Out of date": "caution"}


def state_badge(state: State) -> Markup:
    return badge(state, _STATE_TONES.get(state, "neutral"))


def claim_tags(ruling: ClaimRuling, finding: Finding | None) -> list[tuple[str, Tone]]:
    """The reviewer's ruling, or else the finding's flag if it has one."""
    if ruling.novelty:
        return [(f"You: {NOVELTY_NAMES[ruling.novelty]}", RULING_TONES[ruling.novelty])]
    if finding is None:
        return [("Not compared", "neutral")]
    tone: Tone = "not_novel" if finding.overlap == "anticipated" else "neutral"
    return [(finding.flag, tone)] if finding.flag else []


def claim_badge(ruling: ClaimRuling, finding: Finding | None) -> Markup:
    hint = ruling.note if ruling.novelty or not finding else finding.explanation
    return joined([badge(*tag, hint) for tag in claim_tags(ruling, finding)])


def own_verdict_badge(whose: str, verdict: OwnVerdict) -> Markup:
    return badge(
        f"{whose}: {OWN_VERDICT_NAMES[verdict]}", "neutral" if verdict == "undecided" else verdict
    )


def pinned_badge() -> Markup:
    return badge("Pinned", "accent")


def example_badge() -> Markup:
    return badge("Written for the example", "neutral", "This is not a real submission.")


def verdict_tone(verdict: Verdict) -> Tone:
    """A percentile is a statistic, so it gets the colour of neither side."""
    if verdict.leaning is None:
        return "neutral" if verdict.standing else "caution"
    return "novel" if verdict.leaning else "not_novel"


def treatment_tag(candidate: Candidate) -> tuple[str, Tone]:
    return candidate.treatment_name, "uncited" if candidate.cited is False else "neutral"


def work_tags(candidate: Candidate) -> list[tuple[str, Tone]]:
    """What sets a work apart from the usual: one that is cited, and earlier."""
    unusual = candidate.cited is False or candidate.treatment == "mentioned"
    return [treatment_tag(candidate), *_cautions(candidate)] if unusual else _cautions(candidate)


def work_badges(candidate: Candidate) -> list[Markup]:
    return [badge(*tag) for tag in (treatment_tag(candidate), *_cautions(candidate))]


def _cautions(candidate: Candidate) -> list[tuple[str, Tone]]:
    tags: list[tuple[bool, str, Tone]] = [
        (candidate.timing != "earlier", TIMING_NAMES[candidate.timing], "caution"),
        (candidate.added, "Added", "accent"),
    ]
    return [(label, tone) for applies, label, tone in tags if applies]


def unverified_badge() -> Markup:
    return badge("Quote not found in the source", "not_novel")


def venue_name(venue: str) -> str:
    """The anthologies spell acronyms in lower case."""
    usual = {"findings": "Findings", "cvpr findings": "CVPR Findings"}
    usual |= {conference.name.lower(): conference.name for conference in conferences()}
    return usual.get(venue, venue.upper() if venue.isalpha() and venue.islower() else venue)


def submission_label(submitted: SubmissionDate) -> str:
    if not submitted.known:
        return "No submission date"
    return " · ".join(filter(None, [submitted.venue, f"Submitted {submitted.day}"]))


def place_of(quote: Quote) -> str:
    return ", ".join(filter(None, [quote.section, f"page {quote.page}" if quote.page else ""]))


def claim_quotation(claim: Node) -> Markup:
    """The words that were compared with earlier work, and whose they are."""
    if claim.edited or not claim.quote:
        return quotation(claim.statement, "As you edited it" if claim.edited else "", "accent")
    source = place_of(claim.quote) if claim.quote.verified else unverified_badge()
    return quotation(claim.statement, markup("{}", source), "accent")
