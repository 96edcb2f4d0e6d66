"""A confusion matrix whose cells open their papers in the error browser."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from graphmind.core.benchmark.cases import CELLS, Outcome, outcome
from graphmind.core.benchmark.runs import PaperPrediction
from graphmind.core.support.text import count

_LABELS = {1: "novel", 0: "not novel"}


def confusion_matrix(rows: Sequence[PaperPrediction], selected: Outcome | None = None) -> None:
    """Clicking the selected cell goes back to all errors."""
    counts = Counter(map(outcome, rows))

    def cell(name: Outcome, label: str) -> None:
        st.button(
            label,
            f"cell-{name}",
            type="primary" if name == selected else "secondary",
            width="stretch",
            on_click=st.query_params.update,
            kwargs={"view": "Error browser", "cell": "" if name == selected else name},
        )

    with st.container(key="matrix", gap="xsmall"):
        for label in _LABELS:
            for column, predicted in zip(st.columns(2, gap="xsmall"), _LABELS, strict=True):
                name = CELLS[label, predicted]
                said = f"Reviewer: {_LABELS[label]}  \nMethod: {_LABELS[predicted]}"
                with column:
                    cell(name, f"**{counts[name]:,}**  \n{said}")
    if counts["failed"]:
        cell("failed", f"{count(counts['failed'], 'paper')} without an answer")
