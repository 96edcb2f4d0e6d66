"""Sentences, and finding a quote in its source."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ASCII_SIGNS = bytes(code for code in range(128) if not chr(code).isalnum())
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)\]]?\s+(?=[\"'“‘(\[]?[^\Wa-z])|\n\s*\n")
_ABBREVIATION = re.compile(
    r"(?:\b(?:al|e\.g|i\.e|cf|vs|viz|resp|w\.r\.t|i\.i\.d|approx|"
    r"[Ff]igs?|[Ee]qn?s?|[Ss]ec|[Tt]ab|[Aa]lg|[Aa]pp|[Tt]hm|[Rr]efs?|"
    r"pp?|Ch|Def|Prop|Lem|Cor|[Vv]ol|No|Dr|Prof)|\b[A-Z])$"
)
_OPENERS = frozenset(  # No surname is one of these.
    "A All Also As At Both But By Consequently Each Finally For Furthermore Given Hence Here "  # noqa: SIM905
    "However If In Indeed Instead It Let Moreover Next Note Notice Now On Our Overall Since "
    "Specifically Such That The Then There Therefore These They This Thus To Under Unlike Using "
    "We When While With".split()
)


def squeeze(text: str) -> str:
    if text.isprintable() and "  " not in text:  # Then spaces are its only white space.
        return text.strip()
    return " ".join(text.split())


def encodable(text: str) -> str:
    """Replace with "?" each lone surrogate, which file names and JSON can hold but UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def inert(text: str) -> str:
    """With a visible mark for each control character that a terminal would act on."""
    return _CONTROL.sub("\ufffd", text)


def fold(text: str) -> str:
    """Letters and digits only, so that case, accents, ligatures and hyphens do not matter."""
    if text.isascii():  # The same result, ten times as fast.
        return text.encode().translate(None, _ASCII_SIGNS).decode().lower()
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text).casefold())


def sentences(text: str) -> list[str]:
    """Split prose into sentences. A blank line always ends one."""
    found, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        before = text[max(0, end.start() - 12) : end.start()]
        after = text[end.end() : end.end() + 14]
        is_abbreviation = _ABBREVIATION.search(before) and not _ends_on_symbol(before, after)
        if end.group().count("\n") > 1 or not is_abbreviation:
            found.append(text[start : end.end()])
            start = end.end()
    return [squeeze(sentence) for sentence in [*found, text[start:]] if sentence.strip()]


def _ends_on_symbol(before: str, after: str) -> bool:
    """Whether a lone capital before a full stop is no initial, as in "at time T. We show"."""
    previous, _, letter = squeeze(before).rpartition(" ")
    if len(letter) > 1 or previous.endswith((",", ".")):
        return False
    return previous.endswith("Appendix") or squeeze(after).partition(" ")[0].rstrip(",") in _OPENERS


def locate(quote: str, source: str) -> tuple[int, int] | None:
    """The start and end of `quote` in `source`, comparing as `fold` does."""
    if not fold(quote):
        return None
    if (start := source.find(quote)) >= 0:
        return start, start + len(quote)
    wanted = fold(quote)
    if (start := _folded(source).find(wanted)) < 0:
        return None
    ends = list(accumulate(len(_folded(character)) for character in source))
    return bisect_right(ends, start), bisect_left(ends, start + len(wanted)) + 1


def shorten(text: str, limit: int) -> str:
    """Cut at a word boundary, with an ellipsis."""
    text = squeeze(text)
    return text if len(text) <= limit else text[:limit].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def count(number: int, noun: str) -> str:
    """As in "1 claim" and "2,500 papers"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[str], joint: str = "and") -> str:
    """As in "A, B and C"."""
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


_folded = lru_cache(maxsize=1024)(fold)
