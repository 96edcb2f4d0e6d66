"""A section's heading as a label."""

import re

from graphmind.core.engines.local.labels import LIMIT
from graphmind.core.engines.local.phrases import capitalised, cut, lowered, plain, spell
from graphmind.core.engines.local.tagger import tag
from graphmind.core.engines.local.terms import specific_terms

_PREFIX = re.compile(
    r"^(?:(?:\d+|[A-Z])(?:\.\d+)+\.? |\d+\.? |(?:step|stage|phase|part|rq|q) ?[\dIV]+ ?[:.] )",
    re.IGNORECASE,
)


def heading_label(heading: str, text: str) -> str:
    """Empty for a heading such as "Method" or "Training", which could stand in any paper."""
    label = sentence_case(_PREFIX.sub("", plain(heading)).rstrip(" .:"), text)
    if len(label.split()) > LIMIT + 1:
        label = spell(cut(tag(label), LIMIT))
    telling = len(label.split()) > 1 and specific_terms(label) and "\\" not in label
    return capitalised(label) if telling else ""


def sentence_case(heading: str, text: str) -> str:
    """Each word as the running text spells it, so that names keep their capitals."""

    def as_in_text(found: re.Match[str]) -> str:
        word = found[0]
        if word.lower() in text or word.islower():
            return word.lower()
        spelt = re.search(rf"[a-z,] ({re.escape(word)})\b", text, re.IGNORECASE)
        return spelt[1] if spelt else lowered(word)

    return re.sub(r"\b[A-Z][a-z]+\b|\bA(?= )", as_in_text, heading)
