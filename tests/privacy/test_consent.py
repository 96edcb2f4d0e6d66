"""Text goes only where the user agreed that it may."""

import json

import pytest
from click.testing import CliRunner

from graphmind.core import example
from graphmind.core.benchmark import launching
from graphmind.core.benchmark.methods import Setup
from graphmind.core.benchmark.methods.pipelined import gate_for, settings_for
from graphmind.core.benchmark.tournament import cases
from graphmind.core.cli import main
from graphmind.core.privacy.consent import stays_on_this_machine
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.policy import Policy, Sharing
from graphmind.core.records.reviews import Review
from graphmind.core.store.reviews import add_reviews
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import NotPermitted
from graphmind.core.support.settings import LlmSettings, home, load_key, load_settings
from graphmind.core.workflows import adding, assessing, papers, preferences
from graphmind.core.workflows.paper_files import Options
from graphmind.core.workflows.setup import default_policy, make_sources
from helpers.llm import serve_llm
from helpers.pages import open_page, shown
from helpers.records import change_elsewhere, store_assessed, stored

A = LlmSettings(base_url="http://127.0.0.1:11434/v1", extraction_model="m", assessment_model="m")
OTHERS = [A.but(base_url="https://b.invalid/v1"), A.but(assessment_model="gpt-oss:120b-cloud")]


def new_paper_may_be_sent(content=b"# A paper"):
    return assessing.may_send_text(papers.get(adding.add_file(content, "a.md").id))


@pytest.mark.parametrize("other", OTHERS)
def test_a_default_consent_does_not_follow_to_another_destination(other):
    preferences.save(llm=A, share_text=True)
    assert new_paper_may_be_sent(b"# One")
    assert "until you allow" in " ".join(preferences.save(llm=other))
    assert not new_paper_may_be_sent(b"# Two")
    assert preferences.save(share_text=True) == []
    assert new_paper_may_be_sent(b"# Three")


def test_a_default_saved_by_the_first_release_holds_for_its_own_endpoint_only(monkeypatch):
    (home() / "settings.json").write_text(json.dumps({"share_text": True, "llm": dict(A)}))
    assert new_paper_may_be_sent(b"# One")
    monkeypatch.setenv("GRAPHMIND_LLM_BASE_URL", "https://b.invalid/v1")
    assert not new_paper_may_be_sent(b"# Two")


@pytest.mark.parametrize(
    ("model", "stays"),
    [("llama3:8b", True), ("cloudy", True), ("gpt-oss:20b-cloud", False), ("glm-4.6:cloud", False)],
)
def test_a_cloud_model_is_remote(model, stays):
    assert stays_on_this_machine(A.but(extraction_model=model)) == stays


def test_a_cloud_model_gets_nothing_offline_or_from_a_tournament_and_a_benchmark_names_it():
    with serve_llm() as llm:
        preferences.save(llm=llm.settings, share_text=True)
        paper = store_assessed()
        change_elsewhere(paper, policy=default_policy(load_settings()))
        add_reviews(Workspace(), paper, [Review(text="Not new.")])

        setup = Setup(method="basic", engine="llm", model="large-cloud")
        gate_for(setup).send_text(settings_for(setup).llm, "A public abstract")
        assert papers.requests()[0].destination.startswith("ollama.com")

        preferences.save(llm=llm.settings.but(assessment_model="large-cloud"))
        command = ["assess", str(example.PAPER), "--offline", "--engine", "llm"]
        assert "ollama.com" in CliRunner().invoke(main, command).stderr
        assert not assessing.may_send_text(stored(paper))
        judge, endpoint = launching.make_judge("llm")
        assert cases.permitted(cases.workspace_cases(), endpoint) == []
        with pytest.raises(NotPermitted):
            launching.hold_tournament("T", judge, cases.workspace_cases(), lambda _: None)
        assert llm.calls == []


def test_the_user_is_told_when_a_new_address_erases_the_key():
    preferences.save(llm=A, llm_key="secret")
    assert preferences.save(llm=A.but(concurrency=2)) == []
    assert "erased" in preferences.save(llm=A.but(base_url=f"{A.base_url}/other"))[0]
    assert load_key("llm") is None


@pytest.mark.slow
def test_an_unknown_setting_is_named(caplog):
    (home() / "settings.json").write_text('{"evidence-only": true, "llm": {"url": ""}}')
    load_settings()
    for text in (caplog.text, shown(open_page("papers"))):
        assert all(part in text for part in ("“evidence-only”", "“evidence_only”?", "“llm.url”"))


def sources_asked(policy):
    sources = make_sources(load_settings(), Gate(policy.sharing))
    return [source.name for source in sources if source.skip_reason() is None]


def test_a_stored_consent_to_semantic_scholar_does_not_extend_to_openalex():
    (home() / "settings.json").write_text('{"share_queries": true}')
    old = Policy.model_validate_json('{"sharing": {"queries": true, "llm_endpoint": null}}')
    by_command = Options(settings=load_settings()).policy(public=False)
    for policy in (old, default_policy(load_settings()), by_command):
        assert sources_asked(policy) == ["Semantic Scholar"]


@pytest.mark.parametrize(
    ("flags", "asked"),
    [
        ({"online": True}, ["Semantic Scholar", "OpenAlex"]),
        ({"services": ["OpenAlex"]}, ["OpenAlex"]),
        ({"online": True, "services": ["Semantic Scholar"]}, ["Semantic Scholar"]),
        ({"online": False}, []),
    ],
)
def test_a_command_asks_the_services_that_it_names(flags, asked):
    assert sources_asked(Options(settings=load_settings(), **flags).policy(public=True)) == asked


def test_allowing_openalex_makes_an_assessment_out_of_date():
    paper = store_assessed()
    policy = stored(paper).choices.policy
    assert not stored(paper).out_of_date
    change_elsewhere(paper, policy=policy.but(sharing=Sharing(openalex=True)))
    assert stored(paper).out_of_date
