"""The paper that this tab has open, and saving the reviewer's changes to it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from graphmind.components.navigation import go_to
from graphmind.components.tab import this_tab
from graphmind.components.widgets import empty_state
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.records.graph import PaperGraph
from graphmind.core.workflows import papers


def open_paper() -> Dossier | None:
    """The paper in the URL, else the newest. With none, draws what to do and returns None."""
    paper_id = st.query_params.get("paper")
    if paper_id is None and (overviews := papers.overviews()):
        paper_id = st.query_params["paper"] = overviews[0].id
    if paper_id is not None and (dossier := papers.find(paper_id)):
        return remember(dossier)
    title = "That paper is no longer here" if paper_id else "No paper yet"
    with empty_state(title, "Add a paper, or open the example, on the Papers page."):
        if st.button("Go to Papers", type="primary"):
            st.query_params.clear()
            go_to("papers")
    return None


def remember(dossier: Dossier) -> Dossier:
    """Note the version that the reviewer sees. Their next change is a change to that version."""
    this_tab().drawn = dossier
    return dossier


def drawn() -> Dossier:
    dossier = this_tab().drawn
    assert dossier is not None, "No paper has been drawn."
    return dossier


def choose(**changes: Any) -> None:
    """Change fields of `Choices`. Raises Conflict if another tab has changed the same thing."""
    remember(papers.choose(drawn(), **changes))


def edit_graph(edit: Callable[[GraphEdits, PaperGraph], GraphEdits]) -> GraphEdits:
    """`edit` gets the edits so far and the graph as extracted. It is one step to undo."""
    history, extracted = drawn().choices.graph_edits, drawn().extracted or PaperGraph()
    edits = edit(history.now, extracted)
    if edits.removed_edges != history.now.removed_edges:
        edits = edits.with_link_quotes(extracted)
    choose(graph_edits=history.then(edits))
    return edits


def edit_neighbours(edit: Callable[[NeighbourEdits], NeighbourEdits]) -> None:
    history = drawn().choices.neighbour_edits
    choose(neighbour_edits=history.then(edit(history.now)))
