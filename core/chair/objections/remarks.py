"""A review as sentences, each with its place and what it says about the paper."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from math import log
from typing import NamedTuple

from graphmind.core.chair.objections.entries import own_list
from graphmind.core.chair.objections.kinds import Kind, in_paragraph, omission_scores
from graphmind.core.chair.objections.names import Name, names_in
from graphmind.core.chair.objections.tone import Tone, read_tone
from graphmind.core.support.text import sentences

# A line that starts in lower case continues the one before, as in text pasted from an email.
_PASSAGE = re.compile(r"\S[^\n]*(?:\n[a-z][^\n]*)*")
_PART = (
    r"(?i:(?:paper )?summary(?: of the paper)?|strengths?|weakness(?:es)?|questions?|pros|cons|"
    r"limitations?|originality|novelty|significance|contributions?|related work)"
)
_HEADING = re.compile(rf"[\W\d]{{0,9}}(?:[A-Z][A-Z ,/&]{{3,70}}:|{_PART})\W{{0,9}}")
_RUN_IN_HEADING = re.compile(rf"[\W\d]{{0,9}}{_PART}\W{{0,3}}:")
_LEAD_IN = re.compile(r"[\W\d]{0,9}[A-Z]\w+(?: [\w-]+){1,7}\W{0,2}:")
_SECTION = re.compile(
    r"[\W\d]{0,9}(?:(?P<summary>(?:paper )?summary(?! of (?:the review|strengths|weaknesses)))"
    r"|(?P<strengths>(?:summary of )?(?:strengths?|pros)\b(?!\W+(?:and )?weak))"
    r"|(?P<questions>questions?))",
    re.IGNORECASE,
)
RETELLING = ("summary", "strengths")  # The sections that say what the paper has.
# The added strength that an objection needs in sections where reviewers seldom make one.
NEEDED = {"summary": 4.0, "strengths": 4.0, "questions": 0.5}
# A longer review holds no more objections, so between these the odds fall with its length.
SHORT, LONG = 1000, 4500  # Characters.


class Remark(NamedTuple):
    text: str
    start: int
    end: int
    passage: int  # The paragraph or list item that it stands in.
    heading: bool
    section: str  # "summary", "strengths", "questions", or empty.
    tone: Tone
    strength: float  # As an objection to the novelty, in log-odds above the threshold.
    omissions: tuple[tuple[Kind, float], ...] = ()  # The same for each other kind.
    written: str = ""  # With its spacing, which `text` tidies.

    @property
    def names(self) -> tuple[Name, ...]:
        return names_in(self.written.replace("\n", " "), self.start)

    @property
    def scores(self) -> Mapping[Kind, float]:
        return {"novelty": self.strength, **dict(self.omissions)}

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The complaints that it makes."""
        omitted = tuple(kind for kind, score in self.omissions if score > 0)
        return ("novelty", *omitted) if self.tone == "against" else omitted

    @property
    def about_novelty(self) -> bool:
        return self.tone != "neutral"


@lru_cache(maxsize=512)
def remarks_in(text: str) -> tuple[Remark, ...]:
    passages, found = list(_PASSAGE.finditer(text)), []
    sections = _sections([passage[0] for passage in passages])
    listed = {item.end for item in own_list(text) if item.sure}
    least = log(min(max(len(text), SHORT), LONG) / SHORT)
    for number, passage in enumerate(passages):
        heading, section = bool(_HEADING.fullmatch(passage[0])), sections.get(number, "")
        needed = least + NEEDED.get(section, 0)
        is_reference = passage.start() + len(passage[0].rstrip()) in listed  # It may say "novel".
        spans = list(_sentence_spans(passage))
        said = [sentence for sentence, _, _ in spans]
        scored = _of_reference(said) if is_reference else in_paragraph(said)
        for (sentence, start, end), scores in zip(spans, scored, strict=True):
            tone, strength = read_tone(sentence)
            # In a summary, "novel" is the authors' word.
            unsure = strength < needed if tone == "against" else section == "summary"
            is_prose = not (heading or _HEADING.fullmatch(sentence))
            if unsure or is_reference or not is_prose:
                tone = "neutral"
            may_complain = is_prose and section not in RETELLING
            omissions = tuple(scores.items()) if may_complain else ()
            place = start, end, number, heading, section
            found.append(Remark(sentence, *place, tone, strength, omissions, text[start:end]))
    return tuple(found)


def lean(remarks: Sequence[Remark]) -> float:
    """From -1, where every sentence about novelty objects, to 1, where every one credits."""
    tones = [remark.tone for remark in remarks]
    credits, objections = tones.count("for"), tones.count("against")
    return (credits - objections) / max(credits + objections, 1)


def _of_reference(sentences: Sequence[str]) -> list[dict[Kind, float]]:
    """A reference complains of nothing, but a "Missing citation:" in front of it does."""
    scores = omission_scores(lead_in[0]) if (lead_in := _LEAD_IN.match(sentences[0])) else {}
    kinds: tuple[Kind, ...] = ("baseline", "citation")
    return [{kind: scores[kind] for kind in kinds if scores}, *({} for _ in sentences[1:])]


def _sections(passages: Sequence[str]) -> dict[int, str]:
    """By passage. A last summary or strengths gets one paragraph, or it would swallow the rest."""
    headed = [
        i for i, p in enumerate(passages) if _HEADING.fullmatch(p) or _RUN_IN_HEADING.match(p)
    ]
    sections: dict[int, str] = {}
    for start, end in zip_longest(headed, headed[1:]):
        if (match := _SECTION.match(passages[start])) and (name := match.lastgroup):
            one_paragraph = start + (2 if _HEADING.fullmatch(passages[start]) else 1)
            end = end or (len(passages) if name == "questions" else one_paragraph)
            sections |= dict.fromkeys(range(start, end), name)
    return sections


def _sentence_spans(passage: re.Match[str]) -> Iterator[tuple[str, int, int]]:
    """`sentences` tidies the spacing, so a sentence may have to be found word by word."""
    text, end = passage[0], 0
    for sentence in sentences(text):
        start = end = text.index(sentence[0], end)
        for word in [sentence] if text.startswith(sentence, start) else sentence.split():
            end = text.index(word, end) + len(word)
        yield sentence, passage.start() + start, passage.start() + end
