"""How well each method agrees with reviewers, where it goes wrong, and new runs."""

import streamlit as st

from graphmind.components.benchmark import errors, launcher, reported, results
from graphmind.components.benchmark.choice import choose_comparison
from graphmind.components.benchmark.parts import apply_style
from graphmind.components.widgets import page_title

VIEWS = ("Results", "Error browser", "Run", "Reported in the paper")


def show() -> None:
    apply_style()
    page_title(
        "Benchmark", "How well each method agrees with the novelty scores that reviewers gave."
    )
    bar = st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    )
    view = bar.segmented_control(
        "View",
        VIEWS,
        default=VIEWS[0],
        required=True,
        key="view",
        bind="query-params",
        label_visibility="collapsed",
    )
    if view == "Run":
        launcher.show()
    elif view == "Reported in the paper":
        reported.show()
    elif comparison := choose_comparison(bar):
        (results if view == "Results" else errors).show(comparison)
