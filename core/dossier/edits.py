"""The reviewer's changes to the graph. They lie over what was extracted, and so outlast it."""

import uuid
from typing import Self, TypeVar

from pydantic import Field

from graphmind.core.dossier.rewording import successors, wording
from graphmind.core.records.graph import PARENT_TYPE, SINGLE_TYPES, Edge, Node, NodeType, PaperGraph
from graphmind.core.records.paper import Quote
from graphmind.core.support.errors import EditRefused
from graphmind.core.support.record import Record

Position = tuple[float, float]
Item = TypeVar("Item", bound=Record)


class GraphEdits(Record):
    """Each change takes the graph as extracted, and raises EditRefused if it breaks a rule."""

    nodes: tuple[Node, ...] = ()  # Added or changed.
    linked_nodes: tuple[Node, ...] = ()  # Ends of added links, in case re-extraction drops them.
    removed_nodes: tuple[str, ...] = ()
    added_edges: tuple[Edge, ...] = ()
    removed_edges: tuple[Edge, ...] = ()
    positions: dict[str, Position] = Field(default_factory=dict)
    # The paper's words for removed nodes and the ends of removed links, to know them again by.
    quotes: dict[str, str] = Field(default_factory=dict)

    def apply(self, extracted: PaperGraph) -> PaperGraph:
        reworded = self._reworded(extracted)
        extracted = _renamed(extracted, {node.id: old_id for old_id, node in reworded.items()})
        nodes = {node.id: node for node in extracted.nodes}
        nodes |= {node.id: node for node in self.linked_nodes if node.id not in nodes}
        for node in self.nodes:
            successor = reworded.get(node.id)
            nodes[node.id] = node.but(quote=successor.quote) if successor else node
        removed = {*self.removed_nodes, *self.removed_edges}
        nodes = {id_: node for id_, node in nodes.items() if id_ not in removed}
        edges = [
            edge
            for edge in dict.fromkeys((*extracted.edges, *self.added_edges))
            if edge not in removed and _may_link(nodes, edge)
        ]
        return extracted.but(nodes=tuple(nodes.values()), edges=edges)

    def add(
        self,
        extracted: PaperGraph,
        node_type: NodeType,
        label: str,
        detail: str = "",
        parent: str | None = None,
        quote: Quote | None = None,
    ) -> Self:
        """Add a node, which becomes `nodes[-1]`. Where only one parent can be meant, link it.

        With a quote it stands for the paper's words, and not the reviewer's.
        """
        id_ = node_type if node_type in SINGLE_TYPES else f"{node_type}-{uuid.uuid4().hex[:8]}"
        node = Node(
            id=id_,
            type=node_type,
            label=label.strip(),
            detail=detail,
            quote=quote,
            edited=not quote,
        )
        graph = self.apply(extracted)
        for other in graph.of_type(node_type):
            if quote and other.quote and other.quote.text == quote.text:
                raise EditRefused(f"That sentence is already in the graph, as {other.name}.")
        _refuse_violations(graph.but(nodes=(*graph.nodes, node.but(id="new"))))
        edits = self._put(node)
        if parent is None and PARENT_TYPE.get(node_type) in SINGLE_TYPES:
            parent = next((above.id for above in graph.of_type(PARENT_TYPE[node_type])), None)
        return edits.connect(extracted, parent, id_) if parent else edits

    def change(
        self, extracted: PaperGraph, node_id: str, node_type: NodeType, label: str, detail: str
    ) -> Self:
        """Links that a new type does not allow fall away, and show as gaps."""
        graph = self.apply(extracted)
        old = _existing(graph, node_id)
        new = old.but(type=node_type, label=label.strip(), detail=detail)
        if new == old:
            return self
        if new.type != old.type and {new.type, old.type} & set(SINGLE_TYPES):
            raise EditRefused(
                "A graph has one Title, Primary area and TLDR, and they keep their type."
            )
        _refuse_violations(PaperGraph(nodes=(new,)))
        above = [edge for edge in graph.edges if edge.target == node_id]
        return self._put(new.but(edited=True)).but(added_edges=_union(self.added_edges, *above))

    def remove(self, extracted: PaperGraph, node_id: str) -> Self:
        node = _existing(self.apply(extracted), node_id)
        if node.type in ("title", "tldr"):
            raise EditRefused(f"{node.name} holds the graph together. Change its text instead.")
        return self.but(removed_nodes=(*self.removed_nodes, node_id))._quoting(extracted, node_id)

    def connect(self, extracted: PaperGraph, source: str, target: str) -> Self:
        graph, edge = self.apply(extracted), Edge(source=source, target=target)
        ends = _existing(graph, source), _existing(graph, target)
        _refuse_violations(PaperGraph(nodes=_union((), *ends), edges=(edge,)))
        return self.but(
            linked_nodes=_union(self.linked_nodes, *ends),
            added_edges=_union(self.added_edges, edge),
            removed_edges=[other for other in self.removed_edges if other != edge],
        )

    def disconnect(self, source: str, target: str) -> Self:
        edge = Edge(source=source, target=target)
        return self.but(removed_edges=_union(self.removed_edges, edge))

    def move(self, positions: dict[str, Position]) -> Self:
        return self.but(positions=self.positions | positions)

    def with_link_quotes(self, extracted: PaperGraph) -> Self:
        """These edits, able to find the ends of their removed links in a later extraction."""
        ends = (id_ for edge in self.removed_edges for id_ in (edge.source, edge.target))
        return self._quoting(extracted, *ends)

    def _quoting(self, extracted: PaperGraph, *ids: str) -> Self:
        quotes = {n.id: n.quote for n in extracted.nodes if n.id in ids}
        verified = {id_: quote.text for id_, quote in quotes.items() if quote and quote.verified}
        return self.but(quotes=self.quotes | verified)

    def _reworded(self, extracted: PaperGraph) -> dict[str, Node]:
        """The extracted nodes that these edits know under an earlier id, by that id."""
        added = {node.id for node in self.nodes if not (node.edited and node.quote)}
        held = [node for node in (*self.linked_nodes, *self.nodes) if node.id not in added]
        known = {node.id: wording(node) for node in held} | self.quotes
        present = {node.id for node in extracted.nodes}
        gone = {id_: words for id_, words in known.items() if id_ not in present}
        taken = {*known, *added, *self.removed_nodes}
        return successors(gone, [node for node in extracted.nodes if node.id not in taken])

    def _put(self, node: Node) -> Self:
        nodes = {other.id: other for other in self.nodes} | {node.id: node}
        if node.id in self.removed_nodes:  # A single-type node, added again.
            nodes[node.id] = nodes.pop(node.id)
        removed = [id_ for id_ in self.removed_nodes if id_ != node.id]
        return self.but(nodes=tuple(nodes.values()), removed_nodes=removed)


def _renamed(graph: PaperGraph, ids: dict[str, str]) -> PaperGraph:
    nodes = [node.but(id=ids.get(node.id, node.id)) for node in graph.nodes]
    edges = [
        Edge(source=ids.get(edge.source, edge.source), target=ids.get(edge.target, edge.target))
        for edge in graph.edges
    ]
    return graph.but(nodes=nodes, edges=edges)


def _may_link(nodes: dict[str, Node], edge: Edge) -> bool:
    source, target = nodes.get(edge.source), nodes.get(edge.target)
    return source is not None and target is not None and PARENT_TYPE.get(target.type) == source.type


def _existing(graph: PaperGraph, node_id: str) -> Node:
    if node := graph.node(node_id):
        return node
    raise EditRefused("That node is no longer in the graph.")


def _refuse_violations(graph: PaperGraph) -> None:
    if violations := graph.violations():
        raise EditRefused(violations[0])


def _union(items: tuple[Item, ...], *more: Item) -> tuple[Item, ...]:
    return tuple(dict.fromkeys((*items, *more)))
