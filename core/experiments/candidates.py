"""Finds the phrases of a paper that may be names, and every place where each occurs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from graphmind.core.experiments.passages import Passage, Word

MAX_WORDS = 6
FUNCTION_WORDS = frozenset(
    "a about across after against all also although among an and any are as at based be because "  # noqa: SIM905
    "been before between both but by can compared do does during each eg et al etc for from "
    "further given has have here how however i ie if in including into is it its like more most "
    "namely no not of on only or other our ours over respectively s same see several since so some "
    "such than that the their then there these they this those three through thus to two under "
    "unlike use used uses using versus via vs w was we were when where whereas which while with "
    "without table tab figure fig section sec appendix eq equation algorithm theorem".split()
)
_VERSION = re.compile(r"v?\d[\d.]{0,3}|mini|small|base|large")
_JOINERS = frozenset(("+", "/", "-", "&", "of", "."))
# A phrase in lower case is a candidate if it ends in a measure, or stands before a kind of thing.
_MEASURES = frozenset(
    "accuracy error rate score loss time perplexity correlation precision recall reward return "  # noqa: SIM905
    "latency throughput memory similarity distance ratio likelihood runtime speedup regret "
    "cost variance coverage diversity usage".split()
)
_KINDS = frozenset(("baseline", "baselines", "dataset", "datasets", "benchmark", "environment"))


class Span(NamedTuple):
    """Some words of a passage, from `start` to before `end`."""

    passage: Passage
    start: int
    end: int

    @property
    def words(self) -> list[Word]:
        return self.passage.words[self.start : self.end]

    @property
    def text(self) -> str:
        first, last = self.passage.words[self.start], self.passage.words[self.end - 1]
        return " ".join(self.passage.plain[first.start : last.start + len(last.text)].split())

    @property
    def is_whole(self) -> bool:
        """Whether no other word of a name touches it."""
        words = self.passage.words
        before = self.start > 0 and is_capitalised(words[self.start - 1].text)
        return not before and not (self.end < len(words) and is_capitalised(words[self.end].text))


@dataclass(eq=False)
class Candidate:
    key: str
    spans: list[Span] = field(default_factory=list)

    @cached_property
    def spellings(self) -> Counter[str]:
        return Counter(span.text for span in self.spans)

    @cached_property
    def name(self) -> str:
        """Its usual spelling, with capitals if the paper ever gives it any."""
        return max(self.spellings, key=lambda text: (not text.islower(), self.spellings[text]))


@lru_cache(maxsize=2**16)
def is_capitalised(word: str) -> bool:
    """Whether it is written like a name, as "Adam", "iBUG" and "o4-mini" are and "The" is not."""
    if word == word.lower():
        return word[0].isalpha() and len(word) > 3 and any(map(str.isdigit, word))
    return (len(word) > 1 and word.isupper()) or word.lower() not in FUNCTION_WORDS


def find_candidates(passages: Sequence[Passage]) -> list[Candidate]:
    """Runs of capitalised words and their parts, short cells, and some phrases in lower case."""
    seeds = ([word.key for word in span.words] for p in passages for span in _seeds(p))
    candidates: dict[str, Candidate] = {}
    beginnings: set[str] = set()
    for keys in seeds:
        key = "".join(keys)
        if key not in candidates and 1 < len(key) < 50 and key != "ours" and not key.isdigit():
            candidates[key] = Candidate(key)
            beginnings.update(key[:length] for length in range(1, len(key) + 1))
    for passage in passages:
        words = passage.words
        for start in [i for i, word in enumerate(words) if word.key in beginnings]:
            key = ""
            for end, word in enumerate(words[start : start + MAX_WORDS], start + 1):
                key += word.key
                if key not in beginnings or not (word.key or word.text in _JOINERS):
                    break
                if word.key and key in candidates:
                    candidates[key].spans.append(Span(passage, start, end))
    return [candidate for candidate in candidates.values() if _may_be_used(candidate)]


def _may_be_used(candidate: Candidate) -> bool:
    return any(
        span.passage.is_experimental or span.passage.zone not in ("introduction", "background")
        for span in candidate.spans
    )


def _seeds(passage: Passage) -> Iterator[Span]:
    words = passage.words
    in_cell = passage.grid is not None and len(words) < 12
    for start, end in _runs(words, in_cell):
        if passage.form == "heading" and end - start > 3:
            continue
        opens = start == 0 and not in_cell and passage.form != "heading"
        if opens and end == 1 and words[0].text[1:].islower() and not _is_introduced(words, 1):
            continue  # Only the first word of a sentence.
        parts = {(start, i + 1) for i in range(start, end)} | {(i, end) for i in range(start, end)}
        parts |= {(i, i + 1) for i in range(start, end) if not words[i].text[1:].islower()}
        for first, last in sorted(parts):
            edges = (words[first].text, words[last - 1].text)
            if last - first <= MAX_WORDS and not _JOINERS.intersection(edges):
                yield Span(passage, first, last)
    if passage.zone in ("experiments", "abstract") or passage.form == "caption":
        yield from _phrases(passage)


def _runs(words: Sequence[Word], in_cell: bool) -> Iterator[tuple[int, int]]:
    """Where capitalised words follow each other. In a cell, any words will do."""
    start = end = -1
    for i, word in enumerate(words):
        goes_on = start >= 0 and (i == end or (i == end + 1 and words[end].text in _JOINERS))
        if is_capitalised(word.text) or (in_cell and word.key and not word.key.isdigit()):
            if not goes_on:
                if start >= 0:
                    yield start, end
                start = i
            end = i + 1
        elif goes_on and words[i - 1].text != "." and _VERSION.fullmatch(word.text):
            end = i + 1
    if start >= 0:
        yield start, end


def _phrases(passage: Passage) -> Iterator[Span]:
    words = passage.words
    for end, word in enumerate(words, 1):
        if word.key in _MEASURES or _is_introduced(words, end):
            for start in range(end - 1, max(end - 4, -1), -1):
                if not words[start].key or words[start].key in FUNCTION_WORDS:
                    break
                yield Span(passage, start, end)


def _is_introduced(words: Sequence[Word], end: int) -> bool:
    """Whether a citation, a colon, an abbreviation or a word such as "baseline" comes next."""
    if end >= len(words):
        return False
    following = words[end]
    if following.text == "(" and end + 2 < len(words):
        return words[end + 1].text.isupper() and not words[end + 2].key
    return bool(following.cites) or following.key in _KINDS or (end < 4 and following.text == ":")
