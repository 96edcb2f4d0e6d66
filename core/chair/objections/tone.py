"""Whether a review's sentence objects to a paper's novelty, credits it, or does neither."""

from typing import Literal

from graphmind.core.chair.objections.wording import log_odds

Tone = Literal["for", "against", "neutral"]

MODEL = "novelty_sentences"


def read_tone(sentence: str) -> tuple[Tone, float]:
    """The tone, and how far the sentence's score as an objection is above the threshold."""
    against, credit = log_odds(sentence, MODEL, "against"), log_odds(sentence, MODEL, "for")
    tone: Tone = "against" if against >= credit else "for"
    return tone if max(against, credit) > 0 else "neutral", against
