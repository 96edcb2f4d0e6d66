import re
import subprocess
import sys
import threading

import pytest

from graphmind.core.export.bundle import to_bundle
from graphmind.core.library import Library
from graphmind.core.records.policy import Policy
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.support.settings import LlmSettings, Settings, save_settings
from graphmind.core.workflows import adding
from helpers.arxiv import feed
from helpers.library_sources import serve_library_sources
from helpers.pages import field, finish, open_page, press, shown
from helpers.records import change_elsewhere, small_paper, store_assessed, stored
from helpers.server import serve

pytestmark = pytest.mark.slow


LATEX = rb"\documentclass{article}\title{T}\begin{document}\section{Idea}We prune.\end{document}"


def upload(page, *files):
    return page.file_uploader[0].set_value([(*file, "text/plain") for file in files]).run()


def names(page):
    links = [link.proto for link in page.get("page_link")]
    return [link.label for link in links if link.page == "assessment"][1:]


def test_several_files_are_stored_and_assessed_and_a_repeat_finds_the_first(started):
    page = upload(open_page("papers"), ("a.md", b"# A"), ("b.md", b"# B"), ("again.md", b"# A"))
    assert [paper.name for paper in Workspace().overviews()] == ["b.md", "a.md"]
    assert [engine for _, engine in started] == ["local", "local"]
    assert "already here, as “a.md”" in shown(page)


@pytest.mark.parametrize(("share_text", "engine"), [(True, "llm"), (False, "local")])
def test_a_new_paper_goes_to_the_language_model_only_if_it_may(started, share_text, engine):
    llm = LlmSettings(base_url="http://127.0.0.1:9/v1")
    save_settings(Settings(engine="llm", llm=llm, share_text=share_text))
    upload(open_page("papers"), ("a.md", b"# A"))
    assert started[0][1] == engine


def test_a_bundle_is_imported_and_a_bad_one_does_not_stop_the_rest(started):
    paper = store_assessed()
    bundle = to_bundle(stored(paper)).encode()
    page = upload(open_page("papers"), ("bad.json", b"{"), ("bundle.json", bundle))
    assert re.search("bad.json.*Not added.*This file is not JSON", shown(page))
    assert Workspace().overviews()[0].name == f"{stored(paper).name} (imported)"
    assert [paper.state for paper in Workspace().overviews()] == ["Assessed", "Assessed"]
    assert started == []


def test_a_pasted_abstract_needs_its_title(started):
    page = open_page("papers")
    field(page, "Abstract").set_value("We prune.")
    assert "Give both a title and an abstract" in shown(press(page, "Add and assess"))
    field(page, "Title").set_value("Pruning")
    assert names(press(page, "Add and assess")) == ["Pruning"]


def test_an_arxiv_paper_is_found_by_title_and_starts_online(started, monkeypatch):
    def answer(request):
        return LATEX if request.path.startswith("/src") else feed(("2101.00001", "On pruning"))

    with serve(answer) as arxiv:
        monkeypatch.setenv("GRAPHMIND_ARXIV_URL", arxiv.url)
        page = open_page("papers")
        field(page, "arXiv id").set_value("pruning")
        assert names(press(press(page, "Find"), "Add")) == ["On pruning"]
    assert stored(started[0][0]).choices.policy.sharing.queries


def test_the_example_opens_in_one_click(started):
    page = press(open_page("papers"), "Open the example")
    [(paper, _)] = started
    assert stored(paper).example
    assert paper in page.query_params["paper"]


def test_the_first_run_offers_the_library(monkeypatch):
    with serve_library_sources(monkeypatch):
        page = finish(press(open_page("papers"), "Download the library"), "library")
    assert f"{len(Library.default())} papers added" in shown(page)


def test_a_row_shows_its_state():
    store_assessed()
    text = shown(open_page("papers"))
    assert "Assessed" in text


def test_search_looks_beyond_the_first_page():
    for number in range(14):
        store_assessed(small_paper(f"Étude {number}"))
    page = open_page("papers")
    assert len(names(page)) == 12
    assert names(field(page, "Search").set_value("etude 0").run()) == ["Étude 10", "Étude 0"]


def test_rename_and_delete():
    paper = store_assessed()
    page = open_page("papers").menu_button[0].click("Rename").run()
    field(page, "Name").set_value("Submission 12")
    assert names(press(page, "Save")) == ["Submission 12"]
    press(page.menu_button[0].click("Delete").run(), "Keep it")
    assert paper in Workspace()
    press(page.menu_button[0].click("Delete").run(), "Delete")
    assert paper not in Workspace()


def test_running_work_can_be_cancelled():
    def work(job):
        job.report("Finding related work", 0.5)
        reported.set()
        job.cancelled.wait()

    reported = threading.Event()
    job = paper_jobs.start(store_assessed(), work)
    try:
        reported.wait()
        page = open_page("papers")
        assert "Finding related work" in page.get("progress")[0].proto.text
        press(page, "Cancel")
        assert job.cancelled.is_set()
    finally:
        job.cancelled.set()
        job.done.wait()


def test_the_first_page_imports_nothing_heavy():
    heavy = {"torch", "sentence_transformers", "pandas", "pyvis", "openai", "scipy", "sklearn"}
    code = "import sys, graphmind.app, graphmind.pages.papers; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert heavy.isdisjoint(imported.stdout.decode().split())


def test_a_paper_without_a_date_says_so_until_a_venue_is_picked():
    paper = store_assessed()
    change_elsewhere(paper, policy=Policy())
    assert "No submission date" in shown(open_page("papers"))
    page = press(open_page("related", paper=paper), "Details and date")
    field(page, "Submitted to").select("ICML 2025")
    assert "ICML 2025 · Submitted 2025-01-30" in shown(press(page, "Save"))
    assert stored(paper).choices.policy.window_months == 4
    assert "No submission date" not in shown(open_page("papers"))


def test_the_question_of_the_venue_is_answered_for_the_chosen_papers_only(started):
    first, second = (adding.add_abstract(title, "We prune noisy data.").id for title in "AB")
    page = open_page("papers")
    field(page, "Papers").set_value([])
    assert "at least one paper" in shown(press(page, "I don't know"))
    field(page, "Papers").set_value([first])
    assert "Where was “B” submitted?" in shown(press(page, "I don't know"))
    field(page, "Submitted to").set_value("ICLR 2024")
    assert "submitted?" not in shown(press(page, "Save and assess"))
    assert [stored(paper).choices.policy.venue for paper in (first, second)] == ["", "ICLR 2024"]
    assert started == [(second, "local")]
