"""A dialog that stays open while background work redraws the page behind it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from graphmind.components.notices import errors_shown


def dialog_button(label: str, title: str, body: Callable[[], None], **options: Any) -> None:
    st.button(label, on_click=open_dialog, args=(title, body), **options)


def open_dialog(title: str, body: Callable[[], None]) -> None:
    st.session_state["dialog"] = title, body


def close_dialog() -> None:
    st.session_state.pop("dialog", None)


def show_open() -> None:
    if "dialog" in st.session_state:
        title, body = st.session_state["dialog"]
        st.dialog(title, width="medium", on_dismiss=close_dialog)(_show)(body)


def _show(body: Callable[[], None]) -> None:
    # A click in a dialog redraws the dialog alone. Closing it, or a notice, needs the whole page.
    if "dialog" not in st.session_state or st.session_state.get("notices"):
        st.rerun()
    with errors_shown():
        body()
