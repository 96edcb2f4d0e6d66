"""What a first page says of the paper's origin: arXiv's stamp, and a conference's banner."""

import datetime as dt
import re

from graphmind.core.reading.pdf.layout import Page, spaced
from graphmind.core.reading.pdf.lines import to_lines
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


def first_page_lines(page: Page) -> list[str]:
    """The page's lines as they were drawn, with an empty one wherever there is a space."""
    texts, last = [], 0.0
    for line in to_lines((word for word in page.words if word.style.upright), page.number):
        if not 0 < line.y - last < 1.6 * line.size:
            texts.append("")
        texts.append(spaced(line.words))
        last = line.y
    return texts
