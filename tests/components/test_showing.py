import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from streamlit.testing.v1 import AppTest

from graphmind.components.structure.views import outline, untangled
from graphmind.components.text import markup, plain
from graphmind.components.widgets import link
from graphmind.core.records.graph import Edge
from helpers.pages import shown
from helpers.records import small_graph, small_paper


@given(st.text("ab w.:@<>-=~*_[]()!$\\&#`图"))
def test_plain_escapes_every_mark_and_loses_no_character(text):
    escaped = plain(text).replace(":small[]", "")
    assert re.fullmatch(r"(\\.|[\w ])*", escaped)
    assert re.sub(r"\\(.)", r"\1", escaped) == text.strip()


def test_markup_escapes_values_and_links_only_to_the_web():
    assert markup("<p>{}</p>", '<i a="b">') == "<p>&lt;i a=&#34;b&#34;&gt;</p>"
    assert link("<b>", "javascript:alert(1)") == "&lt;b&gt;"


@pytest.mark.slow
def test_a_failure_is_one_message_and_a_bug_gives_nothing_away():
    def script():
        from graphmind.components.notices import errors_shown
        from graphmind.core.support.errors import BadInput

        for error in (BadInput("Use another file."), KeyError("internal_name")):
            with errors_shown():
                raise error

    text = shown(AppTest.from_function(script, default_timeout=180).run())
    assert "Use another file." in text
    assert "a fault of its own" in text
    assert "internal_name" not in text


def test_the_outline_has_each_node_once_even_when_shared_or_unlinked():
    graph = small_graph(small_paper())
    graph = graph.but(edges=[edge for edge in graph.edges if edge.target != "method-2"])
    lines = [(node.id, depth) for node, depth in outline(graph)]
    assert lines[4:] == [("claim-1", 2), ("method-1", 3), ("experiment-1", 4), ("method-2", 0)]


def test_columns_are_ordered_so_that_links_do_not_cross():
    graph = small_graph(small_paper())
    second = graph.node("experiment-1").but(id="experiment-2")
    crossed = [("method-1", "experiment-2"), ("method-2", "experiment-1")]
    edges = [*graph.edges[:-2], *(Edge(source=s, target=t) for s, t in crossed)]
    ordered = untangled(graph.but(nodes=[*graph.nodes, second], edges=edges))
    assert [node.id for node in ordered[-2:]] == ["experiment-2", "experiment-1"]
