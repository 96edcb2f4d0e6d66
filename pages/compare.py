"""For the area chair: each objection to a paper, and whether it is right."""

import streamlit as st

from graphmind.components.choosing import view_bar
from graphmind.components.leaderboard import ballot
from graphmind.components.reviews import objections, rationales, standings
from graphmind.components.reviews.choice import (
    ask_for_scale,
    choose_paper,
    no_reviews,
    offer_late_full_texts,
    paper_in_view,
)
from graphmind.components.reviews.intake import add_reviews_button
from graphmind.components.reviews.parts import apply_style
from graphmind.components.widgets import page_title
from graphmind.core.chair.opinions import entries_of
from graphmind.core.workflows.reviews import reviewed_papers, reviews_of

OF_ONE_PAPER = {"Objections": objections, "Reviews": rationales, "Blind vote": ballot}
FORMER_VIEWS = {"Side by side": "Reviews", "Claims": "Objections"}  # Their links still work.


def show() -> None:
    apply_style()
    page_title("Reviews", "Check each objection against the paper and the reply, and rule on it.")
    if (dossier := paper_in_view()) is None:
        no_reviews(None)
        return
    if (former := st.query_params.get("view")) in FORMER_VIEWS:
        st.query_params["view"] = FORMER_VIEWS[former]
    view, controls = view_bar(["All papers", *OF_ONE_PAPER], default="Objections")
    with controls:
        if view in OF_ONE_PAPER:
            choose_paper(dossier)
        add_reviews_button(dossier, "add-reviews")
    offer_late_full_texts()
    entries = entries_of(dossier, reviews := reviews_of(dossier.id))
    ask_for_scale(reviews)
    if view == "All papers" and reviewed_papers():
        standings.show(controls)
    elif view in OF_ONE_PAPER and (reviews or (len(entries) > 1 and view != "Objections")):
        OF_ONE_PAPER[view].show(dossier, entries)
    else:
        no_reviews(dossier)
