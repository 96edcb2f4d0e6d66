"""What every field, form and button gets from the page itself, without asking.

A field saves as it is typed (`field.py`). A form's text is kept until the server has taken it, a
double click counts once, and a lost connection is plain to see.
"""

from contextlib import suppress

import streamlit as st

from graphmind.components.forms.scripts import script
from graphmind.components.tab import this_tab
from graphmind.components.theme import style_sheet
from graphmind.core.support.errors import StorageFailed
from graphmind.core.workflows import saving

_ABOUT_NO_PAPER = ("papers", "settings", "benchmark", "leaderboard")


def apply_style() -> None:
    st.html(f"<style>{style_sheet('forms/forms')}</style>")


def guard(page: str) -> None:
    tab = this_tab()
    tab.draws += 1
    scope = "" if page in _ABOUT_NO_PAPER else st.query_params.get("paper", "")
    component = st.components.v2.component("graphmind_forms", js=script("saving", "shell", "forms"))
    data = {"scope": scope, "draws": tab.draws, "failures": tab.failures, "kept": _kept(scope)}
    component(key="forms", data=data, on_redraw_change=lambda: None)


def _kept(paper_id: str) -> list[dict[str, str]]:
    """The text that tabs have left in forms."""
    with suppress(StorageFailed):  # The page itself says what is wrong with the workspace.
        drafts = saving.drafts(paper_id or None)
        return [{"id": name, **entry.model_dump()} for name, entry in drafts]
    return []
