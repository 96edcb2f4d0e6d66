"""The quick setting from paper to verdict, on what SmolLM3-3B replied about the example paper."""

import json
from pathlib import Path

import pytest

from graphmind.core import example, reading
from graphmind.core.engines.llm import QuickEngine
from graphmind.core.engines.llm.client import LlmClient
from graphmind.core.engines.llm.difference import explain_difference
from graphmind.core.engines.local import LocalEngine
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from helpers.llm import completion, serve_llm

pytestmark = pytest.mark.slow
RECORDED = Path(__file__).with_name("smollm3_replies.json")


def paper_as_recorded():
    """The model read the example with its first bullet as a sentence before the list."""
    sift = "Sift, which separates examples that are hard from examples that are wrong."
    text = example.PAPER.read_text("utf-8").replace(f"- We present {sift}\n", "")
    lead = "Our contributions are"
    return reading.read_markdown(text.replace(lead, f"We address this problem with {sift} {lead}"))


def run(client):
    paper, library = paper_as_recorded(), example.library()
    engine = QuickEngine(client, LocalEngine())
    report = Pipeline(engine, [library], Policy(date=example.SUBMITTED)).run(paper)
    (work,) = library.get(["example-pleiss2020neurips-identifying"])
    earlier = Paper(title=work.title, abstract=work.abstract)
    return report, explain_difference(client, paper, None, work, earlier, lambda _: None)


def test_real_replies_give_a_whole_graph_a_verdict_and_an_explanation():
    """They are replayed in order. A pick names a sentence by its place in the paper."""
    with serve_llm() as llm:
        for prompt, replies in json.loads(RECORDED.read_text("utf-8")).items():
            llm.script[prompt] = [completion(reply) for reply in replies]
        client = LlmClient(llm.settings.but(method="quick"), llm.gate, None)
        report, difference = run(client)

    assert [call.prompt for call in llm.calls] == ["pick", "pick", "pick", "difference"]
    graph, assessment = report.graph, report.assessment
    assert (graph.problems(), graph.notices) == ([], ())
    assert all(node.quote.verified for node in graph.nodes)
    for kind in ("claim", "method", "experiment"):
        assert graph.of_type(kind)
        assert all(node.label in RECORDED.read_text("utf-8") for node in graph.of_type(kind))
    assert assessment.verdict.basis == "calibrated"
    assert "the verdict and all else are the local engine's" in assessment.provenance.model
    assert difference.points
    assert all(point.paper.verified and point.earlier.verified for _, point in difference.points)
