"""The stamp that arXiv prints up the side of a first page."""

import datetime as dt
import re

from graphmind.core.reading.pdf.layout import Page, spaced
from graphmind.core.support.identifiers import ARXIV_ID

_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"
_STAMP = re.compile(
    rf"arXiv:({ARXIV_ID})v(\d+) ?(?:\[[\w.-]+\])? ?"
    r"(\d\d?) ?([A-Z][a-z]{2}) ?(\d{4})"
)


def read_stamp(page: Page) -> tuple[str | None, dt.date | None]:
    """The id and date that arXiv prints up the side. A revision is dated by the id's month."""
    stamp = _STAMP.search(spaced(word for word in page.words if not word.style.upright))
    if not stamp:
        return None, None
    identifier, version, day, month, year = stamp.groups()
    try:
        if version == "1":
            return identifier, dt.date(int(year), _MONTHS.index(month) // 3 + 1, int(day))
        return identifier, dt.datetime.strptime(identifier.split("/")[-1][:4], "%y%m").date()
    except ValueError:
        return identifier, None
