"""Tells which reviewing system a text comes from, and has that system's reader read it."""

import io
import re

from graphmind.core.chair.importing import cmt, easychair, hotcrp, openreview_page
from graphmind.core.chair.importing.forms import FilledForm, ListedPaper, answers_by_key
from graphmind.core.chair.importing.headings import is_confidential
from graphmind.core.sources.openreview_notes import headed_text


def read_listing(text: str) -> list[ListedPaper]:
    """The papers in a page or a download of reviews. There are none in any other text."""
    lines = (line.rstrip() for line in io.StringIO(text.replace("\xa0", " ")))
    trimmed = re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines))
    readers = (openreview_page.read, hotcrp.read, easychair.read, cmt.read)
    return next(filter(None, (read(trimmed) for read in readers)), [])


def holds_confidential(pasted: str) -> bool:
    """Whether text may have parts that must not be stored, not even as a draft."""
    return bool(read_listing(pasted)) or without_confidential(pasted) != pasted


def without_confidential(review: str) -> str:
    """One review as it was pasted, less any field such as "Confidential Comments:"."""
    (answers,) = answers_by_key([FilledForm("", openreview_page.answers_in(review, set()))])
    kept = {key: text for key, text in answers.items() if not is_confidential(key)}
    return review if kept == answers else headed_text(kept)
