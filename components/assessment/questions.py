"""Questions about the experiments, each with its places and a button that adds it to the review."""

from functools import partial

import streamlit as st

from graphmind.components.navigation import page_link
from graphmind.components.open_paper.work_buttons import saved
from graphmind.components.structure.places import link_to
from graphmind.components.text import html, prose
from graphmind.components.widgets import badge, badges, section
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.questions import MAX_QUESTIONS, QUESTION_NAMES, Question, place_name
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import shorten
from graphmind.core.workflows import experiments


def questions_section(dossier: Dossier) -> None:
    """The most telling questions, and any other that the review already asks."""
    asked = {question.key: question for question in dossier.asked}
    shown = {question.key: question for question in dossier.questions[:MAX_QUESTIONS]} | asked
    if not (
        shown or (dossier.experiments and dossier.experiments.empirical and dossier.paper.body)
    ):
        return
    section(
        "Questions about the experiments",
        "Checked against the paper's text and tables. Figures were not read.",
    )
    if not shown:
        prose("None of the checks raised a question. That is no sign-off.", muted=True)
        page_link("structure", "See the results", ":material/table_chart:", view="Experiments")
        return
    with st.container(border=True, gap="small", key="questions"):
        for i, question in enumerate(shown.values()):
            if i:
                st.divider()
            _question(dossier, question, question.key in asked)


def _question(dossier: Dossier, question: Question, is_asked: bool) -> None:
    key, marks = fingerprint(question.key), [badge(QUESTION_NAMES[question.kind])]
    if is_asked:
        marks.append(badge("In your review", "accent"))
    if question not in dossier.questions:
        marks.append(badge("No longer found: check it", "caution"))
    change = experiments.withdraw if is_asked else experiments.ask
    with st.container(gap="xxsmall", key=f"question-{key}"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            badges(*marks)
            st.button(
                "Take out" if is_asked else "Add to review",
                f"ask-{key}",
                icon=":material/close:" if is_asked else ":material/add:",
                type="tertiary",
                size="small",
                on_click=saved(partial(change, question=question)),
            )
        html('<p class="gm-prose" dir="auto">{}</p>', question.text)
        with st.container(horizontal=True, gap="small", vertical_alignment="center"):
            if question.is_absence:
                st.caption("Searched from", width="content")
            for name, place in {place_name(place): place for place in question.places}.items():
                at = link_to(dossier.paper, place)
                page_link("read", shorten(name, 50), ":material/menu_book:", **at)
            for candidate in question.works:
                title = shorten(candidate.work.title, 36)
                page_link("side_by_side", title, ":material/compare:", work=candidate.work.id)
