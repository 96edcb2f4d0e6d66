"""A paper's graph, on the canvas and as an outline."""

from collections.abc import Callable, Iterator
from statistics import fmean

import streamlit as st

from graphmind.components import canvas
from graphmind.components.canvas import Card, Link, Port, Zone
from graphmind.components.notices import action
from graphmind.components.open_paper.editing import offer_undo, select, step
from graphmind.components.open_paper.marks import claim_tags
from graphmind.components.open_paper.session import edit_graph
from graphmind.components.structure.node_forms import delete_node
from graphmind.components.tab import entered, mirrored
from graphmind.components.text import plain
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.graph import NODE_TYPES, TYPE_NAMES, Edge, Node, NodeType, PaperGraph
from graphmind.core.support.record import fingerprint

_ZONES = [
    Zone("title"),
    Zone("topics"),
    Zone("tldr"),
    Zone("claim", "Claims", "No claims were found."),
    Zone("method", "Methods", "No methods were found."),
    Zone("experiment", "Experiments", "No experiments were found."),
]
_PREFIXES = {"title": "Title", "primary_area": "Area", "tldr": "TLDR"}
_PORTS: dict[NodeType, tuple[Port, Port]] = {"tldr": ("bottom", "top"), "claim": ("bottom", "left")}


def graph_view(dossier: Dossier, graph: PaperGraph, chosen: Node | None) -> None:
    path = graph.path_through(chosen.id) if chosen else set()
    offsets = dossier.choices.graph_edits.now.positions
    tags_of = node_tags(dossier)
    cards = [
        Card(
            node.id,
            "topics" if node.type in ("primary_area", "keyword") else node.type,
            node.label,
            prefix=_PREFIXES.get(node.type, ""),
            tags=tags_of(node),
            offset=offsets.get(node.id, (0, 0)),
            dimmed=bool(path) and node.id not in path,
        )
        for node in untangled(graph)
    ]
    types = {node.id: node.type for node in graph.nodes}
    links = [_link(edge, types[edge.target], path) for edge in graph.edges]
    canvas.draw("structure", _ZONES, cards, links, chosen.id if chosen else None, _apply)


def outline_view(graph: PaperGraph, chosen: Node | None) -> None:
    """Radio buttons, so that the arrow keys walk the graph and Tab leads to the panel."""
    # The browser reports a choice by its label, so an unseen suffix tells equal ones apart.
    lines: dict[str, str] = {}
    for node, depth in outline(graph):
        line = _line(node, depth)
        lines[node.id] = line + " :small[]" * sum(
            other.startswith(line) for other in lines.values()
        )
    key = mirrored(f"outline-{fingerprint(lines)}", chosen and chosen.id)
    with st.container(border=True, key="outline"):
        st.radio(
            "Use the arrow keys to choose a node, and Tab to reach its panel.",
            list(lines),
            index=list(lines).index(chosen.id) if chosen else None,
            format_func=lines.__getitem__,
            key=key,
            on_change=lambda: select("node", entered(key)),
            width="stretch",
        )


def untangled(graph: PaperGraph) -> list[Node]:
    """Each node near the middle of its parents, so that few links cross."""
    height: dict[str, float] = {}
    network = graph.to_networkx()

    def beside_parents(node: Node) -> float:
        parents = [height[parent] for parent in network.predecessors(node.id)]
        return fmean(parents) if parents else len(graph.nodes)

    ordered: list[Node] = []
    for node_type in NODE_TYPES:
        column = list(graph.of_type(node_type))
        if node_type in ("method", "experiment"):
            column.sort(key=beside_parents)
        height |= {node.id: row for row, node in enumerate(column)}
        ordered += column
    return ordered


def outline(graph: PaperGraph) -> list[tuple[Node, int]]:
    """Every node once, with its depth: under its first parent, or last if it has none."""
    seen: set[str] = set()

    def below(node: Node, depth: int) -> Iterator[tuple[Node, int]]:
        if node.id not in seen:
            seen.add(node.id)
            yield node, depth
            for child in sorted(graph.children(node.id), key=_rank):
                yield from below(child, depth + 1)

    return [line for node in sorted(graph.nodes, key=_rank) for line in below(node, 0)]


def _rank(node: Node) -> int:
    return NODE_TYPES.index(node.type)


def _line(node: Node, depth: int) -> str:
    label = f"**{plain(node.label)}**" if node.type == "claim" else plain(node.label)
    edited = " :blue-badge[Edited]" if node.edited else ""
    return f"{'&emsp;&ensp;' * depth}:gray-badge[{TYPE_NAMES[node.type]}] {label}{edited}"


def node_tags(dossier: Dossier) -> Callable[[Node], list[tuple[str, str]]]:
    """What gives each of a paper's nodes its tags. The claims are looked up once, for all nodes."""
    shown = dossier.claims_in(dossier.assessment) if dossier.assessment else ()
    claims = {ruling.claim.id: claim_tags(ruling, finding) for ruling, finding in shown}

    def tags_of(node: Node) -> list[tuple[str, str]]:
        tags = [("Edited", "accent")] if node.edited else []
        tags += claims.get(node.id, ())
        if node.quote and not node.quote.verified:
            tags.append(("Quote not found", "not_novel"))
        return tags

    return tags_of


def _link(edge: Edge, target_type: NodeType, path: set[str]) -> Link:
    lit = {edge.source, edge.target} <= path
    return Link(
        edge.source,
        edge.target,
        ports=_PORTS.get(target_type, ("right", "left")),
        arrow=target_type in ("method", "experiment"),
        lit=lit,
        dimmed=not lit and (bool(path) or target_type in ("primary_area", "keyword")),
    )


@action
def _apply(event: canvas.Event) -> None:
    match event:
        case {"type": "select", "node": node}:
            select("node", node)
        case {"type": "move", "node": node, "offset": offset}:
            edit_graph(lambda edits, _: edits.move({node: offset}))
            select("node", node)
        case {"type": "connect", "source": source, "target": target}:
            edit_graph(lambda edits, extracted: edits.connect(extracted, source, target))
        case {"type": "disconnect", "source": source, "target": target}:
            edit_graph(lambda edits, _: edits.disconnect(source, target))
            offer_undo("graph_edits", "Deleted a link")
        case {"type": "delete", "node": node}:
            delete_node(node)
        case {"type": "step", "name": name}:
            step("graph_edits", name)
