"""A paper's neighbours as a graph, a timeline and a table, and its list of references."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence

import streamlit as st
from dateutil.relativedelta import relativedelta

from graphmind.components import canvas
from graphmind.components.canvas import Card, Link, Zone
from graphmind.components.review.editing import select
from graphmind.components.review.marks import work_tags
from graphmind.components.text import chart_text, prose
from graphmind.components.theme import COLORS, Tone, chart, tint
from graphmind.components.widgets import badge, badges
from graphmind.core.dossier import Dossier
from graphmind.core.neighbours import (
    DEFAULT_STANCE,
    GROUP_NAMES,
    GROUPS,
    REFERENCE_STATE_NAMES,
    TIMING_NAMES,
    Group,
    Neighbour,
    Neighbourhood,
    Work,
)
from graphmind.core.text import shorten

_PAPER = "this paper"
_CITED_GROUPS = ("supporting", "contrasting")


def graph_view(dossier: Dossier, neighbourhood: Neighbourhood, chosen: str | None) -> None:
    zones = [Zone(name, GROUP_NAMES[name], _why_empty(neighbourhood, name)) for name in GROUPS]
    centre = Card(_PAPER, "paper", dossier.paper.title, prefix="This paper")
    canvas.draw(
        "related",
        [Zone("paper"), *zones],
        [centre, *map(_card, neighbourhood.neighbours)],
        [_link(neighbour, chosen) for neighbour in neighbourhood.neighbours],
        chosen,
        lambda event: select("work", None if event["node"] == _PAPER else event["node"]),
    )


def timeline_view(dossier: Dossier, neighbourhood: Neighbourhood) -> None:
    import plotly.graph_objects as go

    days = {n.work.id: day for n in neighbourhood.neighbours if (day := _day(n.work))}
    dated = [n for n in neighbourhood.neighbours if n.work.id in days]
    dated.sort(key=lambda neighbour: days[neighbour.work.id])
    terms = dossier.choices.terms
    submitted = terms.submission_date(dossier.paper)
    figure = go.Figure()
    for citedness in dict.fromkeys(neighbour.citedness for neighbour in dated):
        rows = {row: n for row, n in enumerate(dated) if n.citedness == citedness}
        figure.add_scatter(
            x=[min(days[n.work.id], submitted) for n in rows.values()],
            y=list(rows),
            name=citedness,
            **_markers(list(rows.values())),
        )
    window_start = submitted - relativedelta(months=terms.window_months)
    figure.add_vrect(window_start, submitted, fillcolor=tint("caution", 0.25), line_width=0)
    figure.add_vline(submitted, line={"color": COLORS["accent"], "width": 1.5})
    figure.add_annotation(
        x=submitted, y=1, yref="paper", yanchor="bottom", text="Submitted", showarrow=False
    )
    labels = [chart_text(shorten(neighbour.work.title, 48)) for neighbour in dated]
    figure.update_yaxes(tickvals=list(range(len(dated))), ticktext=labels, zeroline=False)
    figure.update_layout(showlegend=True, legend_itemsizing="constant", xaxis_type="date")

    def clicked() -> None:
        points = st.session_state["timeline"].selection.points
        select("work", dated[points[0]["y"]].work.id if points else None)

    with st.container(border=True):
        height = 100 + 24 * len(dated)
        chart(figure, height=height, key="timeline", on_select=clicked, selection_mode="points")
        undated = len(neighbourhood.neighbours) - len(dated)
        st.caption(
            "Larger marks are more similar. The band is the concurrent window. A work known only "
            "by its year stands at mid-year."
            + (f" Not shown: {undated} undated." if undated else "")
        )


def table_view(neighbourhood: Neighbourhood) -> None:
    neighbours = neighbourhood.neighbours
    rows = [
        {
            "Title": n.work.title,
            "Year": n.work.year,
            "Similarity": n.closeness,
            "Cited": "Only mentioned" if n.polarity == "mention" else n.citedness,
            "Group": GROUP_NAMES[n.group],
            "Stance": n.stance.capitalize(),
            "Timing": TIMING_NAMES[n.timing],
        }
        for n in neighbours
    ]

    def clicked() -> None:
        cells = st.session_state["neighbours"].selection.cells
        select("work", neighbours[cells[0][0]].work.id if cells else None)

    columns = {
        "Title": st.column_config.TextColumn(width=300),
        "Year": st.column_config.NumberColumn(format="%d"),
        "Similarity": st.column_config.ProgressColumn(format="%.2f", color="gray", width=110),
    }
    st.dataframe(
        rows,
        height="content",
        column_config=columns,
        placeholder="",
        key="neighbours",
        on_select=clicked,
        selection_mode="single-cell",
    )


def references_view(neighbourhood: Neighbourhood) -> None:
    if not (references := neighbourhood.references):
        prose("No references were read from this paper.", muted=True)
        return
    states = Counter(reference.state for reference in references)
    badges(*(badge(f"{name}: {states[state]}") for state, name in REFERENCE_STATE_NAMES.items()))
    prose(
        "“Not found” means only that the sources asked do not list it. Such a work is compared by "
        "its title and the sentences that cite it.",
        muted=True,
    )
    rows = [
        {"Reference": r.title, "Year": r.year, "State": REFERENCE_STATE_NAMES[r.state]}
        for r in references
    ]
    columns = {
        "Reference": st.column_config.TextColumn(width=400),
        "Year": st.column_config.NumberColumn(format="%d"),
    }
    st.dataframe(rows, height=min(560, 38 + 35 * len(rows)), column_config=columns, placeholder="")


def _card(neighbour: Neighbour) -> Card:
    work = neighbour.work
    tags: list[tuple[str, str]] = [(str(work.year or "Undated"), ""), *work_tags(neighbour)]
    if neighbour.stance != DEFAULT_STANCE[neighbour.group]:
        tags.append((neighbour.stance.capitalize(), "accent"))
    kind = "uncited" if neighbour.cited is False else ""
    return Card(work.id, neighbour.group, work.title, kind, tags=tags, meter=neighbour.closeness)


def _link(neighbour: Neighbour, chosen: str | None) -> Link:
    return Link(
        _PAPER,
        neighbour.work.id,
        ports=("left", "right") if neighbour.group in _CITED_GROUPS else ("right", "left"),
        width=0.6 + 2.6 * neighbour.closeness**2,
        dashed=neighbour.stance == "contrasting",
        lit=neighbour.work.id == chosen,
    )


def _why_empty(neighbourhood: Neighbourhood, group: Group) -> str:
    if group in _CITED_GROUPS:
        return "None found." if neighbourhood.references else "No references were read."
    if neighbourhood.searched:
        return "Searched, and nothing was found."
    failed = any(search.state == "failed" for search in neighbourhood.searches)
    return "The search failed." if failed else "Not searched."


def _day(work: Work) -> dt.date | None:
    known = work.year and dt.MINYEAR <= work.year <= dt.MAXYEAR
    return work.date or (dt.date(work.year, 7, 1) if work.year and known else None)


def _markers(neighbours: Sequence[Neighbour]) -> dict[str, object]:
    uncited = neighbours[0].cited is False
    tone: Tone = "uncited" if uncited else "neutral"
    return {
        "mode": "markers",
        "marker": {
            "color": COLORS[tone],
            "symbol": "diamond" if uncited else "circle",
            "size": [6 + 12 * max(n.closeness, 0) for n in neighbours],
            "opacity": 1,
            "line": {"width": 0},
        },
        "hoverinfo": "text",
        "hovertext": [
            f"{chart_text(n.work.titled)}<br>{GROUP_NAMES[n.group]}, similarity {n.closeness:.2f}"
            for n in neighbours
        ],
    }
