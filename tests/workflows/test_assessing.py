import subprocess
import sys
import threading

import pytest

from graphmind.core.library import Library
from graphmind.core.records.neighbours import GROUPS, Work
from graphmind.core.records.policy import Sharing
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import Cancelled
from graphmind.core.support.jobs import Job, Jobs
from graphmind.core.workflows import assessing
from graphmind.core.workflows.adding import add_example, add_file
from graphmind.core.workflows.assessing import assess_stored
from helpers.fakes import small_graph
from helpers.llm import serve_llm
from helpers.records import small_paper, store_assessed
from helpers.server import Reply, serve

pytestmark = pytest.mark.slow


@pytest.fixture
def workspace():
    return Workspace()


@pytest.fixture
def paper(workspace):
    return add_example().id


@pytest.fixture
def services(monkeypatch):
    with serve_llm() as llm, serve(lambda _: Reply({"message": "Forbidden"}, 403)) as scholar:
        for name, value in {
            **llm.environment,
            "GRAPHMIND_SEMANTIC_SCHOLAR_URL": scholar.url,
        }.items():
            monkeypatch.setenv(name, value)
        yield llm, scholar


def share(workspace, paper, **sharing):
    dossier = workspace.get(paper)
    policy = dossier.choices.policy.but(sharing=Sharing(**sharing))
    workspace.choose(paper, dossier.revision, dossier.choices.but(policy=policy))


def test_the_example_shows_the_whole_product(workspace, paper):
    assess_stored(paper, "local", Job())
    dossier = Workspace().get(paper)
    assert (dossier.state, dossier.graph.problems()) == ("Assessed", [])
    assert all(dossier.neighbourhood.in_group(group) for group in GROUPS)
    closest = (f.matches[0].candidate for f in dossier.findings if f.overlap != "none")
    uncited = next(candidate for candidate in closest if candidate.cited is False)
    assert uncited.work.title in dossier.assessment.rationale.as_text()


def test_an_edit_outdates_the_assessment_until_the_next_run(workspace, paper):
    dossier = assess_stored(paper, "local", Job())
    history, claim = dossier.choices.graph_edits, dossier.graph.of_type("claim")[0]
    moved = history.then(history.now.move({claim.id: (5, 5)}))
    assert not workspace.choose(paper, 0, dossier.choices.but(graph_edits=moved)).out_of_date
    removed = moved.then(moved.now.remove(dossier.extracted, claim.id))
    assert workspace.choose(paper, 1, dossier.choices.but(graph_edits=removed)).out_of_date

    dossier = assess_stored(paper, "local", Job())
    before, after = dossier.assessments
    assert (dossier.state, len(after.findings)) == ("Assessed", len(before.findings) - 1)


def test_an_offline_paper_makes_no_request(workspace, paper, services):
    llm, scholar = services
    assert assess_stored(paper, "local", Job()).state == "Assessed"
    assert "may not be sent" in assess_stored(paper, "llm", Job()).error
    assert (llm.calls, scholar.requests, workspace.requests()) == ([], [], [])


def test_every_request_that_leaves_is_logged(workspace, paper, services):
    llm, scholar = services
    share(workspace, paper, queries=True, llm_endpoint=llm.settings.base_url)
    assert assess_stored(paper, "llm", Job()).assessment.provenance.engine == "llm"
    kinds = [request.kind for request in workspace.requests(paper)]
    assert kinds.count("text") == len(llm.calls) > 0
    assert kinds.count("query") == len(scholar.requests) > 0


def test_a_failed_reply_keeps_the_finished_stages_and_gives_no_label(workspace, paper, services):
    llm, _ = services
    llm.script["evidence"] = Reply({"error": {"message": "no"}}, 401)
    share(workspace, paper, llm_endpoint=llm.settings.base_url)
    dossier = assess_stored(paper, "llm", Job())
    assert (dossier.state, dossier.assessment) == ("Failed", None)
    assert dossier.graph
    assert dossier.neighbourhood.neighbours


def test_an_unreadable_file_is_a_failed_paper_that_names_the_cause(workspace):
    paper = add_file(b"<!doctype html><html><body>Sign in</body></html>", "a.pdf").id
    assess_stored(paper, "local", Job())
    (overview,) = workspace.overviews()
    assert overview.state == "Failed"
    assert "HTML" in overview.error


def test_a_cancelled_run_is_no_failure(workspace, paper):
    job = Job()
    job.cancelled.set()
    with pytest.raises(Cancelled):
        assess_stored(paper, "local", job)
    assert workspace.get(paper).state == "Not assessed"


def test_a_key_has_one_job_at_a_time_and_a_bug_shows_no_traceback():
    jobs, release = Jobs(workers=1), threading.Event()
    job = jobs.start("key", lambda _: release.wait() and {}["internal name"])
    assert jobs.start("key", lambda _: None) is job
    release.set()
    assert job.done.wait(10)
    assert "fault of its own" in job.error


def test_a_waiting_job_ends_when_cancelled_and_a_stopping_one_can_be_started_again():
    jobs, begun, release, ran = Jobs(workers=1), threading.Event(), threading.Event(), []
    jobs.start("a", lambda _: begun.set() or release.wait(10))
    jobs.start("b", lambda _: ran.append("b"))
    assert begun.wait(10)
    jobs.cancel("a")
    jobs.cancel("b")
    assert jobs.running("a")
    assert not jobs.running("b")
    again = jobs.start("a", lambda _: ran.append("a"))
    release.set()
    assert again.done.wait(10)
    assert ran == ["a"]


def test_stopping_the_server_cancels_its_jobs():
    script = """
from graphmind.core.support.jobs import Jobs
jobs = Jobs(workers=1)
jobs.start("running", lambda job: job.cancelled.wait(10))
jobs.start("waiting", lambda job: print("ran"))
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b""


def test_deleting_a_paper_during_its_run_is_no_failure(workspace, paper, monkeypatch):
    job = Job()

    def delete(_engine, _paper):
        job.cancelled.set()
        workspace.delete(paper)
        return small_graph()

    monkeypatch.setattr("graphmind.core.engines.local.LocalEngine.extract_graph", delete)
    with pytest.raises(Cancelled):
        assess_stored(paper, "local", job)


def test_a_run_that_fails_after_its_graph_leaves_the_finished_result_whole(workspace, services):
    llm, _ = services
    paper = store_assessed()
    share(workspace, paper, llm_endpoint=llm.settings.base_url)
    before = workspace.get(paper)
    llm.script["evidence"] = Reply({"error": {"message": "no"}}, 401)
    after = assess_stored(paper, "llm", Job())
    assert llm.calls_to("graph")
    assert (after.state, after.out_of_date) == ("Failed", False)
    assert after.but(error="").model_dump() == before.model_dump()


def test_only_work_that_the_process_cut_off_is_resumed(workspace, monkeypatch):
    cut_off, cancelled = (store_assessed(small_paper(title)) for title in "AB")
    jobs, ran = Jobs(workers=2), []
    monkeypatch.setattr(assessing, "paper_jobs", jobs)
    monkeypatch.setattr(assessing, "assess_stored", lambda _, __, job: job.cancelled.wait(10))
    started = [assessing.start_assessment(paper, "llm") for paper in (cut_off, cancelled)]
    jobs.cancel(cancelled)
    jobs._cancel_all()
    assert all(job.done.wait(10) for job in started)

    monkeypatch.setattr(assessing, "assess_stored", lambda *call: ran.append(call[:2]))
    assessing.resume()
    assert jobs.last(cut_off).done.wait(10)
    assert (ran, workspace.queued()) == ([(cut_off, "llm")], {})


def test_a_new_library_puts_papers_behind_until_they_are_assessed_again(workspace):
    paper = store_assessed()
    assess_stored(paper, "local", Job())
    assert assessing.behind(workspace.overviews()) == []
    Library.default().add([Work(id="a", title="Coresets for pruning", year=2019)])
    assert assessing.behind(workspace.overviews()) == [paper]
    assess_stored(paper, "local", Job())
    assert assessing.behind(workspace.overviews()) == []


def test_superseded_stages_are_pruned_and_a_better_reader_reads_again(workspace, paper):
    dossier = assess_stored(paper, "local", Job())
    before = workspace.stages(paper)
    policy = dossier.choices.policy.but(window_months=5)
    workspace.choose(paper, dossier.revision, dossier.choices.but(policy=policy))
    worse = dossier.as_read.but(references=dossier.as_read.references[:2])
    workspace.record(paper, as_read=worse, read_by="an older reader")
    assert assess_stored(paper, "local", Job()).as_read == dossier.as_read
    assert len(workspace.stages(paper)) == len(before)
    assert workspace.stages(paper).keys() != before.keys()
