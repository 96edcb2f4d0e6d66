"""A paper's neighbours as a graph and as a table."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components import canvas
from graphmind.components.canvas import Card, Link, Zone
from graphmind.components.open_paper.editing import select, selected
from graphmind.components.open_paper.marks import work_tags
from graphmind.components.tab import entered, versioned
from graphmind.components.theme import tint
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.neighbours import (
    DEFAULT_STANCE,
    GROUP_NAMES,
    GROUPS,
    TIMING_NAMES,
    Group,
    Neighbour,
    Neighbourhood,
)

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
    st.caption("A thicker line is a closer work. Solid is supporting, and dashed contrasting.")


def table_view(neighbourhood: Neighbourhood) -> None:
    import pandas as pd

    neighbours = neighbourhood.neighbours
    rows = [
        {
            "Title": n.work.title,
            "Year": n.work.year,
            "Similarity": n.closeness,
            "Treatment": n.treatment_name,
            "Group": GROUP_NAMES[n.group],
            "Stance": n.stance.capitalize(),
            "Timing": TIMING_NAMES[n.timing],
        }
        for n in neighbours
    ]

    key = selection_key("neighbours", neighbours)

    def clicked() -> None:
        if cells := entered(key).selection.cells:
            select("work", neighbours[cells[0][0]].work.id)

    columns = {
        "Title": st.column_config.TextColumn(width=300),
        "Treatment": st.column_config.TextColumn(width=170),
        "Year": st.column_config.NumberColumn(format="%d"),
        "Similarity": st.column_config.ProgressColumn(format="%.2f", color="gray", width=110),
    }
    uncited = f"background-color: {tint('uncited', 0.16)}"
    styled = pd.DataFrame(rows).style.map(
        lambda c: uncited if c == "Not cited" else "", ["Treatment"]
    )
    lit = [row for row, neighbour in enumerate(neighbours) if neighbour.work.id == selected("work")]
    styled = styled.map(lambda _: f"background-color: {tint('accent', 0.16)}", (lit, ["Title"]))
    st.dataframe(
        styled,
        hide_index=True,
        height="content",
        column_config=columns,
        placeholder="",
        key=key,
        on_select=clicked,
        selection_mode="single-cell",
    )


def selection_key(name: str, neighbours: Sequence[Neighbour]) -> str:
    """A table or a chart remembers a position. It must not outlive the order or the selection."""
    return versioned(name, [neighbour.work.id for neighbour in neighbours], selected("work"))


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
