"""The rules on what pages, exports and the terminal may show."""

import json
import re

import pytest
from click.testing import CliRunner

from graphmind.core.cli import main
from graphmind.core.privacy.evidence_only import visible_report
from graphmind.core.records.assessment import Rationale, Report, Statement
from graphmind.core.records.matches import YOUR_PAPERS, Match
from graphmind.core.records.neighbours import Summary
from graphmind.core.records.policy import Sharing
from graphmind.core.records.reviews import Review
from graphmind.core.store.matches import save_matches
from graphmind.core.store.reviews import add_reviews
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.files import to_csv
from graphmind.core.support.settings import LlmSettings
from graphmind.core.workflows import adding, gates, papers, preferences
from helpers.everywhere import everywhere, exports, places
from helpers.records import (
    CLAIM,
    change_elsewhere,
    rule,
    small_graph,
    small_neighbourhood,
    small_paper,
    store_assessed,
    stored,
)

LLM = LlmSettings(base_url="https://llm.invalid/v1")
ESCAPES = "Red \x1b[31malert\x1b]0;title\x07 \x9b2J\rover"
CONTROL = re.compile("[\x07\x1b\x9b]|\r(?!\n)")


def set_policy(paper, **changes):
    change_elsewhere(paper, policy=stored(paper).choices.policy.but(**changes))


def by_a_model(run, said):
    """`said` stands in every field that a language model writes."""
    points = [Statement(text=said)]
    return run.but(
        rationale=Rationale(
            summary=said, evidence_for=points, evidence_against=points, conclusion=said
        ),
        findings=[
            finding.but(explanation=said, claim=finding.claim.but(label=said))
            for finding in run.findings
        ],
        provenance=run.provenance.but(engine="llm", model="large"),
    )


@pytest.mark.slow
def test_evidence_only_hides_every_verdict_everywhere_and_loses_none():
    paper, said = store_assessed(), "Plainly not novel, quoth the model."
    before = stored(paper)
    summaries = [
        Summary(work_id=n.work.id, stance=n.stance, text=said)
        for n in before.neighbourhood.neighbours
    ]
    graph = before.extracted.but(nodes=[n.but(label=said, detail=said) for n in before.graph.nodes])
    rule(paper, graph.node("claim-1"), "new")
    run = by_a_model(before.assessment, said)
    run = run.but(rationale=run.rationale.but(summary="Old hat, quoth the model."))
    Workspace().record(paper, run, extracted=graph, found=before.found.but(summaries=summaries))
    add_reviews(Workspace(), paper, [Review(text="Not new.")])
    set_policy(paper, sharing=Sharing(llm_endpoint=LLM.base_url))
    gates.for_paper(paper).send_text(LLM, f"Judge this: {said}")
    board = {"tournament": YOUR_PAPERS, "judge": "llm", "model": "large", "paper": paper}
    sides = {"left": "Human", "right": "GraphMind", "winner": "left"}
    save_matches(Workspace(), [Match(**board, **sides, id="1", explanation=said)])

    set_policy(paper, evidence_only=True)
    verdict = f'quoth|So it is old|"probability"|{before.verdict.headline}'
    found = everywhere(paper)
    assert places(found, f"{verdict}|None was found[.]") == []
    assert len(places(found, "We drop bad examples")) > 4  # The evidence stays.

    set_policy(paper, evidence_only=False)
    assert {"Markdown", "HTML", "Bundle"} <= {*places(exports(paper), verdict)}


def test_of_a_model_only_the_sentences_that_it_picked_are_shown():
    dossier = stored(store_assessed(verdict=None))
    run = by_a_model(dossier.assessment, "My score is 2 of 10.")
    parts = {name: getattr(dossier, name) for name in ("paper", "graph", "neighbourhood")}
    shown = visible_report(Report(**parts, assessment=run))
    assert "2 of 10" not in shown.model_dump_json()
    (finding,) = shown.assessment.findings
    assert (finding.claim.label, finding.matches[0].sentence) == (CLAIM, "We drop bad examples.")


def test_the_default_of_evidence_only_covers_bundles_and_the_example():
    bundle = exports(store_assessed())["Bundle"].encode()
    preferences.save(evidence_only=True)
    assert papers.get(adding.add_bundle(bundle).id).verdict is None
    assert papers.get(adding.add_example().id).choices.policy.evidence_only


@pytest.mark.slow
def test_a_colleagues_verdict_notes_and_requests_are_never_mine(tmp_path, monkeypatch):
    paper = store_assessed()
    change_elsewhere(paper, own_verdict="novel", notes="Their own words")
    gates.for_user(paper).send_query("https://search.invalid", "their query")
    bundle = exports(paper)["Bundle"].encode()

    monkeypatch.setenv("GRAPHMIND_HOME", str(tmp_path / "mine"))
    imported = adding.add_bundle(bundle).id
    found = everywhere(imported)
    assert places(found, "You: Novel|reviewer's view") == []
    assert "Colleague: Novel" in found["papers"]
    assert {*places(found, "Their own words")} <= {*places(found, "(?i)colleague")}
    assert "Their own words" in found["assessment"]
    assert sorted(places(found, "their query")) == ["Bundle", "the paper's log"]
    assert "A colleague" in found["the paper's log"]
    assert papers.requests() == []


def test_escape_codes_stay_inert_in_every_export():
    paper = small_paper(ESCAPES)
    found = exports(
        store_assessed(paper, small_graph(paper, ESCAPES), small_neighbourhood(ESCAPES))
    )
    found["CSV"] = to_csv(["name"], [{"name": ESCAPES}]).decode()
    assert places(found, CONTROL) == []
    assert places(found, "alert") == list(found)
    assert json.loads(found["Bundle"])


@pytest.mark.slow
def test_escape_codes_stay_inert_in_the_terminal(tmp_path):
    votes = tmp_path / "votes.csv"
    votes.write_text(f'left,right,winner\n"{ESCAPES}",B,left\nB,"{ESCAPES}",left\n', "utf-8")
    for arguments in (["rank", str(votes)], ["parse", str(tmp_path / ESCAPES)]):
        output = CliRunner().invoke(main, arguments, color=True).output
        assert "alert" in output
        assert not CONTROL.search(re.sub("\x1b\\[[01]m", "", output))
