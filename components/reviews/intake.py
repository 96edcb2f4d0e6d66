"""The dialog that brings reviews in, and takes them out again."""

from functools import partial

import streamlit as st

from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.reviews import import_preview
from graphmind.components.reviews.parts import open_next
from graphmind.components.tab import entered
from graphmind.components.text import html, plain, prose
from graphmind.components.widgets import note
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import papers, review_import
from graphmind.core.workflows.reviews import paste_review, remove_review, reviews_of


def add_reviews_button(dossier: Dossier | None, key: str, *, primary: bool = False) -> None:
    kind = "primary" if primary else "secondary"
    body = partial(_dialog, dossier)
    dialog_button("Add reviews", "Add reviews", body, key=key, icon=":material/add:", type=kind)


def _dialog(dossier: Dossier | None) -> None:
    files, pasted, added = st.tabs(["Import files", "Paste one", "Undo or remove"])
    with files, errors_shown():
        import_preview.show()
    with pasted, errors_shown():
        if dossier:
            _paste(dossier)
        else:
            note("Open a paper first, or import a file that names its papers.")
    with added, errors_shown():
        _last_import()
        if dossier:
            _list(dossier)


def _paste(dossier: Dossier) -> None:
    with st.form("paste", border=False):
        prose(f"A review of “{shorten(dossier.name, 120)}”.", muted=True)
        st.text_area("Review", height=220, key="pasted-review")
        with st.container(horizontal=True, gap="medium"):
            st.text_input("Reviewer (optional)", max_chars=60, key="pasted-reviewer")
            hint = "From 1, poor, to 4, excellent. 3 or more counts as novel."
            label = "Novelty score (optional)"
            st.segmented_control(label, [1, 2, 3, 4], help=hint, key="pasted-score")
        st.form_submit_button("Add review", type="primary", on_click=_add, args=(dossier.id,))


def _last_import() -> None:
    if (last := review_import.last_import()) is None:
        prose("There is no import to undo.", muted=True)
        return
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", border=True):
        html('<strong>Latest import</strong><p class="gm-muted gm-small">{}</p>', last.files)
        st.button("Undo", f"undo-{last.number}", on_click=_undo, args=(last,))


def _list(dossier: Dossier) -> None:
    for review in reviews_of(dossier.id):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            start = shorten(review.text, 90)
            html('<strong>{}</strong><p class="gm-muted gm-small">{}</p>', review.reviewer, start)
            with st.popover("Remove", key=f"removing-{review.reviewer}"):
                rulings = f", with your {count(len(review.rulings), 'ruling')}" * bool(
                    review.rulings
                )
                st.button(
                    plain(f"Remove this review{rulings}"),
                    f"remove-{review.reviewer}",
                    on_click=_remove,
                    args=(dossier.id, review.reviewer),
                )


@action
def _add(paper_id: str) -> None:
    text, reviewer, score = (entered(f"pasted-{name}") for name in ("review", "reviewer", "score"))
    is_new = paste_review(paper_id, text, reviewer, score)
    notify("Added the review." if is_new else "That review was already there.")
    open_next(paper_id)
    close_dialog()


@action
def _undo(last: review_import.LastImport) -> None:
    notify(review_import.undo(last))
    if not papers.find(st.query_params.get("paper", "")):
        st.query_params.clear()
    close_dialog()


@action
def _remove(paper_id: str, reviewer: str) -> None:
    remove_review(paper_id, reviewer)
    notify(f"Removed the review by {reviewer}.")
