"""A dialog that stays open while background work redraws the page behind it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from graphmind.components.notices import errors_shown
from graphmind.components.tab import this_tab


def dialog_button(label: str, title: str, body: Callable[[], None], **options: Any) -> None:
    st.button(label, on_click=open_dialog, args=(title, body), **options)


def open_dialog(title: str, body: Callable[[], None]) -> None:
    this_tab().dialog = title, body


def close_dialog() -> None:
    this_tab().dialog = None


def show_open() -> None:
    if dialog := this_tab().dialog:
        title, body = dialog
        st.dialog(title, width="medium", on_dismiss=close_dialog)(_show)(body)


def _show(body: Callable[[], None]) -> None:
    # A click in a dialog redraws the dialog alone. Closing it, or a notice, needs the whole page.
    if not this_tab().dialog or this_tab().notices:
        st.rerun()
    with errors_shown():
        body()
