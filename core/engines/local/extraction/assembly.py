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
from graphmind.core.engines.local.labels.sentences import claim_label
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
    summary = _summary(paper, parts)
    name = own_name(paper, parts)
    claims = find_claims(paper.title, parts, name, weights)
    methods = find_methods(parts, claims, name, weights) if claims else []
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
        notices=tuple(_notices(paper, parts, claims, experiments)),
        experiments=setups.experiments,
        setups=tuple(map(setups.of, levels[2])),
    )


def own_name(paper: Paper, parts: Sequence[Part]) -> str:
    """What the paper calls its method, if it has a short name."""
    return method_name(paper.title, _summary(paper, parts), " ".join(p.text for p in parts[1:]))


def _summary(paper: Paper, parts: Sequence[Part]) -> str:
    """The abstract, or else the paper's first sentences."""
    return paper.abstract or " ".join([line.text for part in parts for line in part.lines][:10])


def _node(paper: Paper, kind: NodeType, label: str, detail: str, quote: str) -> Node:
    id_ = node_id(kind, label if kind == "keyword" else quote)
    return Node(id=id_, type=kind, label=label, detail=detail, quote=paper.quote(quote))


def _nodes(paper: Paper, kind: NodeType, drafts: Sequence[Draft]) -> list[Node]:
    return [_node(paper, kind, draft.label, draft.line.text, draft.line.text) for draft in drafts]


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
    """The main claim's sentence, or else the first that can be quoted."""
    texts = [claim.line.text for claim in claims] or [line.text for line in lines if line.readable]
    return [_node(paper, "tldr", claim_label(text, name), text, text) for text in texts[:1]]


def _notices(
    paper: Paper,
    parts: Sequence[Part],
    claims: Sequence[Draft],
    experiments: Sequence[Draft],
) -> list[str]:
    notices = []
    if (read := sum(len(part.lines) for part in parts)) == MAX_SENTENCES:
        notices.append(f"Only the first {count(read, 'sentence')} were read.")
    if not paper.body:
        notices.append("Only the title and the abstract were given, so the graph is a sketch.")
    if not claims:
        notices.append("No statement of a contribution was found. Add the claims yourself.")
    elif not experiments and paper.body:
        kind = "reads as a survey" if is_survey(paper) else "may be a theory or position paper"
        notices.append(f"No experiments were found: this {kind}.")
    elif not experiments:
        notices.append("No experiments were found in the abstract.")
    return notices
