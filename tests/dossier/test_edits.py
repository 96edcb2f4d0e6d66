from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.dossier.history import History
from graphmind.core.records.graph import NODE_TYPES, Edge
from graphmind.core.support.errors import EditRefused
from helpers.fakes import small_graph

GRAPH = small_graph()


def test_a_new_claim_hangs_from_the_tldr_and_shows_its_gap():
    edits = GraphEdits().add(GRAPH, "claim", "A second claim")
    graph = edits.apply(GRAPH)
    assert graph.children("tldr")[-1] == edits.nodes[-1]
    assert edits.nodes[-1].edited
    assert graph.problems() == ["Claim “A second claim” leads to no Method."]


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda e: e.connect(GRAPH, "claim", "experiment"), "Claim nodes lead only to Method"),
        (lambda e: e.connect(GRAPH, "claim", "claim"), "cannot lead to"),
        (lambda e: e.add(GRAPH, "tldr", "Another"), "only one TLDR"),
        (lambda e: e.change(GRAPH, "claim", "claim", " ", ""), "needs a label"),
        (lambda e: e.remove(GRAPH, "title"), "holds the graph together"),
        (lambda e: e.remove(GRAPH, "ghost"), "no longer in the graph"),
    ],
)
def test_an_edit_against_the_rules_is_refused_with_its_reason(edit, reason):
    with pytest.raises(EditRefused, match=reason):
        edit(GraphEdits())


def test_edits_survive_an_extraction_that_finds_other_nodes():
    edits = GraphEdits().change(GRAPH, "claim", "claim", "My wording", "")
    edits = edits.add(GRAPH, "experiment", "My experiment", parent="method")
    graph = edits.apply(GRAPH.but(nodes=GRAPH.nodes[:4], edges=GRAPH.edges[:3]))
    assert [node.label for node in graph.children("tldr")] == ["My wording"]
    assert [node.label for node in graph.children("method")] == ["My experiment"]


def test_a_link_can_be_removed_and_made_again():
    link = Edge(source="claim", target="method")
    cut = GraphEdits().disconnect("claim", "method")
    assert link not in cut.apply(GRAPH).edges
    assert cut.connect(GRAPH, "claim", "method").apply(GRAPH) == GRAPH


def test_a_new_edit_ends_what_could_be_redone():
    start = History[GraphEdits](now=GraphEdits())
    undone = start.then(GraphEdits().remove(GRAPH, "method")).undo()
    assert undone.now == start.now
    assert undone.redo().now.removed_nodes == ("method",)
    assert undone.then(GraphEdits().remove(GRAPH, "keyword")).future == ()


@given(st.data())
@pytest.mark.slow
def test_no_sequence_of_edits_breaks_a_rule(choices):
    edits = GraphEdits()
    for _ in range(8):
        nodes = edits.apply(GRAPH).nodes
        a, b = (nodes[choices.draw(st.integers(0, 99)) % len(nodes)].id for _ in range(2))
        kind = choices.draw(st.sampled_from(NODE_TYPES))
        steps = [
            (edits.add, GRAPH, kind, "new"),
            (edits.change, GRAPH, a, kind, "changed", ""),
            (edits.remove, GRAPH, a),
            (edits.connect, GRAPH, a, b),
            (edits.disconnect, a, b),
        ]
        step, *arguments = steps[choices.draw(st.integers(0, 4))]
        with suppress(EditRefused):
            edits = step(*arguments)
        assert edits.apply(GRAPH).violations() == []
    assert GraphEdits.model_validate_json(edits.model_dump_json()) == edits


def test_a_label_without_letters_still_says_something():
    edits = GraphEdits().change(GRAPH, "claim", "claim", "∀ → ∃", "")
    assert edits.apply(GRAPH).node("claim").statement.startswith("∀ → ∃")
