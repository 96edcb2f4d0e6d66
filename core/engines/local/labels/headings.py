"""A section's heading as a label."""

import re

from graphmind.core.engines.local.labels.phrases import (
    LIMIT,
    capitalised,
    cut,
    plain,
    spell,
)
from graphmind.core.engines.local.labels.tagger import tag
from graphmind.core.models.terms import specific_terms
from graphmind.core.works.names import is_coined

_PREFIX = re.compile(
    r"^(?:(?:\d+|[A-Z])(?:\.\d+)+\.? |\(?\d+[.)]? "
    r"|(?:step|stage|phase|part|task|experiment|study|rq|q) ?[\dIV]+ ?[:.] )",
    re.IGNORECASE,
)
_EPONYM = re.compile(r"Bayes|Gauss|Markov|Fourier|Monte|Carlo|Wasserstein|Riemann|Lipschitz|Nash")
_STOCK = re.compile(
    r"\b(discussions?|quantitative|qualitative|validation|possible|additional|comparative|numerical"
    r"|summary|takeaways?|analyses|insights?|observations?|highlights)\b",
    re.IGNORECASE,
)
_PLAIN = re.compile(
    r"\b(architectures?|networks?|topology|objectives?|loss(es)?|functions?|(pre-?)?training|learning"
    r"|fine-?tuning|inference|optimi[sz]ation|pipeline|procedures?|process|theoretical|formulation"
    r"|structure|modules?|final|full|complete|description|construction|collection)\b",
    re.IGNORECASE,
)


def heading_label(heading: str, text: str) -> str:
    """The heading in sentence case. Empty for one such as "Method", which any paper has."""
    label = sentence_case(_PREFIX.sub("", plain(heading)).rstrip(" .:"), text)
    if len(label.split()) > LIMIT + 1:
        label = spell(cut(tag(label), LIMIT))
    usable = " " in label and specific_terms(_STOCK.sub("", label)) and "\\" not in label
    return capitalised(label) if usable else ""


def is_specific(label: str) -> bool:
    """Whether it says more than "Training objective" or "Network architecture" do."""
    return bool(specific_terms(_PLAIN.sub("", _STOCK.sub("", label))))


def sentence_case(heading: str, text: str) -> str:
    """Title Case as running text would have it, so that only names keep their capitals."""
    if text.count(heading) > 2 + text.count(heading.lower()):
        return heading

    def as_in_text(found: re.Match[str]) -> str:
        word = found[0]
        if _EPONYM.match(word):
            return word
        if word.lower() in text:
            return word.lower()
        # In mid-sentence, and not as part of a longer name.
        spelt = re.search(rf" (?<![.:] )((?i:{word}))\b(?![ -][A-Z])", text)
        is_rare = max(specific_terms(word).values(), default=0) > 6.5
        return spelt[1] if spelt and (is_rare or is_coined(spelt[1])) else word.lower()

    return re.sub(r"\b[A-Z][a-z]+\b(?!-[A-Z]{2})|\bA(?= )", as_in_text, heading)
