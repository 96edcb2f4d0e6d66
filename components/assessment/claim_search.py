"""Searching earlier work under a claim, and attaching a result to it."""

from functools import partial

import streamlit as st

from graphmind.components.notices import errors_shown
from graphmind.components.open_paper.work_buttons import dismiss_button, pin_button, saved
from graphmind.components.open_paper.works import work_heading
from graphmind.components.text import html, prose
from graphmind.components.widgets import badge, badges, warning
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import ClaimRuling
from graphmind.core.records.neighbours import Candidate
from graphmind.core.support.text import shorten
from graphmind.core.workflows import rulings, searching

ABSTRACT_START = 240


def claim_search(dossier: Dossier, ruling: ClaimRuling) -> None:
    """Draw the search field and its results. The words are in the URL, so they survive a reload."""
    key = f"search-{dossier.id}-{ruling.claim.id}"
    text = st.text_input(
        "Search earlier work",
        type="search",
        placeholder="Search earlier work: your own words, or a title",
        icon=":material/search:",
        label_visibility="collapsed",
        key=key,
        bind="query-params",
        persist_state="session",
    ).strip()
    if not text:
        return
    answers = st.session_state.setdefault(f"answers-{key}", {})
    with errors_shown():
        results = searching.search(dossier, text, answers)
        for problem in results.problems:
            warning(problem.replace("`", ""))
        if results.failed:
            st.button("Search again", f"again-{key}", size="small", on_click=answers.clear)
        if not results.candidates:
            prose("No earlier work was found for these words.", muted=True)
            return
        with st.container(height=400 if len(results.candidates) > 2 else "content", border=True):
            for candidate in results.candidates:
                _result(ruling, candidate, text)


def _result(ruling: ClaimRuling, candidate: Candidate, searched: str) -> None:
    claim, key = ruling.claim, f"{ruling.claim.id}-{candidate.work.id}"
    with st.container(horizontal=True, wrap=False, key=f"result-{key}"):
        with st.container(gap="xxsmall"):
            work_heading(candidate, claim)
            _abstract(candidate.work.abstract)
        with st.container(width=140, gap=None):
            if any(passage.candidate.work.id == candidate.work.id for passage in ruling.evidence):
                badges(badge("In your evidence", "accent"))
            else:
                attach = partial(
                    rulings.attach_work, claim=claim, candidate=candidate, searched=searched
                )
                st.button(
                    "Use as evidence",
                    f"use-{key}",
                    icon=":material/add:",
                    type="tertiary",
                    size="small",
                    on_click=saved(attach),
                )
            pin_button(candidate, f"found-{key}")
            dismiss_button(candidate.work, f"found-{key}")


def _abstract(text: str) -> None:
    if len(text) <= ABSTRACT_START:
        html('<p class="gm-small" dir="auto">{}</p>', text or "No abstract is known.")
        return
    template = '<details class="gm-more" dir="auto"><summary><span>{}</span></summary>{}</details>'
    html(template, shorten(text, ABSTRACT_START), text)
