"""Splits a sentence that announces several components into one piece for each.

Every piece is a stretch of the paper's text, so that it can be quoted and checked.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from graphmind.core.engines.local.extraction.outline import Line
from graphmind.core.language.cues import OFFER
from graphmind.core.models.terms import specific_terms

_COUNTS = {"two": 2, "three": 3, "four": 4}
_ANNOUNCEMENT = re.compile(
    r"\b(two|three|four) (?:[\w-]+,? ){0,3}(?:components|modules|innovations|contributions|parts"
    r"|techniques|strategies|ideas|designs|mechanisms|methods|algorithms|losses|objectives|metrics"
    r"|improvements|modifications|ingredients|advances|approaches|novelties|solutions|choices)\b"
    r"[^:.—]{0,90}?(?::|—|--|, namely,?|, i\.e\.,?|, including|,(?= an? )|(?= \(?[1ia]\)))\s*",
    re.IGNORECASE,
)
_NUMBER = r"\(?(?:\d|i{1,3}|iv|[a-d])\)\s+"
_NEXT_NUMBER = re.compile(rf"(?:^|[,;]?\s+(?:and\s+)?){_NUMBER}")
_OPENS_ITEM = r"(?=an? |the |[A-Z])"
# The surest first. The first that yields as many pieces as were announced is taken.
_SEPARATORS = (
    r"; (?:and )?",
    rf", and {_OPENS_ITEM}",
    r"(?:,? and|,) (?=an? )",
    r"(?:,? and|,) (?=[A-Z])",
    r"(?<=\))(?:,? and|,) ",
    r", and ",
    r",? and |, ",
)
_SECOND_OFFER = re.compile(
    r"(?:[,;]? and|;) (?=(?:we )?(?:then |further |also )?(?:propose|introduce|design|develop) )"
    r"|,? (?:along with|together with|as well as) (?=an? (?:new|novel) )"
    r"|,? and (?=an? (?:new|novel) )"
)
_PARTS_OF = re.compile(
    r"\b(?:consists? of|comprises|is composed of|introduces?|proposes?) (?=an? )"
)
_BARE_FIRST = re.compile(
    r"( an? (?:(?!that |which |with |of |by |between |to |for |using )[\w()-]+ ){2,7}?[\w()-]+)"
    r" and (?=an? )"
)
_REFERS_BACK = re.compile(r"\b(it|its|this|these|their|them)\b")


class Split(NamedTuple):
    lead: str  # What stands before the components. It may name the method as a whole.
    components: list[str]


def split_components(line: Line, following: Sequence[Line]) -> Split | None:
    """`following` are the next sentences, in which a numbered list may go on."""
    if found := _ANNOUNCEMENT.search(line.text):
        wanted, rest = _COUNTS[found[1].lower()], line.text[found.end() :]
        pieces = _listed(rest, following, wanted)
        sizes = [len(specific_terms(piece)) for piece in pieces]
        # A longer list of bare names says more as one claim than as several.
        if len(pieces) == wanted and min(sizes) > 1 and (wanted == 2 or max(sizes) > 5):
            return Split(line.text[: found.end()].rstrip(" :—-,"), pieces)
    pieces = _two_offers(line.text)
    is_pair = len(pieces) == 2 and not _REFERS_BACK.search(pieces[1])
    if is_pair and all(len(specific_terms(piece)) > 2 for piece in pieces):
        return Split("", [piece.rstrip(" ,;") for piece in pieces])
    return None


def _listed(text: str, following: Sequence[Line], wanted: int) -> list[str]:
    if not text:  # Each item opens a line of its own.
        pieces = [line.text for line in following if line.opens][:wanted]
    elif re.match(_NUMBER, text):
        later = takewhile(lambda line: re.match(_NUMBER, line.text), following)
        whole = [text, *(line.text for line in later)]
        pieces = [piece for sentence in whole for piece in _NEXT_NUMBER.split(sentence) if piece]
    else:
        tries = (re.split(separator, text) for separator in _SEPARATORS)
        pieces = next((pieces for pieces in tries if len(pieces) == wanted), [])
    return [re.sub(r"[,;]( and)?$", "", piece.strip()) for piece in pieces]


def _two_offers(text: str) -> list[str]:
    """As in "We propose A, and introduce B" and "It consists of an A that …, and a B that …"."""
    offer = OFFER.search(text)
    if offer and (second := _SECOND_OFFER.search(text, offer.end())):
        return [text[: second.start()], text[second.end() :]]
    if offer and (first := _BARE_FIRST.match(text, offer.end())):
        return [text[: first.end(1)], text[first.end() :]]
    if parts := _PARTS_OF.search(text):
        pieces = re.split(r", and (?=an? )", text[parts.end() :])
        if len(pieces) == 2 and not re.search(r", an? |\b(with|by|using) an? ", pieces[0]):
            return [text[: parts.end()] + pieces[0], pieces[1]] if offer else pieces
    return []
