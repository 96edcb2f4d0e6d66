"""The paper beside one earlier work, with their passages aligned or the work's whole text."""

import streamlit as st

from graphmind.components.navigation import page_link
from graphmind.components.notices import show_failure
from graphmind.components.open_paper import editing, running
from graphmind.components.open_paper.difference import explain_difference
from graphmind.components.open_paper.header import not_ready
from graphmind.components.open_paper.session import open_paper
from graphmind.components.progress import job_progress
from graphmind.components.side_by_side import heading, passages
from graphmind.components.side_by_side.whole_text import whole_text
from graphmind.components.theme import style_sheet
from graphmind.core.records.alignment import ASPECT_NAMES
from graphmind.core.records.graph import Node
from graphmind.core.support.errors import GraphMindError
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.workflows import comparing
from graphmind.core.workflows.comparing import SideBySide


def show() -> None:
    st.html(f"<style>{style_sheet('side_by_side/side_by_side')}</style>")
    if (dossier := open_paper()) is None:
        return
    works = comparing.works_of(dossier)
    work_id = st.query_params.get("work") or (works[0].work.id if works else None)
    if work_id is None or dossier.as_read is None:
        not_ready(dossier, "related work")
        return
    back, choice = st.container(key="compared-choice").columns(2, gap="medium")
    with back:
        if st.query_params.get("back") == "compare":
            page_link("compare", "Back to the objections", ":material/arrow_back:")
        else:
            page_link("assessment", "Back to the assessment", ":material/arrow_back:")
    try:
        view = comparing.side_by_side(dossier, work_id)
    except GraphMindError as error:
        show_failure(str(error))
        return
    with choice:
        heading.choose_work([*works, view.candidate], work_id)
    with st.container(key="compared-run"):  # Always there, so that what follows keeps its place.
        job_progress(paper_jobs.running(dossier.id), dossier.id)
        running.out_of_date_notice(dossier)
    heading.titles(view)
    with editing.toolbar():
        shown = editing.choose_view(["Closest passages", "Whole text"])
        claim = _choose_claim(view)
    if shown == "Whole text":
        whole_text(view, claim)
    else:
        _passages(view, claim)


def _choose_claim(view: SideBySide) -> Node | None:
    """The claim that evidence from this page joins: the one in the URL, else the nearest."""
    graph = view.dossier.graph
    if not (claims := list(graph.of_type("claim")) if graph else []):
        return None
    named = (node for node in claims if node.id == st.query_params.get("claim"))
    claim = next(named, None) or view.nearest_claim(claims)
    st.html('<p class="gm-label gm-muted">Evidence for claim</p>', width="content")
    heading.choose_claim(claims, claim)
    return claim


def _passages(view: SideBySide, claim: Node | None) -> None:
    if claim:
        with st.container(border=True, key="aspect-claim"):
            st.html('<div class="gm-aspect"><h2>Claim</h2></div>')
            passages.claim_rows(view, claim)
            explain_difference(view.dossier, view.candidate.work, claim)
    else:
        explain_difference(view.dossier, view.candidate.work)
    for aspect in ASPECT_NAMES:
        passages.aspect_rows(view, aspect, claim)
