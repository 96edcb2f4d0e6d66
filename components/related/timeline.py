"""When a paper's neighbours appeared, against its submission date."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

import streamlit as st
from dateutil.relativedelta import relativedelta

from graphmind.components.open_paper.editing import select, selected
from graphmind.components.related.views import selection_key
from graphmind.components.tab import entered
from graphmind.components.text import chart_text
from graphmind.components.theme import COLORS, chart, tint
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.neighbours import GROUP_NAMES, Neighbour, Neighbourhood, Work
from graphmind.core.support.text import count, shorten
from graphmind.core.works.dates import period_of

_BAR = {"color": tint("neutral", 0.3), "width": 4}


def timeline_view(dossier: Dossier, neighbourhood: Neighbourhood) -> None:
    import plotly.graph_objects as go

    days = {n.work.id: day for n in neighbourhood.neighbours if (day := _day(n.work))}
    dated = [n for n in neighbourhood.neighbours if n.work.id in days]
    dated.sort(key=lambda neighbour: (days[neighbour.work.id], neighbour.closeness))
    figure = go.Figure(layout={"showlegend": True, "xaxis": {"type": "date"}})
    for citedness in dict.fromkeys(neighbour.citedness for neighbour in dated):
        rows = {row: n for row, n in enumerate(dated) if n.citedness == citedness}
        figure.add_scatter(**_trace(rows))
    for row, work in enumerate(neighbour.work for neighbour in dated):
        if (period := period_of(work)) and period.first != period.last:
            days_of = {"x0": period.first.isoformat(), "x1": period.last.isoformat()}
            figure.add_shape(type="line", y0=row, y1=row, line=_BAR, layer="below", **days_of)
    _mark_submission(figure, dossier)
    labels = [chart_text(shorten(neighbour.work.title, 46)) for neighbour in dated]
    figure.update_yaxes(tickvals=list(range(len(dated))), ticktext=labels, showgrid=False)
    figure.update_yaxes(range=[-1, len(dated)], zeroline=False, tickfont_size=13)
    figure.update_xaxes(showgrid=True)

    for row, neighbour in enumerate(dated):
        if neighbour.work.id == selected("work"):
            lit = {"fillcolor": tint("accent", 0.16), "line_width": 0, "layer": "below"}
            figure.add_hrect(row - 0.5, row + 0.5, **lit)
    key = selection_key("timeline", dated)

    def clicked() -> None:
        if points := entered(key).selection.points:
            select("work", dated[points[0]["y"]].work.id)

    with st.container(border=True):
        height = 110 + 25 * len(dated)
        chart(figure, height=height, key=key, on_select=clicked, selection_mode="points")
        undated = len(neighbourhood.neighbours) - len(dated)
        st.caption(
            "Click a mark to select it. Larger marks are more similar, and a bar spans the time in "
            "which a work first appeared. The band is the concurrent window."
            + (f" Not shown: {count(undated, 'undated work')}." if undated else "")
        )


def _day(work: Work) -> dt.date | None:
    period = period_of(work)
    return period.first + (period.last - period.first) / 2 if period else None


def _trace(rows: Mapping[int, Neighbour]) -> dict[str, Any]:
    neighbours = list(rows.values())
    uncited = neighbours[0].cited is False
    return {
        "name": neighbours[0].citedness,
        "x": [_day(n.work) for n in neighbours],
        "y": list(rows),
        "mode": "markers",
        "marker": {
            "color": COLORS["uncited" if uncited else "neutral"],
            "symbol": "diamond" if uncited else "circle",
            "size": [6 + 11 * max(n.closeness, 0) for n in neighbours],
            "opacity": 1,
            "line": {"width": 0},
        },
        "hoverinfo": "text",
        "hovertext": [
            f"{chart_text(n.work.titled)}<br>{GROUP_NAMES[n.group]}, similarity {n.closeness:.2f}"
            for n in neighbours
        ],
    }


def _mark_submission(figure: Any, dossier: Dossier) -> None:
    day = dossier.submitted.day
    window_start = day - relativedelta(months=dossier.submitted.window_months)
    figure.add_vrect(window_start, day, fillcolor=tint("caution", 0.2), line_width=0, layer="below")
    figure.add_vline(day, line={"color": COLORS["accent"], "width": 1.5})
    figure.add_annotation(
        x=day, y=1, yref="paper", yanchor="bottom", text="Submitted", showarrow=False
    )
