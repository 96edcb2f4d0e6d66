"""Notices a review that seems to describe another paper, so that the chair can be asked."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from math import log
from typing import NamedTuple

from graphmind.core.experiments.passages import split_words
from graphmind.core.language.cues import cue
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.linear import Features, load
from graphmind.core.models.terms import shared_share, specific_terms
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import fold, shorten
from graphmind.core.works.names import is_coined, is_generic_name

OPENING = 700  # Characters. A review begins by retelling the paper.
MIN_TERMS = 15  # An opening with fewer says too little to judge.
NAMES_SHOWN = 4
_RETELLS = cue(
    r"summary",
    r"(paper|work|study|submission|manuscript|authors?) (\w+ )?"
    r"(propos|present|introduc|stud[yi]|investigat|address|explor|consider|develop|describ)\w*",
)
_HEADING = re.compile(r"(?m)^[A-Z][A-Z ]{3,60}:$")


class Doubt(NamedTuple):
    """Why a review may be about another paper."""

    opening: str  # How the review retells the paper.
    foreign_names: tuple[str, ...]  # In the opening, and nowhere in the paper's full text.


@lru_cache(maxsize=64)
def doubt_about(review: str, paper: Paper) -> Doubt | None:
    """None for a review that fits the paper, and where there is too little to tell."""
    if not can_be_judged(review, paper):
        return None
    if load("misplaced_reviews").log_odds([features(review, paper)])[0] <= 0:
        return None
    opening = _opening(review)
    names = _foreign_names(opening, paper) if paper.sections else []
    return Doubt(opening, tuple(names[:NAMES_SHOWN]))


def can_be_judged(review: str, paper: Paper) -> bool:
    """Whether the review retells a paper, and both it and the abstract say enough."""
    enough = all(len(specific_terms(t)) >= MIN_TERMS for t in (_opening(review), paper.abstract))
    return enough and bool(_RETELLS.search(review[:200]))


def features(review: str, paper: Paper) -> Features:
    """How far the review and the paper share a topic, terms and coined names."""
    opening, abstract = _opening(review), f"{paper.title}. {paper.abstract}"
    paper_topic, opening_topic, review_topic = topic_vectors([abstract, opening, review])
    names, said = _coined(abstract), fold(review)
    repeated = sum(fold(name) in said for name in names)
    found = {
        "topic of the opening": float(paper_topic @ opening_topic),
        "topic of the review": float(paper_topic @ review_topic),
        "opening in abstract": 3 * shared_share(opening, abstract),
        "abstract in review": 3 * shared_share(abstract, review),
        "title in review": shared_share(paper.title, review),
        "length": log(len(review)) - 8,
        "repeats a name": float(repeated > 0),
        "repeats no name": float(bool(names) and not repeated),
    }
    foreign = log(1 + len(_foreign_names(opening, paper)))
    if not paper.sections:
        return found | {"names not in abstract": foreign}
    in_paper = _share(specific_terms(opening), _contents(paper)[0])
    return found | {"names not in paper": foreign, "opening in paper": 3 * (in_paper - 0.75)}


def _opening(review: str) -> str:
    """What stands before the second heading, as an imported review has them."""
    first = next(filter(str.strip, _HEADING.split(review)), "")
    return shorten(first, OPENING)


def _coined(text: str) -> list[str]:
    coined = (word for word in split_words(text) if len(word) > 2 and is_coined(word))
    return [word for word in dict.fromkeys(coined) if not is_generic_name(word)]


def _foreign_names(opening: str, paper: Paper) -> list[str]:
    return [name for name in _coined(opening) if fold(name) not in _contents(paper)[1]]


@lru_cache(maxsize=4)
def _contents(paper: Paper) -> tuple[frozenset[str], str]:
    """The paper's terms, and its folded text."""
    cells = (c for table in paper.tables for row in (*table.header, *table.rows) for c in row)
    text = " ".join([*(section.text for section in paper.quotable()), *cells])
    return frozenset(specific_terms(" ".join(set(text.split())))), fold(text)


def _share(terms: Mapping[str, float], known: Collection[str]) -> float:
    return sum(weight for term, weight in terms.items() if term in known) / sum(terms.values())
