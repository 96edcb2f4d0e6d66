"""Starting a run, watching it, and resuming or deleting earlier ones."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.benchmark import uploads
from graphmind.components.benchmark.choice import show_results_of
from graphmind.components.benchmark.parts import KEPT
from graphmind.components.notices import action, errors_shown
from graphmind.components.progress import job_progress
from graphmind.components.text import html, joined, markup
from graphmind.components.widgets import empty_state, note, section, warning
from graphmind.core.benchmark import installed_sets, launching, running, saved_runs
from graphmind.core.benchmark.conditions import describe_size, nothing_to_search
from graphmind.core.benchmark.methods import METHOD_NAMES, Setup, settle
from graphmind.core.benchmark.runs import Run
from graphmind.core.benchmark.selection import Selection, select, select_again
from graphmind.core.support.jobs import long_jobs
from graphmind.core.support.text import count

_OFFERED = [
    method for method in METHOD_NAMES if method not in ("always-novel", "majority", "reviewer")
]


def show() -> None:
    busy = job_progress(long_jobs.last(launching.RUN_JOB), "benchmark")
    if not (sets := installed_sets.names()):
        with empty_state(
            "No data set is installed", f"A run needs papers with scores. {uploads.FORMATS}"
        ):
            uploads.install_set()
        _own_runs(busy)
        return
    left, right = st.columns(2, gap="large")
    with left, errors_shown():
        section("New run", "The trivial baselines are always added to its results.")
        selection = _choose_papers(sets)
        with errors_shown():
            _start_button(selection, _choose_methods(), busy)
        with st.expander("Import another system's predictions for these papers"):
            uploads.import_predictions_for(selection)
    with left:
        section("Data sets", uploads.FORMATS)
        uploads.list_sets(sets)
        uploads.install_set()
    with right:
        _own_runs(busy)


def _choose_papers(sets: Sequence[str]) -> Selection:
    if installed := st.session_state.pop("just-installed", None):
        st.session_state["set"] = installed
    with st.container(horizontal=True):
        name = st.selectbox("Data set", sets, key="set", **KEPT)
        present = {paper.split for paper in installed_sets.open_set(name)}
        split = st.selectbox(
            "Split",
            [s for s in ("test", "dev", "train") if s in present],
            width=110,
            key="split",
            **KEPT,
        )
        sample = st.number_input(
            "At most",
            1,
            value=400,
            width=130,
            help="A seeded sample. A larger one holds every smaller one.",
            key="at-most",
            **KEPT,
        )
    train = (
        "" if "train" in present else _choose_training([other for other in sets if other != name])
    )
    return select(name, split, sample, train)


def _choose_training(others: Sequence[str]) -> str:
    help_ = "This set has no train split, which TF-IDF, Fine-tuned and demonstrations need."
    return st.selectbox("Learn from", others, index=None, help=help_, disabled=not others) or ""


def _choose_methods() -> list[Setup]:
    methods = st.multiselect(
        "Methods", _OFFERED, ["graphmind"], METHOD_NAMES.__getitem__, key="methods", **KEPT
    )
    with st.container(horizontal=True):
        names = {"local": "Local", "llm": "LLM"}
        engine = st.segmented_control(
            "Engine",
            list(names),
            key="engine",
            default="local",
            required=True,
            format_func=names.__getitem__,
            **KEPT,
        )
        needs_model = engine == "llm" or "lora" in methods
        model = needs_model and st.text_input(
            "Backbone", placeholder="The default model", key="backbone", **KEPT
        )
    online = st.checkbox("Also search Semantic Scholar, which sends it titles and search terms")
    chosen = {"engine": engine, "model": (model or "").strip(), "online": online}
    setups = [settle(Setup(method=method, **chosen)) for method in methods]
    if problem := nothing_to_search(setups):
        warning(problem)
    return setups


def _start_button(selection: Selection, setups: Sequence[Setup], busy: bool) -> None:
    """An LLM run shows its size first, and the button then says that papers will be sent."""
    costly = [setup for setup in setups if setup.uses_llm]
    for setup in costly:
        note(describe_size(setup, selection.papers, selection.training))
    papers = count(len(selection.papers), "paper")
    label = f"Send {papers} to the LLM" if costly else "Start the run"
    # A callback's arguments would be those of the last drawing, without what was typed since.
    if st.button(label, "start-run", type="primary", disabled=busy or not setups):
        launching.start_run(selection, setups)
        st.rerun()


def _own_runs(busy: bool) -> None:
    if runs := saved_runs.own_runs():
        section("Your runs")
    for run in runs:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            _describe(run, busy)
            _run_buttons(run, busy)


def _describe(run: Run, busy: bool) -> None:
    header = run.header
    progress = "" if busy and not run.finished else run.progress  # It would soon be out of date.
    facts = joined([f"{header.started.astimezone():%d %b %Y, %H:%M}", progress], " · ")
    errors = [f"{times} × {error}" for error, times in run.errors.most_common(2)]
    if run.finished and not run.labelled:
        errors.append("There are no results, because none of these papers has a label or scores.")
    lines = joined(
        [markup('<p class="gm-muted gm-small">{}</p>', line) for line in (facts, *errors)]
    )
    html("<p><strong>{}</strong> on {}</p>{}", header.setup.title, header.scope.title, lines)


def _run_buttons(run: Run, busy: bool) -> None:
    with st.container(horizontal=True, width="content"):
        if run.finished and run.labelled:
            st.button("Show results", f"show-{run.name}", on_click=show_results_of, args=(run,))
        if (
            (run.failures or not run.finished)
            and not run.header.setup.imported
            and st.button(
                "Retry the failures" if run.finished else "Resume",
                f"resume-{run.name}",
                disabled=busy,
            )
        ):
            _confirm_resume(run)
        with st.popover("Delete", disabled=busy, key=f"delete-{run.name}"):
            st.button(
                "Delete this run",
                f"really-{run.name}",
                on_click=action(saved_runs.delete_run),
                args=(run,),
            )


@st.dialog("Resume this run")
def _confirm_resume(run: Run) -> None:
    with errors_shown():
        selection, setup = select_again(run.header.scope), run.header.setup
        (task,) = running.plan(selection, [setup])
        left = list(filter(task.needs, selection.papers))
        if run.rows and not task.rows:
            warning(
                "The papers, the library or GraphMind have changed since, so a new run will start."
            )
        note(
            describe_size(setup, left, selection.training)
            if setup.uses_llm
            else f"{count(len(left), 'paper')} to go."
        )
        if st.button("Continue", type="primary"):
            launching.start_run(selection, [setup])
            st.rerun()
