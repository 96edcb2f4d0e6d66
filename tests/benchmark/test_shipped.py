"""The results that ship are whole, fair to their sources, and those of today's engine."""

from dataclasses import replace

import pytest

from graphmind.core.benchmark import saved_runs
from graphmind.core.benchmark.comparison import comparisons
from graphmind.core.benchmark.methods import predict
from graphmind.core.benchmark.methods.base import ABLATIONS
from graphmind.core.benchmark.reporting import engine_note
from graphmind.core.benchmark.runs import outline
from graphmind.core.benchmark.selection import select
from graphmind.core.lab import pins
from graphmind.core.lab.shipping import METHODS, PLANS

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
    assert not engine_note(comparison)


def test_a_result_of_an_earlier_engine_is_named_as_such():
    basic = runs_on("iclr2026")["basic"]
    older = replace(basic, header=basic.header.but(conditions={}))
    assert not engine_note(*comparisons([basic]))
    assert "Basic (local)" in engine_note(*comparisons([older]))


def test_the_sets_are_also_pooled():
    *single, pool = comparisons(saved_runs.shipped_runs())
    assert len(pool.papers) == sum(len(comparison.papers) for comparison in single)
    assert {entry.setup.method for entry in pool.methods} == set(METHODS)


def test_no_text_of_a_paper_or_a_review_ships():
    for row in (row for run in saved_runs.shipped_runs() for row in run.rows):
        assert row.paper == outline(row.paper)
        assert row.prediction == row.prediction.without_quotes()


@pytest.mark.parametrize("dataset", ["iclr2024", "peerread-iclr2017"])
def test_the_shipped_runs_can_be_made_again(data, dataset):
    """After training the verdict again, run `graphmind bench ship`."""
    selection = select(str(data / "benchmark" / f"{dataset}.jsonl.xz"), "test", 400)
    basic = runs_on(dataset)["basic"]
    assert basic.header.scope.key == selection.scope.key
    shipped = {row.paper.id: row.prediction.probability for row in basic.rows}
    for paper in selection.papers[:10]:
        assert predict(basic.header.setup, paper).probability == pytest.approx(
            shipped[paper.id], abs=0.005
        )


def test_the_shipped_graphmind_results_are_those_of_todays_engine(data, tmp_path):
    """After a change to the engine, the search or the pipeline, run `graphmind bench ship`."""
    pinned = pins.Pins.model_validate_json(pins.FILE.read_bytes())
    predictions, rankings = pins.replay(pinned, data, tmp_path)
    rows = (row for dataset in pins.PAPERS for row in runs_on(dataset)["graphmind"].rows)
    shipped = {row.paper.id: row.prediction for row in rows}
    assert len(predictions) == sum(pins.PAPERS.values())
    assert rankings == pinned.rankings
    for paper, today in predictions.items():
        then = shipped[paper]
        assert today.probability == pytest.approx(then.probability, abs=0.001)
        assert (today.claims, today.closest, today.area) == (then.claims, then.closest, then.area)
