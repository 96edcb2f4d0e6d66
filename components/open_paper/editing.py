"""What the two graph pages share: the selection, undo and redo, and the panel at the side."""

from functools import partial
from typing import Literal

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from graphmind.components.notices import action
from graphmind.components.open_paper.session import choose, drawn
from graphmind.components.tab import Edits, this_tab
from graphmind.components.text import html
from graphmind.components.widgets import badges

Selectable = Literal["node", "work", "reference"]


def selected(what: Selectable) -> str | None:
    """The selection is in the URL, so that a link can lead to it."""
    return st.query_params.get(what)


def select(what: Selectable, id_: str | None) -> None:
    st.query_params.pop("add", None)
    if id_ is None:
        st.query_params.pop(what, None)
    else:
        st.query_params[what] = id_


def adding() -> bool:
    return "add" in st.query_params


def add_button(label: str, what: Selectable) -> None:
    begin = partial(st.query_params.update, add=what)
    st.button(label, icon=":material/add:", size="medium", on_click=begin)


def choose_view(views: list[str]) -> str:
    return st.segmented_control(
        "View",
        views,
        default=views[0],
        required=True,
        label_visibility="collapsed",
        key="view",
        bind="query-params",
    )


def step(edits: Edits, name: str) -> None:
    """Undo, Redo or Reset."""
    history = getattr(drawn().choices, edits)
    untouched = type(history.now)()
    steps = {"Undo": history.undo(), "Redo": history.redo(), "Reset": history.then(untouched)}
    choose(**{edits: steps[name]})


def offer_undo(edits: Edits, message: str) -> None:
    """After an edit that removes something. The offer stands until the next change."""
    this_tab().undoable = message, edits, drawn().id, drawn().revision


def undo_notice() -> None:
    tab, dossier = this_tab(), drawn()
    if not tab.undoable or tab.undoable[2:] != (dossier.id, dossier.revision):
        return
    message, edits = tab.undoable[:2]
    with st.container(
        key="undo-notice", horizontal=True, vertical_alignment="center", wrap=False, width="content"
    ):
        html('<span role="status">{}</span>', message)
        undo, close = partial(action(step), edits, "Undo"), partial(setattr, tab, "undoable", None)
        st.button("Undo", "undo-removal", type="primary", size="small", on_click=undo)
        st.button("Close", "keep-removal", type="tertiary", size="small", on_click=close)


def history_buttons(edits: Edits) -> None:
    history = getattr(drawn().choices, edits)
    untouched = type(history.now)()
    possible = {"Undo": history.past, "Redo": history.future, "Reset": history.now != untouched}
    icons = {"Undo": "undo", "Redo": "redo", "Reset": "restart_alt"}
    for name, icon in icons.items():
        st.button(
            name,
            icon=f":material/{icon}:",
            type="tertiary",
            size="medium",
            disabled=not possible[name],
            on_click=action(step),
            args=(edits, name),
        )


def panel_heading(what: Selectable, *marks: Markup) -> None:
    """The badges of what is selected, and the way back to the overview."""
    with st.container(horizontal=True, wrap=False):
        badges(*marks)
        st.button("Close", type="tertiary", size="small", on_click=select, args=(what, None))


def toolbar() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", key="toolbar")


def main_and_panel() -> tuple[DeltaGenerator, DeltaGenerator]:
    """The panel stays in view while the main part scrolls."""
    main, side = st.columns([2.05, 1])
    return main, side.container(border=True, key="panel")
