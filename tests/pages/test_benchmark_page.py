import pytest
import streamlit as st

from graphmind.components.benchmark import case
from graphmind.core.benchmark import installed_sets, launching, saved_runs, tags
from graphmind.core.benchmark.selection import select
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.jobs import long_jobs
from graphmind.core.workflows import assessing
from helpers.benchmark import import_run, run_methods, scored, write_set
from helpers.llm import rejection, serve_llm
from helpers.pages import field, open_page, press, saved_field, shown, type_into
from helpers.server import Reply, serve

pytestmark = pytest.mark.slow


HOSTILE = "<img src=x onerror=alert(1)> **bold**"


@pytest.fixture(autouse=True)
def shipped(tmp_path, monkeypatch):
    """An empty folder in place of the shipped runs."""
    st.cache_resource.clear()
    monkeypatch.setattr(saved_runs, "SHIPPED", tmp_path / "shipped")
    return tmp_path / "shipped"


@pytest.fixture
def shipped_set(tmp_path, shipped):
    """The file of a set on which one run ships. Paper 0 is that run's one error."""
    path = write_set(tmp_path, [scored(0, title=HOSTILE), scored(1), scored(2)])
    run = import_run(path, [0.9, 0.8, 0.3])
    saved_runs.publish(run, shipped)
    saved_runs.delete_run(run)
    return path


def finish(page):
    long_jobs.last(launching.RUN_JOB).done.wait()
    return page.run()


def test_without_results_the_page_leads_to_a_run():
    assert "No data set is installed" in shown(
        press(open_page("benchmark", view="Results"), "Start a run")
    )


def test_every_method_and_measure_can_be_drawn(shipped_set):
    page = open_page("benchmark", view="Results")
    for method in field(page, "Method").options:
        assert "Majority class (rule)" in shown(field(page, "Method").select(method).run())
    for metric in ("precision", "spearman_others"):
        assert "Breakdown" in shown(field(page, "Measure").select(metric).run())
    assert "spearman_others" in page.query_params["measure"]


def test_a_corrected_set_is_a_version_of_its_own_and_keeps_its_tags(tmp_path):
    import_run(write_set(tmp_path, [scored(0), scored(1)]), [0.9, 0.8])
    tags.set_cause("toy", scored(0), "Too easy")
    corrected = import_run(write_set(tmp_path, [scored(0), scored(1, label=0)]), [0.9, 0.8])
    import_run(other := write_set(tmp_path, [scored(0), scored(2)], name="other"), [0.9, 0.8])
    page = open_page("benchmark", view="Error browser", papers=corrected.header.scope.key)
    assert len(set(field(page, "Papers").options)) == 3
    assert "All errors: 2 papers" in shown(page)
    assert "Too easy (1)" in shown(page)
    assert "Too easy (1)" not in shown(
        field(page, "Papers").select(select(str(other), "test").scope.key).run()
    )


def test_a_method_that_cannot_be_trained_does_not_stop_the_others(tmp_path):
    installed_sets.install_file(write_set(tmp_path, [scored(0), scored(1)]))
    page = open_page("benchmark", view="Run")
    page.multiselect[0].set_value(["tfidf", "basic"])
    field(page, "At most").set_value(1)
    text = shown(finish(press(page, "Start the run")))
    assert "TF-IDF learns from a train split" in text
    assert "--train" not in text
    assert [(r.header.setup.method, len(r.rows)) for r in saved_runs.own_runs()] == [("basic", 1)]
    assert "No data set is installed" in shown(press(page, "Remove, but keep its runs"))


def test_a_shipped_case_gains_its_texts_when_the_set_is_installed(shipped_set, monkeypatch):
    page = open_page("benchmark", view="Error browser")
    assert "&lt;img src=x" in shown(page)
    assert "openreview.net/forum?id=forum00000" in shown(page)
    assert "Opinion 0 on 0" not in shown(page)

    installed_sets.install_file(shipped_set)
    assert "Opinion 0 on 0" in shown(page.run())
    assert "Training is costly" in shown(page)

    opened = []
    monkeypatch.setattr(assessing, "start_if_unassessed", opened.append)
    monkeypatch.setattr(case, "go_to", lambda page, paper: opened.append(paper))
    press(page, "Open in the workspace")
    assert opened == [Workspace().overviews()[0].id] * 2


def test_a_case_can_be_fetched_and_an_outage_is_explained(shipped_set, monkeypatch):
    content = {"title": {"value": "T"}, "abstract": {"value": "As fetched."}}
    note = {
        "id": "forum00000",
        "forum": "forum00000",
        "content": content,
        "invitations": ["V/-/Submission"],
    }
    with serve(lambda _: Reply({}, 403)) as server:
        monkeypatch.setenv("GRAPHMIND_OPENREVIEW_URL", server.url)
        page = open_page("benchmark", view="Error browser")
        assert not server.requests
        assert "OpenReview" in press(page, "Fetch from OpenReview").error[0].value
        server.answer = lambda _: {"notes": [note]}
        assert "As fetched." in shown(press(page, "Fetch from OpenReview"))


def cause(page):
    return saved_field(page, "Cause")["state"]["stored"]["text"]


def test_a_tag_stays_with_its_case(shipped_set):
    page = open_page("benchmark", view="Error browser")
    type_into(page, "Cause", text="Logical incoherence")
    assert cause(page.button("cell-both_novel").click().run()) == ""
    assert "Tagged: Logical incoherence (1)" in shown(open_page("benchmark", view="Error browser"))
    assert "No paper matches" in shown(page.button("cell-missed").click().run())
    assert cause(press(page, "Clear the filters")) == "Logical incoherence"
    type_into(page, "Cause", text="")
    assert not tags.causes_of([("toy", scored(0, title=HOSTILE))])


def test_an_llm_run_shows_its_size_first_and_its_failures_can_be_retried(tmp_path, monkeypatch):
    installed_sets.install_file(write_set(tmp_path))
    with serve_llm() as llm:
        for name, value in llm.environment.items():
            monkeypatch.setenv(name, value)
        llm.script["baseline_basic"] = [rejection("No.", 401)]
        page = open_page("benchmark", view="Run")
        page.multiselect[0].set_value(["basic"])
        page.segmented_control("engine").set_value("llm").run()
        assert "8 papers, about 8 requests" in shown(page)
        assert not llm.calls
        assert "8 of 8 papers, 1 failed" in shown(finish(press(page, "Send 8 papers to the LLM")))
        assert "1 paper, about 1 request" in shown(press(page, "Retry the failures"))
    assert len(llm.calls) == 8


def test_deleting_a_run(tmp_path):
    run_methods(write_set(tmp_path), "always-novel")
    assert "Your runs" not in shown(press(open_page("benchmark", view="Run"), "Delete this run"))
    assert not saved_runs.own_runs()
