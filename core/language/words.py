"""Splits text into content words, and reduces a word to its stem."""

import re
import unicodedata
from functools import lru_cache

_ENDING = re.compile(r"(?<=\w{4})(?:ations?|ator|ating|ated?|ions?|ing|ed|ly|e)$")
_WORD = re.compile(r"[^\W_]+")
_ACCENT_OR_MARKUP = re.compile(r"[\u0300-\u036f]|https?://\S+|\\(?:text|math|emph|cite|url)[a-z]*")
_STOP_WORDS = frozenset(
    "a also an and are as at be been both but by can for from has have however in into is it its "  # noqa: SIM905
    "of on or our paper s such than that the their them then these they this those to us was we "
    "were when where which while with".split()
)


def words(text: str) -> list[str]:
    """The content words of a text, in lower case, without accents or plural endings."""
    if not text.isascii() or "\\" in text or "://" in text:  # Most abstracts need none of this.
        text = _ACCENT_OR_MARKUP.sub("", unicodedata.normalize("NFKD", text))
    return list(filter(None, map(_content_word, _WORD.findall(text.casefold()))))


@lru_cache(maxsize=2**18)
def _content_word(word: str) -> str:
    return "" if word in _STOP_WORDS else singular(word)


def singular(word: str) -> str:
    """A lower-case word without its plural ending."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "sis", "ias")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes", "iases")) else word[:-1]


@lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    """A singular word without its ending, in American spelling: "optimised" gives "optimiz"."""
    return _ENDING.sub("", word.replace("is", "iz", 1) if re.search(r"is[aei]\w*$", word) else word)
