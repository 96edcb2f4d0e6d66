"""The names that papers coin for their methods."""

import re

from graphmind.core.language.cues import OFFER
from graphmind.core.support.text import sentences

_NAME = r"([A-Z][\w+-]*[\w+](?: [A-Z][a-z]+){0,2}|[a-z]+-?[A-Z][\w+-]*)"
_PROPOSE = r"\b(?:propose|introduce|present|develop|design|construct)s?"
_CALLED = r"\b(?:called|named|dubbed|termed|coined|namely|we call)(?: as)?(?: the)?"
_SPELT_OUT = r"(?:(?!for |of |to |in )[^(),. ]+ ){1,8}"
_NAMINGS = (
    rf"{_CALLED} [^(),.]{{0,70}}\({_NAME}\)",
    rf"{_CALLED} {_NAME}(?:[,.:]| \(| (?:that|which|to|for) )",
    rf"{_PROPOSE} {_NAME}(?:[,:]| \(| [-–—])",
    rf"{_PROPOSE} [^(),.]{{0,60}}, (?:the )?{_NAME},",
)
_ABBREVIATION = rf"{_PROPOSE} (?:[^(),.]{{0,80}}, )?{_SPELT_OUT}\({_NAME}\)"


def looks_like_name(word: str) -> bool:
    """As "BERT", "SciFact" and "S2ORC" do."""
    return bool(re.search(r"[^\W\d_][A-Z]|^[A-Z][\w-]*\d|[A-Z]-[A-Z]", word))


def method_name(title: str, abstract: str, body: str) -> str:
    """What the paper calls its method, if it has a short name."""
    prefix, colon, _ = title.partition(":")
    if colon and " " not in prefix and prefix in abstract:
        return prefix
    if (opening := re.match(r"(\w+) is an? ", abstract)) and looks_like_name(opening[1]):
        return opening[1]
    text = re.sub(r"\\\w+\{|[*}$]", "", abstract)
    # An abbreviation after the first proposal is that of a part, not of the whole.
    first_offer = next(filter(OFFER.search, sentences(text)), "")
    matches = [re.search(pattern, text) for pattern in _NAMINGS]
    names = (found[1] for found in (*matches, re.search(_ABBREVIATION, first_offer)) if found)
    return next((n for n in names if looks_like_name(n) or f"{text} {body}".count(n) > 1), "")


def introduces(sentence: str, name: str) -> bool:
    """Whether it is a sentence such as "We propose NAME, a ..."."""
    naming = rf"({_CALLED}|introduction of) \S{{0,20}}"
    before = rf"{_PROPOSE}(e?d)?\b.{{0,90}}|{naming}|th(is|ese) \w+ with "
    after = r"\W{0,4}([,():.]| (and|that|for|to) )"
    escaped = re.escape(name)
    return bool(name and re.search(rf"({before}){escaped}{after}|^{escaped} ?:", sentence))
