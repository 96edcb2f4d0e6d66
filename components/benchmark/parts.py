"""Tables and the style sheet that the page's views share."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from graphmind.components.text import html, joined, markup
from graphmind.components.theme import style_sheet
from graphmind.core.benchmark.metrics import Estimate

# For a field outside a form, so that what was typed outlives a reload and a visit to another view.
KEPT: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}


def apply_style() -> None:
    st.html(f"<style>{style_sheet('benchmark/benchmark')}</style>")


def table(headings: Iterable[str], rows: Sequence[Markup], text_columns: int = 1) -> None:
    """The columns after the first `text_columns` hold numbers."""
    cells = joined([markup('<th scope="col">{}</th>', heading) for heading in headings])
    content = markup("<thead><tr>{}</tr></thead><tbody>{}</tbody>", cells, joined(list(rows)))
    html('<div class="gm-figures text-{}"><table>{}</table></div>', text_columns, content)


def table_row(cells: Iterable[object], style: str = "") -> Markup:
    return markup(
        '<tr class="{}">{}</tr>', style, joined([markup("<td>{}</td>", c) for c in cells])
    )


def frame_table(frame: pd.DataFrame, text_columns: int = 1) -> None:
    table(frame.columns, [table_row(row) for row in frame.itertuples(index=False)], text_columns)


def with_interval(estimate: Estimate) -> Markup:
    if math.isnan(estimate.value):
        return markup('<span title="Not defined for these answers">–</span>')
    interval = f"{estimate.low:.2f} to {estimate.high:.2f}"
    return markup("{}<small>{}</small>", f"{estimate.value:.3f}", interval)


def hint(text: str) -> None:
    html('<p class="gm-muted gm-small">{}</p>', text)
