"""Takes what is meant for the committee out of running text, where no column sets it apart."""

import re

from graphmind.core.chair.importing.forms import FilledForm, answers_by_key
from graphmind.core.chair.importing.headings import is_confidential
from graphmind.core.chair.importing.listings import read_listing
from graphmind.core.chair.importing.openreview_page import answers_in
from graphmind.core.sources.openreview_notes import headed_text
from graphmind.core.support.tables import column_key

# As "## Comments for the PC" and "5. Confidential remarks: ...".
_HEADING = re.compile(
    r"[\W\d]{0,40}(?P<label>(?P<marked>confidential |private )?(?:[a-z]+ )??"
    r"(?:comments?|remarks?|notes?|feedback|message)(?: (?:to|for) [^:.]{1,60}?| \([^()]{1,60}\))?)"
    r"[ *=-]{0,40}(?::[ *]*(?P<inline>.*))?",
    re.IGNORECASE,
)


def without_committee_remarks(text: str) -> str:
    """Text less what stands under a heading for the committee, up to the next for the authors.

    An aside such as "Note to AC: I am no expert." takes only its own line.
    """
    lines, kept, is_hidden = text.split("\n"), [], False
    for line in lines:
        heading = _HEADING.fullmatch(line.strip())
        if heading and is_confidential(column_key(heading["label"])):
            is_hidden = is_hidden or bool(heading["marked"]) or not heading["inline"]
            continue
        if heading and "author" in heading["label"].casefold():
            is_hidden = False
        if not is_hidden:
            kept.append(line)
    return text if kept == lines else "\n".join(kept).strip()


def without_confidential(review: str) -> str:
    """One review as it was pasted, less its remarks for the committee and any guess at authors."""
    (answers,) = answers_by_key([FilledForm("", answers_in(review, set()))])
    kept = {key: text for key, text in answers.items() if not is_confidential(key)}
    return without_committee_remarks(review if kept == answers else headed_text(kept))


def holds_confidential(pasted: str) -> bool:
    """Whether text may have parts that must not be stored, not even as a draft."""
    return bool(read_listing(pasted)) or without_confidential(pasted) != pasted
