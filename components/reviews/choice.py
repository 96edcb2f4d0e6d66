"""Which paper the chair is looking at, and what to do while there are no reviews."""

from collections import Counter
from collections.abc import Mapping

import streamlit as st

from graphmind.components.choosing import url_select
from graphmind.components.notices import action, notify
from graphmind.components.reviews.intake import add_reviews_button
from graphmind.components.widgets import empty_state, note, warning
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.support.text import count
from graphmind.core.workflows import adding, assessing, papers, review_import
from graphmind.core.workflows.reviews import reviewed_papers


def paper_in_view() -> Dossier | None:
    """The one in the URL, else the latest to get reviews, else the newest."""
    wanted = st.query_params.get("paper")
    if wanted and (dossier := papers.find(wanted)):
        return dossier
    if wanted:
        warning("The paper in this link is no longer here.")
    ids = reviewed_papers()[-1:] or [row.id for row in papers.overviews()]
    if not ids:
        return None
    st.query_params["paper"] = ids[0]
    return papers.get(ids[0])


def choose_paper(dossier: Dossier) -> None:
    names: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for row in papers.overviews():
        seen[row.name] += 1
        names[row.id] = row.name if seen[row.name] == 1 else f"{row.name} ({seen[row.name]})"
    url_select("Paper", "paper", names, dossier.id)


def offer_late_full_texts() -> None:
    if late := review_import.late_full_texts():
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            note(f"The full text of {count(len(late), 'paper')} was added after the reviews.")
            label = "Move the reviews to the full text"
            st.button(label, type="primary", on_click=_move_reviews, args=(late,))


def no_reviews(dossier: Dossier | None) -> None:
    how = "Paste a review, or import" if dossier else "Import"
    with empty_state("No reviews yet", f"{how} an OpenReview export for one paper or for many."):
        add_reviews_button(dossier, "first-reviews", primary=True)
        st.button("Open the example", on_click=_open_example)


@action
def _open_example() -> None:
    paper_id = adding.add_example().id
    assessing.start_if_unassessed(paper_id)
    st.query_params["paper"] = paper_id


@action
def _move_reviews(late: Mapping[str, str]) -> None:
    review_import.move_to_full_texts(late)
    if full_id := late.get(st.query_params.get("paper", "")):
        st.query_params["paper"] = full_id
    notify(f"Moved the reviews of {count(len(late), 'paper')}, with your rulings.")
