"""The local engine's rationale: the evidence as prose, point by point.

A search that finds nothing is no evidence, so all that speaks for novelty is the authors' own
account, and it is marked as theirs. The words around each quote vary from paper to paper, so that
no fixed phrase gives the engine away on a blind ballot.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from graphmind.core.engines.local.account import NAMED, in_turn, quoted, summary
from graphmind.core.engines.local.overlap import SAME_SENTENCE
from graphmind.core.engines.local.verdict import decide
from graphmind.core.language.clauses import leans_back
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.assessment import (
    Evidence,
    Finding,
    Judgement,
    OwnAccount,
    Passage,
    Rationale,
    Statement,
)
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Neighbour
from graphmind.core.support.text import listing

CLOSE = 0.62  # Less alike than this, a neighbour is not worth a point of its own.
_BEARS_SURELY = 0.6  # A chance.
_ON_THE_CLAIM = 0.55  # The cosine of a passage and a claim.
_STANDS_APART = ("differs", "responds")
_DIFFERS = (  # None says which side a work is on: a contrast may also cite what it builds on.
    "Citing {}, the authors set their work apart:",
    "Where they cite {}, the authors argue:",
    "The passage on {} puts the difference this way:",
    "They draw a contrast in discussing {}:",
)
_BUILDS = (
    "They place their work beside {}:",
    "The authors relate it to {}:",
    "They acknowledge {}:",
)
_OF_NO_WORK = ("Of earlier work, the authors write:", "On what came before, they say:")
_RESTATES = ("{work} already says much the same of {claim}:", "{work} anticipates {claim}:")
_BEARS_ON = (
    "On {claim}, compare {work}:",
    "For {claim}, see {work}:",
    "Regarding {claim}, {work} says:",
)
_UNSETTLED = (
    "No earlier work was found to restate a claim, though that does not show that they are new.",
    "The search found no claim stated in so many words, which leaves their novelty open.",
    "Whether this is new stays open: no restatement of a claim was found, but one may exist.",
)


def judge(evidence: Evidence, *, with_verdict: bool = True, weights: Path = WEIGHTS) -> Judgement:
    verdict = decide(evidence, weights) if with_verdict else None
    wording = Random(evidence.paper.title)
    rationale = Rationale(
        summary=summary(evidence.paper, evidence.graph, wording),
        evidence_for=tuple(_accounts(evidence.findings, wording, stands_apart=True)),
        evidence_against=tuple(_evidence_against(evidence, wording)),
        conclusion=" ".join(_conclusion(evidence, wording)),
    )
    return Judgement(rationale=rationale, verdict=verdict)


def _accounts(
    findings: Sequence[Finding], wording: Random, *, stands_apart: bool
) -> Iterator[Statement]:
    """For each claim, how the authors say that it differs from earlier work, or builds on it."""
    leads = in_turn(_DIFFERS if stands_apart else _BUILDS, wording)
    general = in_turn(_OF_NO_WORK, wording)
    for finding, account in _first_accounts(findings, stands_apart=stands_apart):
        works = _titles(account.predecessors)
        lead = next(leads).format(works) if works else next(general)
        yield Statement(
            text=f"{lead} “{account.quote.text}”",  # Whole, as its point may come last.
            node_id=finding.claim.id,
            work_id=next((candidate.work.id for candidate in account.predecessors), None),
        )


def _evidence_against(evidence: Evidence, wording: Random) -> Iterator[Statement]:
    if twin := evidence.twin:
        text = f"An earlier paper, {_named(twin)}, appears to say the same thing as this one."
        yield Statement(text=text, work_id=twin.work.id)
    elif evidence.twin_name:
        yield Statement(text=evidence.neighbourhood.set_aside.notice)
    yield from _passages(evidence.findings, wording)
    yield from _accounts(evidence.findings, wording, stands_apart=False)
    if not evidence.findings:
        yield from _uncited(evidence)
    if terms := list(dict.fromkeys(f"“{t.term}”" for t in evidence.key_terms if t.shared)):
        yield Statement(text=f"Related papers already deal with {listing(terms[:NAMED])}.")


def _uncited(evidence: Evidence) -> Iterator[Statement]:
    """Where there are no claims to compare: the closest earlier works that are not cited."""
    uncited = [n for n in _close_neighbours(evidence) if not n.cited and n.timing == "earlier"]
    for group, what in (
        ("same_method", "uses a similar method"),
        ("same_problem", "has a similar aim"),
    ):
        if near := next((n for n in uncited if n.group == group), None):
            yield Statement(text=f"{_named(near)} {what}.", work_id=near.work.id)


def _passages(findings: Sequence[Finding], wording: Random) -> Iterator[Statement]:
    """Each near restatement, and then other claims' closest passages, shown without a judgement."""
    shown = set()
    leads = {"anticipated": in_turn(_RESTATES, wording), "partial": in_turn(_BEARS_ON, wording)}
    for overlap, lead in leads.items():
        for finding in (f for f in findings if f.overlap == overlap):
            match = finding.matches[0]
            work = match.candidate.work
            if overlap == "anticipated" or (_speaks_to_claim(match) and work.id not in shown):
                shown.add(work.id)
                text = next(lead).format(claim=_label(finding.claim), work=_named(match.candidate))
                text = f"{text} {quoted(match.sentence)}"
                yield Statement(text=text, node_id=finding.claim.id, work_id=work.id)


def _speaks_to_claim(match: Passage) -> bool:
    """A work may bear on the claim, and its nearest sentence still be about something else."""
    is_on_it = match.place != "Title" and match.similarity >= _ON_THE_CLAIM
    bears = match.bearing >= _BEARS_SURELY and not leans_back(match.sentence)
    return is_on_it and (bears or match.similarity >= SAME_SENTENCE)


def _first_accounts(
    findings: Sequence[Finding], *, stands_apart: bool
) -> Iterator[tuple[Finding, OwnAccount]]:
    """At most one account for each claim, and no account twice."""
    used = set()
    for finding in findings:
        # "We generalise X" says more than "X is closest to our work".
        for account in sorted(finding.own_accounts, key=lambda a: a.relation != "extends"):
            if (account.relation in _STANDS_APART) == stands_apart and account.quote not in used:
                used.add(account.quote)
                yield finding, account
                break


def _close_neighbours(evidence: Evidence) -> list[Neighbour]:
    """In the search's order, and then by similarity."""
    close = [n for n in evidence.neighbourhood.neighbours if n.similarity >= CLOSE]
    counting = [n for n in close if n.timing != "later"]
    return sorted(counting, key=lambda n: (n.rank is None, n.rank, -n.similarity))


def _conclusion(evidence: Evidence, wording: Random) -> Iterator[str]:
    restated = [f for f in evidence.findings if f.overlap == "anticipated"]
    if evidence.twin_name:
        yield f"{evidence.twin_name} appears to say the same thing as this paper."
    if restated:
        claims = listing([_label(finding.claim) for finding in restated])
        forms = ["The main concern is that earlier work nearly restates {}.", "{} may not be new."]
        yield wording.choice(forms).format(claims)
    elif forerunners := _forerunners(evidence.findings):
        forms = [
            "Its novelty rests on how far it goes beyond {}.",
            "The test is what it adds to {}.",
        ]
        yield wording.choice(forms).format(_titles(forerunners))
    if not evidence.neighbourhood.searched and not evidence.key_terms:
        yield "Uncited work was not searched, so close work may have been missed."
    elif evidence.findings and not (restated or evidence.twin_name):
        yield wording.choice(_UNSETTLED)


def _forerunners(findings: Sequence[Finding]) -> list[Candidate]:
    """The works on the reading list that the authors extend or call the closest, the best first.

    A whole line of work singles out none of them, and concurrent work is no measure.
    """
    named = {
        candidate.work.id: candidate
        for account in (account for finding in findings for account in finding.own_accounts)
        if account.relation in ("closest", "extends") and len(account.predecessors) < 3
        for candidate in account.predecessors
        if candidate.close and candidate.timing != "concurrent"
    }
    return sorted(named.values(), key=lambda candidate: -candidate.relevance)


def _named(candidate: Candidate) -> str:
    notes = [str(candidate.work.year or "undated")]
    notes += ["not cited"] if candidate.cited is False else []
    notes += {"concurrent": ["concurrent"], "uncertain": ["date uncertain"]}.get(
        candidate.timing, []
    )
    return f"“{candidate.work.title}” ({', '.join(notes)})"


def _titles(candidates: Sequence[Candidate]) -> str:
    return listing([candidate.work.titled for candidate in candidates[:2]])


def _label(node: Node) -> str:
    return f"“{node.label}” (the reviewer's wording)" if node.edited else f"“{node.label}”"
