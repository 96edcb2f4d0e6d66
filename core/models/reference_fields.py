"""Labels each word of a printed reference with its field, by a conditional random field.

The approach is that of Peng and McCallum (2004), ParsCit and GROBID.
"""

import json
import re
import threading
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import pycrfsuite

from graphmind.core.support.text import fold

SHIPPED = Path(__file__).with_name("weights") / "reference_fields.zip"
FIRST = "+"  # Ends the label of a field's first word, in fields that are often long.

# By folded word, where it mostly occurs: in "given" or "family" names, a "title", a "venue", or
# "mixed" among them.
Lexicon = Mapping[str, str]

_LOST_SPACE = re.compile(  # "Roe AB,Doe C,et al.Title[J]"
    r"(?<=[^\W\d_][,;])(?=[^\W\d_]{2}|\d{4}\b)|(?<=[a-z]{2}\.)(?=(?:19|20)\d\d[a-z]?\.)"
    r"|(?<=\w\w[.?!])(?=[A-Z][a-z]++(?!\.)|arXiv|http)"
    r"|(?<=\w)(?=\[[A-Z](?:/OL)?\])|(?<=\]\.)(?=[A-Z])|(?<=[,.][”\"])(?=\w)"
)
_LINK = re.compile(r"(?i)^(?:http|www\.)|\.(?:com|org|io|ai|net|edu)\b")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?![\ds]|\.\d)")
_RUNS = re.compile(r"(a)a+|(AAAA)A+|(99)9+|(9)9|(-)-+")
_INITIALS = re.compile(r"(?:[Aa][.-]*){1,4}")
_LENGTHS = "012344558"  # A phrase's number of words, rounded.
_ALIKE = str.maketrans("[]–—“”‘’'`´«»", "()--" + '"' * 9)


@dataclass(slots=True)
class Word:
    key: str  # In lower case, without punctuation. A number has only its shape.
    shape: str  # As in "(%)." for "(2019)." and "Aa-Aa" for "Jean-Luc".
    group: str  # From the lexicon, with the case of its first letter.
    opening: str
    closing: str  # Its punctuation. An initial's full stop is written "i".


_EDGE = Word("^", "^", "^", "", "^")  # Stands before the first word and after the last.


class Labelled(NamedTuple):
    labels: list[str]
    confidence: float  # The least probability among the first label and those at the title's ends.


def split_words(entry: str) -> list[str]:
    """The words of an entry, each with the space before it, so that they join up to the entry."""
    words: list[str] = []
    for word in entry.split():
        is_whole = word[:-1].isalpha() or ("/" in word and "/OL]" not in word)
        words += [f" {word}"] if is_whole else _LOST_SPACE.split(f" {word}")
    return words


class Features:
    """Describes each word by its spelling and neighbours, and a phrase's first word by its phrase.

    No feature holds two words, so the trained model holds no running text.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._word = lru_cache(maxsize=20_000)(self._describe)

    def __call__(self, printed: Sequence[str]) -> list[list[str]]:
        words = list(map(self._word, printed))
        states = _states(words)
        rows = [
            [f"w {w.key}", f"s {w.shape} {w.group}", f"c {state}", f"n {w.closing} {after.shape}"]
            for w, after, state in zip(words, [*words[1:], _EDGE], states, strict=True)
        ]
        _add_phrases(rows, words, states)
        return rows

    def _describe(self, word: str) -> Word:
        word = word.strip().translate(_ALIKE)
        rest = word.lstrip('("')
        core = rest.rstrip('.,;:?!)"')
        opening, closing = word[: len(word) - len(rest)][:1], rest[len(core) :][:3]
        shape, folded = _shape(core), fold(core)
        key = folded if folded.isalpha() and shape != "@" else shape
        group = shape[:1] + self._lexicon.get(folded, "")
        if _INITIALS.fullmatch(shape) and (len(core) == 1 or "." in core):
            group, closing = f"{shape[0]}initial", closing.replace(".", "i", 1)
        return Word(key, opening + shape + closing, group, opening, closing)


def _shape(text: str) -> str:
    """Writes capitals "A", other letters "a", digits "9", a year "%" and a link "@"."""
    if text.isalpha() and text[1:].islower():
        return "Aa" if text[0].isupper() else "a"
    if _LINK.search(text):
        return "@"
    kinds = (
        "A" if c.isupper() else "a" if c.isalpha() else "9" if c.isdigit() else c
        for c in _YEAR.sub("%", text[:20])
    )
    return _RUNS.sub(lambda run: run[run.lastindex or 0], "".join(kinds))[:7]


def _add_phrases(rows: list[list[str]], words: Sequence[Word], states: Sequence[str]) -> None:
    """Add what tells whether a field starts at a word. Nearly all start where a phrase does."""
    padded = [_EDGE, _EDGE, *words, _EDGE]
    breaks = [i for i, (a, b) in enumerate(pairwise(words), 1) if _is_break(a, b)]
    bounds = list(pairwise([0, *breaks, len(words)]))
    phrases = [_summary(words[start:end]) for start, end in bounds]
    last_venue = max((i for i, word in enumerate(words) if word.group == "Avenue"), default=-1)
    style = " ".join(word.closing for word in words[:3])
    around = zip(bounds, ["", *phrases], phrases, [*phrases[1:], ""], strict=False)
    for (start, end), earlier, phrase, later in around:
        two_before, before, first = padded[start : start + 3]
        last, after = padded[end + 1 : end + 3]
        mark, length = before.closing + first.opening, phrase[0]
        rows[start] += [
            f"m {mark} {states[start]}",
            f"mw {mark} {first.key}",
            f"ms {mark} {first.shape}",
            f"my {mark} {style} {states[start][0]}",
            f"mv {mark} {first.group} {last_venue >= end}",
            f"bw {before.key} {mark}",
            f"bb {two_before.shape} {mark} {min(start, 4)} {length}",
            f"bg {two_before.group} {mark} {length} {last.closing}",
            f"ml {mark} {length} {later}",
            f"bs {before.shape} {before.group}",
            f"be {earlier} {mark}",
            f"p {phrase}",
            f"pm {mark} {phrase} {last.closing}",
            f"pw {last.key}",
            f"aw {last.closing} {after.key}",
            f"am {mark} {last.closing} {after.shape}",
            f"al {last.closing} {later}",
        ]
        for place in range(start + 1, end):
            before = words[place - 1]
            kind = before.key if before.shape == "a" and len(before.key) < 5 else before.group
            rows[place] += ["i", f"ib {kind}", f"is {words[place].shape}", f"ip {phrase}"]


def _is_break(word: Word, following: Word) -> bool:
    """Whether a phrase ends between two words: at punctuation, or before "J." or "Phys."."""
    is_abbreviation = following.group in ("Ainitial", "Avenue") and following.shape.endswith(".")
    return bool(word.closing or following.opening) or (is_abbreviation and word.group == "atitle")


def _states(words: Sequence[Word]) -> list[str]:
    """What precedes each word: sentences, plain words, a year, and an open quote or bracket."""
    states, stops, plain, is_dated, within = [], 0, 0, False, ""
    for word in words:
        states.append(f"{stops}{plain}{'1' if is_dated else '0'}{within}")
        stops += stops < 3 and ("." in word.closing or "?" in word.closing)
        plain += plain < 2 and word.group == "atitle"
        is_dated = is_dated or "%" in word.shape
        within = within or word.opening
        if within and (")" if within == "(" else '"') in word.closing:
            within = ""
    return states


def _summary(phrase: Sequence[Word]) -> str:
    """A phrase's length, and whether it has names, plain words, a venue's words and numbers."""
    return _LENGTHS[min(len(phrase), 8)] + _mixture(frozenset([word.group for word in phrase]))


@lru_cache(maxsize=4096)
def _mixture(groups: frozenset[str]) -> str:
    kinds = {
        "n": {"Agiven", "Afamily", "agiven", "afamily"},
        "i": {"Ainitial"},
        "t": {"atitle"},
        "T": {"Atitle"},
        "v": {"Avenue", "avenue"},
        "9": {"9", "%"},
    }
    return "".join(kind for kind, members in kinds.items() if groups & members)


class Labeller:
    """The trained model, from a file that holds CRFsuite's weights and the lexicon."""

    def __init__(self, path: Path) -> None:
        with zipfile.ZipFile(path) as file:
            self._model = file.read("model.crfsuite")  # The tagger reads it in place.
            groups: dict[str, str] = json.loads(file.read("lexicon.json"))
        self._features = Features({w: g for g, words in groups.items() for w in words.split()})
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)
        self._lock = threading.Lock()  # The tagger keeps the entry that it is working on.

    def label(self, words: Sequence[str]) -> Labelled:
        if not words:
            return Labelled([], 0.0)
        features = self._features(words)
        with self._lock:
            labels: list[str] = self._tagger.tag(features)
            chance = self._tagger.marginal
            chances = [chance(labels[0], 0)]
            fields = [label.removesuffix(FIRST) for label in labels]
            for place, (before, field) in enumerate(pairwise(fields), 1):
                if before != field and field == "title":
                    chances.append(chance(labels[place], place))
                elif before != field and before == "title":
                    chances += [chance(labels[place - 1], place - 1), 1 - chance("title", place)]
        return Labelled(fields, min(chances))


@cache
def load(path: Path = SHIPPED) -> Labeller:
    return Labeller(path)
