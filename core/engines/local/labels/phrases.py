"""Cleans a sentence for labelling, and spells a phrase of it."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from graphmind.core.engines.local.labels.spans import span_chances
from graphmind.core.engines.local.labels.tagger import Word
from graphmind.core.support.text import squeeze

Words = Sequence[Word]
LIMIT = 10  # The words in a heading's label.

_MARKUP = re.compile(
    r"\\(?:text\w*|emph|underline|math\w+)\{([^{}]*)\}|\{\\(?:it|em|bf) ([^{}]*)\}"
    r"|(?<![^\s(\w-])\$([A-Za-z\d.-]+(?:\\?%)?(?: [A-Za-z]{3,})*)\$"
    r"|\$\\(epsilon|alpha|beta|delta|lambda)\$"
)
_BRACKETS = re.compile(  # Those of a bound such as "O (n)" stay.
    r"(?:(?<!\b[OΩΘ])\s+|(?<=[a-z]{3}))\((?:[^()]|\([^()]*\))*\)|\s*\[[^\[\]]*\]"
)
_NOISE = re.compile(
    r"https?://\S+|[\"“”`*]|''|(?<!\w)['‘]|(?<!s)['’](?!\w)|\\(?=%)|(?<!\S)(?:\d|i{1,3})\)"
    r"|,? (?:as )?(?:shown |described )?in (?:Sec|Fig|Tab|App|Alg|Eq)\w*\.? ?[\dA-Z](?:\.?\d)*\b"
    r"|(?<!of)(?<!by)(?<!in)(?<!to)(?<!from)(?<!with) [A-Z][\w-]+ et al\b\.?"
    r"| in this (?:paper|work)(?=\.)"
    r"|(?<=[a-z])- (?!and |or |to )(?=[a-z])"  # A word broken at the end of a line.
    r"|(?<=\w)(?<! be)(?<! is)(?<! are) (?:specifically )?(?:designed|tailored)(?= (?:to|for) )"
)


def plain(sentence: str) -> str:
    """A sentence without citations, asides in brackets, markup and quotation marks."""
    text, changes = normalize("NFKC", sentence), 1
    while changes:  # Markup nests.
        text, changes = _MARKUP.subn(lambda match: match[match.lastindex or 0], text)
    text = text.replace("state of the art ", "state-of-the-art ")
    return squeeze(_NOISE.sub("", _BRACKETS.sub("", text)).replace("--", " — "))


def lowered(heading: str) -> str:
    """Title Case as ordinary words. Acronyms and names with inner capitals stay."""
    return re.sub(r"\b(?:[A-Z][a-z]+|A)\b", lambda word: word[0].lower(), heading)


def capitalised(text: str) -> str:
    first = re.split(r"[ -]", text)[0]
    return (
        text[:1].upper() + text[1:]
        if first.islower() and (len(first) > 1 or first == "a")
        else text
    )


def spell(words: Words) -> str:
    return re.sub(
        r" ([,:'’](?= |$)|-(?= (?:and|or) ))", r"\1", " ".join(word.text for word in words)
    )


def cut(words: Words, limit: int) -> Words:
    """The start of `words` that makes the best label of at most `limit` words, or nothing."""
    chances = span_chances(words)
    ends = [end for start, end in chances if start == 0 and end <= limit]
    return words[: max(ends, key=lambda end: chances[0, end], default=0)]
