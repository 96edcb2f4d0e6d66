"""Making a node of a sentence that the reviewer selected."""

import streamlit as st

from graphmind.components.dialogs import close_dialog
from graphmind.components.notices import action, notify
from graphmind.components.open_paper import marks
from graphmind.components.open_paper.editing import select, selected
from graphmind.components.open_paper.session import drawn, edit_graph
from graphmind.components.structure.node_forms import parent_field
from graphmind.components.tab import entered
from graphmind.components.text import html
from graphmind.components.widgets import quotation
from graphmind.core.records.graph import NodeType, PaperGraph
from graphmind.core.records.paper import Quote
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import shorten, squeeze

LABEL_CHARACTERS = 90


def new_node_form(node_type: NodeType, quote: Quote) -> None:
    key = f"quoted-{fingerprint(node_type, quote)}"
    has_choice = node_type != "claim"

    @action
    def add() -> None:
        label = squeeze(entered(f"{key}-label"))
        parent = entered(f"{key}-parent") if has_choice else None
        edits = edit_graph(
            lambda now, extracted: now.add(extracted, node_type, label, quote.text, parent, quote)
        )
        select("node", edits.nodes[-1].id)
        close_dialog()
        notify(f"The {node_type} was added. The next assessment takes it into account.")

    html("{}", quotation(quote.text, marks.place_of(quote), "accent"))
    with st.form(key, border=False):
        st.text_input("Label", shorten(quote.text, LABEL_CHARACTERS), key=f"{key}-label")
        if has_choice:
            graph = drawn().graph or PaperGraph()
            parent_field(graph, node_type, selected("node"), f"{key}-parent")
        with st.container(horizontal=True):
            st.form_submit_button("Add", type="primary", on_click=add)
            st.form_submit_button("Cancel", on_click=close_dialog)
