"""What is never listed, however sure the networks are."""

import numpy as np
import pytest

from graphmind.core.experiments.evidence import Evidence
from graphmind.core.experiments.names import CLASSES, Names
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.tables import PaperTable


def listed(kind, judged, rows=(), text="", headings=(), abstract="", caption=""):
    """The entries of a kind, if the networks had given each name in `judged` its kind."""
    rows = [[row, "61.2"] for row in rows]
    table = PaperTable(caption=caption, header=[["Method", "CR"]], rows=rows)
    sections = [Section(heading=heading, text="We derive it.") for heading in headings]
    sections = [Section(heading="Introduction", text="It is hard."), *sections]
    sections.append(Section(heading="Experiments", text=text))
    evidence = Evidence(Paper(title="Caches", abstract=abstract, sections=sections, tables=[table]))
    assert {candidate.name for candidate in evidence.candidates} >= set(judged)
    classes = [CLASSES.index(judged.get(c.name, "nothing")) for c in evidence.candidates]
    names = Names(evidence, np.eye(len(CLASSES), dtype=np.float32)[classes])
    return {entry.name for entry in names.entries(kind)}


def test_a_row_marked_as_ours_is_the_papers_own():
    judged = dict.fromkeys(("Thimble", "SnapCut"), "baselines")
    rows = ["SnapCut", "Thimble (ours)"]
    assert listed("baselines", judged, rows) == {"SnapCut"}
    assert listed("own", judged, rows) == {"Thimble"}


def test_a_method_that_the_sections_are_named_after_is_the_papers_own():
    judged = dict.fromkeys(("THIMBLE", "SnapCut"), "baselines")
    headings = ["The THIMBLE estimator", "Learning with THIMBLE"]
    assert listed("baselines", judged, ["SnapCut", "THIMBLE"], headings=headings) == {"SnapCut"}


def test_what_the_abstract_proposes_is_the_papers_own_and_what_it_beats_is_not():
    judged = dict.fromkeys(("Thimble", "SnapCut"), "baselines")
    abstract = "We propose a new cache, the Thimble, which outperforms SnapCut."
    assert listed("baselines", judged, ["SnapCut", "Thimble"], abstract=abstract) == {"SnapCut"}


def test_a_proposed_row_is_the_papers_own_though_it_looks_like_a_backbone():
    judged = {"Thimble": "backbones", "SnapCut": "baselines"}
    abstract = "We propose a new cache, the Thimble, which outperforms SnapCut."
    assert listed("own", judged, ["SnapCut", "Thimble"], abstract=abstract) == {"Thimble"}
    assert not listed("own", judged | {"Thimble": "datasets"}, ["Thimble"], abstract=abstract)


def test_the_rows_of_an_ablation_are_no_baselines():
    judged = {"KeyOnly": "baselines"}
    assert listed("baselines", judged, ["KeyOnly"], caption="Main results.") == {"KeyOnly"}
    assert not listed("baselines", judged, ["KeyOnly"], caption="Ablation of the scorer.")


def test_a_column_of_results_is_no_baseline():
    judged = dict.fromkeys(("CR", "SnapCut"), "baselines")
    assert listed("baselines", judged, ["SnapCut", "Ours"]) == {"SnapCut"}


@pytest.mark.parametrize(
    ("row", "name"),
    [("Thimble-small", "Thimble-small"), ("Ours-G", "Ours-G"), ("w/o KeyNet", "KeyNet")],
)
def test_a_variant_or_an_ablated_part_is_no_baseline(row, name):
    judged = {"Thimble": "own", "SnapCut": "baselines", name: "baselines"}
    assert listed("baselines", judged, ["SnapCut", row, "Thimble"]) == {"SnapCut"}


def test_a_metric_or_a_model_is_no_data_set():
    given = ["AUROC", "Llama-2-7B", "ResNet50", "LongTales", "CIFAR-10"]
    assert listed("datasets", dict.fromkeys(given, "datasets"), given) == {"LongTales", "CIFAR-10"}


def test_a_name_that_sums_up_other_data_sets_is_left_out():
    text = "We use ICEWS14, ICEWS18 and the QM9 dataset. All ICEWS graphs are small."
    judged = dict.fromkeys(("ICEWS", "ICEWS14", "ICEWS18", "QM9"), "datasets")
    assert listed("datasets", judged, text=text) == {"ICEWS14", "ICEWS18", "QM9"}
