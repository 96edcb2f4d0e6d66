"""Whether two titles name one work. Titles are compared as `fold` writes them."""

import re
import unicodedata
from collections.abc import Sequence
from html import unescape

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Indel, Levenshtein

from graphmind.core.language.words import stem, words
from graphmind.core.support.markup import plain_text
from graphmind.core.support.text import fold

SIMILAR = 93  # Out of 100: allows for a few letters that a PDF lost, or a short word.
_REWORDED = 0.7
_RESEMBLING = 70
_FORMULA_APART = 80
_OPENING, _SYMBOL = 20, 3  # Letters.
_LIGATURE = re.compile("ff[il]?|f[il]")
_TRACK = re.compile(r"(?i)^position(?: paper)?:")
_ARTICLES = ("a", "an", "the")
_SPELT_OUT = {"vs": "versus"}
_GREEK = {
    letter: unicodedata.name(chr(letter)).split()[-1].lower().replace("lamda", "lambda")
    for letter in range(ord("α"), ord("ω") + 1)
}

# A few letters that make another paper: "YOLOv3", "unpaired", "Part II". Of two opposites, such
# as "online" and "offline", one is enough, since the other title then lacks it.
_MEANT = re.compile(
    r"\d|un|non|(?<=part)[iv]+|online|onpolicy|intra|micro|hypo|implicit|encod|asy[mn]"
    r"|in(?=complete|direct|dependen|varian|finite|exact|consisten)"
)


def similar_title(one: str, other: str) -> bool:
    """Whether they have nearly the same letters, and no difference that changes the meaning."""
    return bool(similar_titles(fold(one), [fold(other)]))


def similar_titles(title: str, titles: Sequence[str], likeness: int = SIMILAR) -> list[int]:
    """The indexes of the similar ones among `titles`, the most similar first. All come folded."""
    near = process.extract(title, titles, scorer=fuzz.ratio, score_cutoff=likeness, limit=None)
    return [index for other, _, index in near if title and _agree(title, other)]


def closest_title(title: str, titles: Sequence[str], likeness: int = SIMILAR) -> int | None:
    """The first of `similar_titles`, if there is one."""
    return next(iter(similar_titles(title, titles, likeness)), None)


def misread_title(title: str, other: str) -> bool:
    """Stricter than `similar_title`: they differ by a lost ligature, or a wrong letter or two."""
    title, other = fold(title), fold(other)
    return title_distance(title, other) <= min(len(title) // 14, 4) and _agree(title, other)


def same_wording(one: str, other: str) -> bool:
    """Whether a cited title is a record's, but for punctuation, spelling, articles and formulas."""
    ours, theirs = _title_words(one), _title_words(other)
    letters = "".join(ours), "".join(theirs)
    if fold(one) == fold(other) or letters[0] == letters[1]:
        return True
    if fuzz.ratio(*letters) < _FORMULA_APART:
        return False
    changes = [change for change in Indel.opcodes(ours, theirs) if change.tag != "equal"]
    old = "".join(word for c in changes for word in ours[c.src_start : c.src_end])
    new = "".join(word for c in changes for word in theirs[c.dest_start : c.dest_end])
    if not (old + new).isascii() or "$" in one + other:  # A symbol is spelt in many ways.
        return min(len(old), len(new)) <= _SYMBOL
    if not new and old.isdigit() and len(old) == 3:  # A line number from the margin.
        return True
    return misread_title(*letters) and fuzz.ratio(old, new) >= _RESEMBLING


def _title_words(title: str) -> list[str]:
    plain = _TRACK.sub("", plain_text(unescape(title))).replace("-", " ")
    spelt = (_SPELT_OUT.get(word, word.translate(_GREEK)) for word in map(fold, plain.split()))
    folded = (_LIGATURE.sub("", word) for word in spelt)  # A PDF may lose them.
    return [word for word in folded if word and word not in _ARTICLES]


def resembling_title(one: str, other: str) -> bool:
    """Whether a few words would turn one into the other, or one is the start or end of the other.

    This is loose enough for another paper's title, so the authors must settle it.
    """
    shorter, longer = sorted((fold(one), fold(other)), key=len)
    is_part = len(shorter) >= _OPENING and (longer.startswith(shorter) or longer.endswith(shorter))
    return is_part or fuzz.ratio(shorter, longer) >= _RESEMBLING


def reworded_title(one: str, other: str, share: float = _REWORDED) -> bool:
    """Whether most words of the shorter are in the longer, and none marks a sequel or opposite."""
    shorter, longer = sorted(({*map(stem, words(title))} for title in (one, other)), key=len)
    return len(shorter & longer) > share * len(shorter) and _agree(fold(one), fold(other))


def title_distance(one: str, other: str) -> int:
    """The number of letters to change to turn one into the other."""
    return Levenshtein.distance(fold(one), fold(other))


def _agree(one: str, other: str) -> bool:
    return _MEANT.findall(one) == _MEANT.findall(other)
