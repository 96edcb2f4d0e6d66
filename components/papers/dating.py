"""Asks once, for all the papers that lack it, where or when they were submitted."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.notices import action
from graphmind.components.open_paper.submission import venue_and_date
from graphmind.components.tab import entered, versioned
from graphmind.components.text import prose
from graphmind.components.widgets import subheading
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

    @action
    def save() -> None:
        venue, date = entered("dating-venue") or "", entered("dating-date")
        if not (venue or date):
            raise BadInput("Choose a venue, or give a date.")
        assessing.set_dates(entered(key) if len(names) > 1 else names, venue, date)

    @action
    def skip() -> None:
        for dossier in map(papers.get, names):
            papers.choose(dossier, date_unknown=True)

    with place, st.form("dating-form"):
        these = f"were these {len(names)} papers" if len(names) > 1 else "was this paper"
        subheading(f"Where {these} submitted?")
        prose("Until that is known, work newer than a paper's references is left out.", muted=True)
        if len(names) > 1:
            st.multiselect("Papers", list(names), list(names), names.__getitem__, key=key)
        else:
            prose(*names.values())
        venue_and_date("dating", Policy())
        with st.container(horizontal=True):
            st.form_submit_button("Save and assess", type="primary", on_click=save)
            st.form_submit_button("I don't know", on_click=skip)
