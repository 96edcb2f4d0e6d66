"""The results that ship are whole, fair to their sources, and name the commit that made them."""

import re
import subprocess
from dataclasses import replace

import pytest

from graphmind.core.benchmark import saved_runs
from graphmind.core.benchmark.comparison import comparisons
from graphmind.core.benchmark.conditions import weights_id
from graphmind.core.benchmark.evidence import rankings
from graphmind.core.benchmark.methods.base import ABLATIONS
from graphmind.core.benchmark.reporting import engine_note
from graphmind.core.benchmark.runs import outline
from graphmind.core.benchmark.selection import select
from graphmind.core.benchmark.tournament.published import shipped_commit
from graphmind.core.lab.shipping import METHODS, PLANS, current_commit
from graphmind.core.support.errors import BadInput

pytestmark = pytest.mark.slow


def runs_on(dataset):
    runs = (run for run in saved_runs.shipped_runs() if run.header.scope.dataset == dataset)
    return {run.header.setup.method: run for run in runs}


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.dataset)
def test_each_set_has_its_methods_on_the_same_test_papers(plan):
    runs = runs_on(plan.dataset)
    assert runs.keys() == set(plan.methods)
    (comparison,) = comparisons(runs.values())
    assert len(comparison.methods) == len(runs)
    assert len(comparison.ablations()) == len(runs.keys() & ABLATIONS)
    assert {paper.split for paper in comparison.papers} == {"test"}
    assert not any(run.failures for run in runs.values())
    assert f"made at commit {runs['basic'].header.commit}" in engine_note(comparison)


def test_a_result_of_other_weights_is_named_as_such():
    basic = runs_on("iclr2026")["basic"]

    def note(weights):
        header = basic.header.but(conditions={"Weights": weights}, commit="")
        return engine_note(*comparisons([replace(basic, header=header)]))

    assert not note(weights_id(basic.header.setup))
    assert "Basic (local)" in note("others")


def test_the_sets_are_also_pooled():
    *single, pool = comparisons(saved_runs.shipped_runs())
    assert len(pool.papers) == sum(len(comparison.papers) for comparison in single)
    assert {entry.setup.method for entry in pool.methods} == set(METHODS)


def test_no_text_of_a_paper_or_a_review_ships():
    for row in (row for run in saved_runs.shipped_runs() for row in run.rows):
        assert row.paper == outline(row.paper)
        assert row.prediction == row.prediction.without_quotes()


def test_every_shipped_result_names_its_commit():
    commits = [run.header.commit for run in saved_runs.shipped_runs()]
    for commit in (*commits, rankings.load().commit, shipped_commit()):
        assert re.fullmatch("[0-9a-f]{7,}", commit)


def test_results_are_shipped_only_from_committed_code(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=tmp_path, text=True)

    (shipped := tmp_path / "benchmark" / "shipped").mkdir(parents=True)
    (code := tmp_path / "engine.py").write_text("first")
    (shipped / "run.jsonl.gz").write_text("first")
    git("init", "--quiet")
    git("add", ".")
    git("commit", "--quiet", "--message", "Start")
    (shipped / "run.jsonl.gz").write_text("second")
    assert git("rev-parse", "HEAD").startswith(current_commit(tmp_path))
    code.write_text("second")
    with pytest.raises(BadInput, match=r"engine\.py"):
        current_commit(tmp_path)


def test_the_shipped_papers_are_those_that_a_user_can_select(data):
    selection = select(str(data / "benchmark" / "iclr2024.jsonl.xz"), "test", 400)
    assert runs_on("iclr2024")["basic"].header.scope.key == selection.scope.key
