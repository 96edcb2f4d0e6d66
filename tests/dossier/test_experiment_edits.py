from graphmind.core.dossier.experiment_edits import ExperimentEdits
from graphmind.core.engines.local import LocalEngine
from graphmind.core.export.json_report import report_json
from graphmind.core.pipeline.stages import Pipeline
from graphmind.core.records.policy import Policy
from helpers.experiments import cache_paper
from helpers.records import store_assessed, stored

PAPER = cache_paper()
MEMO = {}


def reference(word):
    return next(r for r in PAPER.references if word in r.title)


def run(edits=ExperimentEdits()):
    pipeline = Pipeline(LocalEngine(), policy=Policy(evidence_only=True), memo=MEMO)
    return pipeline.run(PAPER, experiment_edits=edits)


def names(entries):
    return {entry.name for entry in entries}


def test_a_run_prints_its_experiments():
    printed = report_json(run())["experiments"]
    assert list(printed) == ["baselines", "datasets", "metrics", "backbones", "reports"]
    assert printed["reports"] == {"ablation": False, "variance": False, "cost": False}
    [snapcut] = [entry for entry in printed["baselines"] if entry["name"] == "SnapCut"]
    assert list(snapcut) == ["name", "places"]
    assert any(place["table"] == "1" for place in snapcut["places"])


def test_a_paper_of_an_earlier_release_has_no_experiments():
    assert stored(store_assessed()).experiments is None


def test_a_chosen_treatment_holds_in_the_next_run():
    snapcut = reference("SnapCut")
    report = run(ExperimentEdits().treat(snapcut, "discussed"))
    checks = {check.reference_id: check.treatment for check in report.neighbourhood.references}
    assert checks[snapcut.id] == "discussed"
    assert names(run().experiments.baselines) - names(report.experiments.baselines) == {"SnapCut"}
