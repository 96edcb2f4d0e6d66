"""The hierarchical graph of one paper, and its rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, get_args

import networkx as nx

from graphmind.core.records.experiments import Entry, Experiments, Kind, Mention
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.text import fold, listing

NodeType = Literal["title", "primary_area", "keyword", "tldr", "claim", "method", "experiment"]
NODE_TYPES: tuple[NodeType, ...] = get_args(NodeType)

TYPE_NAMES: dict[NodeType, str] = {
    "title": "Title",
    "primary_area": "Primary area",
    "keyword": "Keyword",
    "tldr": "TLDR",
    "claim": "Claim",
    "method": "Method",
    "experiment": "Experiment",
}
PARENT_TYPE: dict[NodeType, NodeType] = {
    "primary_area": "title",
    "keyword": "title",
    "tldr": "title",
    "claim": "tldr",
    "method": "claim",
    "experiment": "method",
}
SINGLE_TYPES: tuple[NodeType, ...] = ("title", "primary_area", "tldr")
UNNAMED_EXPERIMENT = "Main experimental results"
SETUP_NAMES: dict[Kind, str] = {
    "baselines": "Baselines",
    "datasets": "Data sets",
    "metrics": "Metrics",
    "backbones": "Backbones",
}

# The subject areas of ICLR 2024.
PRIMARY_AREAS = (
    "unsupervised, self-supervised, semi-supervised, and supervised representation learning",
    "transfer learning, meta learning, and lifelong learning",
    "reinforcement learning",
    "representation learning for computer vision, audio, language, and other modalities",
    "metric learning, kernel learning, and sparse coding",
    "probabilistic methods (Bayesian methods, variational inference, sampling, UQ, etc.)",
    "generative models",
    "causal reasoning",
    "optimization",
    "learning theory",
    "learning on graphs and other geometries & topologies",
    "societal considerations including fairness, safety, privacy",
    "visualization or interpretation of learned representations",
    "datasets and benchmarks",
    "infrastructure, software libraries, hardware, etc.",
    "neurosymbolic & hybrid AI systems (physics-informed, logic & formal reasoning, etc.)",
    "applications to robotics, autonomy, planning",
    "applications to neuroscience & cognitive science",
    "applications to physical sciences (physics, chemistry, biology, etc.)",
    "general machine learning (i.e., none of the above)",
)


class Node(Record):
    id: str
    type: NodeType
    label: str
    detail: str = ""
    quote: Quote | None = None
    edited: bool = False

    @property
    def name(self) -> str:
        return f"{TYPE_NAMES[self.type]} “{self.label}”"

    @property
    def statement(self) -> str:
        """What the node says: the reviewer's words if edited, else the paper's own."""
        if self.quote and self.quote.verified and not self.edited:
            return self.quote.text
        repeats_label = fold(self.label) and fold(self.label) in fold(self.detail)
        return self.detail if repeats_label else self._label_and_detail

    @property
    def _label_and_detail(self) -> str:
        return f"{self.label.rstrip('.')}. {self.detail}".strip()


class Edge(Record):
    source: str
    target: str


class Named(Record):
    """A name of the paper's `Experiments`, and where one experiment has it."""

    name: str
    place: Mention | None = None


class Setup(Record):
    """What one experiment node names, and its tables. Its main result is the node's quote.

    A name's kind and reference are looked up in the paper's `Experiments`, so that one correction
    reaches every node.
    """

    node_id: str
    names: tuple[Named, ...] = ()
    tables: tuple[str, ...] = ()  # Their labels, the main one first.

    def entries(self, experiments: Experiments) -> dict[Kind, list[Entry]]:
        """The entries of each kind that it has any of, each with its place in this experiment."""
        found: dict[Kind, list[Entry]] = {}
        for kind in SETUP_NAMES:
            for entry in experiments.entries(kind):
                if named := next((n for n in self.names if n.name in entry.names), None):
                    places = [named.place] if named.place else entry.places[:1]
                    found.setdefault(kind, []).append(entry.but(places=places))
        return found


def setup_label(entries: Mapping[Kind, Sequence[Entry]]) -> str:
    """A label for an experiment whose heading says nothing, as in "Comparison with A on B"."""

    baselines, data = ([e.name for e in entries.get(k, ())] for k in ("baselines", "datasets"))

    def some(names: Sequence[str], most: int) -> str:
        fits = len(names) == 1 or len(" ".join(names).split()) <= most
        return listing(names) if fits else f"{names[0]} and others"

    if not baselines:
        return f"Evaluation on {some(data, 3)}" if data else ""
    comparison = f"Comparison with {some(baselines, 2)}"
    return f"{comparison} on {listing(data)}" if 0 < len(data) < 3 else comparison


def node_id(node_type: NodeType, text: str) -> str:
    """An id that depends on content alone, so that edits find their node after re-extraction."""
    return node_type if node_type in SINGLE_TYPES else f"{node_type}-{fingerprint(fold(text))[:8]}"


class PaperGraph(Record):
    nodes: tuple[Node, ...] = ()
    edges: tuple[Edge, ...] = ()
    notices: tuple[str, ...] = ()  # For the reader: "no experiments found", "text was cut".
    experiments: Experiments | None = None  # None in a graph that an earlier release stored.
    setups: tuple[Setup, ...] = ()

    def node(self, wanted: str) -> Node | None:
        return next((node for node in self.nodes if node.id == wanted), None)

    def of_type(self, node_type: NodeType) -> tuple[Node, ...]:
        return tuple(node for node in self.nodes if node.type == node_type)

    def children(self, parent: str) -> tuple[Node, ...]:
        targets = {edge.target for edge in self.edges if edge.source == parent}
        return tuple(node for node in self.nodes if node.id in targets)

    def setup(self, wanted: str) -> Setup:
        return next((s for s in self.setups if s.node_id == wanted), Setup(node_id=wanted))

    def named_in(self, node: Node) -> dict[Kind, list[Entry]]:
        """An experiment node's baselines, data sets, metrics and backbones."""
        if node.type != "experiment" or self.experiments is None:
            return {}
        return self.setup(node.id).entries(self.experiments)

    def tables_of(self, node: Node, paper: Paper) -> list[PaperTable]:
        """An experiment node's tables, the main one first."""
        labels = self.setup(node.id).tables if node.type == "experiment" else ()
        return [table for label in labels for table in paper.tables if table.label == label]

    def to_networkx(self) -> "nx.DiGraph[str]":
        network: nx.DiGraph[str] = nx.DiGraph()
        for node in self.nodes:
            network.add_node(node.id, type=node.type, label=node.label, detail=node.detail)
        network.add_edges_from(
            (e.source, e.target) for e in self.edges if e.source in network and e.target in network
        )
        return network

    def path_through(self, wanted: str) -> set[str]:
        """The ids of a node and of all that lies above and below it."""
        network = self.to_networkx()
        return {wanted, *nx.ancestors(network, wanted), *nx.descendants(network, wanted)}

    def problems(self) -> list[str]:
        """Every broken rule."""
        return self.violations() + self.gaps()

    def violations(self) -> list[str]:
        """What is there and must not be. An edit that adds one is refused."""
        ids = Counter(node.id for node in self.nodes)
        found = [f"Several nodes share the id {id_}." for id_, times in ids.items() if times > 1]
        found += [
            f"A graph has only one {TYPE_NAMES[node_type]} node."
            for node_type in SINGLE_TYPES
            if len(self.of_type(node_type)) > 1
        ]
        found += [
            f"A {TYPE_NAMES[node.type]} node needs a label."
            for node in self.nodes
            if not node.label.strip()
        ]
        found += filter(None, map(self._edge_violation, self.edges))
        if not nx.is_directed_acyclic_graph(self.to_networkx()):
            found.append("The links form a cycle.")
        return found

    def gaps(self) -> list[str]:
        """What is missing. A graph with gaps is unfinished, but usable.

        A survey or a theory paper has no experiments at all. That is a notice and no gap.
        """
        network = self.to_networkx()
        needed: tuple[NodeType, ...] = (*SINGLE_TYPES, "keyword", "claim")
        found = [f"The graph has no {TYPE_NAMES[t]} node." for t in needed if not self.of_type(t)]
        for node in self.nodes:
            if node.type != "title" and not network.in_degree(node.id):
                parent = TYPE_NAMES[PARENT_TYPE[node.type]]
                found.append(f"{node.name} has no link from a {parent}.")
            if network.out_degree(node.id):
                continue
            if node.type == "claim":
                found.append(f"{node.name} leads to no Method.")
            elif node.type == "method" and self.of_type("experiment"):
                found.append(f"{node.name} leads to no Experiment.")
        return found

    def in_order(self) -> list[Node]:
        """Topological order, with ties broken by type and then by position in the paper."""
        nodes = {node.id: node for node in self.nodes}
        rank = {node.id: (NODE_TYPES.index(node.type), i) for i, node in enumerate(self.nodes)}
        order = nx.lexicographical_topological_sort(self.to_networkx(), key=rank.__getitem__)
        return [nodes[id_] for id_ in order]

    def as_text(self) -> str:
        """One line a node, in topological order."""
        lines = []
        for node in self.in_order():
            lines.append(f"{TYPE_NAMES[node.type]}: {node._label_and_detail}")
            for kind, entries in self.named_in(node).items():
                lines[-1] += f" {SETUP_NAMES[kind]}: {listing([e.name for e in entries])}."
            if node.type in ("claim", "method") and (children := self.children(node.id)):
                lines[-1] += f" (Backed by: {'; '.join(child.label for child in children)}.)"
        return "\n".join(lines)

    def _edge_violation(self, edge: Edge) -> str | None:
        source, target = self.node(edge.source), self.node(edge.target)
        if source is None or target is None:
            return f"The link from {edge.source} to {edge.target} names a node that does not exist."
        if PARENT_TYPE.get(target.type) == source.type:
            return None
        allowed = [
            TYPE_NAMES[child] for child, above in PARENT_TYPE.items() if above == source.type
        ]
        rule = f"lead only to {' or '.join(allowed)} nodes" if allowed else "lead nowhere"
        return (
            f"{source.name} cannot lead to {target.name}: {TYPE_NAMES[source.type]} nodes {rule}."
        )
