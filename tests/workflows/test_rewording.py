"""Rulings and edits follow their claim when a new extraction words it slightly differently."""

import pytest

from graphmind.core.records.assessment import Finding
from graphmind.core.records.graph import Edge, Node, PaperGraph, node_id
from graphmind.core.records.paper import Quote
from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows import papers
from graphmind.core.workflows.review_text import RulingField
from helpers.records import rule, store_assessed

METHOD = Node(id="method-1", type="method", label="Margin score")


def claim(text):
    quote = Quote(text=text, verified=True)
    return Node(id=node_id("claim", text), type="claim", label=text, quote=quote)


TYPO = claim("We prune noisy exampels before training on CIFAR-10.")
MENDED = claim("We prune noisy examples before training on CIFAR-10.")
SIBLING = claim("We prune noisy examples before training on CIFAR-100.")
OTHER = claim("We release a benchmark of mislabelled images.")


def extract(paper, *claims):
    """Record a run that finds these claims, each linked to one method."""
    dossier = papers.get(paper)
    edges = [Edge(source=node.id, target=METHOD.id) for node in claims]
    graph = PaperGraph(nodes=[*claims, METHOD], edges=edges)
    edited = dossier.choices.graph_edits.now.apply(graph)
    findings = [Finding(claim=node, overlap="none") for node in edited.of_type("claim")]
    Workspace().record(paper, dossier.assessment.but(findings=findings), extracted=graph)
    return papers.get(paper)


def edit(paper, change):
    dossier = papers.get(paper)
    history, graph = dossier.choices.graph_edits, dossier.extracted
    edits = change(history.now, graph).with_link_quotes(graph)
    papers.choose(dossier, graph_edits=history.then(edits))


def ruled(dossier):
    return [(ruling.claim, ruling.novelty) for ruling in dossier.rulings.claims]


@pytest.fixture
def paper():
    paper = store_assessed()
    extract(paper, TYPO, OTHER)
    return paper


def test_a_ruling_follows_its_claim_and_can_be_changed_there(paper):
    rule(paper, TYPO, "new")
    dossier = extract(paper, MENDED, OTHER)
    assert ruled(dossier) == ruled(Workspace().get(paper)) == [(MENDED, "new"), (OTHER, None)]
    assert dossier.claims_in(dossier.assessments[-2])[0][0].novelty == "new"
    assert ruled(rule(paper, MENDED, "incremental"))[::2] == [(MENDED, "incremental")]

    in_a_stale_tab = RulingField(paper_id=paper, claim=TYPO)
    in_a_stale_tab.change(lambda entry: entry.but(choice="already_done"))
    assert ruled(papers.get(paper)) == [(MENDED, "already_done"), (OTHER, None)]


def test_a_ruling_never_moves_to_another_claim(paper):
    extract(paper, MENDED, SIBLING)
    rule(paper, MENDED, "new")
    dossier = extract(paper, SIBLING, OTHER)
    assert ruled(dossier) == [
        (SIBLING, None),
        (OTHER, None),
        (MENDED, "new"),
    ]


def test_an_edit_follows_its_claim_with_the_ruling_and_the_links(paper):
    edit(paper, lambda edits, graph: edits.change(graph, TYPO.id, "claim", "My words", ""))
    rule(paper, TYPO, "new")
    dossier = extract(paper, MENDED, OTHER)
    (ruling, finding), _ = dossier.claims_in(dossier.assessment)
    assert (ruling.claim.label, ruling.claim.quote) == ("My words", MENDED.quote)
    assert (ruling.novelty, finding.claim) == ("new", ruling.claim)
    assert dossier.graph.children(ruling.claim.id) == (METHOD,)


def test_a_removed_claim_stays_removed(paper):
    rule(paper, TYPO, "new")
    edit(paper, lambda edits, graph: edits.remove(graph, TYPO.id))
    assert ruled(extract(paper, MENDED, OTHER)) == [(OTHER, None)]


def test_a_removed_link_stays_removed(paper):
    edit(paper, lambda edits, _: edits.disconnect(TYPO.id, METHOD.id))
    assert extract(paper, MENDED, OTHER).graph.edges == (Edge(source=OTHER.id, target=METHOD.id),)
