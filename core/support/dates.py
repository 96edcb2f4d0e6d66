"""Reads dates that are written out in a text."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
DATE = re.compile(rf"\b(?:\d{{4}}-\d\d-\d\d|(?:\d\d? )?{_MONTH}(?: \d\d?)?,? \d{{4}})\b")
_LAYOUTS = ("%Y %m %d", "%B %d %Y", "%b %d %Y", "%d %B %Y", "%d %b %Y", "%B %Y", "%b %Y")


def parse_date(text: str) -> dt.date | None:
    """The day that the whole text names, or the first day of its month."""
    words = " ".join(re.findall(r"\d+|[A-Za-z]{3,}", text))
    for layout in _LAYOUTS:
        with suppress(ValueError):
            return dt.datetime.strptime(words, layout).date()
    return None


def dates_in(text: str) -> Iterator[dt.date]:
    return filter(None, map(parse_date, DATE.findall(text)))
