"""A paper's graph, put together from its own sentences."""

from collections.abc import Sequence
from pathlib import Path

from graphmind.core.engines.local.extraction.area import primary_area
from graphmind.core.engines.local.extraction.claims import find_claims
from graphmind.core.engines.local.extraction.drafts import Draft
from graphmind.core.engines.local.extraction.experiments import find_experiments
from graphmind.core.engines.local.extraction.links import Linker
from graphmind.core.engines.local.extraction.methods import find_methods
from graphmind.core.engines.local.extraction.outline import MAX_SENTENCES, Line, Part, outline
from graphmind.core.engines.local.extraction.setups import Setups
from graphmind.core.engines.local.keywords import find_keywords
from graphmind.core.engines.local.labels.phrases import LIMIT
from graphmind.core.engines.local.labels.sentences import label_for
from graphmind.core.experiments.summary import is_survey, read_experiments
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.graph import Edge, Node, NodeType, PaperGraph, node_id
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import count
from graphmind.core.works.names import method_name

_LEVELS: tuple[NodeType, ...] = ("claim", "method", "experiment")


def extract_graph(paper: Paper, weights: Path = WEIGHTS) -> PaperGraph:
    parts = outline(paper, weights)
    lines = [line for part in parts for line in part.lines]
    summary = paper.abstract or " ".join(line.text for line in lines[:10])
    name = method_name(
        paper.title, summary, " ".join(line.text for line in lines if line.role != "abstract")
    )
    claims = find_claims(paper.title, parts, name)
    methods = find_methods(parts, claims, name) if claims else []
    if len(claims) == 1 and len(methods) > 2:  # Its other contributions stand only in the body.
        text = " ".join(line.text for line in lines).lower()
        main_method = max(methods, key=lambda m: (text.count(m.label.lower()), m.score))
        claims, methods = [*claims, main_method], [m for m in methods if m is not main_method]
    # A survey's results are other people's.
    is_tested = methods and not is_survey(paper)
    setups = Setups(paper, read_experiments(paper))
    experiments = find_experiments(parts, name, setups) if is_tested else []

    title = _node(paper, "title", paper.title, "The paper's title.", paper.title)
    tldr = _tldr(paper, claims, lines, name)
    around = [
        _area(paper, primary_area(paper.title, summary, weights)),
        *_keywords(paper, summary, lines),
        *tldr,
    ]
    levels = [
        _nodes(paper, kind, drafts)
        for kind, drafts in zip(_LEVELS, (claims, methods, experiments), strict=True)
    ]
    links = [(title, node) for node in around] + [(t, claim) for t in tldr for claim in levels[0]]
    links += Linker(setups, levels[1], name).links(levels[0], levels[2])
    return PaperGraph(
        nodes=(title, *around, *(node for level in levels for node in level)),
        edges=tuple(Edge(source=source.id, target=target.id) for source, target in links),
        notices=tuple(_notices(paper, parts, claims, methods, experiments)),
        experiments=setups.experiments,
        setups=tuple(map(setups.of, levels[2])),
    )


def _node(paper: Paper, kind: NodeType, label: str, detail: str, quote: str) -> Node:
    id_ = node_id(kind, label if kind == "keyword" else quote)
    return Node(id=id_, type=kind, label=label, detail=detail, quote=paper.quote(quote))


def _nodes(paper: Paper, kind: NodeType, drafts: Sequence[Draft]) -> list[Node]:
    """The first node from a sentence takes that sentence's id, however much of it is quoted.

    So the user's edits still find it when a sentence is split, or joined to the next.
    """
    nodes: dict[str, Node] = {}
    for draft in drafts:
        quote = draft.line.text
        node = _node(paper, kind, draft.label, draft.detail or quote, quote)
        if draft.sentence and (id_ := node_id(kind, draft.sentence)) not in nodes:
            node = node.but(id=id_)
        nodes[node.id if node.id not in nodes else f"{node.id}-{len(nodes)}"] = node
    return [node.but(id=id_) for id_, node in nodes.items()]


def _area(paper: Paper, area: str) -> Node:
    detail = "The closest ICLR 2024 subject area, estimated from the title and the abstract."
    return _node(paper, "primary_area", area, detail, paper.title)


def _keywords(paper: Paper, summary: str, lines: Sequence[Line]) -> list[Node]:
    texts = [line.text for line in lines]
    lowered = [text.lower() for text in texts]
    nodes = []
    for keyword in find_keywords(paper.title, summary, " ".join(texts)):
        key = keyword.lower().removesuffix("s")
        uses = [text for text, lower in zip(texts, lowered, strict=True) if key in lower]
        detail = f"A key term, used in {count(len(uses), 'sentence')}." if uses else "A key term."
        nodes.append(_node(paper, "keyword", keyword, detail, uses[0] if uses else paper.title))
    return nodes


def _tldr(paper: Paper, claims: Sequence[Draft], lines: Sequence[Line], name: str) -> list[Node]:
    """The main claim's sentence, from the abstract if a claim stands there."""
    candidates = [claim.line for claim in claims] or [line for line in lines if line.readable]
    if not candidates:
        return []
    line = next((line for line in candidates if line.role == "abstract"), candidates[0])
    label = label_for(line.text, name, LIMIT + 2)
    return [_node(paper, "tldr", label.text if label else paper.title, line.text, line.text)]


def _notices(
    paper: Paper,
    parts: Sequence[Part],
    claims: Sequence[Draft],
    methods: Sequence[Draft],
    experiments: Sequence[Draft],
) -> list[str]:
    notices = []
    if (read := sum(len(part.lines) for part in parts)) == MAX_SENTENCES:
        notices.append(f"Only the first {count(read, 'sentence')} were read.")
    if not paper.body:
        notices.append("Only the title and the abstract were given, so the graph is a sketch.")
    if not claims:
        notices.append("No statement of a contribution was found. Add the claims yourself.")
    elif not methods:
        notices.append("No description of a method was found.")
    elif not experiments and paper.body:
        kind = "reads as a survey" if is_survey(paper) else "may be a theory or position paper"
        notices.append(f"No experiments were found: this {kind}.")
    elif not experiments:
        notices.append("No experiments were found in the abstract.")
    return notices
