"""The earlier work around the paper, to check and to correct."""

import streamlit as st

from graphmind.components.open_paper import editing, running
from graphmind.components.open_paper.header import not_ready, paper_with_header
from graphmind.components.related import views
from graphmind.components.related.claims_view import claims_view
from graphmind.components.related.references import references_view
from graphmind.components.related.timeline import timeline_view
from graphmind.components.related.work_forms import add_work_form
from graphmind.components.related.work_panel import (
    find_candidate,
    search_panel,
    size_field,
    work_panel,
)
from graphmind.components.structure.node_panel import node_panel
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Neighbourhood


def show() -> None:
    if (dossier := paper_with_header()) is None:
        return
    if (neighbourhood := dossier.neighbourhood) is None:
        not_ready(dossier, "related work")
        return
    graph = dossier.graph or PaperGraph()
    candidate = find_candidate(dossier, editing.selected("work"))

    with editing.toolbar():
        view = editing.choose_view(["Groups", "Claims", "Timeline", "Table", "References"])
        editing.add_button("Add a work", "work")
        size_field(dossier)
        editing.history_buttons("neighbour_edits")
        st.space("stretch")
        if dossier.state != "Assessed":
            running.assess_button(dossier)

    if view == "References" and not (editing.adding() or candidate):
        references_view(dossier)  # Two records side by side need the panel's room.
        editing.undo_notice()
        return
    main, panel = editing.main_and_panel()
    with main:
        _draw(view, dossier, neighbourhood)
    with panel:
        if editing.adding():
            add_work_form()
        elif candidate:
            work_panel(dossier, candidate)
        elif view == "Claims" and (claim := graph.node(editing.selected("node") or "")):
            node_panel(dossier, graph, claim)
        else:
            search_panel(dossier, neighbourhood)
    editing.undo_notice()


def _draw(view: str, dossier: Dossier, neighbourhood: Neighbourhood) -> None:
    if view == "References":
        references_view(dossier)
    elif view == "Claims":
        claims_view(dossier)
    elif view == "Groups" or not neighbourhood.neighbours:
        views.graph_view(dossier, neighbourhood, editing.selected("work"))
    elif view == "Timeline":
        timeline_view(dossier, neighbourhood)
    else:
        views.table_view(neighbourhood)
