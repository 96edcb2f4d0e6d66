"""Puts the objections that make one point together, so that the chair rules on it once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from graphmind.core.chair.objections.analysis import ReviewAnalysis
from graphmind.core.chair.objections.grouping import grouped
from graphmind.core.chair.objections.kinds import Kind
from graphmind.core.chair.objections.voices import Voice
from graphmind.core.records.reviews import Decision
from graphmind.core.support.record import fingerprint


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
    def kinds(self) -> list[Kind]:
        """All that its objections raise, its own kind first."""
        return list(dict.fromkeys(kind for voice in self.voices for kind in voice.objection.kinds))

    @property
    def text(self) -> str:
        return " ".join(voice.text for voice in self.voices)

    @property
    def retelling(self) -> str:
        """What its reviewers say that the paper has."""
        return " ".join(voice.reading.retelling for voice in self.voices)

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
    groups = grouped(voices_of(readings))
    groups.sort(key=lambda group: -len({voice.review.reviewer for voice in group}))
    return [point for group in groups for point in _parted_by_ruling(group)]


def voices_of(readings: Sequence[ReviewAnalysis]) -> list[Voice]:
    return [Voice(reading, objection) for reading in readings for objection in reading.objections]


def _parted_by_ruling(group: Sequence[Voice]) -> Iterator[Point]:
    parts: dict[object, list[Voice]] = defaultdict(list)
    for voice in group:
        is_apart = voice.objection.ruling and voice.objection.ruling.apart
        parts[voice if is_apart else (voice.decision, voice.objection.note)].append(voice)
    return (Point(tuple(part)) for part in parts.values())
