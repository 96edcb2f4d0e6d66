"""Adding a work that the reviewer knows of, and correcting it."""

import uuid
from collections.abc import Callable
from typing import Any

import streamlit as st

from graphmind.components.notices import action, notify
from graphmind.components.open_paper.editing import select
from graphmind.components.open_paper.session import drawn, remember
from graphmind.components.tab import entered, versioned
from graphmind.components.text import prose
from graphmind.components.widgets import eyebrow, subheading, warning
from graphmind.core.records.neighbours import Neighbour, Work
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import squeeze
from graphmind.core.workflows import related


def add_work_form() -> None:
    subheading("Add a work")
    stances = ["contrasting", "supporting"]
    st.radio("Stance", stances, format_func=str.capitalize, horizontal=True, key="new-stance")
    look_up, by_hand = st.tabs(["Look it up", "By hand"])
    with look_up, st.form("look-up", border=False):
        st.text_input("Title, DOI or arXiv id", key="wanted-work")
        st.caption("Your library is asked first. Nothing goes online unless this paper allows it.")
        _buttons("Find and add", _look_up)
    with look_up:
        if problem := st.session_state.pop("not-found", ""):
            warning(problem)
        _suggestions()
    with by_hand, st.form("by-hand", border=False):
        _fields("work", Work(id="", title=""))
        _buttons("Add", _add_by_hand)


def edit_work_form(added: Neighbour) -> None:
    work, key = added.work, versioned(f"work-{added.work.id}", added.work)

    @action
    def save() -> None:
        typed = _typed(key)
        if typed["year"] != work.year:  # A day or a venue of the old year would overrule it.
            typed |= {"date": None, "venue": ""}
        remember(related.add_work(drawn(), work.but(**typed), added.stance, replacing=work))

    with st.form(key, border=False):
        _fields(key, work)
        st.form_submit_button("Save", type="primary", on_click=save)


def _fields(key: str, work: Work) -> None:
    st.text_input("Title", work.title, key=f"{key}-title")
    hint = "Abstract, so that it can be compared with each claim"
    st.text_area(hint, work.abstract, key=f"{key}-abstract")
    with st.container(horizontal=True, wrap=False):
        st.session_state.setdefault(f"{key}-year", work.year)  # A default cannot be cleared.
        st.number_input("Year", 1, 2100, None, width=110, key=f"{key}-year")
        st.text_input("Link", work.url, placeholder="https://", key=f"{key}-url")


def _typed(key: str) -> dict[str, Any]:
    typed = {name: squeeze(entered(f"{key}-{name}")) for name in ("title", "abstract", "url")}
    if not typed["title"]:
        raise BadInput("A work needs a title.")
    return {**typed, "year": entered(f"{key}-year")}


def _buttons(label: str, add: Callable[[], None]) -> None:
    with st.container(horizontal=True):
        st.form_submit_button(label, type="primary", on_click=add)
        st.form_submit_button("Cancel", on_click=select, args=("work", None))


@action
def _look_up() -> None:
    if not (text := entered("wanted-work").strip()):
        raise BadInput("Type a title, a DOI or an arXiv id.")
    st.session_state["suggestions"] = []
    try:
        work = related.find_work(drawn(), text)
    except BadInput as error:
        similar = related.suggest_works(drawn(), text)
        if not similar:
            st.session_state["not-found"] = str(error).replace("`", "")
        st.session_state["suggestions"] = similar
        return
    _add(work)


def _suggestions() -> None:
    if works := st.session_state.get("suggestions"):
        eyebrow("No exact match. In your library")
        for work in works:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                prose(work.titled)
                st.button(
                    "Add", f"add-{work.id}", size="medium", on_click=action(_add), args=(work,)
                )


@action
def _add_by_hand() -> None:
    typed = _typed("work")
    _add(Work(id=f"added-{uuid.uuid4().hex[:16]}", **typed))


def _add(work: Work) -> None:
    dossier = remember(related.add_work(drawn(), work, entered("new-stance")))
    st.session_state["suggestions"] = []
    added = dossier.works.of(work)
    select("work", added.work.id)
    later = " It is later than the submission, so it never counts." * (added.timing == "later")
    notify(f"Added {work.titled}.{later}")
