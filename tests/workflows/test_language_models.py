import pytest

from graphmind.core.engines.llm import speed
from graphmind.core.records.paper import Paper, Section
from graphmind.core.support.errors import EngineFailed
from graphmind.core.support.settings import Settings, load_settings, save_key, save_settings
from graphmind.core.workflows import language_models
from helpers.llm import rejection, serve_llm
from helpers.model_servers import PAGES, ROUTER, serve_models
from helpers.server import serve

PAPER = Paper(title="Ice", sections=[Section(heading="Method", text="So it goes. " * 4000)])


def found():
    models = (model for server in language_models.find_servers() for model in server.models)
    return {(model.server, model.name): model.context_tokens for model in models}


@pytest.mark.slow
def test_each_server_lists_its_local_language_models_with_the_context_in_use(monkeypatch):
    with serve_models(monkeypatch, *PAGES):
        assert found() == {
            ("Ollama", "smollm3:3b"): None,
            ("LM Studio", "loaded"): 8192,
            ("LM Studio", "on-disk"): None,
            ("llama.cpp", "model.gguf"): 2048,
        }


@pytest.mark.slow
def test_a_router_gives_the_context_of_each_loaded_model(monkeypatch):
    with serve_models(monkeypatch) as servers:
        servers["llama_cpp"].pages |= ROUTER
        assert found() == {("llama.cpp", "org/tiny:Q8"): 3072, ("llama.cpp", "idle"): None}


@pytest.mark.slow
def test_other_programs_and_closed_ports_are_no_servers(monkeypatch):
    with serve_models(monkeypatch) as servers:
        servers["ollama"].pages["/api/tags"] = "<html>Welcome</html>"
        servers["llama_cpp"].pages["/props"] = ["something", "else"]
        assert language_models.find_servers() == []
    assert language_models.find_servers() == []


@pytest.mark.slow
def test_looking_goes_through_no_proxy(monkeypatch):
    with serve_models(monkeypatch, "ollama"), serve(lambda _: {}) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert found()
    assert not proxy.requests


@pytest.mark.slow
def test_connecting_reads_the_context_of_the_loaded_model_and_keeps_an_old_key_away(monkeypatch):
    save_key("llm", "for-another-server")
    with serve_models(monkeypatch, "ollama") as servers:
        ollama = servers["ollama"]
        loaded = {"models": [{"name": "smollm3:3b", "context_length": 16384}]}
        ollama.script["check"] = lambda _: ollama.pages.update({"/api/ps": loaded})
        language_models.connect(language_models.find_servers()[0].models[0])
    llm = load_settings().llm
    assert (llm.base_url, llm.assessment_model) == (ollama.url, "smollm3:3b")
    assert (llm.method, llm.context_tokens, llm.concurrency) == ("quick", 16384, 1)
    assert "for-another-server" not in str(ollama.calls)
    assert "should take" in language_models.run_forecast(PAPER)


@pytest.mark.slow
def test_a_model_that_does_not_answer_is_not_saved(monkeypatch):
    with serve_models(monkeypatch, "llama_cpp") as servers:
        servers["llama_cpp"].script["*"] = rejection("Out of memory", 500)
        with pytest.raises(EngineFailed, match="Out of memory"):
            language_models.connect(language_models.find_servers()[0].models[0])
    assert load_settings().llm == Settings().llm


def test_an_endpoint_offers_its_own_list():
    with serve_llm() as llm:
        with pytest.raises(EngineFailed, match="has no list of models"):
            language_models.list_models(llm.settings)
        llm.pages["/v1/models"] = {"data": [{"id": "small"}, {"id": "large"}]}
        assert language_models.list_models(llm.settings) == ["large", "small"]


def test_the_expected_time_follows_the_measured_speed_of_that_model(monkeypatch):
    with serve_llm() as llm:
        quick = llm.settings.but(method="quick")
        save_settings(Settings(llm=quick))
        assert "no time estimate" in language_models.run_forecast(PAPER)
        # The reply begins after 10 s, and ends 2 s later. It reads 100 tokens and writes 10.
        clock = iter([0, 10])
        monkeypatch.setattr(speed, "perf_counter", lambda: next(clock, 12))
        assert "reads 10 and writes 5 tokens" in language_models.check_endpoint(quick)
    assert "about 4 minutes" in language_models.run_forecast(PAPER)
    assert language_models.explanation_time() == "about 40 seconds"
    save_settings(Settings(llm=quick.but(method="full")))
    assert "about 2 hours" in language_models.run_forecast(PAPER)
    save_settings(Settings(llm=quick.but(assessment_model="another")))
    assert "no time estimate" in language_models.run_forecast(PAPER)
