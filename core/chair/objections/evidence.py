"""A paper's points, each with all that a chair needs to rule on it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from graphmind.core.chair.objections.analysis import Flag, ReviewAnalysis
from graphmind.core.chair.objections.checks import Check
from graphmind.core.chair.objections.name_checks import name_checks
from graphmind.core.chair.objections.named_works import NamedWork, distinct
from graphmind.core.chair.objections.points import Point, points_of
from graphmind.core.chair.objections.replies import Answer, answer_to, part_naming
from graphmind.core.chair.objections.topic_checks import topic_check
from graphmind.core.chair.objections.voices import Voice
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.models.abstracts import split_abstract
from graphmind.core.models.terms import likeness
from graphmind.core.records.assessment import Finding, OwnAccount
from graphmind.core.records.experiments import TOPICS
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Citation, Paper, Quote
from graphmind.core.records.reviews import Review
from graphmind.core.support.text import fold, sentences, shorten
from graphmind.core.works.identity import WorkIndex
from graphmind.core.works.names import title_name

ABOUT_CLAIM = 0.25  # The likeness from which an objection is taken to attack a claim.
MIN_WORDS = 8


@dataclass(frozen=True)
class WorkEvidence:
    named: NamedWork
    candidate: Candidate  # With how the paper treats it.
    passage: Quote | None  # Its sentence that is closest to the objection.
    citations: Sequence[Citation]  # The paper's sentences about it, the closest first.


@dataclass(frozen=True)
class Row:
    """A point with its evidence. Each part is worked out when it is first asked for."""

    dossier: Dossier
    point: Point
    reviews: Sequence[Review]  # All of the paper's.

    @cached_property
    def checks(self) -> list[Check]:
        """What the paper has, the most surprising first. No search settles novelty."""
        dossier, point = self.dossier, self.point
        if point.is_withdrawn or point.kinds == ["novelty"]:
            return []
        if not dossier.paper.sections:
            return [Check("unknown", "Cannot tell without the full text")]
        checks = name_checks(dossier, point)
        checks += (
            topic_check(dossier.paper, kind, point) for kind in point.kinds if kind in TOPICS
        )
        return sorted(checks, key=lambda check: check.rank)

    @property
    def paper_has_it(self) -> bool:
        return any(check.state == "has" for check in self.checks)

    @property
    def flags(self) -> list[Flag]:
        """Those that hold for each of its objections."""
        raised = {voice.reading.flag_on(voice.objection) for voice in self.point.voices}
        return list(filter(None, raised)) if len(raised) == 1 else []

    def answer_to(self, voice: Voice) -> Answer | None:
        if not voice.objection.remarks:
            return None
        return answer_to(voice.review, self.reviews, voice.objection.span, voice.kind)

    @cached_property
    def answers(self) -> list[tuple[Answer, Review]]:
        """Each passage once, with the first review whose objection it answers."""
        passages: dict[str, tuple[Answer, Review]] = {}
        for voice in self.point.voices:
            if answer := self.answer_to(voice):
                passages.setdefault(answer.part.text, (answer, voice.review))
        return list(passages.values())

    @property
    def named_in_reply(self) -> tuple[list[str], Answer, Review] | None:
        """Where a reply at least names something that is asked for."""
        requests = (request for voice in self.point.voices for request in voice.requests)
        names = list(dict.fromkeys(name for r in requests if r.is_asked for name in r.names))
        found = ((part_naming(voice.review, names), voice.review) for voice in self.point.voices)
        return next(((*naming, review) for naming, review in found if naming), None)

    @cached_property
    def attacked(self) -> Node | None:
        """The claim that an objection to the novelty is about, once the paper is assessed."""
        is_novelty = self.point.kind == "novelty"
        return _closest_claim(self.dossier, self.point.text, ABOUT_CLAIM) if is_novelty else None

    @cached_property
    def claim(self) -> Node | None:
        """The claim under attack, or else the main one."""
        if self.point.kind != "novelty":
            return None
        return self.attacked or _closest_claim(self.dossier, self.dossier.paper.title, -1)

    @cached_property
    def works(self) -> list[WorkEvidence]:
        return [self._evidence(n) for n in sorted(self.named, key=lambda n: not n.found)]

    @property
    def named_elsewhere(self) -> list[NamedWork]:
        """In the same reviews, where the point itself names nothing."""
        mentions = (m for voice in self.point.voices for m in voice.reading.mentions)
        return [] if self.named else distinct([m for m in mentions if not m.in_passing])

    @property
    def closest(self) -> WorkEvidence | None:
        """GraphMind's own find for the claim, in the same case."""
        if self.named or not (self._finding and self._finding.matches):
            return None
        return self._evidence(self._reading.resolver.named(self._finding.matches[0].candidate.work))

    @property
    def own_accounts(self) -> list[OwnAccount]:
        is_novelty = self.point.kind == "novelty"
        return _own_accounts(self.dossier.findings, self._finding, self.named) if is_novelty else []

    @property
    def _reading(self) -> ReviewAnalysis:
        return self.point.voices[0].reading

    @property
    def _finding(self) -> Finding | None:
        findings = self.dossier.findings if self.claim else ()
        return next((f for f in findings if self.claim and f.claim.id == self.claim.id), None)

    @cached_property
    def named(self) -> list[NamedWork]:
        index: WorkIndex[NamedWork] = WorkIndex()
        named = (n for voice in self.point.voices for n in voice.works)
        return list(dict.fromkeys(n for n in named if index.setdefault(n.work, n) is n))

    def _evidence(self, named: NamedWork) -> WorkEvidence:
        point = f"{self.point.text} {self.attacked.statement if self.attacked else ''}"
        return _work_evidence(self.dossier, named, point, self._reading)


def rows_of(dossier: Dossier, readings: Sequence[ReviewAnalysis]) -> list[Row]:
    reviews = [reading.review for reading in readings]
    return [Row(dossier, point, reviews) for point in points_of(readings)]


def comparable_id(dossier: Dossier, work: Work) -> str | None:
    """The id under which a work can be opened beside the paper, if any of its text is known."""
    known = dossier.works.of(work).work
    return known.id if dossier.as_read and (known.abstract or dossier.candidate(known.id)) else None


def citation_in_context(citation: Citation, limit: int) -> tuple[str, str, str]:
    """The words before the marker, the marker, and those after. A long list may cite it last."""
    before, marker, after = citation.sentence.partition(citation.marker or "\n")
    if not marker:
        return shorten(before, limit), "", ""
    if len(before) > limit:
        start, end = before[: limit // 2].rsplit(" ", 1)[0], before[-limit // 2 :].split(" ", 1)[-1]
        before = f"{start} … {end}"
    room = max(limit - len(before), limit // 4)
    return before, marker, after if len(after) <= room else after[:room].rsplit(" ", 1)[0] + "…"


def _closest_claim(dossier: Dossier, text: str, least: float) -> Node | None:
    if not (claims := dossier.graph.of_type("claim") if dossier.graph else ()):
        return None
    [scores] = likeness([text], [claim.statement for claim in claims])
    return claims[int(scores.argmax())] if scores.max() >= least else None


def _own_accounts(
    findings: Sequence[Finding], attacked: Finding | None, named: Sequence[NamedWork]
) -> list[OwnAccount]:
    """Those that name one of the objection's works, or else those of the claim."""
    works = WorkIndex((n.work, n) for n in named)
    accounts = {a.quote.text: a for finding in findings for a in finding.own_accounts}.values()
    naming = [a for a in accounts if any(works.get(c.work) for c in a.predecessors)]
    return naming or list(attacked.own_accounts if attacked else ())


def _work_evidence(
    dossier: Dossier, named: NamedWork, point: str, reading: ReviewAnalysis
) -> WorkEvidence:
    candidate = dossier.works.of(named.work)
    texts = (library.full_texts([named.work]) for library in reading.resolver.libraries)
    text = next((paper for found in texts for paper in found.values()), None)
    text = text or Paper(title=named.work.title, abstract=named.work.abstract)
    own = split_abstract(text.abstract).methodology or text.abstract  # Background settles nothing.
    passages = [s for part in (own, *(s.text for s in text.body)) for s in sentences(part)]
    # The work's own name would pick whichever sentence happens to repeat it.
    said = " ".join(
        word for word in point.split() if fold(word) != fold(title_name(named.work.title))
    )
    passages = _closest_first(said, [s for s in passages if len(s.split()) >= MIN_WORDS])
    return WorkEvidence(
        named=named,
        candidate=candidate,
        passage=text.quote(passages[0]) if passages else None,
        citations=_most_telling_first(point, candidate.citations, reading.resolver.screen.paper),
    )


def _most_telling_first(point: str, citations: Sequence[Citation], paper: Paper) -> list[Citation]:
    """A sentence that lists many works says little about any one of them."""
    if not (by_sentence := {citation.sentence: citation for citation in citations}):
        return []
    works = Counter(s for r in paper.references for s in {c.sentence for c in r.citations})
    [scores] = likeness([point], list(by_sentence))
    fit = {s: score / sqrt(works[s] or 1) for s, score in zip(by_sentence, scores, strict=True)}
    return sorted(by_sentence.values(), key=lambda citation: -fit[citation.sentence])


def _closest_first(point: str, texts: Sequence[str]) -> list[str]:
    return [texts[i] for i in (-likeness([point], texts)[0]).argsort()] if texts else []
