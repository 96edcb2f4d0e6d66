"""Reads one cell of a table: as a number with its deviation, or as a label."""

import re
from decimal import Decimal
from typing import NamedTuple

from graphmind.core.support.text import squeeze

_SIGNS = {r"\pm": "±", "+/-": "±", r"\uparrow": "↑", r"\downarrow": "↓", r"\times": "×", "−": "-"}
_MARKUP = re.compile(r"</?[a-z]+/?>|\\(?:math|text)[a-z]*|[{}$\\]")
_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?:\.\d{1,12})?|\.\d{1,12}"
_SCORE = re.compile(
    rf"(?P<value>[-+]?(?:{_NUMBER})) ?(?P<unit>%|[A-Za-z×]{{1,3}}\b|×)?[ _^*∗†‡]*"
    rf"(?:\(? ?± ?(?P<deviation>{_NUMBER}) ?%?\)?|\((?P<bracketed>{_NUMBER})\))?"
    r"[ _^*∗†‡]*(?:[(\[][^()\[\]]*[)\]]|[↑↓] ?[\d.]*%?)?"  # A gain, a rank or an interval.
)
_CITATION = re.compile(
    r" ?(?:\[[\d, –-]+\]|[(\[][^()\[\]]*(?:et al|\b(?:19|20)\d\d[a-z]?\b)[^()\[\]]*[)\]])"
)


class Score(NamedTuple):
    value: Decimal  # Not a float, so that a margin has the digits that the paper prints.
    deviation: Decimal | None = None
    unit: str = ""

    def __str__(self) -> str:
        deviation = "" if self.deviation is None else f" ± {self.deviation:f}"
        return f"{self.value:f}{self.unit}{deviation}"


def clean(cell: str) -> str:
    """The cell without the HTML and LaTeX that converters leave in it."""
    for written, sign in _SIGNS.items():
        cell = cell.replace(written, sign)
    return squeeze(_MARKUP.sub("", cell))


def read_score(cell: str, brackets_are_deviations: bool = False) -> Score | None:
    """None unless the cell holds exactly one result, so not for "0.71 / 0.61" or ">12"."""
    if not (found := _SCORE.fullmatch(cell)):
        return None
    deviation = found["deviation"] or (found["bracketed"] if brackets_are_deviations else None)
    return Score(
        Decimal(found["value"].replace(",", "")),
        Decimal(deviation.replace(",", "")) if deviation else None,
        found["unit"] or "",
    )


def is_cited(label: str) -> bool:
    return bool(_CITATION.search(label))


def without_citation(label: str) -> str:
    return _CITATION.sub("", label).strip(" *∗†‡^,") or label
