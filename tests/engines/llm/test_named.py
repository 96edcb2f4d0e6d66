import json

import pytest

from graphmind.core.engines.llm import LlmEngine
from graphmind.core.engines.llm.fitting import fit_paper
from graphmind.core.privacy.evidence_only import visible
from helpers.assessed import assessed
from helpers.experiments import cache_paper
from helpers.llm import default_answer, serve_llm

PAPER = cache_paper()
RESULT = "Table 1 shows that Thimble outperforms SnapCut and HKE on LongTales, HotpotQA and GSM8K."
VERDICT = "A weak and derivative result"


def graph_with(**experiment):
    item = {"label": "Main comparison", "detail": "", "quote": RESULT}
    method = item | {"label": "Scoring", "experiments": [item | experiment]}
    claims = [item | {"label": "Smaller caches", "methods": [method]}]
    with serve_llm() as llm:
        llm.script["graph"] = lambda call: default_answer(call) | {"claims": claims}
        graph = LlmEngine(llm.settings, llm.gate, None).extract_graph(PAPER)
        return graph, llm.calls[0].data


def named(graph):
    [node] = graph.of_type("experiment")
    return {kind: {e.name: e for e in found} for kind, found in graph.named_in(node).items()}


def test_names_are_checked_and_get_their_spelling_place_and_reference_from_the_paper():
    graph, sent = graph_with(
        baselines=["snapcut", "Invented-Net", "Thimble", "adam"],
        datasets=["Long Tales"],
        tables=["Table 1", "7"],
    )
    found = named(graph)
    assert {kind: set(names) for kind, names in found.items()} == {
        "baselines": {"SnapCut", "Adam"},
        "datasets": {"LongTales"},
    }
    assert found["baselines"]["SnapCut"].places[0].table == "1"
    assert all(entry.reference_id for entry in found["baselines"].values())
    assert graph.setups[0].tables == ("1",)
    assert "1 name" in graph.notices[0]
    assert "HKE" in {entry.name for entry in graph.experiments.baselines}
    assert sent["tables"] == [PAPER.tables[0].markdown]
    assert json.dumps(sent).count("61.2") == 1


def test_an_experiment_without_names_takes_those_of_its_section():
    assert set(named(graph_with()[0])["baselines"]) == {"SnapCut", "HKE", "StreamCut"}


def test_under_evidence_only_the_names_stay_and_no_prose_of_the_model_does():
    graph, _ = graph_with(
        label=VERDICT, detail=VERDICT, quote=VERDICT, baselines=["HKE", VERDICT], tables=[VERDICT]
    )
    dossier = assessed().but(extracted=graph, assessments=[])
    policy = dossier.choices.policy.but(evidence_only=True)
    shown = visible(dossier.but(choices=dossier.choices.but(policy=policy)))
    assert VERDICT not in shown.model_dump_json()
    assert set(named(shown.graph)["baselines"]) == {"HKE"}


@pytest.mark.parametrize("room", [0, 300, 1500, 3000])
def test_tables_fit_the_room_and_a_notice_names_those_left_out(room):
    tables = [PAPER.tables[0].but(label=str(number)) for number in range(1, 20)]
    sections, sent, notices = fit_paper(PAPER.but(tables=tables), room)
    assert sum(len(json.dumps(part, ensure_ascii=False)) for part in (sections, sent)) <= room + 4
    assert sent == [table.markdown for table in tables[: len(sent)]]
    assert bool(sent) == (room > 1000)
    assert notices[-1].endswith("18, 19.")


def test_no_table_of_an_appendix_is_sent():
    paper = cache_paper("\n## Appendix A\n\nTable 2: More.\n\n| A | B |\n|---|---|\n| x | 1.5 |\n")
    assert len(paper.tables) == 2
    assert fit_paper(paper, 10**6)[1] == [paper.tables[0].markdown]
