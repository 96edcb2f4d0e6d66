import pytest

from graphmind.core.library import Added, Library
from graphmind.core.library.coverage import Coverage
from graphmind.core.support.errors import Cancelled
from graphmind.core.workflows.library_download import Choice, download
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


def fetch(progress=lambda stage: None):
    return download(Choice(kinds=["anthologies"]), lambda stage, _: progress(stage))


@pytest.mark.slow
def test_both_anthologies_arrive_the_newest_file_first(github):
    github.files[ML, "data/legacy/uai-legacy.jsonl.gz"] = ml_anthology_file("Belief Networks")
    github.files[ACL, "data/xml/2025.acl.xml"] = joint_proceedings(2025, "acl", "ws")
    github.files[ACL, "data/xml/P98.xml"] = EVENT_XML.format(collection="P98")
    outcome = fetch()
    assert (outcome.added, outcome.failures) == (Added(new=6), ())
    assert [name.partition(".json")[0] for name in downloads(github)] == [
        *("2025.acl.xml", "colt-2022", "colt-2021", "P19.xml", "P98.xml", "uai-legacy")
    ]


@pytest.mark.parametrize(
    ("path", "is_whole"), [("papers/colt-2026.json.gz", True), ("legacy/colt.jsonl.gz", False)]
)
def test_an_editions_own_file_holds_it_in_full(github, path, is_whole):
    github.files[ML, f"data/{path}"] = ml_anthology_file("Belief Networks", year=2026)
    fetch()
    assert Coverage.of(Library.default()).holds_in_full("COLT", 2026) is is_whole


@pytest.mark.slow
def test_a_cancelled_download_resumes(github):
    def cancel(stage):
        if stage.startswith("[2/3]"):
            raise Cancelled

    with pytest.raises(Cancelled):
        fetch(cancel)
    assert len(Library.default()) == 1
    assert fetch().added == Added(new=3)
    assert downloads(github) == ["colt-2022.json.gz", "colt-2021.json.gz", "P19.xml"]


@pytest.mark.slow
def test_a_second_run_takes_only_what_changed(github):
    fetch()
    github.files[SECOND] = ml_anthology_file("Sparse Regression", "Private Learning")
    assert fetch().added == Added(new=1, known=1)
    assert downloads(github)[3:] == ["colt-2022.json.gz"]


def test_an_outage_is_named_and_the_other_anthology_arrives(github):
    github.files[SECOND] = Reply(status=503, headers={"Retry-After": 0})
    [failure] = fetch().failures
    assert failure.startswith("ML Anthology: GitHub")
    assert "503" in failure
    assert Library.default().coverage() == {"acl": {2019: 1}}


@pytest.mark.parametrize("damage", [lambda file: file[:-20], lambda _: b'[{"name": "Renamed"}]'])
def test_a_damaged_or_reshaped_file_is_named_and_the_rest_arrive(github, damage):
    github.files[SECOND] = damage(github.files[SECOND])
    outcome = fetch()
    assert outcome.added == Added(new=3)
    assert "colt-2022.json.gz" in outcome.failures[0]
    assert fetch().failures  # It was not marked as done.


def test_papers_under_another_tag_are_no_event_without_papers(github):
    file = ACL, "data/xml/P19.xml"
    github.files[file] = github.files[file].replace(b"paper", b"article")
    assert "P19.xml has changed its form" in fetch().failures[0]


def test_a_repository_without_papers_is_not_a_finished_download(github):
    del github.files[ACL, "data/xml/P19.xml"]
    outcome = fetch()
    assert (outcome.added, outcome.failed) == (Added(new=3), ("ACL Anthology",))
    assert "have moved" in outcome.failures[0]


def test_an_event_without_papers_is_no_fault_and_its_joint_proceedings_arrive(github):
    for year, host, guest in [(2024, "lrec", "coling"), (2025, "ijcnlp", "aacl")]:
        github.files[ACL, f"data/xml/{year}.{guest}.xml"] = EVENT_XML.format(collection=guest)
        github.files[ACL, f"data/xml/{year}.{host}.xml"] = joint_proceedings(year, host, guest)
    assert fetch().failures == ()
    coverage = Library.default().coverage()
    assert (coverage["coling"], coverage["aacl"]) == ({2024: 1}, {2025: 1})
    github.requests.clear()
    assert fetch().added == Added()
    assert downloads(github) == []


def test_a_long_throttling_is_waited_out_after_the_other_source(github, clock):
    def answer(request, usual=github.answer):
        limited = ML in request.path and sum(clock.waits) < 300
        return quota_used_up(300) if limited else usual(request)

    github.answer = answer
    assert fetch().added == Added(new=4)
    assert (downloads(github)[0], clock.waits) == ("P19.xml", [300])


@pytest.mark.parametrize(
    ("refusal", "when"), [(quota_used_up(2400), "40 minutes"), (Reply("No", 403), "an hour")]
)
def test_a_longer_limit_says_when_to_resume(github, refusal, when):
    github.answer = lambda _: refusal
    [failure] = fetch().failures
    assert failure.startswith("ML Anthology and ACL Anthology: ")
    assert failure.endswith(f"Try again in {when}.")
