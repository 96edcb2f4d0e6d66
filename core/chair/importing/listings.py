"""Tells which reviewing system a text comes from, and has that system's reader read it."""

import io
import re

from graphmind.core.chair.importing import cmt, easychair, hotcrp, openreview_page
from graphmind.core.chair.importing.forms import ListedPaper


def read_listing(text: str) -> list[ListedPaper]:
    """The papers in a page or a download of reviews. There are none in any other text."""
    lines = (line.rstrip() for line in io.StringIO(text.replace("\xa0", " ")))
    trimmed = re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines))
    readers = (openreview_page.read, hotcrp.read, easychair.read, cmt.read)
    return next(filter(None, (read(trimmed) for read in readers)), [])
