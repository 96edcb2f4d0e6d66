"""A paper's objections, each with all that a chair needs to rule on it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from graphmind.core.chair.objections.analysis import Flag, ReviewAnalysis
from graphmind.core.chair.objections.detection import Objection
from graphmind.core.chair.objections.named_works import Mention, NamedWork, distinct
from graphmind.core.chair.objections.replies import answer_to
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.models.abstracts import split_abstract
from graphmind.core.models.terms import likeness
from graphmind.core.records.assessment import Finding, OwnAccount
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Citation, Paper, Quote
from graphmind.core.records.reviews import Reply, Review
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import fold, listing, sentences, shorten
from graphmind.core.works.identity import WorkIndex
from graphmind.core.works.names import title_name

ABOUT_CLAIM = 0.25  # The likeness from which an objection is taken to attack a claim.
SAME_POINT = 0.5  # The likeness from which two objections are taken to make one point.
MIN_WORDS = 8


@dataclass(frozen=True)
class WorkEvidence:
    named: NamedWork
    candidate: Candidate  # With how the paper treats it.
    passage: Quote | None  # Its sentence that is closest to the objection.
    citations: Sequence[Citation]  # The paper's sentences about it, the closest first.


@dataclass(frozen=True)
class ObjectionRow:
    review: Review
    objection: Objection
    mentions: Sequence[Mention]  # In the whole review.
    flag: Flag | None
    claim: Node | None  # None until the paper is assessed.
    attacks_claim: bool  # Else the objection fits none, and this is the main claim.
    works: Sequence[WorkEvidence]
    named_elsewhere: Sequence[NamedWork]  # In the same review, where the objection names nothing.
    closest: WorkEvidence | None  # GraphMind's own find for the claim, in the same case.
    own_accounts: Sequence[OwnAccount]
    answer: tuple[str, Reply] | None

    @property
    def key(self) -> str:
        return fingerprint(self.review.reviewer, self.objection.span.start, self.objection.text)


@dataclass(frozen=True)
class ObjectionGroup:
    """One objection, or the objections of several reviewers that make the same point."""

    rows: Sequence[ObjectionRow]

    @property
    def reviewers(self) -> list[str]:
        return sorted({row.review.reviewer for row in self.rows})

    @property
    def shared(self) -> str:
        """What the reviewers have in common. Empty where there is only one."""
        if len(self.reviewers) == 1:
            return ""
        who, first = listing(self.reviewers), self.rows[0]
        named = Counter(work.title for row in self.rows[1:] for work in _shared_works(first, row))
        for title, rows in named.most_common(1):
            if rows == len(self.rows) - 1:
                return f"{who} name “{shorten(title, 80)}”"
        return f"{who} make a similar point"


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


def objection_rows(dossier: Dossier, readings: Sequence[ReviewAnalysis]) -> list[ObjectionRow]:
    return [_row(dossier, reading, o) for reading in readings for o in reading.objections]


def grouped(rows: Sequence[ObjectionRow]) -> list[ObjectionGroup]:
    """In the order of their first rows. An objection joins a group if it agrees with the first."""
    groups: list[list[ObjectionRow]] = []
    for row in rows:
        if group := next((g for g in groups if _agree(g[0], row)), None):
            group.append(row)
        else:
            groups.append([row])
    return [ObjectionGroup(group) for group in groups]


def _row(dossier: Dossier, reading: ReviewAnalysis, objection: Objection) -> ObjectionRow:
    review, named = reading.review, reading.named_in(objection.remarks)
    attacked = _closest_claim(dossier, objection.text, ABOUT_CLAIM)
    claim = attacked or _closest_claim(dossier, dossier.paper.title, -1)
    findings = dossier.findings
    finding = next((f for f in findings if claim and f.claim.id == claim.id), None)
    point = f"{objection.text} {attacked.statement if attacked else ''}"
    found = (reading.resolver.named(m.candidate.work) for m in (finding.matches if finding else ()))
    closest = None if named else next(found, None)
    elsewhere = [] if named else distinct([m for m in reading.mentions if not m.in_passing])
    works = [
        _work_evidence(dossier, n, point, reading) for n in sorted(named, key=lambda n: not n.found)
    ]
    return ObjectionRow(
        review=review,
        objection=objection,
        mentions=reading.mentions,
        flag=reading.flag_on(objection),
        claim=claim,
        attacks_claim=attacked is not None,
        works=works,
        named_elsewhere=elsewhere,
        closest=_work_evidence(dossier, closest, point, reading) if closest else None,
        own_accounts=_own_accounts(findings, finding, named),
        answer=answer_to(
            " ".join([objection.text, *(n.work.title for n in named)]), review.replies
        ),
    )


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


def _agree(one: ObjectionRow, other: ObjectionRow) -> bool:
    if not (one.objection.remarks and other.objection.remarks):
        return False
    if one.works and other.works:
        return bool(_shared_works(one, other))
    return bool(likeness([one.objection.text], [other.objection.text])[0, 0] >= SAME_POINT)


def _shared_works(one: ObjectionRow, other: ObjectionRow) -> list[Work]:
    """An unresolved "[3]" may mean another work in each review."""
    theirs = WorkIndex((evidence.named.work, evidence) for evidence in other.works)
    works = (evidence.named.work for evidence in one.works)
    return [w for w in works if theirs.get(w) and not w.title.startswith("Reference [")]
