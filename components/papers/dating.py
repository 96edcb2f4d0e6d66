"""Asks once, for all the papers that lack it, where or when they were submitted."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.notices import action
from graphmind.components.open_paper.submission import venue_and_date
from graphmind.components.tab import entered, versioned
from graphmind.components.text import html
from graphmind.core.dossier.dossier import Overview
from graphmind.core.records.policy import Policy
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import shorten
from graphmind.core.workflows import assessing, papers


def ask_for_dates(listed: Sequence[Overview]) -> None:
    place = st.container(key="dating")  # Always there, so that the list keeps its place.
    names = {p.id: shorten(p.name, 60) for p in listed if p.undated and not p.date_unknown}
    if not names:
        return
    key = versioned("undated", list(names))

    def chosen() -> list[str]:
        if not (ids := entered(key) if len(names) > 1 else list(names)):
            raise BadInput("Choose at least one paper.")
        return ids

    @action
    def save() -> None:
        venue, date = entered("dating-venue") or "", entered("dating-date")
        if not (venue or date):
            raise BadInput("Choose a venue, or give a date.")
        assessing.set_dates(chosen(), venue, date)

    @action
    def skip() -> None:
        for dossier in map(papers.get, chosen()):
            papers.choose(dossier, date_unknown=True)

    # Cleared each time, so that one paper's venue is not offered for the papers that are left.
    with place, st.form("dating-form", clear_on_submit=True), st.container(gap="xsmall"):
        first, *others = names.values()
        these = f"were these {len(names)} papers" if others else f"was “{first}”"
        html(
            '<h2 class="gm-subheading" dir="auto">{}</h2><p class="gm-muted gm-small">{}</p>',
            f"Where {these} submitted?",
            "Until that is known, work newer than a paper's references is left out.",
        )
        if others:
            labels = names.__getitem__
            st.multiselect(
                "Papers", list(names), list(names), labels, key=key, label_visibility="collapsed"
            )
        venue_and_date("dating", Policy())
        with st.container(horizontal=True):
            st.form_submit_button("Save and assess", type="primary", on_click=save)
            st.form_submit_button("I don't know", on_click=skip)
