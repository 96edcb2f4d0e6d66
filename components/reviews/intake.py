"""The dialog that brings reviews in, and takes them out again."""

from functools import partial

import streamlit as st

from graphmind.components.dialogs import close_dialog, open_dialog
from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.reviews import import_preview
from graphmind.components.reviews.parts import open_next
from graphmind.components.tab import entered
from graphmind.components.text import html, plain, prose
from graphmind.core.chair.importing.confidential import holds_confidential
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import papers, review_import
from graphmind.core.workflows.reviews import paste_review, remove_review, reviews_of


def add_reviews_button(dossier: Dossier | None, key: str, *, primary: bool = False) -> None:
    st.button(
        "Add reviews",
        key,
        icon=":material/add:",
        type="primary" if primary else "secondary",
        on_click=_open,
        args=(dossier,),
    )


def _dialog(dossier: Dossier | None) -> None:
    files, pasted, added = st.tabs(["Import files", "Paste", "Undo or remove"])
    with files, errors_shown():
        import_preview.show()
    with pasted, errors_shown():
        _paste(dossier)
    with added, errors_shown():
        _last_import()
        if dossier:
            _list(dossier)


def _paste(dossier: Dossier | None) -> None:
    if draft := st.session_state.get("paste-draft"):
        import_preview.show_preview(draft)
        st.button("Paste something else", type="tertiary", on_click=_drop_draft)
        return
    one = f", or one review of “{shorten(dossier.name, 120)}”" if dossier else ""
    with st.form("paste", border=False):
        prose(
            f"A paper's whole page on OpenReview or CMT (select all, then copy){one}.", muted=True
        )
        st.text_area("Review", height=220, key="pasted-review", label_visibility="collapsed")
        if dossier:
            with st.container(horizontal=True, gap="medium"):
                st.text_input("Reviewer (optional)", max_chars=60, key="pasted-reviewer")
                hint = "For one review: from 1, poor, to 4, excellent. 3 or more counts as novel."
                label = "Novelty score (optional)"
                st.segmented_control(label, [1, 2, 3, 4], help=hint, key="pasted-score")
        st.form_submit_button(
            "Add review", type="primary", on_click=_add, args=(dossier and dossier.id,)
        )


def _last_import() -> None:
    if (last := review_import.last_import()) is None:
        prose("There is no import to undo.", muted=True)
        return
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", border=True):
        what = last.files if last.is_change else f"{last.files}. It changed nothing."
        html('<strong>Latest import</strong><p class="gm-muted gm-small">{}</p>', what)
        label = "Undo" if last.is_change else "Nothing to undo: dismiss"
        st.button(label, f"undo-{last.number}", on_click=_undo, args=(last,))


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
def _add(paper_id: str | None) -> None:
    text = entered("pasted-review")
    if review_import.is_listing(text):
        pasted = review_import.pasted(text, paper_id)
        st.session_state["paste-draft"] = import_preview.PendingImport(fingerprint(text), *pasted)
        return
    if paper_id is None:
        raise BadInput("This is no page of reviews. To add one review, open its paper first.")
    is_new = paste_review(paper_id, text, entered("pasted-reviewer"), entered("pasted-score"))
    left_out = " Its confidential part was left out." * holds_confidential(text)
    notify(f"Added the review.{left_out}" if is_new else "That review was already there.")
    open_next(paper_id)
    close_dialog()


def _drop_draft() -> None:
    st.session_state.pop("paste-draft", None)


def _open(dossier: Dossier | None) -> None:
    _drop_draft()
    open_dialog("Add reviews", partial(_dialog, dossier))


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
