"""The error browser: a confusion matrix to click, filters, and the cases that they leave."""

from collections import Counter
from collections.abc import Mapping, Sequence

import streamlit as st

from graphmind.components.benchmark import case
from graphmind.components.benchmark.choice import choose_entry
from graphmind.components.benchmark.matrix import confusion_matrix
from graphmind.components.benchmark.parts import hint
from graphmind.components.choosing import listed_in_url
from graphmind.components.widgets import download_button, empty_state
from graphmind.core.benchmark import cases, tags
from graphmind.core.benchmark.cases import ERRORS, OUTCOME_NAMES, Filter
from graphmind.core.benchmark.comparison import Comparison
from graphmind.core.benchmark.runs import PaperPrediction
from graphmind.core.support.text import count

_PANELS = {"Either": None, "Agreed": False, "Split": True}


def show(comparison: Comparison) -> None:
    with st.container(horizontal=True, gap="large"):
        entry = choose_entry(comparison)
        low, high = st.slider(
            "The method's confidence",
            50,
            100,
            (50, 100),
            format="%d%%",
            key="confidence",
            width=260,
            help="50% is the method's threshold between the two labels, and 100% is certainty.",
        )
        panel = st.segmented_control(
            "The reviewers",
            list(_PANELS),
            default="Either",
            required=True,
            key="panel",
            help="Split: at least one reviewer called the paper novel, and at least one did not.",
        )
    chosen = Filter(
        outcomes=tuple(OUTCOME_NAMES),
        confidence=(low / 100, high / 100),
        reviewers_split=_PANELS[panel],
    )
    left, right = st.columns([1, 2], gap="medium")
    with left:
        hint("Confusion matrix. Click a cell to list its papers.")
        cell = next((name for name in OUTCOME_NAMES if name == st.query_params.get("cell")), None)
        confusion_matrix(chosen.apply(entry.rows), cell)
        rows = chosen.but(outcomes=(cell,) if cell else ERRORS).apply(entry.rows)
        row = _list(comparison, entry.title, rows, OUTCOME_NAMES[cell] if cell else "All errors")
    with right:
        if row:
            case.show(comparison, entry, row)
        else:
            with empty_state("No paper matches", "Choose another cell, or widen the filters."):
                st.button("Clear the filters", on_click=_clear)


def _list(
    comparison: Comparison, method: str, rows: Sequence[PaperPrediction], heading: str
) -> PaperPrediction | None:
    if not rows:
        return None
    listed = {row.paper.id: row for row in rows}
    causes = tags.causes_of((comparison.datasets[id_], row.paper) for id_, row in listed.items())
    hint(f"{heading}: {count(len(rows), 'paper')}, the most confident first.")
    titles = {id_: row.paper.title for id_, row in listed.items()}
    captions = {id_: _caption(row, causes) for id_, row in listed.items()}
    paper_id = listed_in_url("Case", "case", titles, captions)
    if tally := Counter(causes[row.paper.id] for row in rows if row.paper.id in causes):
        hint("Tagged: " + ", ".join(f"{cause} ({times})" for cause, times in tally.most_common()))
    export = cases.export_cases(method, rows, causes)
    download_button("Export these cases", export, "cases.csv", "text/csv")
    return listed[paper_id]


def _caption(row: PaperPrediction, causes: Mapping[str, str]) -> str:
    facts = [
        "No answer" if row.prediction.label is None else row.prediction.chance,
        row.paper.scores and "scores " + ", ".join(f"{score:g}" for score in row.paper.scores),
        causes.get(row.paper.id),
    ]
    return " · ".join(str(fact) for fact in facts if fact)


def _clear() -> None:
    st.query_params.pop("cell", None)
    st.session_state.update(confidence=(50, 100), panel="Either")
