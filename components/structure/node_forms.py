"""Adding, changing, linking and deleting a node, all from the keyboard."""

import streamlit as st

from graphmind.components.notices import action
from graphmind.components.open_paper.editing import offer_undo, select
from graphmind.components.open_paper.session import drawn, edit_graph
from graphmind.components.tab import entered, mirrored, versioned
from graphmind.components.widgets import subheading
from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.records.graph import (
    PARENT_TYPE,
    SINGLE_TYPES,
    TYPE_NAMES,
    Edge,
    Node,
    NodeType,
    PaperGraph,
)
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import shorten, squeeze

_REPEATABLE: list[NodeType] = ["claim", "method", "experiment", "keyword"]


def add_node_form(graph: PaperGraph, chosen: Node | None) -> None:
    """Starts as a child of the selected node."""
    subheading("Add a node")
    types = [*_REPEATABLE, *(kind for kind in SINGLE_TYPES if not graph.of_type(kind))]
    fitting = (i for i, kind in enumerate(types) if chosen and PARENT_TYPE.get(kind) == chosen.type)
    first = next(fitting, 0)
    node_type = st.selectbox("Type", types, first, TYPE_NAMES.__getitem__)
    has_choice = node_type in ("method", "experiment")  # Any other type has one possible parent.

    @action
    def add() -> None:
        label, detail = _typed("new-node")
        parent = entered(f"new-{node_type}-parent") if has_choice else None
        edits = edit_graph(
            lambda now, extracted: now.add(extracted, node_type, label, detail, parent)
        )
        select("node", edits.nodes[-1].id)

    with st.form("new-node", border=False):
        _text_fields("new-node", "", "")
        if has_choice:
            parent_field(graph, node_type, chosen.id if chosen else None, f"new-{node_type}-parent")
        with st.container(horizontal=True):
            st.form_submit_button("Add", type="primary", on_click=add)
            st.form_submit_button("Cancel", on_click=select, args=("node", chosen and chosen.id))


def parent_field(graph: PaperGraph, node_type: NodeType, chosen: str | None, key: str) -> None:
    """Starts on the chosen node, if that can be the parent."""
    parents = _labels(graph, PARENT_TYPE[node_type])
    st.selectbox(
        f"Linked from the {PARENT_TYPE[node_type]}",
        list(parents),
        list(parents).index(chosen) if chosen in parents else None,
        parents.__getitem__,
        placeholder="None yet",
        key=key,
    )


def edit_node_form(graph: PaperGraph, node: Node) -> None:
    key = versioned(f"node-{node.id}", node)

    @action
    def save() -> None:
        changed = entered(f"{key}-type"), *_typed(key)
        edit_graph(lambda edits, extracted: edits.change(extracted, node.id, *changed))

    with st.form(key, border=False):
        types = _REPEATABLE if node.type in _REPEATABLE else [node.type]
        st.selectbox("Type", types, types.index(node.type), TYPE_NAMES.__getitem__, f"{key}-type")
        _text_fields(key, node.label, node.detail)
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            st.form_submit_button("Save", type="primary", on_click=save)
            st.form_submit_button(
                "Delete", icon=":material/delete:", on_click=action(delete_node), args=(node.id,)
            )
    if node.type in PARENT_TYPE:
        _links(graph, node)


def delete_node(node_id: str) -> None:
    graph = drawn().graph
    edit_graph(lambda edits, extracted: edits.remove(extracted, node_id))
    if graph and (node := graph.node(node_id)):
        offer_undo("graph_edits", f"Deleted {shorten(node.name, 70)}")


def _links(graph: PaperGraph, node: Node) -> None:
    parents = _labels(graph, PARENT_TYPE[node.type])
    linked = [id_ for id_ in parents if Edge(source=id_, target=node.id) in graph.edges]
    key = mirrored(f"links-{fingerprint(node.id, parents)}", linked)

    def relink(edits: GraphEdits, extracted: PaperGraph) -> GraphEdits:
        wanted = entered(key)
        for parent in linked:
            edits = edits if parent in wanted else edits.disconnect(parent, node.id)
        for parent in wanted:
            edits = edits if parent in linked else edits.connect(extracted, parent, node.id)
        return edits

    st.multiselect(
        "Linked from",
        list(parents),
        linked,
        format_func=parents.__getitem__,
        placeholder=f"Choose a {TYPE_NAMES[PARENT_TYPE[node.type]]} node",
        key=key,
        on_change=action(edit_graph),
        args=(relink,),
    )


def _text_fields(key: str, label: str, detail: str) -> None:
    st.text_input("Label", label, key=f"{key}-label")
    st.text_area("Detail", detail, height=130, key=f"{key}-detail")


def _typed(key: str) -> tuple[str, str]:
    return squeeze(entered(f"{key}-label")), entered(f"{key}-detail")


def _labels(graph: PaperGraph, node_type: NodeType) -> dict[str, str]:
    """Numbered, as a list of options cannot tell equal labels apart."""
    return {node.id: f"{n}. {node.label}" for n, node in enumerate(graph.of_type(node_type), 1)}
