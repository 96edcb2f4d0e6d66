"""The title and the date, also where a paper sets them by hand instead of by command."""

import datetime as dt
import re

from graphmind.core.reading.latex.marks import Document, plain
from graphmind.core.support.dates import parse_date

_LONGEST_TITLE = 200


def find_title(document: Document, opening: str) -> str:
    """The \\title, or else one from `opening`, the text before the abstract or first heading."""
    title, subtitle = (plain(document.front.get(name, "")) for name in ("title", "subtitle"))
    if title and subtitle:
        return f"{title} {subtitle}" if title[-1] in ":?!." else f"{title}: {subtitle}"
    lines = (line for line in map(plain, opening.split("\n\n")) if re.search(r"\w{3}", line))
    first = next(lines, "")
    return title or (first if len(first) < _LONGEST_TITLE and not _is_prose(first) else "")


def opening_prose(opening: str) -> str:
    """The paragraphs before any heading, without names and addresses."""
    return "\n\n".join(block for block in opening.split("\n\n") if _is_prose(plain(block)))


def find_date(document: Document) -> dt.date | None:
    """The paper's date, if it is written out. \\today says nothing about the paper."""
    return parse_date(plain(document.front.get("date", "")))


def _is_prose(text: str) -> bool:
    words = text.split()
    is_mostly_lower_case = sum(map(str.islower, words)) >= len(words) / 2
    return is_mostly_lower_case and "@" not in text and (text.endswith(".") or len(words) > 30)
