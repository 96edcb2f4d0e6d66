"""The list of papers, a page at a time."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import streamlit as st
from markupsafe import Markup

from graphmind.components.dialogs import close_dialog, open_dialog
from graphmind.components.navigation import page_link
from graphmind.components.notices import action
from graphmind.components.open_paper import marks
from graphmind.components.open_paper.session import choose, remember
from graphmind.components.papers.deletion import confirm_deletion
from graphmind.components.progress import progress_bar
from graphmind.components.tab import entered
from graphmind.components.text import html
from graphmind.components.widgets import badge, badges, empty_state
from graphmind.core.dossier.dossier import Overview
from graphmind.core.records.neighbours import Candidate
from graphmind.core.support.jobs import Job, paper_jobs
from graphmind.core.support.text import count, fold, squeeze
from graphmind.core.workflows import assessing, papers

PAGE_SIZE = 12


def papers_and_jobs() -> tuple[list[Overview], list[Job]]:
    """The list is read again after the jobs, as one may have ended in between."""
    jobs = [job for paper in papers.overviews() if (job := paper_jobs.running(paper.id))]
    return assessing.with_current_states(papers.overviews()), jobs


def paper_list(listed: Sequence[Overview]) -> None:
    words = st.text_input(
        "Search papers",
        placeholder="Search by name",
        icon=":material/search:",
        label_visibility="collapsed",
        live=True,
        key="search",
    ).split()
    found = [paper for paper in listed if all(fold(word) in fold(paper.name) for word in words)]
    if not found:
        with empty_state("No paper has that name", "Try fewer words."):
            st.button("Clear the search", on_click=st.session_state.update, args=({"search": ""},))
        return
    rows = st.container(border=True, gap=None, key="papers")
    pages = ceil(len(found) / PAGE_SIZE)
    page = st.pagination(pages) if pages > 1 else 1
    with rows:
        for paper in found[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]:
            _row(paper)


def _row(paper: Overview) -> None:
    job = paper_jobs.running(paper.id)
    with st.container(
        horizontal=True, wrap=False, vertical_alignment="center", key=f"row-{paper.id}"
    ):
        with st.container(gap="xxsmall"):
            page_link("assessment", paper.name, paper=paper.id)
            if job:
                progress_bar(job, paper.id)
            else:
                badges(*_badges(paper))
            if paper.overlooked and not job:
                _overlooked(paper.overlooked)
            if paper.error and not job:
                html('<p class="gm-muted gm-small">{}</p>', paper.error)
        key = f"menu-{paper.id}"
        st.menu_button(
            ":material/more_vert:",
            ["Assess", "Rename", "Delete"],
            type="tertiary",
            key=key,
            on_click=_act,
            args=(paper, key),
        )


def _overlooked(candidate: Candidate) -> None:
    treatment = badge(*marks.treatment_tag(candidate))
    html('<p class="gm-small" dir="auto">{} {}</p>', treatment, candidate.work.titled)


def _badges(paper: Overview) -> list[Markup]:
    shown = [marks.state_badge(paper.state)]
    if paper.undated:
        shown.append(
            badge("No submission date", "caution", "Work newer than its references is left out.")
        )
    if paper.claims:
        ruled = f"{paper.claims_ruled} of {count(paper.claims, 'claim')} ruled on"
        shown.append(badge(ruled, "accent" if paper.claims_ruled else "neutral"))
    if paper.state in ("Assessed", "Out of date") and not paper.uncited_checked:
        shown.append(badge("Uncited work not checked"))
    if paper.own_verdict != "undecided":
        shown.append(marks.own_verdict_badge("You", paper.own_verdict))
    if theirs := paper.colleague_verdict:
        shown.append(marks.own_verdict_badge("Colleague", theirs))
    return [*shown, *([marks.example_badge()] if paper.example else [])]


@action
def _act(paper: Overview, key: str) -> None:
    match entered(key):
        case "Assess":
            assessing.start(paper.id)
        case "Rename":
            open_dialog("Rename", partial(_rename, paper))
        case "Delete":
            open_dialog("Delete this paper?", partial(confirm_deletion, paper))


def _rename(paper: Overview) -> None:
    @action
    def save() -> None:
        choose(name=squeeze(entered(f"name-{paper.id}")))
        close_dialog()

    dossier = remember(papers.get(paper.id))
    with st.form("rename", border=False):
        st.text_input("Name", dossier.name, key=f"name-{paper.id}")
        st.caption("Only the name in your workspace changes. Leave it empty to use the title.")
        st.form_submit_button("Save", type="primary", on_click=save)
