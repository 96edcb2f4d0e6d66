"""A card for each claim: its words, the authors' account, the closest passages, and the ruling."""

from collections.abc import Sequence
from math import ceil

import streamlit as st

from graphmind.components.assessment.claim_search import claim_search
from graphmind.components.assessment.ruling_fields import ruling_fields
from graphmind.components.navigation import page_link
from graphmind.components.open_paper import marks
from graphmind.components.open_paper.difference import explain_difference
from graphmind.components.open_paper.work_buttons import evidence_button, request_boxes
from graphmind.components.open_paper.works import passage_quotation, work_heading
from graphmind.components.text import html, joined, prose
from graphmind.components.widgets import badge, badges, eyebrow, quotation, section, warning
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import NOVELTY_NAMES, ClaimRuling
from graphmind.core.language.clauses import leaned_on
from graphmind.core.records.assessment import (
    PRIORITY,
    Assessment,
    Finding,
    Passage,
    PriorityStatement,
)
from graphmind.core.records.graph import Node
from graphmind.core.records.paper import Paper
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import count

CLAIMS_A_PAGE = 12  # Every click draws them all again.
PASSAGES_SHOWN = 2
ACCOUNTS_SHOWN = 2
_NOTHING_CLOSE = "No close passage was found. That does not show that the authors are first."
_NOT_SEARCHED = "Uncited work was not searched, so this statement has not been checked."


def claims_section(dossier: Dossier, run: Assessment) -> None:
    section(
        "Claim by claim",
        "A close passage says where to read. Finding none does not make a claim new.",
    )
    if not (claims := dossier.claims_in(run)):
        prose("The graph has no claims to compare with earlier work.", muted=True)
        page_link("read", "Select a sentence of the paper as a claim", ":material/add:")
    pages, key = ceil(len(claims) / CLAIMS_A_PAGE), f"claims-{dossier.id}"
    page = st.pagination(pages, key=key, bind="query-params") if pages > 1 else 1
    skipped = (page - 1) * CLAIMS_A_PAGE
    for number, (ruling, finding) in enumerate(claims[skipped:][:CLAIMS_A_PAGE], skipped + 1):
        with st.container(border=True, gap="xsmall", key=f"finding-{number}"):
            _heading(ruling, finding, number)
            own, earlier = st.columns(2, gap="medium")
            with own, st.container(gap="xsmall"):
                _the_paper(dossier.paper, ruling.claim, finding)
            with earlier, st.container(gap="xsmall"):
                _earlier_work(dossier, ruling, finding)
                if (
                    finding
                    and finding.explanation
                    and (run.provenance.engine == "llm" or not finding.matches)
                ):
                    html('<p class="gm-muted gm-small">{}</p>', finding.explanation)
            for said in finding.further_priority if finding else ():
                _priority(dossier, ruling, said)
            _colleagues(dossier, ruling.claim)
            claim_search(dossier, ruling)
            ruling_fields(ruling)
            if ruling.caution:
                warning(ruling.caution)


def _heading(ruling: ClaimRuling, finding: Finding | None, number: int) -> None:
    with st.container(horizontal=True, wrap=False, key=f"claim-{number}"):
        with st.container(gap=None):
            html('<span id="claim-{}" class="gm-anchor"></span>', number)
            page_link("read", f"{number}. {ruling.claim.label}", node=ruling.claim.id)
        with st.container(width="content"):
            badges(marks.claim_badge(ruling, finding))


def _the_paper(paper: Paper, claim: Node, finding: Finding | None) -> None:
    if before := leaned_on(paper, claim.statement):
        eyebrow("The sentence before")
        html("{}", quotation(before))
    eyebrow("The claim")
    html("{}", marks.claim_quotation(claim))
    quotes = [account.quote for account in finding.own_accounts] if finding else []
    if quotes := [quote for quote in quotes if quote.text != claim.statement][:ACCOUNTS_SHOWN]:
        eyebrow("What the authors say of earlier work")
        shown = [quotation(quote.text, marks.place_of(quote)) for quote in quotes]
        html('<div class="gm-stack">{}</div>', joined(shown))


def _earlier_work(dossier: Dossier, ruling: ClaimRuling, finding: Finding | None) -> None:
    claim = ruling.claim
    if ruling.evidence:
        eyebrow("Your evidence")
        _passages(dossier, claim, ruling.evidence)
    if finding is None:
        in_graph = dossier.graph and dossier.graph.node(claim.id)
        why = "These words have not been compared with earlier work. Assess again."
        prose(
            why if in_graph else "The graph no longer has this claim. Your ruling stands.",
            muted=True,
        )
        return
    matches = [match for match in finding.matches if not ruling.rests_on(match)]
    shown = max(0, PASSAGES_SHOWN - len(ruling.evidence))
    if not ruling.evidence:
        eyebrow("Closest passages")
    elif matches[:shown]:
        eyebrow("Another close passage")
    _passages(dossier, claim, matches[:shown])
    if others := matches[shown:]:
        label = count(len(others), "more passage")
        more = st.expander(label, type="compact", key=f"more-{claim.id}", on_change="rerun")
        with more:
            _passages(dossier, claim, others if more.open else ())


def _priority(dossier: Dossier, ruling: ClaimRuling, said: PriorityStatement) -> None:
    own, earlier = st.columns(2, gap="medium")
    with own, st.container(gap="xsmall"):
        eyebrow(PRIORITY)
        html("{}", quotation(said.quote.text, marks.place_of(said.quote), "accent"))
    with earlier, st.container(gap="xsmall"):
        eyebrow("Closest to that statement")
        if not said.matches:
            searched = dossier.found and dossier.found.searched
            prose(_NOTHING_CLOSE if searched else _NOT_SEARCHED, muted=True)
        elif matches := [match for match in said.matches if not ruling.rests_on(match)]:
            _passages(dossier, ruling.claim, matches[:1], said.quote.text)
        else:
            prose("It is among your evidence.", muted=True)


def _colleagues(dossier: Dossier, claim: Node) -> None:
    for ruling in (view.rulings.on(claim) for view in dossier.choices.colleagues):
        if ruling.novelty:
            theirs = badge(
                f"Colleague: {NOVELTY_NAMES[ruling.novelty]}", marks.RULING_TONES[ruling.novelty]
            )
            html('<p class="gm-small" dir="auto">{} {}</p>', theirs, ruling.note)


def _passages(dossier: Dossier, claim: Node, passages: Sequence[Passage], place: str = "") -> None:
    """A sentence that cites several of the works is quoted for the first."""
    for at, passage in enumerate(passages):
        is_quoted = any(above.citing == passage.citing for above in passages[:at])
        key = fingerprint(claim.id, passage.candidate.work.id, passage.sentence, place)
        with st.container(gap="xxsmall", key=f"passage-{key}"):
            work_heading(passage.candidate, claim)
            html("{}", passage_quotation(passage.but(citing="") if is_quoted else passage))
            evidence_button(claim, passage, key)
            if dossier.rulings.on(claim).rests_on(passage):
                request_boxes(passage.candidate, key)
            explain_difference(dossier, passage.candidate.work, claim, key, in_list=True)
