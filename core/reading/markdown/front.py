"""The title, and what else can be told from the top of a paper."""

import datetime as dt
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from graphmind.core.reading.headings import is_abstract, is_usual
from graphmind.core.reading.markdown.outline import Heading
from graphmind.core.support.text import squeeze

_METADATA = re.compile(r"\s*---\n((?:[\w-]+:.*\n)(?:.*\n){0,200}?)(?:---|\.\.\.)\n")
_FIELD = re.compile(r"^(title|abstract|date): *[|>]?-?(.*(?:\n[ \t]+.*)*)", re.MULTILINE)
_RUN_IN_ABSTRACT = re.compile(
    r"(?:(?:Abstract|ABSTRACT) ?[.:—–-]+ ?|ABSTRACT |Abstract (?=[A-Z][a-z]* [a-z]))(?=\S)"
)
_OPEN_ENDED = re.compile(r"(?i)(?:[:,-]|\b(?:an?|and|as|by|for|from|in|of|on|the|to|via|with))$")
_KEYWORDS = re.compile(r"(?i)(?:key ?words|index terms|ccs concepts)\b")
_AFFILIATION = re.compile(
    r"(?i)\S@\S|\b(?:universit|institut|department|school of|laborator|anonymous|college)|[∗†‡]"
)


@dataclass(frozen=True)
class Metadata:
    title: str = ""
    abstract: str = ""
    date: dt.date | None = None


def take_metadata(text: str) -> tuple[Metadata, str]:
    """The YAML block that pandoc and static sites put first, and the text after it."""
    block = _METADATA.match(text)
    if not block:
        return Metadata(), text
    fields = {name: squeeze(value).strip("\"'") for name, value in _FIELD.findall(block[1])}
    date = None
    with suppress(ValueError):
        date = dt.date.fromisoformat(fields.get("date", "")[:10])
    return Metadata(fields.get("title", ""), fields.get("abstract", ""), date), text[block.end() :]


def with_abstract_heading(lines: list[str]) -> list[str]:
    """Give "Abstract—We study..." a heading of its own."""
    for place, line in enumerate(lines[:300]):
        if len(line) < 20 and is_abstract(line):
            break
        if (run_in := _RUN_IN_ABSTRACT.match(line)) and (place or _is_prose(lines[:3])):
            return [*lines[:place], "", "Abstract", line[run_in.end() :], *lines[place + 1 :]]
    return lines


def find_title(lines: list[str], headings: dict[int, Heading]) -> tuple[str, int]:
    """The title, and the index of the line after it."""
    end = next((place for place, heading in headings.items() if in_outline(heading)), len(lines))
    top = [place for place in range(end) if len(re.findall(r"[^\W\d]", lines[place][:40])) > 2]
    if not top:
        return "", 0
    start = next((place for place in top[:6] if place in headings), top[0])
    marked = start in headings
    title = headings[start].text if marked else re.sub(r"(?i)^title: *|^% ", "", lines[start])
    if len(title) > 300 or (not marked and _is_prose(lines[start : start + 3])):
        return "", 0
    last = start
    for place in [place for place in top if place > start][:3]:
        more = headings[place].text if place in headings else lines[place]
        adjacent = place in headings if marked else place == last + 1
        if not (adjacent and _continues_title(title, more, lines)):
            break
        title, last = f"{title} {more}", place
    return title.rstrip(" *∗†‡"), last + 1


def in_outline(heading: Heading) -> bool:
    """Whether a heading belongs to the paper's own outline, and is not a title or a name."""
    return is_abstract(heading.text) or is_usual(heading.text) or heading.text[:2] in ("1 ", "1.")


def is_front_matter(paragraph: str) -> bool:
    """Whether a paragraph holds keywords, names or addresses."""
    words = paragraph.split()
    capitalised = sum(word[0].isupper() or not word[0].isalpha() for word in words)
    threshold = 0.45 if _AFFILIATION.search(paragraph) else 0.75
    return bool(_KEYWORDS.match(paragraph)) or capitalised > threshold * len(words)


def _is_prose(lines: list[str]) -> bool:
    """Whether a line opens a paragraph of sentences, as in a text that has no title."""
    text = " ".join(takewhile(bool, lines))
    words = text.split()
    lower = sum(word.islower() for word in words) > 0.7 * len(words)
    sentences = len(re.findall(r"[a-z]{2}\.(?: [A-Z]|$)", text))
    return lower and len(words) > 14 and (sentences > 0 or len(words) > 30) and len(lines[0]) > 55


def _continues_title(title: str, more: str, lines: list[str]) -> bool:
    """Whether `more` is part of the title. Its words recur in lower case, and names do not."""
    if _AFFILIATION.search(more) or len(more) > 120 or more.endswith("."):
        return False
    if _OPEN_ENDED.search(title):
        return True
    text = " ".join(lines)
    words = re.findall(r"[^\W\d]{2,}", more.lower().replace(" and ", " "))
    known = sum(bool(re.search(rf" {word}s?[ ,]", text)) for word in words)
    return bool(words) and known >= 0.7 * len(words) and not re.search(r"\w ?\d ?(?:,|$)", more)
