"""The blind vote: two rationales as A and B, and a choice for each metric."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from graphmind.components.navigation import go_to, page_link
from graphmind.components.notices import action, notify
from graphmind.components.reviews.parts import ask_for_assessment
from graphmind.components.tab import entered
from graphmind.components.text import html, joined, markup
from graphmind.components.widgets import empty_state
from graphmind.core.chair.opinions import AUTHOR_NAMES, Opinion
from graphmind.core.chair.voting.ballots import BOARD, Ballot
from graphmind.core.chair.voting.blinding import blinded
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.matches import METRICS, Winner
from graphmind.core.support.text import count
from graphmind.core.workflows import voting

_CHOICES: dict[Winner, str] = {"left": "A", "tie": "Tie", "right": "B"}


def show(dossier: Dossier, entries: Sequence[Opinion]) -> None:
    if len({entry.player for entry in entries}) < 2:
        why = "A vote sets a review against an assessment, or one assessment against another."
        ask_for_assessment(dossier, "Nothing to vote on yet", why)
        return
    ballots, cast = voting.ballots(dossier.id, entries)
    if not ballots:
        with empty_state("You have voted on every pair", "Your votes are on the leaderboard."):
            if st.button("See the leaderboard", type="primary"):
                go_to("leaderboard", board=BOARD.name)
            _take_back_button(dossier, cast)
        return
    ballot = ballots[st.session_state.get("skipped", 0) % len(ballots)]
    texts, form = st.container(key="ballot").columns([2, 1], gap="medium")
    with texts:
        html('<div class="gm-sides gm-blind">{}{}</div>', *map(_card, "AB", ballot))
    with form, st.form(f"ballot-{ballot.key}", border=False, enter_to_submit=False):
        for metric, question in METRICS.items():
            _question(metric, question, ballot)
        st.text_input("Why? (optional)", key=f"why-{ballot.key}")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.form_submit_button("Vote", type="primary", on_click=_vote, args=(dossier, ballot))
            st.form_submit_button("Skip", on_click=_skip, disabled=len(ballots) == 1)
            html('<p class="gm-muted gm-small">{} left</p>', count(len(ballots), "pair"))
    with form, st.container(horizontal=True, vertical_alignment="center"):
        page_link("leaderboard", "See the leaderboard", ":material/leaderboard:", board=BOARD.name)
        _take_back_button(dossier, cast)


def _take_back_button(dossier: Dossier, cast: Sequence[Ballot]) -> None:
    if cast:
        st.button(
            "Take back my last vote",
            f"take-back-{cast[-1].key}",
            icon=":material/undo:",
            type="tertiary",
            on_click=_take_back,
            args=(dossier, cast[-1]),
        )


def _card(letter: str, entry: Opinion) -> Markup:
    paragraphs = [line for line in blinded(entry.text).splitlines() if line.strip()]
    return markup(
        '<article class="gm-side"><header><h2>Rationale {}</h2><p class="gm-muted gm-small">'
        'Its verdict: {}</p></header><div class="gm-side-text" tabindex="0" dir="auto">{}</div>'
        "</article>",
        letter,
        entry.verdict.lower(),
        joined([markup("<p>{}</p>", line) for line in paragraphs]),
    )


def _question(metric: str, question: str, ballot: Ballot) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"on-{metric}"):
        html('<strong>{}</strong><p class="gm-muted gm-small">{}</p>', metric.title(), question)
        st.segmented_control(
            metric.title(),
            list(_CHOICES),
            format_func=_CHOICES.__getitem__,
            key=f"{metric}-{ballot.key}",
            label_visibility="collapsed",
        )


@action
def _vote(dossier: Dossier, ballot: Ballot) -> None:
    winners = {
        metric: winner for metric in METRICS if (winner := entered(f"{metric}-{ballot.key}"))
    }
    voting.vote(dossier, ballot, winners, entered(f"why-{ballot.key}"))
    first, second = (f"{entry.name} ({AUTHOR_NAMES[entry.author].lower()})" for entry in ballot)
    notify(f"Vote saved. A was {first}, and B was {second}.")


@action
def _take_back(dossier: Dossier, ballot: Ballot) -> None:
    voting.take_back(dossier.id, ballot)
    notify("Your vote is taken back, and its pair is open again.")


def _skip() -> None:
    st.session_state["skipped"] = st.session_state.get("skipped", 0) + 1
