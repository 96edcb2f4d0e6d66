"""Finds a paper's priority statements: "we are the first to", "no prior work has"."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from graphmind.core.language.sections import is_quotable, section_roles
from graphmind.core.models.linear import Features, bag, load, tokenize, with_pairs
from graphmind.core.models.terms import shared_share, specific_terms
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.support.text import sentences

MAX_STATEMENTS = 3
LIKELY = 0.6  # The least probability of a statement that is shown.
_MIN_TERMS = 3  # "This is the first such attempt" gives a search nothing to look for.
_REPEAT = 0.55  # The share of its terms that a statement has in common with one that it repeats.
# Only sentences with one of these are classified, and the words around it count most.
CUE = re.compile(
    r"\b(first|pioneer|(un|under-? ?)(explored|studied)|yet to|no|none|never|not (yet )?been"
    r"|little|few)\b",
    re.IGNORECASE,
)
_CITATION = re.compile(r"et al|\b(19|20)\d\d[a-z]?\)|\[\d+[\],]")


def priority_statements(paper: Paper, weights: Path = WEIGHTS) -> list[Quote]:
    """Up to three sentences in which the authors say that their work is new to the field.

    "We are the first" comes before "this is unexplored", and a repeat is left out.
    """
    scored = []
    for sentence in filter(CUE.search, _prose(paper)):
        first, gap = priority_probabilities(sentence, weights)
        if first + gap > LIKELY and len(specific_terms(sentence)) >= _MIN_TERMS:
            scored.append((first + gap / 2, sentence))
    kept: list[str] = []
    for _, sentence in sorted(scored, key=lambda pair: -pair[0]):
        if not any(_repeats(sentence, other) for other in kept):
            kept.append(sentence)
    return [quote for quote in map(paper.quote, kept) if quote.verified][:MAX_STATEMENTS]


def priority_probabilities(sentence: str, weights: Path = WEIGHTS) -> tuple[float, float]:
    """How likely the sentence says that the authors are first, and that nobody has done a thing."""
    model = load("priority", weights)
    odds = np.exp(model.scores(priority_features(sentence)))
    shares = dict(zip(model.classes, (odds / odds.sum()).tolist(), strict=True))
    return shares["first"], shares["gap"]


def priority_features(sentence: str) -> Features:
    """The words of the sentence, and those on each side of each cue."""
    features = bag("w ", with_pairs(tokenize(sentence)), 1.5)
    for found in CUE.finditer(sentence):
        before, after = sentence[: found.start()], sentence[found.end() :]
        left, right, cue = ["", "", *tokenize(before)], [*tokenize(after), "", ""], found[0].lower()
        is_own = not {"we", "our", "ours"}.isdisjoint(left) or "this" in left[:5]
        near = [
            f"cue {cue}",
            f"{left[-1]} <{cue}",
            f"{left[-2]} {left[-1]} <{cue}",
            f"{cue}> {right[0]}",
            f"{cue}> {right[0]} {right[1]}",
            f"{left[-1]} {cue} own {is_own}",
            f"{cue} after a citation {bool(_CITATION.search(before))}",
            f"{cue} after a comma {before.endswith(', the ')}",
            f"{cue} compound {after.startswith('-')}",
        ]
        features |= dict.fromkeys(near, 0.6)
        features |= bag(f"{cue} left ", left[-7:]) | bag(f"{cue} right ", right[:8])
    return features


def _prose(paper: Paper) -> Iterator[str]:
    """The sentences of the parts in which a paper places its work, without a list's bullets."""
    roles = zip(paper.body, section_roles(paper.body), strict=True)
    texts = [paper.abstract, *(section.text for section, role in roles if role != "experiments")]
    for sentence in (sentence for text in texts for sentence in sentences(text)):
        if is_quotable(sentence):
            yield sentence.lstrip("-–•*·▪ ")


def _repeats(sentence: str, other: str) -> bool:
    return max(shared_share(sentence, other), shared_share(other, sentence)) > _REPEAT
