"""A review's own words, with what they say about novelty marked."""

import re
from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from graphmind.components.text import joined, markup
from graphmind.components.theme import Tone
from graphmind.core.chair.objections import tone
from graphmind.core.chair.objections.named_works import Mention
from graphmind.core.chair.objections.remarks import Remark

MARKS: dict[tone.Tone, tuple[Tone, str]] = {
    "for": ("novel", "For novelty"),
    "against": ("not_novel", "Against novelty"),
}
_BULLET = re.compile(r"[-*+•] +")
_EMPHASIS = re.compile(r"\*\*+|^#+ ")


def marked_text(text: str, remarks: Sequence[Remark], mentions: Sequence[Mention]) -> Markup:
    """Sentences of a review as paragraphs, with opinions on novelty and named works marked."""
    paragraphs, is_list = [], len({remark.passage for remark in remarks}) > 1
    for _, group in groupby(remarks, lambda remark: remark.passage):
        sentences = list(group)
        if sentences[0].heading:
            heading = " ".join(remark.text for remark in sentences).strip("*#: ")
            paragraphs.append(markup('<h3 class="gm-eyebrow">{}</h3>', heading))
        else:
            marked = [_sentence(text, remark, mentions, is_list) for remark in sentences]
            paragraphs.append(markup("<p>{}</p>", joined(marked, " ")))
    return joined(paragraphs)


def _sentence(text: str, remark: Remark, mentions: Sequence[Mention], is_list: bool) -> Markup:
    bullet = _BULLET.match(text, remark.start, remark.end)  # It would pass for a mark's sign.
    at, parts = bullet.end() if bullet else remark.start, []
    for start, end, named, *_ in mentions:
        start, end = max(start, at), min(end, remark.end)
        if start < end:
            before, cite = _EMPHASIS.sub("", text[at:start]), '{}<cite title="{}">{}</cite>'
            parts.append(markup(cite, before, named.work.titled, text[start:end]))
            at = end
    sentence = joined([*parts, _EMPHASIS.sub("", text[at : remark.end])])
    if remark.about_novelty:
        sentence = markup('<mark class="{}" title="{}">{}</mark>', *MARKS[remark.tone], sentence)
    is_item = is_list and bullet and remark.text[2:3].isalpha()
    return markup("• {}", sentence) if is_item else sentence
