from functools import cache

import pytest

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.experiment_edits import ExperimentEdits
from graphmind.core.dossier.history import History
from graphmind.core.export.graphml import to_graphml
from graphmind.core.export.html import to_html
from graphmind.core.export.json_report import report_json
from graphmind.core.export.markdown import to_markdown
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import EditRefused
from graphmind.core.support.jobs import Job
from graphmind.core.workflows import assessing, papers
from helpers.assessed import PAPER, assessed, reference, run
from helpers.experiments import TEXT
from helpers.records import store_assessed, stored

NONE = ExperimentEdits()


@cache
def main_node():
    [node] = run().graph.of_type("experiment")
    return node.id


def corrected(edits):
    choices = Choices(experiment_edits=History[ExperimentEdits](now=edits))
    return assessed().but(choices=choices)


def names(dossier, kind):
    """The paper's, which here are also those of its one experiment."""
    in_node = dossier.graph.named_in(dossier.graph.node(main_node())).get(kind, ())
    assert {e.name for e in in_node} <= {e.name for e in dossier.experiments.entries(kind)}
    return {entry.name for entry in in_node}


def treatment(dossier, word):
    """As the list of references and the work both have it."""
    id_, found = reference(word).id, dossier.neighbourhood
    [check] = [check for check in found.references if check.reference_id == id_]
    [candidate] = [c for c in found.candidates if c.reference_id == id_]
    assert candidate.treatment == check.treatment
    return check.treatment


def test_a_run_prints_its_experiments():
    printed = report_json(run())
    found = printed["experiments"]
    assert list(found) == ["baselines", "datasets", "metrics", "backbones", "reports"]
    assert found["reports"] == {"ablation": False, "variance": False, "cost": False}
    [node] = [node for node in printed["graph"]["nodes"] if node["type"] == "experiment"]
    assert node["tables"] == ["1"]
    for entries in (printed["experiments"]["baselines"], node["baselines"]):
        [snapcut] = [entry for entry in entries if entry["name"] == "SnapCut"]
        assert list(snapcut) == ["name", "places"]
        assert any(place["table"] == "1" for place in snapcut["places"])


def test_a_paper_of_an_earlier_release_has_no_experiments():
    assert stored(store_assessed()).experiments is None


def test_removing_a_false_baseline_takes_back_the_comparison_and_the_label():
    assert treatment(assessed(), "SnapCut") == "compared"
    dossier = corrected(NONE.remove("SnapCut").remove("HKE"))
    assert names(dossier, "baselines") == {"StreamCut"}
    assert treatment(dossier, "SnapCut") == "discussed"
    assert dossier.graph.node(main_node()).label == "Comparison with StreamCut"


def test_a_name_can_leave_one_experiment_and_stay_in_the_paper():
    dossier = corrected(NONE.remove("SnapCut", main_node()))
    assert "SnapCut" not in names(dossier, "baselines")
    assert treatment(dossier, "SnapCut") == "compared"


@pytest.mark.parametrize("kind", ["backbones", "datasets"])
def test_another_kind_gives_another_treatment(kind):
    dossier = corrected(NONE.change(PAPER, "SnapCut", kind, "SnapCut", reference("SnapCut").id))
    assert "SnapCut" in names(dossier, kind) - names(dossier, "baselines")
    assert treatment(dossier, "SnapCut") == "uses"
    assert not any(c.overlooked for c in dossier.neighbourhood.candidates if c.treatment == "uses")


def test_a_renamed_baseline_keeps_its_place_and_compares_with_the_work_that_it_is_linked_to():
    assert treatment(assessed(), "Merging") != "compared"
    dossier = corrected(NONE.change(PAPER, "StreamCut", "baselines", "Merge", reference("Merg").id))
    assert names(dossier, "baselines") == {"SnapCut", "HKE", "Merge"}
    assert treatment(dossier, "Merging") == "compared"
    for text in (to_markdown(dossier), to_graphml(dossier)):
        assert "Merge (Table 1; “Merging keys in attention”)" in text


def test_an_added_name_gets_its_place_and_reference_from_the_paper():
    graph = assessed().graph
    edits = NONE.add(graph, PAPER, main_node(), "baselines", "adam")
    dossier = corrected(edits.add(graph, PAPER, main_node(), "metrics", "Joy"))
    assert "Adam" in names(dossier, "baselines")
    assert treatment(dossier, "Adam") == "compared"
    assert "Adam (Setup;" in to_markdown(dossier)
    assert "Joy (added by the reviewer)" in to_markdown(dossier)


@pytest.mark.parametrize("name", ["", " - ", "long " * 30])
def test_what_is_no_name_is_refused(name):
    with pytest.raises(EditRefused, match="Type a name"):
        NONE.change(PAPER, "SnapCut", "baselines", name)


def test_of_a_chosen_treatment_and_a_baseline_the_later_wins():
    snapcut = reference("SnapCut")
    denied = NONE.treat(snapcut, "mentioned")
    assert treatment(corrected(denied), "SnapCut") == "mentioned"
    assert "SnapCut" not in names(corrected(denied), "baselines")
    again = denied.add(corrected(denied).graph, PAPER, main_node(), "baselines", "SnapCut")
    assert treatment(corrected(again), "SnapCut") == "compared"
    assert denied.treat(snapcut, None) == NONE


def test_corrections_hold_in_a_run_that_numbers_the_references_otherwise():
    edits = NONE.change(PAPER, "StreamCut", "baselines", "StreamCut", reference("Merging").id)
    edits = edits.treat(reference("Adam"), "discussed")
    paper = PAPER.but(references=[r.but(id=f"new-{r.id}") for r in PAPER.references])
    report = run(edits, paper)
    treated = {check.title: check.treatment for check in report.neighbourhood.references}
    assert treated[reference("Merging").title] == "compared"
    assert treated[reference("Adam").title] == "discussed"
    linked = {entry.reference_id for entry in report.experiments.baselines}
    assert f"new-{reference('Merging').id}" in linked


def test_the_report_has_an_experiments_table_with_its_cells_as_text():
    [table] = PAPER.tables
    paper = PAPER.but(tables=[table.but(rows=[*table.rows, ("<b>a|b</b>", "1", "2", "3")])])
    html = to_html(assessed().but(as_read=paper))
    assert "<td>61.2</td>" in html
    assert "<td>&lt;b&gt;a|b&lt;/b&gt;</td>" in html


@pytest.mark.slow
def test_a_correction_calls_for_a_new_run_which_takes_it_up():
    Workspace().add(assessed(), TEXT.encode())
    dossier = assessing.assess_stored(assessed().id, "local", Job())
    history = dossier.choices.experiment_edits
    edits = history.then(NONE.treat(reference("SnapCut"), "mentioned"))
    assert papers.choose(dossier, experiment_edits=edits).out_of_date
    dossier = assessing.assess_stored(dossier.id, "local", Job())
    assert not dossier.out_of_date
    listed = {c.reference_id: c.treatment for c in dossier.assessment.candidates}
    assert listed[reference("SnapCut").id] == "mentioned"
