"""The paper beside one earlier work, with their passages aligned."""

import streamlit as st

from graphmind.components.navigation import page_link
from graphmind.components.notices import show_failure
from graphmind.components.open_paper.difference import explain_difference
from graphmind.components.open_paper.header import not_ready
from graphmind.components.open_paper.session import open_paper
from graphmind.components.progress import job_progress
from graphmind.components.side_by_side import heading, passages
from graphmind.components.text import html
from graphmind.components.theme import style_sheet
from graphmind.core.records.alignment import ASPECT_NAMES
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
    job_progress(paper_jobs.running(dossier.id), dossier.id)
    heading.titles(view)
    _passages(view)


def _passages(view: SideBySide) -> None:
    graph = view.dossier.graph
    claims = list(graph.of_type("claim")) if graph else []
    claim = next((node for node in claims if node.id == st.query_params.get("claim")), None)
    if claims:
        claim = claim or view.nearest_claim(claims)
        with st.container(border=True, key="aspect-claim"):
            own, earlier = st.columns(2, gap="medium", vertical_alignment="center")
            with own, st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.html('<div class="gm-aspect"><h2>Claim</h2></div>', width="content")
                heading.choose_claim(claims, claim)
            with earlier:
                html(
                    '<p class="gm-muted gm-small">{}</p>', "Evidence on this page joins this claim."
                )
            passages.claim_rows(view, claim)
            explain_difference(view.dossier, view.candidate.work, claim)
    else:
        explain_difference(view.dossier, view.candidate.work)
    for aspect in ASPECT_NAMES:
        passages.aspect_rows(view, aspect, claim)
