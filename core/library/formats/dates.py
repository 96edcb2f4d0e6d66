"""A work's year and date, however a list spells them."""

import datetime as dt
import re
from contextlib import suppress

from dateutil import parser

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_ISO_DATE = re.compile(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?(?!\d)")
_SHORT_YEAR = re.compile(r"\d\d?([-/. ])(?:\d\d?|[A-Za-z]{3,9})\1(\d\d)")  # As Excel writes dates.
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def year_and_date(year_text: str, month: str, date_text: str) -> tuple[int | None, dt.date | None]:
    """Parse a row's year and date. Of an ambiguous date such as 01/02/2024, only the year."""
    date_text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", date_text)
    if re.fullmatch(r"[2-5]\d{4}(?:\.0)?", date_text):  # A spreadsheet's count of days.
        date_text = str(dt.date(1899, 12, 30) + dt.timedelta(int(date_text[:5])))
    if short := _SHORT_YEAR.fullmatch(date_text):
        date_text = f"{date_text[:-2]}{parser.parserinfo().convertyear(int(short[2]))}"
    digits = re.sub(r"^(\d)[,. '](?=\d{3})", r"\1", year_text)  # A spreadsheet's "2,024".
    if not (match := _YEAR.search(digits) or _YEAR.search(date_text)):
        return None, None
    year = int(match[0])
    with suppress(ValueError, OverflowError):
        if (iso := _ISO_DATE.match(date_text or year_text)) and int(iso[1]) == year:
            return year, dt.date(year, int(iso[2]), int(iso[3] or 1))
        if month := month[:3].casefold():
            return year, dt.date(
                year, int(month) if month.isdigit() else _MONTHS.index(month) + 1, 1
            )
        return year, _spelled_out(date_text or digits, year)
    return year, None


def _spelled_out(text: str, year: int) -> dt.date | None:
    """Parse a date in free form. None if it has no month, or day and month could be swapped."""
    if not text or text.isdecimal():
        return None
    one, other = (
        parser.parse(text, default=dt.datetime(year, month, 1), dayfirst=first, ignoretz=True)
        for month, first in ((1, True), (12, False))
    )
    return one.date() if one == other and one.year == year else None
