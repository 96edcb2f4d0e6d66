"""Starting assessments, and choosing their engine."""

import threading
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Literal

import streamlit as st

from graphmind.components.dialogs import dialog_button
from graphmind.components.navigation import page_link
from graphmind.components.notices import action
from graphmind.components.open_paper.confidentiality import confidentiality_form
from graphmind.components.text import prose
from graphmind.components.widgets import note
from graphmind.core.dossier.dossier import Dossier, Overview
from graphmind.core.privacy.consent import destination
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.support.settings import EngineName, load_settings
from graphmind.core.support.text import count
from graphmind.core.workflows import assessing, language_models

ENGINE_NAMES: dict[EngineName, str] = {"local": "Local engine", "llm": "Language model"}


@action
def start(dossier: Dossier, engine: EngineName | None = None) -> None:
    assessing.start(dossier.id, engine)


def assess_button(dossier: Dossier, engine: EngineName | None = None) -> None:
    """Draw the button that starts a run, unless it would repeat that of `out_of_date_notice`."""
    out_of_date = bool(assessing.why_out_of_date(dossier))
    if engine or not out_of_date:
        _run_button(dossier, engine, urgent=out_of_date or dossier.state != "Assessed")


def out_of_date_notice(dossier: Dossier, *, with_button: bool = True) -> None:
    """Say why the assessment is out of date, if it is, and offer a new run. It fits in a row."""
    reason = assessing.why_out_of_date(dossier)
    if not reason or paper_jobs.running(dossier.id):
        return
    with st.container(
        horizontal=True, vertical_alignment="center", wrap=False, width="content", key="out-of-date"
    ):
        st.html(f'<span role="status"><b>Out of date:</b> {reason}.</span>', width="content")
        if with_button:
            _run_button(dossier, None, urgent=True, size="small")


def _run_button(
    dossier: Dossier,
    engine: EngineName | None,
    *,
    urgent: bool,
    size: Literal["small", "medium"] = "medium",
) -> None:
    engine = engine or assessing.usual_engine(dossier)
    st.button(
        "Assess again" if dossier.assessment else "Assess",
        icon=":material/play_arrow:",
        size=size,
        type="primary" if urgent else "secondary",
        help=f"With the {ENGINE_NAMES[engine].lower()}. What has not changed is reused.",
        disabled=bool(paper_jobs.running(dossier.id))
        or (engine == "llm" and not assessing.may_send_text(dossier)),
        on_click=start,
        args=(dossier, engine),
    )


def choose_engine(dossier: Dossier) -> EngineName:
    return st.segmented_control(
        "Engine",
        list(ENGINE_NAMES),
        default=assessing.usual_engine(dossier),
        required=True,
        format_func=ENGINE_NAMES.__getitem__,
        key=f"engine-{dossier.id}",
        label_visibility="collapsed",
    )


def explain_obstacle(dossier: Dossier, engine: EngineName) -> None:
    """Say what the chosen engine still needs, with the way to provide it, or else its time."""
    if engine == "local":
        return
    if assessing.may_send_text(dossier):
        prose(language_models.run_forecast(dossier.paper), muted=True)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if endpoint := destination(load_settings().llm):
            note(f"This paper's text may not be sent to {endpoint} until you allow it.")
            dialog_button("Review what may be sent", "Confidentiality", confidentiality_form)
        else:
            note("No language model is set up yet. The local engine needs none.")
            page_link("settings", "Set one up", ":material/settings:", tab="Services")


def assess_all_button(listed: Sequence[Overview]) -> None:
    place = st.container(key="assess-all")  # Always there, so that the list keeps its place.
    if behind := assessing.behind(listed):
        papers = count(len(behind), "paper")
        with place.container(horizontal=True, vertical_alignment="center", wrap=False):
            prose(f"{papers} to assess, after your edits or a change to the library.", muted=True)
            st.button(
                "Assess all out of date",
                icon=":material/play_arrow:",
                size="medium",
                on_click=action(assessing.start_all),
                args=(behind,),
            )


@cache
def resume_once() -> None:
    action(assessing.resume)()


@cache
def warm_up() -> None:
    """Once a page is on screen, load in the background what the next clicks will need."""

    def load() -> None:
        import_module("pyvis.network")
        assessing.warm_up()

    threading.Thread(target=load, daemon=True).start()
