import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner
from distributed import LocalCluster

from graphmind.core import example
from graphmind.core.cli import main
from graphmind.core.library import Library
from graphmind.core.records.neighbours import Work
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.settings import Settings, home
from graphmind.core.support.tables import read_table
from graphmind.core.workflows.adding import add_abstract
from graphmind.core.workflows.batch import list_inputs, run_batch
from graphmind.core.workflows.paper_files import Options
from helpers.benchmark import write_set
from helpers.records import change_elsewhere

pytestmark = pytest.mark.slow


@pytest.fixture
def papers(tmp_path):
    (folder := tmp_path / "papers").mkdir()
    text = example.PAPER.read_text(encoding="utf-8")
    for number in range(12):
        (folder / f"p{number:02}.md").write_text(text.replace("# ", f"# Paper {number}: ", 1))
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def batch(papers, out, *flags):
    arguments = ["batch", str(papers), "--out", str(out), *flags]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def summary(out):
    rows = read_table((out / "summary.csv").read_bytes(), "summary.csv", ["input"])
    return {row["input"]: row for row in rows}


def written(out):
    return {path.name: path.stat().st_mtime_ns for path in out.glob("*.json")}


def test_a_bad_file_is_one_failed_row_and_results_reach_the_workspace(papers, out):
    (papers / "empty.pdf").touch()
    assert batch(papers, out).exit_code == 0
    rows = summary(out)
    assert [row["status"] for row in rows.values()] == ["failed"] + ["assessed"] * 12
    assert "empty" in rows["empty.pdf"]["error"]
    assert json.loads((out / "p03.json").read_bytes())["paper"]["title"].startswith("Paper 3")
    assert [overview.state for overview in Workspace().overviews()] == ["Assessed"] * 12


def test_a_list_may_name_files_that_share_a_name(papers, out):
    (papers / "p00.txt").write_bytes((papers / "p01.md").read_bytes())
    (listing := papers / "list.txt").write_text("p00.md\r\n\r\np00.txt\r\ngone.pdf\r\n")
    batch(listing, out)
    assert set(written(out)) == {"p00.md.json", "p00.txt.json"}
    assert summary(out)["gone.pdf"]["status"] == "failed"


def test_only_a_changed_paper_or_library_is_assessed_again(papers, out):
    batch(papers, out)
    first = written(out)
    with (papers / "p05.md").open("a") as file:
        file.write("\nOne more sentence.\n")
    batch(papers, out)
    second = written(out)
    assert [name for name in first if first[name] != second[name]] == ["p05.json"]
    Library.default().add([Work(id="w", title="Data pruning", year=2020)])
    batch(papers, out)
    assert all(second[name] != time for name, time in written(out).items())


def test_a_killed_batch_resumes_while_the_workspace_is_in_use(papers, out):
    command = [Path(sys.executable).with_name("graphmind"), "batch", papers, "--out", out]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        added = set()
        while len(written(out)) < 2 and process.poll() is None:
            added.add(add_abstract(f"Pasted {len(added)}", "We add papers.").id)
            time.sleep(0.05)
        process.kill()
    finished = written(out)
    assert 2 <= len(finished) < 12
    rows = summary(out).values()
    listed = {row["result"] for row in rows if row["status"] == "assessed"}
    assert len(rows) == 12
    assert {row["status"] for row in rows} == {"assessed", "not run"}
    assert listed <= finished.keys()
    assert len(finished) - len(listed) <= 1  # The kill may fall between a result and the summary.

    batch(papers, out)
    assert finished.items() < written(out).items()
    assert len(Workspace().overviews()) == 12 + len(added)


def test_a_cluster_finishes_the_batch_when_a_worker_is_killed(papers, out):
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        worker(cluster) as doomed,
        worker(cluster) as survivor,
    ):
        try:
            cluster.wait_for_workers(2, timeout=120)
            inputs, options = list_inputs(papers, out), Options(settings=Settings())
            for _ in run_batch(inputs, out, options, cluster.scheduler_address):
                doomed.kill()
        finally:
            doomed.kill()
            survivor.kill()
    assert [row["status"] for row in summary(out).values()] == ["assessed"] * 12
    assert len(written(out)) == len(Workspace().overviews()) == 12


def worker(cluster, **environment):
    options = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
    options += ["--dashboard-address", "127.0.0.1:0"]
    return subprocess.Popen(
        [Path(sys.executable).with_name("dask"), "worker", cluster.scheduler_address, *options],
        env={**os.environ, "OMP_NUM_THREADS": "1", **environment},
        stderr=subprocess.DEVNULL,
    )


@pytest.fixture
def one_paper(tmp_path):
    (folder := tmp_path / "one").mkdir()
    (folder / "a.md").write_bytes(example.PAPER.read_bytes())
    return folder


def test_a_worker_is_refused_until_it_has_the_library(one_paper, out, tmp_path):
    Library.default().add([Work(id="w", title="Data pruning", year=2020)])
    theirs = tmp_path / "theirs"
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster,
        worker(cluster, GRAPHMIND_HOME=str(theirs)) as process,
    ):
        try:
            cluster.wait_for_workers(1, timeout=120)
            (address,), flags = (
                cluster.scheduler.workers,
                ["--scheduler", cluster.scheduler_address],
            )
            bench = ["bench", "run", str(write_set(tmp_path)), "--method", "graphmind", *flags]
            for refused in (batch(one_paper, out, *flags), CliRunner().invoke(main, bench)):
                assert refused.exit_code == 1
                assert f"The worker {address} has no library." in refused.stderr
            assert not out.exists()
            assert not (home() / "runs").exists()

            shutil.copytree(home() / "library", theirs / "library", dirs_exist_ok=True)
            assert batch(one_paper, out, *flags).exit_code == 0
        finally:
            process.kill()
    made_there = written(out)
    batch(one_paper, out)
    assert written(out) == made_there != {}


def test_a_setting_that_changes_no_result_redoes_nothing(one_paper, out, monkeypatch):
    batch(one_paper, out)
    first = written(out)
    monkeypatch.setenv("GRAPHMIND_LLM_TIMEOUT_SECONDS", "600")
    batch(one_paper, out)
    assert written(out) == first


def test_another_date_reaches_the_dashboard_unless_a_reviewer_chose_one(one_paper, out):
    batch(one_paper, out)
    batch(one_paper, out, "--date", "2023-09-28")
    (overview,) = Workspace().overviews()
    assert overview.state == "Assessed"
    change_elsewhere(overview.id, notes="Mine")
    batch(one_paper, out, "--date", "2022-01-01")
    dossier = Workspace().get(overview.id)
    assert (dossier.choices.policy.date.year, dossier.state) == (2023, "Out of date")


@pytest.mark.parametrize("name", ["x" * 252 + ".md", os.fsdecode(b"caf\xe9.md")])
def test_any_file_name_gets_a_result(one_paper, out, name):
    (one_paper / "a.md").rename(one_paper / name)
    assert batch(one_paper, out).exit_code == 0
    (row,) = summary(out).values()
    assert (out / row["result"]).is_file()


def test_each_line_of_a_list_is_one_row_however_odd(tmp_path, out):
    lines = ["a/paper.pdf", "b/paper.pdf", "~$draft.pdf", "x" * 5000]
    (listing := tmp_path / "list.txt").write_text("\n".join(lines))
    batch(listing, out)
    assert {name: row["status"] for name, row in summary(out).items()} == dict.fromkeys(
        lines, "failed"
    )


def test_a_bug_in_a_reader_is_one_failed_row(one_paper, out, monkeypatch):
    (one_paper / "0.tex").touch()
    monkeypatch.setattr("graphmind.core.reading.read_path", lambda _: {}["bug"])
    batch(one_paper, out)
    assert [row["status"] for row in summary(out).values()] == ["failed", "assessed"]


def test_what_would_fail_every_paper_fails_before_the_first(one_paper, out):
    assert "Cannot write" in batch(one_paper, one_paper / "a.md" / "out").stderr
    assert batch(one_paper, out, "--engine", "llm").stderr.count("base URL") == 1
    assert not out.exists()
    assert Workspace().overviews() == []


def test_an_undated_batch_keeps_a_stored_date_and_says_which_it_used(papers, out):
    first, second, *others = sorted(papers.iterdir())
    for path in others:
        path.unlink()
    (listed := papers.with_name("list.txt")).write_text(str(first))
    batch(listed, out, "--venue", "ICLR 2024")
    batch(papers, out)
    rows = summary(out)
    assert (rows[first.name]["submission_date"], rows[first.name]["date_source"]) == (
        "2023-09-28",
        "given",
    )
    assert rows[second.name]["date_source"] == "references"
    assert [paper.undated for paper in Workspace().overviews()] == [True, False]
