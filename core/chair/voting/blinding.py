"""A rationale without the marks of who wrote it: headings, typography and a program's notes."""

import re

from graphmind.core.chair.objections.remarks import remarks_in

_OUR_HEADING = re.compile(
    r"^(?:Summary|Evidence (?:for|against) novelty|Conclusion): ", re.MULTILINE
)
# What only a program would say: how it searched, and whose words it quotes.
_PROGRAM_NOTES = re.compile(
    r"In the reviewer's words: | \(the reviewer's wording\)"
    r"|(?:(?<=\(\d{4})|(?<=\(undated))(?:, (?:not cited|concurrent|date uncertain))+(?=\))"
    r"| ?(?:Uncited work was not searched|Only the title and the abstract were given), so [^.]*\."
    r"| ?Only the first [\d,]+ sentences were read\."
)
# Only reviewers write Markdown.
_LINE_MARKS = re.compile(r"^[ \t]*(?:(?:#+|>|[-+•]|\(?[WSQ]?\d{1,2}[.):])[ \t]+)+", re.MULTILINE)
_TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "’": "'", "‘": "'", "…": "..."})


def blinded(text: str) -> str:
    """The text as plain prose. The local engine varies its own wording, so that is left alone."""
    for heading in reversed([remark for remark in remarks_in(text) if remark.heading]):
        text = text[: heading.start] + text[heading.end :].lstrip()
    text = _OUR_HEADING.sub("", text.replace("*", ""))
    text = _PROGRAM_NOTES.sub("", _LINE_MARKS.sub("", text))
    return text.translate(_TYPOGRAPHY).strip()
