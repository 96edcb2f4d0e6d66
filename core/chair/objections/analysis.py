"""One review or assessment as a chair reads it: its objections, and the works that it names."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from statistics import fmean
from typing import Literal

from graphmind.core import example
from graphmind.core.chair.objections import name_patterns
from graphmind.core.chair.objections.detection import Objection, with_rulings
from graphmind.core.chair.objections.kinds import KINDS
from graphmind.core.chair.objections.named_works import Mention, NamedWork, Resolver, distinct
from graphmind.core.chair.objections.remarks import RETELLING, Remark, lean, remarks_in
from graphmind.core.chair.opinions import Opinion, from_review
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.library import Library
from graphmind.core.records.reviews import Review
from graphmind.core.support.text import fold
from graphmind.core.works.screen import Screen

Flag = Literal["no_work", "not_earlier"]
FLAG_NAMES: dict[Flag, str] = {
    "no_work": "Names no work",
    "not_earlier": "Concurrent or later work",
}
CLEAR_OBJECTION = 3.0  # The strength that an objection needs before its reviewer is flagged.
NOVEL_POSITION = 2 / 3 - 1e-9


@dataclass(frozen=True)
class ReviewAnalysis:
    entry: Opinion
    resolver: Resolver

    @property
    def review(self) -> Review:
        assert self.entry.review, "This entry is an assessment."
        return self.entry.review

    @property
    def remarks(self) -> tuple[Remark, ...]:
        return remarks_in(self.entry.text)

    @cached_property
    def retelling(self) -> str:
        """The summary and the strengths. What they name, the reviewer has seen in the paper."""
        return " ".join(remark.text for remark in self.remarks if remark.section in RETELLING)

    @cached_property
    def objections(self) -> list[Objection]:
        """Those of every kind, with their rulings. A review about another paper has none.

        The words of a ruling are brought up to date, unless the reviewer has changed them since.
        """
        if (review := self.entry.review) is None or review.misplaced:
            return []
        return [
            o._replace(ruling=o.ruling.but(words=o.text))
            if o.ruling and not is_reworded(review, o)
            else o
            for o in with_rulings(review, KINDS)
        ]

    @cached_property
    def novelty_objections(self) -> list[Objection]:
        return [objection for objection in self.objections if objection.kind == "novelty"]

    @cached_property
    def mentions(self) -> list[Mention]:
        """The works that bear on the novelty."""
        spans = [o.span for o in self.novelty_objections] if self.entry.review else None
        return self.resolver.mentions(self.entry.text, spans)

    def mentions_for(self, objection: Objection) -> list[Mention]:
        """In the whole review. Bare names are looked up only within objections of its sort."""
        if objection.kind == "novelty":
            return self.mentions
        return self._other_mentions if _names_works(objection) else []

    @cached_property
    def _other_mentions(self) -> list[Mention]:
        spans = [o.span for o in self.objections if o.kind != "novelty" and _names_works(o)]
        return self.resolver.mentions(self.entry.text, spans)

    @property
    def works(self) -> list[NamedWork]:
        """An assessment knows its works, so its wording is not searched for them."""
        if (assessment := self.entry.assessment) is None:
            return distinct(self.mentions)
        closest = (m for f in assessment.findings if f.overlap != "none" for m in f.matches[:1])
        named = [m.candidate for m in closest] + [s.candidate for s in assessment.read_first]
        works = {candidate.work.id: candidate.work for candidate in named}
        return [self.resolver.named(work) for work in works.values()]

    @property
    def position(self) -> float | None:
        """From 0, not novel, to 1. From the novelty score, or without one from the wording."""
        if (review := self.entry.review) and review.misplaced:
            return None
        if review and review.position is not None:
            return review.position
        if not any(remark.about_novelty for remark in self.remarks):
            return None
        return 2 / 3 if lean(self.remarks) > 0 else 1 / 3

    def named_in(self, remarks: Collection[Remark]) -> list[NamedWork]:
        return self._named(remarks, self.mentions)

    def works_in(self, objection: Objection) -> list[NamedWork]:
        return self._named(objection.remarks, self.mentions_for(objection))

    def _named(self, remarks: Collection[Remark], mentions: Sequence[Mention]) -> list[NamedWork]:
        """First what the paper is said to repeat, and last a data set in a sentence nearby."""
        placed = [(r, m) for r in remarks for m in mentions if r.start <= m.start < r.end]

        def order(pair: tuple[Remark, Mention]) -> tuple[bool, bool]:
            remark, mention = pair
            is_bare_name = self.entry.text[mention.start : mention.end].isalnum()
            is_likened = name_patterns.is_likened_to(self.entry.text, mention.start)
            return remark.tone != "against", is_bare_name and not is_likened

        return distinct([mention for _, mention in sorted(placed, key=order)])

    def around(self, remarks: Collection[Remark]) -> list[Remark]:
        """The whole paragraphs that these sentences stand in."""
        passages = {remark.passage for remark in remarks}
        return [remark for remark in self.remarks if remark.passage in passages]

    def flag_on(self, objection: Objection) -> Flag | None:
        """What a chair may want to ask the reviewer. A doubt counts in the reviewer's favour."""
        if not objection.stands or objection.kind != "novelty":
            return None
        if self._names_no_work:
            return "no_work"
        works = self.named_in(objection.remarks)
        recent = [n for n in works if n.when in ("concurrent", "later") and not n.cited]
        return "not_earlier" if recent else None

    @property
    def flags(self) -> list[Flag]:
        return list(dict.fromkeys(filter(None, map(self.flag_on, self.objections))))

    @cached_property
    def _names_no_work(self) -> bool:
        """It clearly objects, no objection hints at a work, and nothing is cited anywhere else."""
        standing, text = [o for o in self.novelty_objections if o.stands], self.entry.text
        words = (text[objection.span.start : objection.span.stop] for objection in standing)
        return (
            max(objection.strength for objection in standing) >= CLEAR_OBJECTION
            and not any(
                name_patterns.may_name_a_work(said, self.resolver.own_names) for said in words
            )
            and all(mention.in_passing for mention in self.mentions)
        )


def is_reworded(review: Review, objection: Objection) -> bool:
    """Whether the reviewer changed it since the ruling. A release that cuts it anew does not."""
    if not (objection.ruling and objection.is_reworded):
        return False
    ruled, today = _letters(objection.ruling.words), _letters(objection.text)
    versions, version = [_letters(review.text)], review.previous
    while version:
        versions.append(_letters(version.text))
        version = version.previous
    return ruled not in versions[0] or any(ruled in v and today not in v for v in versions)


def _letters(text: str) -> str:
    """Without the numbers of a list, which an objection's text leaves out."""
    return "".join(filter(str.isalpha, fold(text)))


def _names_works(objection: Objection) -> bool:
    return not {"baseline", "dataset", "citation"}.isdisjoint(objection.kinds)


def resolver_for(dossier: Dossier, reviews: Sequence[Review] = ()) -> Resolver:
    libraries = [example.library(), Library.default()] if dossier.example else [Library.default()]
    states = tuple((library.folder, library.name, library.version()) for library in libraries)
    return _resolver(dossier.screen, tuple(review.text for review in reviews), states)


@lru_cache(maxsize=4)
def _resolver(
    screen: Screen, reviews: tuple[str, ...], libraries: tuple[tuple[Path, str, str], ...]
) -> Resolver:
    """Kept with all that it has looked up, so that a ruling redraws the page at once."""
    return Resolver(screen, [Library(folder, name) for folder, name, _ in libraries], reviews)


def analyse_reviews(dossier: Dossier, reviews: Sequence[Review]) -> list[ReviewAnalysis]:
    """The dissenters first, and then whoever is furthest from the others."""
    resolver = resolver_for(dossier, reviews)
    readings = [ReviewAnalysis(from_review(review), resolver) for review in reviews]
    middle = fmean([r.position for r in readings if r.position is not None] or [0])
    minority = dissenters(readings)

    def order(reading: ReviewAnalysis) -> tuple[bool, float, float]:
        position = middle if reading.position is None else reading.position
        return reading.entry.name not in minority, -round(abs(position - middle), 6), position

    return sorted(readings, key=order)


def dissenters(readings: Sequence[ReviewAnalysis]) -> list[str]:
    """The names of those on the smaller side of "novel". An even split has none."""
    sides: dict[bool, list[str]] = {True: [], False: []}
    for reading in readings:
        if reading.position is not None:
            sides[reading.position >= NOVEL_POSITION].append(reading.entry.name)
    fewer, more = sorted(sides.values(), key=len)
    return fewer if len(fewer) < len(more) else []
