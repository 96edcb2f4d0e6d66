"""A short label for what a sentence says."""

import re
from typing import Literal, NamedTuple

from graphmind.core.engines.local.labels.choice import best_span
from graphmind.core.engines.local.labels.findings import finding_in
from graphmind.core.engines.local.labels.phrases import capitalised, plain, spell
from graphmind.core.engines.local.labels.spans import span_chances
from graphmind.core.engines.local.labels.tagger import tag
from graphmind.core.language.cues import OFFER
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
    if not (span := best_span(words, chances)):
        return None
    text = _APPOSITION.sub(r"\1: ", spell(words[slice(*span)]))
    is_unnamed = name.lower() not in text.lower() and introduces(sentence, name)
    return Label(
        text=f"{name}: {text}" if is_unnamed and ":" not in text else capitalised(text),
        act="offers" if OFFER.search(sentence) else "states",
        whole=max(chances.values()) > _SURE,
    )


def label_text(sentence: str, name: str) -> str:
    """The text of a sentence's label, or else its first words."""
    label = label_for(sentence, name)
    return label.text if label else shorten(sentence, 60)


def claim_label(sentence: str, name: str) -> str:
    """A finding's whole clause, or else the sentence's label."""
    return capitalised(finding_in(tag(plain(sentence)))) or label_text(sentence, name)
