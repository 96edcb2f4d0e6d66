"""The reviewer's own verdict and notes."""

import streamlit as st

from graphmind.components.notices import action
from graphmind.components.session import choose, drawn
from graphmind.components.tab import entered, this_tab
from graphmind.components.text import prose
from graphmind.components.widgets import mirrored, subheading, warning
from graphmind.core.dossier import OWN_VERDICT_NAMES, Dossier
from graphmind.core.errors import GraphMindError


def own_view(dossier: Dossier) -> None:
    subheading("Your assessment")
    st.segmented_control(
        "Your verdict",
        list(OWN_VERDICT_NAMES),
        required=True,
        format_func=OWN_VERDICT_NAMES.__getitem__,
        width="stretch",
        key=mirrored("own-verdict", dossier.choices.own_verdict),
        on_change=action(lambda: choose(own_verdict=entered("own-verdict"))),
    )
    _unsaved_notes(dossier)
    st.text_area(
        "Your notes",
        height=260,
        placeholder="What you checked, and what you will tell the authors.",
        key=mirrored("notes", dossier.choices.notes),
        on_change=_save_notes,
    )
    st.caption("Saved when you leave the field, and included in exports.")


@action
def _save_notes() -> None:
    typed = entered("notes")
    try:
        choose(notes=typed)
    except GraphMindError:
        this_tab().unsaved_notes[drawn().id].append(typed)
        raise


def _unsaved_notes(dossier: Dossier) -> None:
    drafts = this_tab().unsaved_notes[dossier.id]
    if not (draft := "\n\n".join(drafts)):
        return

    @action
    def keep() -> None:
        saved = drawn().choices.notes
        choose(notes=draft if draft.startswith(saved) else f"{saved}\n\n{draft}")
        drafts.clear()

    warning("These notes of yours are not saved yet.")
    prose(draft)
    with st.container(horizontal=True):
        st.button("Add to the notes", type="primary", on_click=keep)
        st.button("Discard", on_click=drafts.clear)
