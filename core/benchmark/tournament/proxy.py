"""The offline stand-in for a judge: one text measure for each metric."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from graphmind.core.benchmark.tournament.play import Case, Decision, Pairing
from graphmind.core.benchmark.tournament.subject import MIN_WORDS, RELATED, Subject, words_of
from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.chair.objections.named_works import NamedWork
from graphmind.core.chair.objections.remarks import lean
from graphmind.core.chair.opinions import Opinion
from graphmind.core.language.words import words
from graphmind.core.library import Library
from graphmind.core.records.matches import JudgeKind, Match, Winner
from graphmind.core.support.content_id import content_id
from graphmind.core.support.record import fingerprint

_SYLLABLE = re.compile(r"[aeiouy]+(?<![^aeiouyl]e\b)")  # A final "e" is mostly silent.
_COMPARES = re.compile(
    r"\b(?:similar|same|differ|unlike|compar|than\b|builds? on|based on|extend|extension|"
    r"already|overlap|close|near|apart from|preced|resembl|improv|contrast|versus)",
    re.IGNORECASE,
)
# An engine's headings are no argument, and would be read as one.
_HEADING = re.compile(r"^Evidence (?:for|against) novelty: ", re.MULTILINE)
MOST_WORKS = 2  # Beyond that, a list of names is no better a comparison.


def reading_ease(subject: Subject) -> float:
    """Quotes have to be read too. Without them, a list of quotes would be a short sentence."""
    read = (words_of(remark.text) for remark in subject.remarks if not remark.heading)
    sentences = [sentence for sentence in read if len(sentence) >= MIN_WORDS]
    if not (words := [word for sentence in sentences for word in sentence]):
        return 0
    syllables = sum(max(1, len(_SYLLABLE.findall(word))) for word in words)
    return max(0, 206.835 - 1.015 * len(words) / len(sentences) - 84.6 * syllables / len(words))


def agreement(subject: Subject) -> float:
    reading = subject.reading
    # A conclusion repeats the verdict, and so would always agree with it.
    closing = reading.around([r for r in reading.remarks if r.text.startswith("Conclusion:")])
    leaning = lean([remark for remark in subject.remarks if remark not in closing])
    return {1: leaning, 0: 0 - leaning, None: 0}[reading.entry.label]


def grounding(subject: Subject) -> float:
    paper = subject.paper
    sources = [paper.title, paper.abstract, *(section.text for section in paper.sections)]
    related = _related(subject, subject.reading.named_in(subject.remarks))
    sources += [f"{named.work.title} {named.work.abstract}" for named in related]
    grounded = _pairs(subject.sentences) & _pairs(sources)
    return len(grounded) / max(len(_pairs(subject.all_sentences)), 1)


def topicality(subject: Subject) -> float:
    return int((subject.closeness(subject.sentences) >= RELATED).sum()) / len(subject.all_sentences)


def works_compared(subject: Subject) -> float:
    reading = subject.reading
    comparing = [r for r in reading.remarks if r.about_novelty or _COMPARES.search(r.text)]
    # A work that was found is judged by its abstract. Any other has only its sentence to show.
    credible = reading.named_in([remark for remark in comparing if remark in subject.remarks])
    works = [named for named in reading.named_in(comparing) if named.found or named in credible]
    related = len(_related(subject, works))
    return min(max(related - (len(works) - related), 0), MOST_WORKS)


def _related(subject: Subject, works: Sequence[NamedWork]) -> list[NamedWork]:
    """One that is known only by author and year is given the benefit of the doubt."""
    return [
        named
        for named, cosine in zip(works, subject.closeness_of(works), strict=True)
        if cosine >= RELATED or (not named.found and len(words(named.work.title)) <= 4)
    ]


class Measure(NamedTuple):
    name: str
    description: str
    score: Callable[[Subject], float]
    margin: float  # A difference of this much or less is a tie.
    digits: int


MEASURES = {
    "clarity": Measure(
        "Reading ease",
        "Flesch's reading ease, quotes included, which rewards short sentences and short words.",
        reading_ease,
        margin=2,
        digits=0,
    ),
    "faithfulness": Measure(
        "Agreement with its own verdict",
        "From -1 to 1: how far its sentences for and against novelty, outside its conclusion, "
        "lean towards its verdict.",
        agreement,
        margin=0.1,
        digits=2,
    ),
    "factuality": Measure(
        "Share of its own wording found in the sources",
        "The share of its word pairs, outside quotes, that stand in the paper or in the title or "
        "abstract of a related work that it names.",
        grounding,
        margin=0.02,
        digits=2,
    ),
    "specificity": Measure(
        "Share of its sentences on the paper's topic",
        "The share of its sentences whose own words, outside quotes, are on the paper's topic.",
        topicality,
        margin=0.05,
        digits=2,
    ),
    "contributions": Measure(
        "Related works compared with the paper",
        "How many related works, less the unrelated ones, it names in sentences that compare or "
        "judge novelty. Two are the most that count.",
        works_compared,
        margin=0,
        digits=0,
    ),
}


class ProxyJudge:
    kind: JudgeKind = "proxy"
    model = ""

    def version(self) -> str:
        # The library is where named works are found.
        code = Path(__file__), Path(__file__).with_name("subject.py")
        return fingerprint(Library.default().version(), *map(content_id, code))

    def decide(self, case: Case, pairings: Sequence[Pairing]) -> Iterator[Decision]:
        entries = {entry.player: entry for _, *pair in pairings for entry in pair}
        subjects = {player: _subject(entry, case) for player, entry in entries.items()}
        for metric, left, right in pairings:
            ours, theirs = subjects[left.player], subjects[right.player]
            if ours.forfeit or theirs.forfeit:
                winner: Winner = (
                    "right" if not theirs.forfeit else "tie" if ours.forfeit else "left"
                )
                yield Decision(winner, ours.forfeit or theirs.forfeit)
            else:
                yield _compare(MEASURES[metric], ours, theirs)


def is_outdated(matches: Sequence[Match]) -> bool:
    """Whether measures that have since been replaced decided any of these matches."""
    names = (*(measure.name for measure in MEASURES.values()), "A rationale")
    told = (m.explanation for m in matches if m.judge == "proxy" and ": " in m.explanation)
    return not all(explanation.startswith(names) for explanation in told)


def _subject(entry: Opinion, case: Case) -> Subject:
    bare = entry.but(text=_HEADING.sub("", entry.text))
    return Subject(ReviewAnalysis(bare, case.resolver), case.paper)


def _compare(measure: Measure, ours: Subject, theirs: Subject) -> Decision:
    left, right = (round(measure.score(subject), measure.digits) for subject in (ours, theirs))
    tied = round(abs(left - right), measure.digits) <= measure.margin
    explanation = f"{measure.name}: {left:.{measure.digits}f} against {right:.{measure.digits}f}."
    return Decision("tie" if tied else "left" if left > right else "right", explanation)


def _pairs(texts: Sequence[str]) -> set[tuple[str, str]]:
    return {pair for text in texts for pair in pairwise(words(text))}
