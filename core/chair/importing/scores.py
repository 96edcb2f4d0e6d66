"""Scores as reviewers write them, and the scale that they are on."""

import re
from collections.abc import Sequence

from graphmind.core.records.reviews import Scale

_NUMBER = r"(-?\d{1,3}(?:[.,]\d+)?(?:[Ee][+-]\d\d?)?)"
_SCORES = (
    # "3", "3: good", "3/4" and "3 good".
    re.compile(rf"\+?{_NUMBER}(?:\s*[:=/(–-].{{0,600}}|\.?\s+[^\W\d].{{0,60}})?", re.DOTALL),
    # "Good (3)" and "Good: 3".
    re.compile(rf"[^\W\d][^\d]{{1,60}}?(?:[(\[]|[:=–-] ){_NUMBER}(?: ?/ ?\d+)?[)\]]?"),
)
# A range, or the date that a spreadsheet makes of "3/4".
_NO_SCORE = re.compile(r"\d+-[A-Za-z]{3}|\d+([/.-])\d+\1\d+|\d+ ?(?:[–-]|to|or) ?\d+")
_QUESTION_NUMBER = re.compile(r"^Q?\d+[.:)]? ")
_BOUND = re.compile(r"(?:(?<![\w ])-|(?<=[a-z] )-)?(?<![\d.])\d{1,3}(?!\d)")
_OUT_OF = re.compile(
    r"(?:(?<![^\W\d])/|out of|\d of|max(?:imum)?[.:]?) ?(\d{1,3})(?!\d)|(\d{1,2})[ -]point",
    re.IGNORECASE,
)
_SCORE_LENGTH = 20  # Further on in a cell, "3/10" belongs to the reviewer's comment.


def parse_score(cell: str) -> float | None:
    if _NO_SCORE.fullmatch(cell):
        return None
    match = next(filter(None, (pattern.fullmatch(cell) for pattern in _SCORES)), None)
    return float(match[1].replace(",", ".")) if match else None


def parse_scale(text: str) -> Scale | None:
    """From "1-10", "-3 to 3", "5 = high, 1 = low" or "out of 10", anywhere in the text."""
    bounds = {int(bound) for bound in _BOUND.findall(_QUESTION_NUMBER.sub("", text))}
    if len(bounds) > 1 and min(bounds) <= 1:
        return Scale(low=min(bounds), high=max(bounds))
    return _out_of(text)


def stated_scale(heading: str, cells: Sequence[str]) -> Scale | None:
    """What a column says of its scale: "Novelty (1-5)" above it, or "3/10" in it."""
    stated = [parse_scale(heading), *(_out_of(cell[:_SCORE_LENGTH]) for cell in cells)]
    return max(filter(None, stated), key=lambda scale: scale != Scale(), default=None)


def likely_scale(scores: Sequence[float]) -> Scale:
    """The smallest usual scale that holds the scores."""
    top = max(scores, default=0)
    high = next((high for high in (4, 5, 10, 100) if top <= high), 1000)
    return Scale(low=min(1, int(min(scores, default=1) // 1)), high=high)


def _out_of(text: str) -> Scale | None:
    match = _OUT_OF.search(text)
    high = int(match[1] or match[2]) if match else 0
    return Scale(high=high) if high > 1 else None
