import pytest

from graphmind.core import example, reading
from graphmind.core.engines.llm import QuickEngine
from graphmind.core.engines.llm.client import LlmClient
from graphmind.core.engines.local import LocalEngine
from graphmind.core.records.assessment import Evidence
from graphmind.core.support.settings import Settings
from graphmind.core.workflows.setup import make_engine
from helpers.llm import serve_llm


@pytest.fixture(scope="module")
def paper():
    return reading.read_path(example.PAPER)


@pytest.fixture
def llm():
    with serve_llm() as server:
        yield server


@pytest.fixture
def engine(llm):
    return QuickEngine(LlmClient(llm.settings, llm.gate, None), LocalEngine())


@pytest.mark.slow
def test_three_short_questions_with_one_opening_give_a_whole_graph(llm, engine, paper):
    graph = engine.extract_graph(paper)
    assert graph.problems() == []
    assert [len(graph.of_type(kind)) for kind in ("claim", "method", "experiment")] == [2, 2, 2]
    assert all(node.quote.verified for node in graph.nodes)
    assert len(llm.calls) == 3
    assert len({call.instructions for call in llm.calls}) == 1
    assert "DivideMix" not in str([call.data for call in llm.calls])  # It is in the related work.


@pytest.mark.slow
def test_an_unknown_number_a_repeat_and_a_blank_label_are_dropped(llm, engine, paper):
    def careless(call):
        one, two, three, *_ = map(int, call.data["sentences"])
        picks = [(999, "Unknown"), (one, "Kept"), (one, "Again"), (two, "kept."), (three, " ")]
        return {"picks": [{"sentence": number, "heading": label} for number, label in picks]}

    llm.script["pick"] = [careless]
    assert [claim.label for claim in engine.extract_graph(paper).of_type("claim")] == ["Kept"]


def test_a_heading_goes_with_the_sentence_that_it_is_about(llm, engine, paper):
    def misnumbered(call):
        wrong = next(n for n, text in call.data["sentences"].items() if "fatigue" not in text)
        return {"picks": [{"sentence": int(wrong), "heading": "A fatigue prior"}]}

    llm.script["pick"] = [misnumbered]
    [claim] = engine.extract_graph(paper).of_type("claim")
    assert "fatigue prior" in claim.quote.text


@pytest.mark.slow
def test_a_paper_keeps_the_experiments_that_the_model_passed_over(llm, engine, paper):
    llm.script["pick"] = [None, None, {"picks": []}]
    graph = engine.extract_graph(paper)
    assert graph.of_type("experiment") == LocalEngine().extract_graph(paper).of_type("experiment")
    assert graph.notices == ("The model picked no experiments, so these are the local engine's.",)


def test_a_paper_without_experiments_is_not_asked_for_any(llm, engine, paper):
    theory = paper.but(abstract=paper.abstract.split(" On CIFAR")[0], sections=paper.sections[:6])
    graph = engine.extract_graph(theory)
    assert len(llm.calls) == 2
    assert "No experiments" in graph.notices[0]


@pytest.mark.parametrize("with_verdict", [True, False])
def test_the_verdict_and_rationale_are_the_local_engines(llm, engine, paper, with_verdict):
    evidence = Evidence(paper=paper)
    judgement = engine.assess(evidence, with_verdict=with_verdict)
    assert judgement == LocalEngine().assess(evidence, with_verdict=with_verdict)
    assert not llm.calls


def test_the_setting_chooses_the_engine_and_is_recorded(llm):
    full, quick = (
        make_engine("llm", Settings(llm=llm.settings.but(method=method)), llm.gate)
        for method in ("full", "quick")
    )
    assert "quick setting" in quick.model
    assert "quick" not in full.model
    assert full.version != quick.version
