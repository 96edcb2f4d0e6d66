"""Puts the objections that make one point together, so that the chair rules on it once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.chair.objections.detection import Objection
from graphmind.core.chair.objections.kinds import KINDS, Kind
from graphmind.core.chair.objections.named_works import NamedWork
from graphmind.core.chair.objections.names import Name
from graphmind.core.experiments.reports import measures_in
from graphmind.core.language.cues import cue
from graphmind.core.models.terms import likeness, specific_terms
from graphmind.core.records.reviews import Decision, Review, Ruling
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import fold, shorten

SHORT_LINE = 60  # Characters.
# The likeness from which two objections of a kind make one point. A paper has many parts to ablate,
# and only one cost.
SAME_POINT: dict[Kind, float] = {
    "novelty": 0.36,
    "baseline": 0.33,
    "dataset": 0.32,
    "citation": 0.35,
    "ablation": 0.38,
    "variance": 0.15,
    "cost": 0.28,
}
SHARED_NAMES = 0.2  # For two that name much the same, and against two that share no name.
GENERAL_TERMS = 7
_LEANS = cue(r"(this|these|that|such)(?! (paper|work|submission|study|reviewer))")
_SLIGHT = cue(r"incremental|combin\w+|integrat\w+|engineering|limited|lacks?")


@dataclass(frozen=True, eq=False)
class Voice:
    """One reviewer's objection."""

    reading: ReviewAnalysis
    objection: Objection

    @property
    def review(self) -> Review:
        return self.reading.review

    @cached_property
    def kind(self) -> Kind:
        return self.objection.kind

    @cached_property
    def text(self) -> str:
        return self.objection.text

    @property
    def decision(self) -> Decision | None:
        """None again once the reviewer has reworded what was ruled on."""
        return None if self.outdated_ruling else self.objection.decision

    @property
    def outdated_ruling(self) -> Ruling | None:
        objection = self.objection
        return objection.ruling if objection.stands and objection.is_reworded else None

    @cached_property
    def works(self) -> list[NamedWork]:
        return self.reading.works_in(self.objection)

    @cached_property
    def asked(self) -> list[Name]:
        return [*self.objection.asked_for("method"), *self.objection.asked_for("dataset")]

    @cached_property
    def subjects(self) -> set[str]:
        """The works, names or measures that it asks about. An unknown "[3]" tells nothing."""
        if self.kind == "variance" or self.kind == "cost":
            return set(measures_in(self.kind, self.text))
        if self.kind == "dataset" or (self.kind == "baseline" and self.asked):
            return {fold(name.text) for name in self.asked}
        titles = (named.work.title for named in self.works)
        return {fold(title) for title in titles if not title.startswith("Reference [")}

    @cached_property
    def is_general(self) -> bool:
        """Whether it only says "incremental" or "more ablations". Two such share few terms."""
        if self.kind == "novelty":
            return not self.subjects and bool(_SLIGHT.search(self.objection.point))
        return not self.subjects and len(specific_terms(self.line)) <= GENERAL_TERMS

    @cached_property
    def line(self) -> str:
        """Its clearest sentence, or more where that is only a heading or leans on another."""
        point = self.objection.point
        rest = self.text[max(self.text.find(point), 0) :]
        if _LEANS.match(point) or len(rest) < SHORT_LINE:
            return shorten(self.text, 4 * SHORT_LINE)
        return point if len(point) >= SHORT_LINE else shorten(rest, 4 * SHORT_LINE)


@dataclass(frozen=True)
class Point:
    """The objections of one row. They share its ruling and its note."""

    voices: tuple[Voice, ...]

    @property
    def key(self) -> str:
        return self.keys[0]

    @cached_property
    def keys(self) -> list[str]:
        """One for each objection, so that a link still leads here after rows have joined."""
        return [fingerprint(v.review.reviewer, v.objection.span.start, v.text) for v in self.voices]

    @property
    def kind(self) -> Kind:
        return self.voices[0].kind

    @property
    def reviewers(self) -> list[str]:
        return sorted({voice.review.reviewer for voice in self.voices})

    @property
    def line(self) -> str:
        """The sentence that stands for the row: from a specific objection, and the clearest."""
        if len(self.voices) == 1:  # Nothing has to be looked up.
            return self.voices[0].line
        return max(self.voices, key=lambda v: (bool(v.subjects), v.objection.strength)).line

    @property
    def decision(self) -> Decision | None:
        return self.voices[0].decision

    @property
    def note(self) -> str:
        return self.voices[0].objection.note

    @property
    def is_withdrawn(self) -> bool:
        """It was ruled on, and has since left the review."""
        return not self.voices[0].objection.remarks

    @property
    def is_reopened(self) -> bool:
        return any(voice.outdated_ruling for voice in self.voices)

    @property
    def is_open(self) -> bool:
        return self.decision is None and not self.is_withdrawn


def points_of(readings: Sequence[ReviewAnalysis]) -> list[Point]:
    """Those that most reviewers make come first, and then they go by kind.

    Objections are put together by their words alone, and then parted by what the chair ruled. So a
    ruling moves no other objection, and never covers one that came later.
    """
    voices = [Voice(r, o) for r in readings if not r.review.misplaced for o in r.objections]
    groups = [g for kind in KINDS for g in _groups([v for v in voices if v.kind == kind])]
    groups.sort(key=lambda group: -len({voice.review.reviewer for voice in group}))
    return [point for group in groups for point in _parted_by_ruling(group)]


def _groups(voices: Sequence[Voice]) -> list[list[Voice]]:
    """Each objection joins the group that it is most like on average, if like enough."""
    if len(voices) < 2:
        return [[voice] for voice in voices]
    texts = [voice.text for voice in voices]
    alike, groups = likeness(texts, texts), list[list[int]]()
    for i, voice in enumerate(voices):
        margins = [fmean(_margin(voice, voices[j], alike[i, j]) for j in g) for g in groups]
        if margins and max(margins) >= 0:
            groups[margins.index(max(margins))].append(i)
        else:
            groups.append([i])
    return [[voices[i] for i in group] for group in groups]


def _margin(one: Voice, other: Voice, alike: float) -> float:
    """Above zero for one point."""
    if not (one.objection.remarks and other.objection.remarks):
        return -1
    margin = float(alike) - SAME_POINT[one.kind]
    if one.subjects and other.subjects:
        shared = len(one.subjects & other.subjects)
        if 2 * shared >= min(len(one.subjects), len(other.subjects)):
            return max(margin, 0) + SHARED_NAMES
        return margin - SHARED_NAMES * (not shared and one.kind != "variance")
    return max(margin, 0) if one.is_general and other.is_general else margin


def _parted_by_ruling(group: Sequence[Voice]) -> Iterator[Point]:
    parts: dict[object, list[Voice]] = defaultdict(list)
    for voice in group:
        is_apart = voice.objection.ruling and voice.objection.ruling.apart
        parts[voice if is_apart else (voice.decision, voice.objection.note)].append(voice)
    return (Point(tuple(part)) for part in parts.values())
