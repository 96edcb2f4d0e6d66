"""Both graphs as one GraphML network, in which the neighbours hang from the title node."""

import io
import re

import networkx as nx

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export.setups import described
from graphmind.core.records.graph import PaperGraph

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_graphml(dossier: Dossier) -> str:
    graph = dossier.graph or PaperGraph()
    network = graph.to_networkx()
    for node in graph.nodes:
        network.add_node(node.id, quote=node.quote.text if node.quote else "", edited=node.edited)
        for kind, entries in graph.named_in(node).items():
            network.nodes[node.id][kind] = described(entries, dossier.paper)
        if tables := graph.tables_of(node, dossier.paper):
            network.nodes[node.id]["tables"] = "\n\n".join(table.markdown for table in tables)
    for ruling in dossier.rulings.claims:
        if ruling.novelty and ruling.claim.id in network:
            network.add_node(ruling.claim.id, ruling=ruling.novelty, reason=ruling.note)
    for neighbour in dossier.neighbourhood.neighbours if dossier.neighbourhood else ():
        work, id_ = neighbour.work, f"work-{neighbour.work.id}"
        network.add_node(id_, type="related", label=work.title, detail=neighbour.summary)
        network.add_node(id_, year=work.year or 0, url=work.link or "", standing=neighbour.standing)
        network.add_edge(
            "title", id_, group=neighbour.group, stance=neighbour.stance, weight=neighbour.closeness
        )
    file = io.BytesIO()
    nx.write_graphml_xml(network, file)
    return _NOT_IN_XML.sub("", file.getvalue().decode())
