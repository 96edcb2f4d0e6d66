import pytest

from graphmind.core.library import Added, Library
from graphmind.core.sources.anthologies import fetch
from graphmind.core.support.errors import Cancelled, ServiceUnavailable
from helpers.anthologies import (
    ACL,
    EVENT_XML,
    ML,
    joint_proceedings,
    ml_anthology_file,
    quota_used_up,
    serve_anthologies,
)
from helpers.server import Reply

SECOND = (ML, "data/papers/colt-2022.json.gz")


@pytest.fixture
def github(monkeypatch):
    with serve_anthologies(monkeypatch) as server:
        yield server


def downloads(server):
    return [r.path.rpartition("/")[2] for r in server.requests if "/HEAD/" in r.path]


@pytest.mark.slow
def test_both_anthologies_arrive_with_progress(github):
    steps = []
    fetched = fetch(Library.default(), steps.append)
    assert (fetched.added, fetched.problems) == (Added(new=4), ())
    assert [(step.done, step.total) for step in steps] == [(0, 3), (1, 3), (2, 3)]
    assert Library.default().coverage() == {"colt": {2022: 3}, "acl": {2019: 1}}


@pytest.mark.slow
def test_a_cancelled_download_resumes(github):
    def cancel(progress):
        if progress.done == 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        fetch(Library.default(), cancel)
    assert len(Library.default()) == 2
    steps = []
    assert fetch(Library.default(), steps.append).added == Added(new=2)
    assert steps[0].done == 1
    assert downloads(github) == ["colt-2021.json.gz", "colt-2022.json.gz", "P19.xml"]


@pytest.mark.slow
def test_a_second_run_takes_only_what_changed(github):
    fetch(Library.default())
    github.files[SECOND] = ml_anthology_file("Sparse Regression", "Private Learning")
    assert fetch(Library.default()).added == Added(new=1, known=1)
    assert downloads(github)[3:] == ["colt-2022.json.gz"]


def test_an_outage_says_so_and_keeps_what_arrived(github):
    github.files[SECOND] = Reply(status=503, headers={"Retry-After": 0})
    with pytest.raises(ServiceUnavailable, match=r"503.*resumes"):
        fetch(Library.default())
    assert len(Library.default()) == 2


def test_a_damaged_file_is_reported_and_the_rest_arrive(github):
    github.files[SECOND] = github.files[SECOND][:-20]
    fetched = fetch(Library.default())
    assert fetched.added == Added(new=3)
    assert "colt-2022.json.gz" in fetched.problems[0]
    assert fetch(Library.default()).problems  # It was not marked as done.


def test_a_repository_without_papers_is_not_a_finished_download(github):
    del github.files[ACL, "data/xml/P19.xml"]
    with pytest.raises(ServiceUnavailable, match="have moved"):
        fetch(Library.default())


def test_an_event_without_papers_is_no_fault_and_its_joint_proceedings_arrive(github):
    for year, host, guest in [(2024, "lrec", "coling"), (2025, "ijcnlp", "aacl")]:
        github.files[ACL, f"data/xml/{year}.{guest}.xml"] = EVENT_XML.format(collection=guest)
        github.files[ACL, f"data/xml/{year}.{host}.xml"] = joint_proceedings(year, host, guest)
    assert fetch(Library.default()).problems == ()
    coverage = Library.default().coverage()
    assert (coverage["coling"], coverage["aacl"]) == ({2024: 1}, {2025: 1})
    github.requests.clear()
    assert fetch(Library.default()).added == Added()
    assert downloads(github) == []


def test_throttling_is_waited_out(github, clock):
    def throttle(progress):
        if progress.done == 1:
            github.refusals = [Reply("429: Too Many Requests", 429)] * 4

    github.refusals = [quota_used_up(300)]
    assert fetch(Library.default(), throttle).added == Added(new=4)
    assert [int(wait) for wait in clock.waits] == [300, 10, 20, 40, 80]


@pytest.mark.parametrize(
    ("refusal", "when"), [(quota_used_up(2400), "40 minutes"), (Reply("No", 403), "an hour")]
)
def test_a_longer_limit_says_when_to_resume(github, refusal, when):
    github.refusals = [refusal] * 3
    with pytest.raises(ServiceUnavailable, match=f"Try again in {when}. The download resumes"):
        fetch(Library.default())
