"""How well the evidence and the verdicts agree with reviewers, the errors, and new runs."""

import streamlit as st

from graphmind.components.benchmark import errors, evidence, launcher, misses, reported, results
from graphmind.components.benchmark.choice import choose_comparison
from graphmind.components.benchmark.parts import apply_style
from graphmind.components.choosing import view_bar
from graphmind.components.widgets import page_title

_VERDICTS = "How well each method's verdict agrees with the novelty scores that reviewers gave."
VIEWS = {
    "Evidence": "How much of the earlier work that reviewers named each search finds.",
    "Missed works": "What the reviewers of one paper named, and where a search ranked it.",
    "Results": _VERDICTS,
    "Error browser": _VERDICTS,
    "Run": "Score methods' verdicts on a data set of your own.",
    "Reported in the paper": _VERDICTS,
}


def show() -> None:
    apply_style()
    heading = st.container()
    view, controls = view_bar(list(VIEWS), default="Evidence")
    with heading:
        page_title("Benchmark", VIEWS[view])
    if view in ("Results", "Error browser"):
        if comparison := choose_comparison(controls):
            (results if view == "Results" else errors).show(comparison)
    else:
        {"Evidence": evidence, "Missed works": misses, "Run": launcher}.get(view, reported).show()
