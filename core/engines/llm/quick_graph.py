"""The graph from three small questions. The local engine chooses the sentences to ask about."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import create_model

from graphmind.core.engines.llm.client import Ask, LlmClient
from graphmind.core.engines.llm.picking import (
    BORNE_OUT,
    candidates,
    first_few,
    list_of,
    one_of,
    text_of,
)
from graphmind.core.engines.local.extraction.outline import Line
from graphmind.core.engines.local.extraction.setups import Setups
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.models.terms import shared_share
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.graph import Edge, Node, NodeType, PaperGraph, node_id
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import fold, shorten

_LONGEST_LABEL = 120


class _Level(NamedTuple):
    type: NodeType
    question: str
    shown: int
    fewest: int  # Of the picks. Left to itself, a small model stops after one or two.
    most: int


_LEVELS = (
    _Level(
        "claim",
        "Which 3 or 4 sentences each state a different contribution of the paper?",
        shown=8,
        fewest=3,
        most=4,
    ),
    _Level(
        "method",
        "Which 2 or 3 sentences say how the paper's method works?",
        shown=6,
        fewest=2,
        most=3,
    ),
    _Level(
        "experiment",
        "Which 2 or 3 sentences report an experiment or its result?",
        shown=6,
        fewest=2,
        most=3,
    ),
)


def refine_graph(client: LlmClient, paper: Paper, draft: PaperGraph) -> PaperGraph:
    """The local engine's `draft`, with the claims, methods and experiments that the model picks."""
    if not draft.of_type("tldr"):
        return draft
    offered = candidates(paper, draft, max(level.shown for level in _LEVELS))
    kinds = {level.type for level in _LEVELS}
    nodes = [node for node in draft.nodes if node.type not in kinds]
    edges = [edge for edge in draft.edges if edge.source == "title"]
    above: Sequence[Node] = draft.of_type("tldr")
    notices = []
    for level in _LEVELS:
        drafted = draft.of_type(level.type)
        taken = {node.statement for node in nodes if node.type in kinds}
        lines = (line for line in offered[level.type] if line.text not in taken)
        picked = _pick(client, paper, level, first_few(lines, level.shown))
        if drafted and not picked:
            notices.append(f"The model picked no {level.type}s, so these are the local engine's.")
        if not (below := picked or drafted):
            break
        nodes += below
        edges += _links(above, below)
        above = below
    # The draft's notices say what it lacks, which holds only while the model finds no more.
    same_levels = {node.type for node in nodes} == {node.type for node in draft.nodes}
    kept = draft.notices if same_levels else ()
    setups = Setups(paper, draft.experiments or Experiments())
    tested = [setups.of(node) for node in nodes if node.type == "experiment"]
    return draft.but(nodes=nodes, edges=edges, notices=(*kept, *notices), setups=tested)


def _pick(client: LlmClient, paper: Paper, level: _Level, lines: Sequence[Line]) -> list[Node]:
    if not (shown := {line.position: line.text for line in lines}):
        return []
    pick = create_model("Pick", sentence=one_of(shown), heading=text_of(150))
    schema = create_model(
        "Picks", picks=list_of(pick, min(level.fewest, len(shown) // 2), level.most)
    )
    question = f"{level.question} Keep each heading under 8 words."  # Last, where it is heeded.
    ask = Ask("pick", {"sentences": shown, "question": question}, schema, by_example=True)
    nodes: dict[str, Node] = {}  # By label, as a small model may repeat itself.
    unused = dict(shown)
    for choice in client.ask(ask).value.model_dump()["picks"]:
        label = shorten(choice["heading"], _LONGEST_LABEL).rstrip(".")
        number = _meant(label, choice["sentence"], shown)
        if fold(label) and fold(label) not in nodes and number in unused:
            text = unused.pop(number)
            id_, quote = node_id(level.type, text), paper.quote(text)
            nodes[fold(label)] = Node(
                id=id_, type=level.type, label=label, detail=text, quote=quote
            )
    return list(nodes.values())[: level.most]


def _meant(heading: str, picked: int, shown: Mapping[int, str]) -> int:
    """The sentence that a heading is about. One time in ten, a small model numbers another."""
    shares = {number: shared_share(heading, text) for number, text in shown.items()}
    best = max(shares, key=shares.__getitem__)
    return best if shares.get(picked, 0) < BORNE_OUT <= shares[best] else picked


def _links(above: Sequence[Node], below: Sequence[Node]) -> list[Edge]:
    """Each node is joined to the one most like it on the other level."""
    upper, lower = (
        topic_vectors([f"{node.label}. {node.detail}" for node in level])
        for level in (above, below)
    )
    alike = upper @ lower.T
    pairs = {(i, int(j)) for i, j in enumerate(alike.argmax(axis=1))}
    pairs |= {(int(i), j) for j, i in enumerate(alike.argmax(axis=0))}
    return [Edge(source=above[i].id, target=below[j].id) for i, j in sorted(pairs)]
