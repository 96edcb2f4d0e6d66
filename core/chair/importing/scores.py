"""Scores as reviewers write them, and the scale that they are on."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graphmind.core.records.reviews import Scale
from graphmind.core.support.text import shorten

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
_CHOICE = re.compile(
    r"[+-]?\d{1,2}(?:[.,]\d+)?"
    r"(?: ?[:=(] ?[^\n]{1,600}|/\d+|\. [^\n]{0,59}[^.?\n]| (?:poor|fair|good|excellent))?"
)
_RANGE = re.compile(r"\d ?(?:[–-]|to|\.\.) ?\+?\d")
_TOP_FIRST = re.compile(
    r"(?<![\d.])1\W+(?:is )?(?:best|high|most|excellent|su\w+ingly|very (?:new|novel|original))"
    r"|^[3-9]\W+(?:no novelty|not (?:new|novel)|incremental|poor|published before)",
    re.IGNORECASE,
)
_OPENREVIEW_WORDS: dict[float, str] = {1: "poor", 2: "fair", 3: "good", 4: "excellent"}
_OPENREVIEW_FORMS = (
    {"soundness", "presentation", "contribution"},
    {"quality", "clarity", "significance", "originality"},
    {"soundness", "presentation", "significance", "originality"},
    {"technical_novelty_and_significance"},
)
_SCORE_LENGTH = 20  # Further on in a cell, "3/10" belongs to the reviewer's comment.


def parse_score(cell: str) -> float | None:
    if _NO_SCORE.fullmatch(cell):
        return None
    match = next(filter(None, (pattern.fullmatch(cell) for pattern in _SCORES)), None)
    return float(match[1].replace(",", ".")) if match else None


def is_choice(answer: str) -> bool:
    """Whether an answer is plainly an option of a scale, and no sentence with a number in front."""
    return bool(_CHOICE.fullmatch(answer))


def parse_scale(text: str) -> Scale | None:
    """From "1-10", "-3 to 3", "5 = high, 1 = low" or "out of 10", anywhere in the text."""
    bounds = {int(bound) for bound in _BOUND.findall(_QUESTION_NUMBER.sub("", text))}
    if len(bounds) > 1 and min(bounds) <= 1:
        return Scale(low=min(bounds), high=max(bounds))
    return _out_of(text)


class ScaleHint(NamedTuple):
    """What a file says about the scale of a novelty score."""

    scale: Scale | None = None
    is_stated: bool = False  # Both ends are given, so that nobody need be asked.
    is_top_first: bool = False  # Its words suggest that 1 is the most novel.
    options: tuple[str, ...] = ()  # The answers that were given with words, as "2: Small step".


def scale_hint(heading: str, cells: Sequence[str], form: Mapping[str, Sequence[str]]) -> ScaleHint:
    """Reads the scale from a column's heading, its cells, or the other scores of its form."""
    in_words = (cell for cell in cells if any(map(str.isalpha, cell)))
    worded = {score: cell for cell in in_words if (score := parse_score(cell)) is not None}
    options = tuple(shorten(worded[score], 40) for score in sorted(worded))
    is_top_first = any(_TOP_FIRST.search(text) for text in (heading, *options))
    hints = [parse_scale(heading), *(_out_of(cell[:_SCORE_LENGTH]) for cell in cells)]
    if scale := max(filter(None, hints), key=lambda scale: scale != Scale(), default=None):
        is_stated = scale == hints[0] and bool(_RANGE.search(_QUESTION_NUMBER.sub("", heading)))
        return ScaleHint(scale, is_stated and not is_top_first, is_top_first, options)
    if _is_openreviews(worded, form):
        return ScaleHint(Scale(), is_stated=True)
    return ScaleHint(None, False, is_top_first, options)


def likely_scale(scores: Sequence[float]) -> Scale:
    """The smallest usual scale that holds the scores."""
    top = max(scores, default=0)
    high = next((high for high in (4, 5, 6, 10, 100) if top <= high), 1000)
    return Scale(low=min(1, int(min(scores, default=1) // 1)), high=high)


def _is_openreviews(worded: Mapping[float, str], form: Mapping[str, Sequence[str]]) -> bool:
    """Whether this is the scale of 1 to 4 that ICLR, NeurIPS and ICML use."""
    if worded:
        named = [re.sub(r"[\W\d]", "", cell).casefold() for cell in worded.values()]
        if named == [_OPENREVIEW_WORDS.get(score) for score in worded]:
            return True
    return any(
        names <= form.keys() and all(parse_score(c) in (1, 2, 3, 4) for n in names for c in form[n])
        for names in _OPENREVIEW_FORMS
    )


def _out_of(text: str) -> Scale | None:
    match = _OUT_OF.search(text)
    high = int(match[1] or match[2]) if match else 0
    return Scale(high=high) if high > 1 else None
