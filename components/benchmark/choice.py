"""Which papers and which method the page shows results for."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from graphmind.components.choosing import chosen_in_url
from graphmind.components.widgets import empty_state
from graphmind.core.benchmark import saved_runs
from graphmind.core.benchmark.comparison import Comparison, Entry, comparisons
from graphmind.core.benchmark.runs import Run


def choose_comparison(place: DeltaGenerator) -> Comparison | None:
    """With no results at all, draws what to do and returns None."""
    found = {comparison.key: comparison for comparison in _all()}
    if not found:
        with empty_state("No results yet", "Run a method on a data set to see its scores here."):
            st.button(
                "Start a run",
                type="primary",
                on_click=st.query_params.update,
                kwargs={"view": "Run"},
            )
        return None
    with place:
        titles = {key: comparison.title for key, comparison in found.items()}
        key = chosen_in_url("Papers", "papers", titles, label_visibility="collapsed", width=380)
    state = [(run.name, run.header.started, run.failures) for run in found[key].runs]
    return _scored_once((titles[key], state), found[key])


def choose_entry(comparison: Comparison) -> Entry:
    entries = {entry.title: entry for entry in comparison.entries}
    return entries[chosen_in_url("Method", "method", {t: t for t in entries}, width=320)]


def show_results_of(run: Run) -> None:
    """For a button's callback."""
    places = ((c.key, entry.title) for c in _all() for entry in c.methods if run in entry.runs)
    papers, method = next(places, (run.header.scope.key, ""))
    st.query_params.update(view="Results", papers=papers, method=method)


def _all() -> list[Comparison]:
    return comparisons([*saved_runs.shipped_runs(), *saved_runs.own_runs()])


@st.cache_resource(max_entries=16, show_spinner=False)
def _scored_once(state: object, _comparison: Comparison) -> Comparison:
    """A comparison keeps its bootstrap samples, so the same one is reused until a run changes."""
    return _comparison
