"""The two papers' titles, and the choice of the work and of the claim."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.open_paper import marks
from graphmind.components.open_paper.work_buttons import pin_button, request_boxes
from graphmind.components.side_by_side.full_text import full_text_controls
from graphmind.components.tab import entered
from graphmind.components.text import html, joined
from graphmind.components.widgets import badges, eyebrow, link, quotation
from graphmind.core.chair.objections.evidence import citation_in_context
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows.comparing import SideBySide
from graphmind.core.works.dates import when

_TITLE = '<h2 class="gm-compared" dir="auto">{}</h2><p class="gm-muted gm-small">{}</p>'


def choose_work(candidates: Sequence[Candidate], work_id: str) -> None:
    names = {c.work.id: shorten(c.work.title, 110) for c in candidates}
    _in_url("work", "Earlier work", names, work_id, forget="claim")


def choose_claim(claims: Sequence[Node], claim: Node) -> None:
    names = {node.id: f"{number}. {node.label}" for number, node in enumerate(claims, 1)}
    _in_url("claim", "Claim", names, claim.id)


def titles(view: SideBySide) -> None:
    dossier, work = view.dossier, view.candidate.work
    own, earlier = st.container(key="compared").columns(2, gap="medium")
    with own, st.container(gap="xsmall"):
        eyebrow("This paper")
        html(_TITLE, dossier.paper.title, marks.submission_label(dossier.submitted))
        if citing := view.candidate.citations:
            words = "".join(citation_in_context(citing[0], 320))
            said = quotation(words, _cited_where(view.candidate))
            html('<div class="gm-citing">{}</div>', said)
    with earlier, st.container(gap="xsmall"):
        eyebrow("Earlier work" if view.candidate.came_first else "Other work")
        html(_TITLE, link(work.title, work.link), joined([work.byline, when(work)], " · "))
        with st.container(horizontal=True, vertical_alignment="center"):
            badges(*marks.work_badges(view.candidate))
            pin_button(view.candidate, "side-by-side")
        request_boxes(view.candidate, "side-by-side")
        full_text_controls(view)


def _cited_where(candidate: Candidate) -> str:
    first, *others = candidate.citations
    where = f"Cited in {first.section}" if first.section else "Cited here"
    return f"{where}, and in {count(len(others), 'more sentence')}" if others else where


def _in_url(name: str, label: str, options: dict[str, str], chosen: str, forget: str = "") -> None:
    key = f"side-by-side-{name}-{chosen}"

    def go() -> None:
        st.query_params[name] = entered(key)
        st.query_params.pop(forget, None)
        del st.session_state[key]

    st.selectbox(
        label,
        list(options),
        index=list(options).index(chosen),
        format_func=options.__getitem__,
        label_visibility="collapsed",
        key=key,
        on_change=go,
    )
