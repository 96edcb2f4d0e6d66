import pytest
from distributed import LocalCluster

from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.parallel import Cluster, WorkerRefused, run_all


@pytest.fixture
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=1, protocol="tcp", **options) as cluster:
        yield cluster


def test_a_failure_is_one_outcome_here_and_on_a_cluster(cluster):
    for where in (None, Cluster(cluster.scheduler_address)):
        outcomes = dict(run_all(int, ["1", "x", "3"], where))
        assert isinstance(outcomes.pop("x"), ValueError)
        assert outcomes == {"1": 1, "3": 3}


def test_a_scheduler_lost_between_two_results_gets_one_message(cluster, monkeypatch):
    monkeypatch.setattr("graphmind.core.support.parallel.CONNECT_SECONDS", 2)
    outcomes = run_all(int, ["1"] * 20, Cluster(cluster.scheduler_address))
    next(outcomes)
    cluster.close()
    with pytest.raises(ServiceUnavailable, match="was lost"):
        list(outcomes)


def test_a_worker_that_changes_after_the_first_check_stops_the_run(cluster, tmp_path):
    (library := tmp_path / "library").write_text("first")
    checked = Cluster(cluster.scheduler_address, lambda: {"library": library.read_text()})
    assert dict(run_all(int, ["1"], checked)) == {"1": 1}
    library.write_text("second")
    with pytest.raises(WorkerRefused, match=r"worker 0 \(tcp://.*differs .* in its library"):
        next(run_all(int, ["1"], checked))
