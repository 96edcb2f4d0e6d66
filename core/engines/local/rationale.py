"""The local engine's rationale: the evidence as prose, point by point.

A search that finds nothing is no evidence, so all that speaks for novelty is the authors' own
account, and it is marked as theirs.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from graphmind.core.engines.local.verdict import decide
from graphmind.core.language.criticism import criticism_after
from graphmind.core.language.cues import ROUTINE
from graphmind.core.language.sections import REVIEW_SECTION
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.assessment import (
    Evidence,
    Finding,
    Judgement,
    OwnAccount,
    Rationale,
    Statement,
)
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Neighbour
from graphmind.core.support.text import count, listing, sentences, shorten

QUOTE_LIMIT = 360
CLOSE = 0.62  # Less alike than this, a neighbour is not worth a point of its own.
NAMED = 3  # Nodes or terms named in one sentence.
_STANDS_APART = ("differs", "responds")


def judge(evidence: Evidence, *, with_verdict: bool = True, weights: Path = WEIGHTS) -> Judgement:
    verdict = decide(evidence, weights) if with_verdict else None
    rationale = Rationale(
        summary=_summary(evidence),
        evidence_for=tuple(_differences(evidence.findings) or islice(_contrasts(evidence), 2)),
        evidence_against=tuple(_evidence_against(evidence)),
        conclusion=_conclusion(evidence),
    )
    return Judgement(rationale=rationale, verdict=verdict)


def _summary(evidence: Evidence) -> str:
    graph = evidence.graph
    parts = [_gist(evidence)]
    if claims := graph.of_type("claim"):
        parts.append(f"It makes {count(len(claims), 'claim')}: {_labels(claims)}.")
    if methods := graph.of_type("method"):
        parts.append(f"Its methods include {_labels(methods[:NAMED])}.")
    if experiments := graph.of_type("experiment"):
        parts.append(f"Its experiments include {_labels(experiments[:NAMED])}.")
    return " ".join([*parts, *graph.notices])


def _gist(evidence: Evidence) -> str:
    if tldr := next(iter(evidence.graph.of_type("tldr")), None):
        whose = "reviewer's" if tldr.edited else "paper's"
        return f"In the {whose} words: {_quoted(tldr.statement)}"
    lines = sentences(evidence.paper.abstract)
    announcing = (line for line in lines if "we" in line.lower().split())
    gist = next(announcing, lines[0] if lines else evidence.paper.title)
    return f"In the paper's words: {_quoted(gist)}"


def _differences(findings: Sequence[Finding]) -> list[Statement]:
    """For each claim, how the authors say that it differs from earlier work."""
    points = []
    for finding, account in _first_accounts(findings, stands_apart=True):
        others = _titles(account.predecessors) or "earlier work"
        text = f"The authors set the claim {_label(finding.claim)} apart from {others}"
        points.append(_account_point(text, finding, account))
    return points


def _contrasts(evidence: Evidence) -> Iterator[Statement]:
    """Without any own account: the sentences that find fault with a close, cited work."""
    by_sentence: dict[str, list[Neighbour]] = {}
    for neighbour in _close_neighbours(evidence):
        if neighbour.polarity == neighbour.stance == "contrasting":
            citation = neighbour.citations[0]
            sentence = criticism_after(evidence.paper, citation) or citation.sentence
            if REVIEW_SECTION.search(citation.section) and not ROUTINE.search(sentence):
                by_sentence.setdefault(sentence, []).append(neighbour)
    for sentence, works in by_sentence.items():
        text = f"The authors set their work apart from {_titles(works)}: {_quoted(sentence)}"
        yield Statement(text=text, work_id=works[0].work.id)


def _evidence_against(evidence: Evidence) -> Iterator[Statement]:
    if twin := evidence.twin:
        text = f"An earlier paper, {_named(twin)}, appears to say the same thing as this one."
        yield Statement(text=text, work_id=twin.work.id)
    elif evidence.twin_name:
        yield Statement(text=evidence.neighbourhood.set_aside.notice)
    yield from _overlaps(evidence.findings)
    for finding, account in _first_accounts(evidence.findings, stands_apart=False):
        others = _titles(account.predecessors) or "earlier work"
        text = f"The authors trace the claim {_label(finding.claim)} to {others}"
        yield _account_point(text, finding, account)
    if not evidence.findings:
        yield from _uncited(evidence)
    if terms := list(dict.fromkeys(f"“{t.term}”" for t in evidence.key_terms if t.shared)):
        yield Statement(text=f"Related papers already deal with {listing(terms[: NAMED + 1])}.")


def _uncited(evidence: Evidence) -> Iterator[Statement]:
    """Where there are no claims to compare: the closest earlier works that are not cited."""
    uncited = [n for n in _close_neighbours(evidence) if not n.cited and n.timing == "earlier"]
    for group, what in (("same_method", "method"), ("same_problem", "problem")):
        if near := next((n for n in uncited if n.group == group), None):
            text = f"{_named(near)} is close in its {what}, and worth reading."
            yield Statement(text=text, work_id=near.work.id)


def _overlaps(findings: Sequence[Finding]) -> Iterator[Statement]:
    """One point for each claim with a close match. No sentence is quoted twice."""
    quoted = set()
    for finding in (f for f in findings if f.overlap != "none"):
        match = finding.matches[0]
        work = match.candidate.work
        relation = "is anticipated by" if finding.overlap == "anticipated" else "is close to"
        text = f"The claim {_label(finding.claim)} {relation}"
        if match.sentence == work.title:
            text = f"{text} {_named(match.candidate)}, going by its title."
        elif match.sentence in quoted:
            text = f"{text} the same passage of {work.titled}."
        else:
            text = f"{text} {_named(match.candidate)}, which says: {_quoted(match.sentence)}"
        quoted.add(match.sentence)
        yield Statement(text=text, node_id=finding.claim.id, work_id=work.id)


def _first_accounts(
    findings: Sequence[Finding], *, stands_apart: bool
) -> Iterator[tuple[Finding, OwnAccount]]:
    """At most one account for each claim, and no account twice."""
    quoted = set()
    for finding in findings:
        # "We generalise X" says more than "X is closest to our work".
        for account in sorted(finding.own_accounts, key=lambda a: a.relation != "extends"):
            if (account.relation in _STANDS_APART) == stands_apart and account.quote not in quoted:
                quoted.add(account.quote)
                yield finding, account
                break


def _account_point(lead: str, finding: Finding, account: OwnAccount) -> Statement:
    return Statement(
        text=f"{lead}: {_quoted(account.quote.text)}",
        node_id=finding.claim.id,
        work_id=next((candidate.work.id for candidate in account.predecessors), None),
    )


def _close_neighbours(evidence: Evidence) -> list[Neighbour]:
    """In the search's order, and then by similarity."""
    close = [n for n in evidence.neighbourhood.neighbours if n.similarity >= CLOSE]
    counting = [n for n in close if n.timing != "later"]
    return sorted(counting, key=lambda n: (n.rank is None, n.rank, -n.similarity))


def _conclusion(evidence: Evidence) -> str:
    times = Counter(finding.overlap for finding in evidence.findings)
    parts = []
    if evidence.twin_name:
        parts.append(f"{evidence.twin_name} appears to say the same thing as this paper.")
    if number := times["anticipated"]:
        parts.append(f"Earlier work nearly restates {count(number, 'claim')}.")
    if number := times["partial"]:
        parts.append(f"For {count(number, 'claim')}, there is close work that is worth reading.")
    if not evidence.neighbourhood.searched and not evidence.key_terms:
        parts.append("Uncited work was not searched, so close work may have been missed.")
    elif number := times["none"]:
        claims = count(number, "claim")
        parts.append(f"For {claims}, the search found nothing close, which settles nothing.")
    return " ".join(parts)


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


def _labels(nodes: Sequence[Node]) -> str:
    return listing(list(map(_label, nodes)))


def _quoted(text: str) -> str:
    return f"“{shorten(text, QUOTE_LIMIT)}”"
