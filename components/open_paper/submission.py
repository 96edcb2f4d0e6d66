"""The fields of a form that say where and when a paper was submitted."""

import datetime as dt

import streamlit as st

from graphmind.components.open_paper.session import drawn
from graphmind.components.tab import entered
from graphmind.core.records.policy import Policy
from graphmind.core.records.venues import editions, parse_edition
from graphmind.core.works.dates import submission_date


def submission_fields(key: str) -> None:
    """The venue and the date of the open paper, with what is used in their absence."""
    dossier = drawn()
    venue_and_date(key, dossier.choices.policy)
    own = submission_date(dossier.paper, Policy())
    st.caption(f"With neither a venue nor a date: {own.explanation}")


def venue_and_date(key: str, policy: Policy) -> None:
    names = [edition.name for edition in editions(until=dt.date.today().year + 1)]
    names += [policy.venue] if policy.venue and policy.venue not in names else []
    venue, date = st.columns([3, 2])
    st.session_state.setdefault(f"{key}-venue", policy.venue or None)
    venue.selectbox(
        "Submitted to",
        names,
        index=None,
        format_func=_described,
        placeholder="Type a venue and year",
        help="Sets the date to that deadline, and the window of concurrent work to the venue's "
        "usual one. Rules change yearly, so check this year's guidelines.",
        key=f"{key}-venue",
    )
    st.session_state.setdefault(f"{key}-date", policy.date)
    date.date_input(
        "Submission date",
        value=None,  # With a default of its own, a field that is cleared falls back to that.
        min_value=dt.date(1900, 1, 1),
        max_value=dt.date(2100, 1, 1),
        format="YYYY-MM-DD",
        key=f"{key}-date",
    )


def entered_policy(key: str) -> Policy:
    return drawn().choices.policy.redated(entered(f"{key}-venue") or "", entered(f"{key}-date"))


def _described(name: str) -> str:
    edition = parse_edition(name)
    deadline = f"{edition.deadline.day} {edition.deadline:%b %Y}"
    return f"{name} (deadline {'about ' if edition.estimated else ''}{deadline})"
