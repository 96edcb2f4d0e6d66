"""An experiment's tables, as data or else as their picture."""

from itertools import groupby

import streamlit as st

from graphmind.components.navigation import page_link
from graphmind.components.notices import errors_shown
from graphmind.components.structure import results_grid
from graphmind.components.text import html, plain, prose
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.tables import PaperTable
from graphmind.core.workflows import experiments


def node_tables(dossier: Dossier, graph: PaperGraph, node: Node) -> None:
    """The main one is open. The panels of one table stand under one caption."""
    by_label = groupby(graph.tables_of(node, dossier.paper), key=results_grid.table_name)
    for i, (name, group) in enumerate(by_label):
        panels = list(group)
        number = str(dossier.paper.tables.index(panels[0]) + 1)
        with st.expander(plain(name), expanded=not i), errors_shown():
            html('<p class="gm-muted gm-small" dir="auto">{}</p>', panels[0].caption)
            if read := [results_grid.as_printed(table) for table in panels if table.rows]:
                results_grid.draw(f"node-table-{number}", read)
            else:
                _picture(dossier, panels[0])
            page_link("read", "Open in the paper", ":material/menu_book:", table=number)


def _picture(dossier: Dossier, table: PaperTable) -> None:
    prose("This table could not be read, so nothing is concluded from it.", muted=True)
    if picture := experiments.picture(dossier, table):
        st.image(picture)
