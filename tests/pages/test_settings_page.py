import pytest

from graphmind.core.library import Library
from graphmind.core.support.settings import (
    LlmSettings,
    Settings,
    load_key,
    load_settings,
    save_key,
    save_settings,
)
from helpers.library_sources import serve_library_sources
from helpers.llm import serve_llm
from helpers.model_servers import serve_models
from helpers.openalex import serve_openalex
from helpers.pages import field, finish, open_page, press, shown
from helpers.records import store_assessed
from helpers.works import WORKS

pytestmark = pytest.mark.slow


def open_tab(name):
    page = open_page("settings")
    page.session_state["tab"] = name
    return page.run()


def test_an_endpoint_is_tested_before_it_is_saved_and_its_key_never_shows():
    with serve_llm() as llm:
        page = open_tab("Services")
        field(page, "Base URL").set_value(llm.settings.base_url)
        field(page, "Extraction model").set_value("small")
        field(page, "Assessment model").set_value("large")
        page.text_input(key="llm-key").set_value("secret")
        assert "large answered" in shown(press(page, "Test the endpoint"))
        assert load_key("llm") is None
        press(page, "Save")
        assert (load_settings().llm.assessment_model, load_key("llm")) == ("large", "secret")
        assert page.text_input(key="llm-key").value == ""


def test_an_endpoint_offers_its_own_models():
    with serve_llm() as llm:
        llm.pages["/v1/models"] = {"data": [{"id": "small"}, {"id": "large"}]}
        page = open_tab("Services")
        field(page, "Base URL").set_value(llm.url)
        press(page, "List its models")
    assert field(page, "Extraction model").options == ["large", "small"]
    field(page, "Extraction model").select("small")
    field(page, "Assessment model").select("large")
    press(page, "Save")
    assert load_settings().llm == llm.settings


def test_with_no_model_on_this_machine_the_page_says_how_to_get_one(monkeypatch):
    with serve_models(monkeypatch):
        text = shown(press(open_tab("Services"), "Find a model on this machine"))
    assert "No model server answered" in text
    assert "ollama.com/download" in text


def test_a_key_does_not_follow_to_another_endpoint():
    save_settings(Settings(llm=LlmSettings(base_url="http://127.0.0.1:8/v1")))
    save_key("llm", "secret")
    page = press(open_tab("Services"), "Save")
    assert load_key("llm") == "secret"
    field(page, "Base URL").set_value("http://127.0.0.1:9/v1")
    press(page, "Save")
    assert load_key("llm") is None


def test_a_wrong_address_is_refused_in_plain_words():
    page = open_tab("Services")
    field(page, "Base URL").set_value("localhost:8080")
    assert "The base URL must start with http" in shown(press(page, "Save"))


def test_defaults_are_saved():
    page = open_tab("Confidentiality")
    field(page, "Concurrent window").set_value(4)
    field(page, "Search queries").check()
    press(page, "Save")
    assert load_settings() == Settings(window_months=4, share_queries=True)
    field(page, "The same, to OpenAlex").check()
    press(page, "Save")
    assert load_settings().share_openalex


def test_the_doctor_asks_the_ticked_service_even_if_the_library_is_damaged(monkeypatch, home):
    monkeypatch.setattr("graphmind.core.models.embeddings.model_ready", lambda: False)
    page = open_tab("Doctor")
    (home / "library").mkdir()
    (home / "library" / "works.db").write_text("garbled " * 100)
    with serve_openalex(monkeypatch) as openalex:
        field(page, "OpenAlex").check()
        text = shown(finish(press(page, "Run the checks"), "doctor"))
    assert len(openalex.requests) == 1
    assert text.index("works.db is damaged") < text.index("Searches left today: 99")


def test_lists_and_loaded_papers_join_the_library_and_show_in_its_coverage():
    paper = store_assessed()
    page = open_page("settings")
    files = [("bad.csv", b"a,b"), ("mine.csv", b"title,year,venue\nBoosting,1997,colt")]
    page.file_uploader[0].set_value([(*file, "text/csv") for file in files]).run()
    text = shown(finish(page, "library"))
    assert "bad.csv needs a header row" in text
    assert "mine.csv: 1 paper added" in text
    press(field(page, "Papers in your workspace").select(paper).run(), "Add 1 paper")
    assert "2 papers from" in shown(page)
    assert Library.default().search_title("Pruning noisy data")[0].year == 2023


def test_a_work_and_then_its_whole_import_are_removed_from_the_library():
    Library.default().add(WORKS, "mine.bib")
    page = open_page("settings")
    page.text_input(key="library-search").set_value("bandits").run()
    press(page.button(key="remove-found-bandits").click().run(), "Remove for good")
    assert "1 paper removed" in shown(finish(page, "library"))
    press(page.button(key="remove-import-1").click().run(), "Remove for good")
    assert "The library is empty" in shown(finish(page, "library"))


def test_preprints_are_downloaded_from_the_settings(monkeypatch):
    with serve_library_sources(monkeypatch):
        page = open_page("settings")
        page.multiselect(key="arxiv-categories").select("cs.LG")
        page.selectbox(key="arxiv-since").select(2025)
        text = shown(finish(press(page, "Download preprints"), "library"))
    assert "5 papers added" in text
    assert "It reaches to about May 2025" in text
    assert "arXiv cs.LG: nothing from before January 2025." in text
