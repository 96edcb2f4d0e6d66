"""A rationale as sentences, each with its place and what it says about novelty."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from graphmind.core.chair.tone import Tone, own_words, tone_of
from graphmind.core.engines.local import linear
from graphmind.core.text import sentences

# A line that starts in lower case continues the one before, as in text pasted from an email.
_PASSAGE = re.compile(r"\S[^\n]*(?:\n[a-z][^\n]*)*")
_HEADING = re.compile(
    r"[\W\d]*(?:[A-Z][A-Z ,/&]{3,70}:|(?i:(?:paper )?summary(?: of the paper)?|strengths?|"
    r"weakness(?:es)?|questions?|pros|cons|limitations?|originality|novelty))\W*"
)
_SUMMARY = re.compile(r"[\W\d]*(?:paper )?summary(?! of the review)", re.IGNORECASE)
_CUE = re.compile(
    r"\b(novel(?=t|\b)|original|innovat|incremental|new\b|first\b|contribution)", re.IGNORECASE
)


class Remark(NamedTuple):
    text: str
    start: int
    end: int
    passage: int  # The paragraph or list item that it stands in.
    heading: bool
    in_summary: bool  # There a reviewer retells the paper, so "novel" is the authors' word.
    about_novelty: bool
    tone: Tone


@lru_cache(maxsize=512)
def remarks_in(text: str) -> tuple[Remark, ...]:
    found, in_summary = [], False
    for number, passage in enumerate(_PASSAGE.finditer(text)):
        if heading := bool(_HEADING.fullmatch(passage[0])):
            in_summary = bool(_SUMMARY.match(passage[0]))
        for sentence, start, end in _sentence_spans(passage):
            tone = tone_of(sentence)
            counts = tone == "against" or not (heading or in_summary)
            about = counts and is_about_novelty(sentence)
            said = tone if about else "neutral"
            found.append(Remark(sentence, start, end, number, heading, in_summary, about, said))
    return tuple(found)


def lean(remarks: Sequence[Remark]) -> float:
    """From -1, where every sentence about novelty objects, to 1, where every one credits."""
    tones = [remark.tone for remark in remarks]
    credits, objections = tones.count("for"), tones.count("against")
    return (credits - objections) / max(credits + objections, 1)


def is_about_novelty(sentence: str) -> bool:
    if tone_of(sentence) == "against":
        return True
    return linear.load("novelty_sentences").log_odds([features(sentence)])[0] > 0


def features(sentence: str) -> linear.Features:
    words = own_words(sentence)
    return {
        **linear.bag("", linear.with_pairs(linear.words(words)), 2),
        **{f"cue {cue.lower()}": 1.0 for cue in _CUE.findall(words)},
        f"tone {tone_of(sentence)}": 1.0,
    }


def _sentence_spans(passage: re.Match[str]) -> Iterator[tuple[str, int, int]]:
    """`sentences` tidies the spacing, so places are found by counting words."""
    words, taken = list(re.finditer(r"\S+", passage[0])), 0
    for sentence in sentences(passage[0]):
        first, taken = words[taken], taken + len(sentence.split())
        yield sentence, passage.start() + first.start(), passage.start() + words[taken - 1].end()
