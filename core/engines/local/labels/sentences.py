"""A short label for what a sentence says."""

import re
from itertools import accumulate
from typing import Literal, NamedTuple

from graphmind.core.engines.local.labels.phrases import capitalised, plain, spell
from graphmind.core.engines.local.labels.spans import Span, span_chances
from graphmind.core.engines.local.labels.tagger import tag
from graphmind.core.language.cues import OFFER
from graphmind.core.language.terms import terms
from graphmind.core.support.text import shorten
from graphmind.core.works.names import introduces

_SURE = 0.3
_PRAISE = r"(?:(?:novel|new|proposed|simple|effective|innovative)(?:,| and| yet| but)? )*"
_APPOSITION = re.compile(rf"^((?:\S+ ){{0,3}}\S+?) ?[,:] (?:[Aa]n?|the|our) {_PRAISE}")


class Label(NamedTuple):
    text: str
    act: Literal["offers", "states"]  # Whether the sentence proposes something.
    whole: bool  # Whether the model is fairly sure of it.


def label_for(sentence: str, name: str = "") -> Label | None:
    """The phrase that best names a sentence's point, or None if it has no specific term.

    Where the sentence introduces the method called `name`, the label has that name.
    """
    words = tag(plain(sentence))
    chances = span_chances(words)
    before = list(accumulate((len(terms(word.text)) for word in words), initial=0))  # Terms so far.

    def merit(span: Span, caution: float) -> float:
        """A span with more terms is worth a risk: "learning framework" is likely, and empty."""
        return float(chances[span] ** caution * min(before[span[1]] - before[span[0]], 5) ** 2)

    usable = [
        (start, end) for start, end in chances if end - start > 1 and before[end] > before[start]
    ]
    if not usable:
        return None
    likeliest = max(usable, key=lambda span: merit(span, caution=1))
    # Going on from the right start seldom misleads, so the end is chosen more boldly.
    span = max((s for s in usable if s[0] == likeliest[0]), key=lambda s: merit(s, caution=0.45))
    text = _APPOSITION.sub(r"\1: ", spell(words[slice(*span)]))
    is_unnamed = name.lower() not in text.lower() and introduces(sentence, name)
    return Label(
        text=f"{name}: {text}" if is_unnamed and ":" not in text else capitalised(text),
        act="offers" if OFFER.search(sentence) else "states",
        whole=chances[likeliest] > _SURE,
    )


def label_text(sentence: str, name: str) -> str:
    """The text of a sentence's label, or else its first words."""
    label = label_for(sentence, name)
    return label.text if label else shorten(sentence, 60)
