"""Asking before a paper is deleted."""

import streamlit as st

from graphmind.components.dialogs import close_dialog
from graphmind.components.notices import action
from graphmind.components.tab import entered
from graphmind.components.text import prose
from graphmind.core.dossier.dossier import Overview
from graphmind.core.workflows import deleting


def confirm_deletion(paper: Overview) -> None:
    in_library, key = deleting.is_in_library(paper.id), f"from-library-{paper.id}"

    @action
    def delete() -> None:
        deleting.delete(paper.id, from_library=in_library and entered(key))
        if st.query_params.get("paper") == paper.id:
            del st.query_params["paper"]
        close_dialog()

    prose(
        f"“{paper.name}” will be deleted with its edits, assessments, reviews and notes. The log "
        "keeps only when and where something was sent. This cannot be undone."
    )
    if in_library:
        st.checkbox("Remove it from the library too", value=True, key=key)
        st.caption(
            "Left there, it can be quoted in other papers' assessments. Removed, it leaves those "
            "that have quoted it too."
        )
    with st.container(horizontal=True):
        st.button("Delete", type="primary", on_click=delete)
        st.button("Keep it", on_click=close_dialog)
