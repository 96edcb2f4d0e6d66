"""Whose rationales are better: Bradley-Terry ratings from pairwise judgements."""

from graphmind.components.chair import launcher, ratings
from graphmind.components.chair.boards import choose_board, votes_button
from graphmind.components.chair.parts import apply_style, view_bar
from graphmind.components.widgets import page_title

VIEWS = ("Ratings", "Run a tournament", "Reported in the paper")


def show() -> None:
    apply_style()
    page_title("Leaderboard", "Whose rationales are better, from judging them two at a time.")
    view, controls = view_bar(VIEWS, default="Ratings")
    running = launcher.follow_job()
    if view == "Ratings":
        with controls:
            matches, board = choose_board()
            votes_button(matches, board)
        ratings.show(matches)
    elif view == "Reported in the paper":
        ratings.show_reported()
    elif not running:
        launcher.show()
