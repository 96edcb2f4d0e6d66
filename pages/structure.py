"""What the paper claims, how, and on what evidence: its graph, to check and to correct."""

import streamlit as st

from graphmind.components.open_paper import editing, running
from graphmind.components.open_paper.header import not_ready, paper_with_header
from graphmind.components.structure.experiments_view import experiments_view
from graphmind.components.structure.node_forms import add_node_form
from graphmind.components.structure.node_panel import gaps_button, graph_panel, node_panel
from graphmind.components.structure.views import graph_view, outline_view


def show() -> None:
    if (dossier := paper_with_header()) is None:
        return
    if (graph := dossier.graph) is None:
        not_ready(dossier, "graph")
        return
    node = graph.node(editing.selected("node") or "")

    with editing.toolbar():
        view = editing.choose_view(["Graph", "Outline", "Experiments"])
        if view != "Experiments":
            editing.add_button("Add a node", "node")
            editing.history_buttons("graph_edits")
            gaps_button(graph)
        st.space("stretch")
        is_offered_below = view == "Experiments" and dossier.experiments is None
        if dossier.state != "Assessed" and not is_offered_below:
            running.assess_button(dossier)

    if view == "Experiments":
        experiments_view(dossier)
        return

    main, panel = editing.main_and_panel()
    with main:
        if view == "Graph":
            graph_view(dossier, graph, node)
        else:
            outline_view(graph, node)
    with panel:
        if editing.adding():
            add_node_form(graph, node)
        elif node:
            node_panel(dossier, graph, node)
        else:
            graph_panel(dossier.paper, graph)
    editing.undo_notice()
