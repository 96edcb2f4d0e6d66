"""What a first page says of the paper's origin: arXiv's stamp, a date, and a banner."""

import datetime as dt
import re
from collections.abc import Iterable

from graphmind.core.reading.pdf.layout import Page, spaced
from graphmind.core.reading.pdf.lines import to_lines
from graphmind.core.records.paper import Reference
from graphmind.core.support.dates import DATE, parse_date
from graphmind.core.support.identifiers import ARXIV_ID

_MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec"
_STAMP = re.compile(
    rf"arXiv:({ARXIV_ID})v(\d+) ?(?:\[[\w.-]+\])? ?"
    r"(\d\d?) ?([A-Z][a-z]{2}) ?(\d{4})"
)
_DATELINE = re.compile(rf"(?:Preprint\W+(?:submitted to \D+)?|Date: )?({DATE.pattern})\.?")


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


def read_dateline(lines: Iterable[str], references: Iterable[Reference]) -> dt.date | None:
    """The date that has a line to itself, as under a title or in "Preprint. July 30, 2026.".

    One that is older than two of the references was left over from a template.
    """
    dates = (found[1] for line in lines if (found := _DATELINE.fullmatch(line)))
    day = parse_date(next(dates, ""))
    return day if day and sum((r.year or 0) > day.year for r in references) < 2 else None


def first_page_lines(page: Page) -> list[str]:
    """The page's lines as they were drawn, with an empty one wherever there is a space."""
    texts, last = [], 0.0
    for line in to_lines((word for word in page.words if word.style.upright), page.number):
        if not 0 < line.y - last < 1.6 * line.size:
            texts.append("")
        texts.append(spaced(line.words))
        last = line.y
    return texts
