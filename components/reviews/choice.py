"""Which paper the chair is looking at, and what to do while there are no reviews."""

from collections import Counter
from collections.abc import Mapping, Sequence

import streamlit as st

from graphmind.components.choosing import url_select
from graphmind.components.notices import action, notify
from graphmind.components.reviews.import_preview import SCALES
from graphmind.components.reviews.intake import add_reviews_button
from graphmind.components.tab import entered
from graphmind.components.widgets import empty_state, note, warning
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.reviews import Review
from graphmind.core.support.text import count
from graphmind.core.workflows import adding, assessing, papers, review_import
from graphmind.core.workflows.reviews import last_reviewed


def paper_in_view() -> Dossier | None:
    """The one in the URL, else the latest to get reviews, else the newest."""
    wanted = st.query_params.get("paper")
    if wanted and (dossier := papers.find(wanted)):
        return dossier
    if wanted:
        warning("The paper in this link is no longer here.")
    if (paper_id := last_reviewed() or next(iter(papers.names()), None)) is None:
        return None
    st.query_params["paper"] = paper_id
    return papers.get(paper_id)


def choose_paper(dossier: Dossier) -> None:
    names: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for id_, name in papers.names().items():
        seen[name] += 1
        names[id_] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    url_select("Paper", "paper", names, dossier.id)


def offer_late_full_texts() -> None:
    if late := review_import.late_full_texts():
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            note(f"The full text of {count(len(late), 'paper')} was added after the reviews.")
            label = "Move the reviews to the full text"
            st.button(label, type="primary", on_click=_move_reviews, args=(late,))


def ask_for_scale(reviews: Sequence[Review]) -> None:
    """The command line stores scores before their scale is known, and leaves the question here."""
    if form := next((review.form for review in reviews if review.scale.assumed), None):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            note("Which scale are these novelty scores on? Until you say, a 3 has no verdict.")
            st.selectbox(
                "Novelty scale",
                SCALES,
                None,
                key=(key := f"scale-of-{form}"),
                placeholder="Choose the scale",
                label_visibility="collapsed",
                on_change=_settle_scale,
                args=(form, key),
                width=200,
            )


def no_reviews(dossier: Dossier | None) -> None:
    how = "Paste a forum page, or import a file from OpenReview, CMT, HotCRP or EasyChair."
    with empty_state("No reviews yet", how):
        add_reviews_button(dossier, "first-reviews", primary=True)
        st.button("Open the example", on_click=_open_example)


@action
def _open_example() -> None:
    paper_id = adding.add_example().id
    assessing.start_if_unassessed(paper_id)
    st.query_params["paper"] = paper_id


@action
def _settle_scale(form: str, key: str) -> None:
    if scale := entered(key):
        settled = review_import.settle_scale(form, scale)
        notify(f"Put {count(settled, 'review')} on the scale of {scale}.")


@action
def _move_reviews(late: Mapping[str, str]) -> None:
    review_import.move_to_full_texts(late)
    if full_id := late.get(st.query_params.get("paper", "")):
        st.query_params["paper"] = full_id
    notify(f"Moved the reviews of {count(len(late), 'paper')}, with your rulings and votes.")
