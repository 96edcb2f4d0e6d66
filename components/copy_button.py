"""A button that copies a text of the page, once the page shows all that the user has done."""

from pathlib import Path

import streamlit as st

from graphmind.components.forms.scripts import script


def copy_button(label: str, text: str, key: str, caution: str = "", field: str = "") -> None:
    """A click waits for every save, redraws the page, and copies `text` as that redraw gives it.

    `caution` is added to the message that confirms the copy. If the text is being edited, `field`
    is the key of its field, which is copied as it stands while the server is away.
    """
    component = st.components.v2.component(
        "graphmind_copy_button",
        js=script("saving") + Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
        isolate_styles=False,
    )
    answers = st.session_state.get(key, {}).get("asked")
    data = {"label": label, "text": text, "caution": caution, "field": field, "answers": answers}
    component(key=key, data=data, on_asked_change=lambda: None)
