"""The hierarchical graph, from one request and at most one repair."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field

from graphmind.core.engines.llm.client import Ask, LlmClient
from graphmind.core.engines.llm.fitting import fit_paper, room_for_text
from graphmind.core.engines.llm.named import Answer, with_setups
from graphmind.core.engines.llm.quotes import is_substantial
from graphmind.core.engines.local.extraction.assembly import extract_graph as local_graph
from graphmind.core.records.graph import (
    PRIMARY_AREAS,
    SETUP_NAMES,
    Edge,
    Node,
    NodeType,
    PaperGraph,
    node_id,
)
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.support.errors import EngineFailed
from graphmind.core.support.record import Record
from graphmind.core.support.text import count, fold, sentences, shorten, squeeze

Line = Annotated[str, AfterValidator(squeeze)]
_AREAS = {fold(area): area for area in PRIMARY_AREAS}
_LONGEST_LABEL = 120


class Item(Record):
    label: Line
    detail: Line = ""
    quote: Line = ""


class Experiment(Item):
    baselines: list[Line] = Field(default_factory=list)
    datasets: list[Line] = Field(default_factory=list)
    metrics: list[Line] = Field(default_factory=list)
    backbones: list[Line] = Field(default_factory=list)
    tables: list[Line] = Field(default_factory=list)


class Method(Item):
    experiments: list[Experiment] = Field(default_factory=list)


class Claim(Item):
    methods: list[Method] = Field(default_factory=list)


class Outline(Record):
    # Nesting, in place of a list of links, leaves the model no way to link the wrong types.
    primary_area: str = Field(json_schema_extra={"enum": list(PRIMARY_AREAS)})
    keywords: list[Line]
    tldr: Line
    tldr_quote: Line = ""
    claims: list[Claim]


def extract_graph(client: LlmClient, paper: Paper) -> PaperGraph:
    def ask(sections: Sequence[object], tables: Sequence[str]) -> Ask[Outline]:
        data = {"title": paper.title, "abstract": paper.abstract, "sections": sections}
        data |= {"tables": tables} if paper.tables else {}
        return Ask("graph", data, Outline, review=lambda found: _problems(paper, found))

    room = room_for_text(client.settings.context_tokens, ask([], []))
    sections, tables, cuts = fit_paper(paper, room)
    outline = client.ask(ask(sections, tables)).value
    graph = _graph(paper, outline)
    if graph.violations() or not graph.of_type("claim"):
        raise EngineFailed(
            f"{client.model('extraction')} gave an invalid graph, even when asked to repair it. "
            f"{' '.join(graph.problems())} Try again, or choose a more capable model."
        )
    graph = with_setups(graph, paper, _answers(outline))
    return graph.but(notices=(*cuts, *graph.notices, *_notices(paper, graph)))


def _answers(outline: Outline) -> list[Answer]:
    items = (e for claim in outline.claims for m in claim.methods for e in m.experiments)
    return [
        Answer(node_id("experiment", e.label), {k: getattr(e, k) for k in SETUP_NAMES}, e.tables)
        for e in items
    ]


def _problems(paper: Paper, outline: Outline) -> list[str]:
    unlisted = fold(outline.primary_area) not in _AREAS
    hint = ["The primary area must be one of those that the schema lists."] if unlisted else []
    graph = _graph(paper, outline)
    if missed := _missed_experiments(paper, graph):
        hint.append(f"No experiment is listed, but the paper reports some under: {missed}.")
    return graph.problems() + hint


def _missed_experiments(paper: Paper, graph: PaperGraph) -> str:
    """If the graph has none, the sections in which the local engine finds some."""
    if graph.of_type("experiment") or not paper.body:
        return ""
    quotes = [node.quote for node in local_graph(paper).of_type("experiment") if node.quote]
    return "; ".join(dict.fromkeys(quote.section or "untitled" for quote in quotes))


def _graph(paper: Paper, outline: Outline) -> PaperGraph:
    nodes = {
        "title": Node(id="title", type="title", label=paper.title, quote=paper.quote(paper.title))
    }
    edges: dict[Edge, None] = {}

    def add(parent: str, node_type: NodeType, item: Item) -> str:
        """A repeated label is the same node, and the first full description of it stands."""
        id_ = node_id(node_type, item.label)
        if id_ not in nodes or not nodes[id_].detail:
            quote = _quote(paper, item.quote)
            label = item.label if node_type == "tldr" else shorten(item.label, _LONGEST_LABEL)
            nodes[id_] = Node(id=id_, type=node_type, label=label, detail=item.detail, quote=quote)
        edges[Edge(source=parent, target=id_)] = None
        return id_

    if area := _AREAS.get(fold(outline.primary_area)):
        detail = "The closest ICLR 2024 subject area, as the model sees it."
        add("title", "primary_area", Item(label=area, detail=detail, quote=paper.title))
    prose = [paper.abstract, *(section.text for section in paper.body)]
    for keyword in filter(None, outline.keywords):
        add("title", "keyword", _keyword(keyword, prose))
    detail = "The model's summary of the paper."
    add("title", "tldr", Item(label=outline.tldr, detail=detail, quote=outline.tldr_quote))
    for claim in outline.claims:
        claim_id = add("tldr", "claim", claim)
        for method in claim.methods:
            method_id = add(claim_id, "method", method)
            for experiment in method.experiments:
                add(method_id, "experiment", experiment)
    return PaperGraph(nodes=tuple(nodes.values()), edges=tuple(edges))


def _keyword(keyword: str, prose: Sequence[str]) -> Item:
    """Its quote is the first sentence that uses it."""
    term = keyword.casefold()
    lines = (line for text in prose if term in text.casefold() for line in sentences(text))
    use = next((line for line in lines if term in line.casefold() and is_substantial(line)), "")
    return Item(label=keyword, detail="A main topic of the paper.", quote=use)


def _quote(paper: Paper, text: str) -> Quote | None:
    if not text:
        return None
    return paper.quote(text) if is_substantial(text) or text == paper.title else Quote(text=text)


def _notices(paper: Paper, graph: PaperGraph) -> list[str]:
    notices = []
    if not paper.body:
        notices.append("Only the title and abstract were available, so the graph rests on those.")
    elif missed := _missed_experiments(paper, graph):
        notices.append(
            f"The model gave no experiments, but the paper reports some (see {missed}). "
            "With a small model, choose the quick setting."
        )
    elif not graph.of_type("experiment"):
        notices.append("No experiments were found. This may be a survey or a theory paper.")
    if failed := sum(1 for node in graph.nodes if node.quote and not node.quote.verified):
        notices.append(f"{count(failed, 'quote')} from the model could not be found in the paper.")
    if graph.gaps():
        notices.append("The model left gaps in the graph, even when asked to repair it.")
    return notices
