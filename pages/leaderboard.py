"""Whose rationales are better: Bradley-Terry ratings from pairwise judgements."""

from functools import partial

import streamlit as st

from graphmind.components.choosing import view_bar
from graphmind.components.leaderboard import launcher, ratings
from graphmind.components.leaderboard.boards import Chosen, choose_board, votes_button
from graphmind.components.progress import job_progress
from graphmind.components.text import prose
from graphmind.components.theme import style_sheet
from graphmind.components.widgets import empty_state, page_title
from graphmind.core.benchmark.launching import tournament_jobs

VIEWS = ("Ratings", "Run a tournament", "Reported in the paper")


def show() -> None:
    sheets = style_sheet("benchmark/benchmark", "reviews/reviews", "leaderboard/leaderboard")
    st.html(f"<style>{sheets}</style>")
    page_title("Leaderboard", "Whose rationales are better, from judging them two at a time.")
    view, controls = view_bar(VIEWS, default="Ratings")
    if view == "Ratings":
        with controls:
            chosen = choose_board()
            votes_button(chosen.matches, chosen.board)
        _standing(chosen)
    elif view == "Reported in the paper":
        ratings.show_reported()
    else:
        launcher.show()


def _standing(chosen: Chosen) -> None:
    running = job_progress(tournament_jobs().get(chosen.name), "tournament")
    if chosen.matches:
        ratings.show(chosen.matches)
        if chosen.commit:
            prose(f"The shipped tournament was made at commit {chosen.commit}.", muted=True)
    elif running:
        prose("Ratings appear here when the tournament ends.", muted=True)
    else:
        with empty_state("This board has no matches", "Choose another above, or run a tournament."):
            to_launcher = partial(st.query_params.update, view="Run a tournament")
            st.button("Run a tournament", type="primary", on_click=to_launcher)
