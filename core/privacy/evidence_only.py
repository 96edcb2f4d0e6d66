"""Hides every verdict, and all that a language model wrote, for a paper set to evidence only.

A model may judge in any words, so none of its prose is shown: only the sentences that it picked
from the papers. The workspace applies this to all that it hands out, and the pipeline to all that
it returns. Stored runs stay whole, so their verdicts come back with the full assessment.
"""

from collections.abc import Iterable

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.differences import Contrast, Difference, Differences
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.saved_rulings import SavedRulings
from graphmind.core.privacy.gate import SentRequest
from graphmind.core.records.assessment import Assessment, Finding, Rationale, Report
from graphmind.core.records.graph import PRIMARY_AREAS, Node, PaperGraph
from graphmind.core.records.neighbours import RelatedWork, Summary
from graphmind.core.records.paper import Paper
from graphmind.core.support.text import locate, shorten

WITHHELD = "Withheld: this paper is set to evidence only, and this may hold a model's own words."
_LABEL_LENGTH = 80


def visible(dossier: Dossier) -> Dossier:
    """The paper as its policy lets it be seen."""
    if not dossier.choices.policy.evidence_only:
        return dossier
    paper, runs = dossier.paper, dossier.assessments
    shown = dossier.but(
        assessments=[_run(run, paper) for run in runs],
        differences=Differences(explained=map(_difference, dossier.differences.explained)),
        choices=_choices(dossier.choices, paper) if any(map(_by_model, runs)) else dossier.choices,
    )
    if runs and not _by_model(runs[-1]):  # Before its first run ends, a paper's engine is unknown.
        return shown
    return shown.but(
        extracted=dossier.extracted and _graph(dossier.extracted, paper),
        found=dossier.found and dossier.found.but(summaries=_summaries(dossier.found)),
    )


def visible_report(report: Report) -> Report:
    """A run under an evidence-only policy, as it may be seen."""
    if not _by_model(report.assessment):
        return report
    found = report.neighbourhood
    neighbours = [neighbour.but(summary=WITHHELD) for neighbour in found.neighbours]
    return report.but(
        graph=_graph(report.graph, report.paper),
        neighbourhood=found.but(neighbours=neighbours, summaries=_summaries(found)),
        assessment=_run(report.assessment, report.paper),
    )


def visible_draft(text: str, dossier: Dossier) -> str:
    """What a model is still writing, as it may be seen."""
    return "" if dossier.choices.policy.evidence_only else text


def visible_request(request: SentRequest) -> SentRequest:
    """A logged request of an evidence-only paper. A prompt can repeat a model's earlier answer."""
    return request.but(content=WITHHELD) if request.kind == "text" else request


def _by_model(run: Assessment) -> bool:
    return run.provenance.engine == "llm"


def _run(run: Assessment, paper: Paper) -> Assessment:
    if _by_model(run):
        rationale = Rationale(summary=WITHHELD, withheld=True)
        findings = [_finding(finding, paper) for finding in run.findings]
        return run.but(verdict=None, rationale=rationale, findings=findings)
    if run.verdict:  # The local engine's wording is ours, and only its conclusion can lean.
        return run.but(verdict=None, rationale=run.rationale.but(conclusion=""))
    return run


def _finding(finding: Finding, paper: Paper) -> Finding:
    quoted = [match for match in finding.matches if match.verified]
    return finding.but(claim=_node(finding.claim, paper), matches=quoted, explanation="")


def _graph(graph: PaperGraph, paper: Paper) -> PaperGraph:
    nodes = [_node(node, paper) for node in graph.nodes]
    dropped = {node.id for node in nodes if node.type == "keyword" and node.label == WITHHELD}
    return graph.but(
        nodes=[node for node in nodes if node.id not in dropped],
        edges=[edge for edge in graph.edges if edge.target not in dropped],
    )


def _node(node: Node, paper: Paper) -> Node:
    """The node in the paper's words alone, unless the reviewer wrote it."""
    if node.edited:
        return node
    if node.quote and node.quote.verified:
        label = (
            node.label
            if locate(node.label, node.quote.text)
            else shorten(node.quote.text, _LABEL_LENGTH)
        )
        return node.but(label=label, detail="")
    is_quoted = node.label in PRIMARY_AREAS or paper.quote(node.label).verified
    return node.but(label=node.label if is_quoted else WITHHELD, detail="", quote=None)


def _summaries(found: RelatedWork) -> list[Summary]:
    return [summary.but(text=WITHHELD) for summary in found.summaries]


def _difference(difference: Difference) -> Difference:
    def quoted(points: Iterable[Contrast]) -> list[Contrast]:
        return [point.but(text="The model picked these two sentences.") for point in points]

    shared, differs = quoted(difference.shared), quoted(difference.differs)
    return difference.but(shared=shared, differs=differs, overlap=None)


def _choices(choices: Choices, paper: Paper) -> Choices:
    """The choices without a model's words in the copies of nodes that they hold."""

    def rulings(saved: SavedRulings) -> SavedRulings:
        return saved.but(claims=[r.but(claim=_node(r.claim, paper)) for r in saved.claims])

    def edits(state: GraphEdits) -> GraphEdits:
        return state.but(linked_nodes=[_node(node, paper) for node in state.linked_nodes])

    return choices.but(
        rulings=rulings(choices.rulings),
        colleagues=[view.but(rulings=rulings(view.rulings)) for view in choices.colleagues],
        graph_edits=choices.graph_edits.map(edits),
    )
