import math
from dataclasses import replace

import pytest

from graphmind.core.benchmark import cases, reporting, tags
from graphmind.core.benchmark.cases import Filter
from graphmind.core.benchmark.comparison import ablation_finding, comparisons
from graphmind.core.benchmark.methods import Prediction, Setup
from graphmind.core.benchmark.runs import PaperPrediction
from graphmind.core.store.reviews import reviews_of
from graphmind.core.store.workspace import Workspace
from helpers.benchmark import FULL_TEXT, import_run, scored, write_set

RIGHT = [0.2, 0.8] * 4


def as_method(run, method):
    return replace(run, header=run.header.but(setup=Setup(method=method)))


def test_the_trivial_baselines_are_always_there(tmp_path):
    (comparison,) = comparisons([import_run(write_set(tmp_path), RIGHT)])
    scores = {entry.title: entry.estimates for entry in comparison.entries}
    assert scores["Oracle (imported)"]["f1"].value == 1
    assert scores["Always novel (rule)"]["f1"].value == pytest.approx(2 / 3)
    assert scores["Majority class (rule)"]["accuracy"].value == 0.5
    assert math.isnan(scores["One more reviewer (human)"]["spearman"].value)
    assert not math.isnan(scores["One more reviewer (human)"]["spearman_others"].value)


@pytest.mark.slow
def test_the_summary_claims_only_what_the_papers_show(tmp_path):
    path = write_set(tmp_path, [scored(number) for number in range(40)])
    good, blind = (comparisons([import_run(path, p * 20)])[0] for p in ([0.2, 0.8], [0.6, 0.6]))
    assert "is right more often than the majority class" in reporting.summary(good)
    assert reporting.summary(blind).endswith("cannot be told from the majority class by accuracy.")


def test_a_failure_counts_as_a_wrong_answer(tmp_path):
    (comparison,) = comparisons([import_run(write_set(tmp_path), RIGHT[:6])])
    entry = comparison.methods[0]
    assert (entry.failures, entry.estimates["accuracy"].value) == (2, 0.75)
    assert entry.calibration_error == pytest.approx(0.2)


def test_only_finished_runs_on_the_same_papers_are_compared(tmp_path):
    path, other = write_set(tmp_path), write_set(tmp_path, [scored(0), scored(1)], "other")
    whole = import_run(path, RIGHT)
    runs = [
        whole,
        import_run(path, RIGHT, "B"),
        import_run(other, RIGHT),
        replace(whole, rows=whole.rows[:3]),
    ]
    assert [len(comparison.methods) for comparison in comparisons(runs)] == [2, 1]


@pytest.mark.slow
def test_differences_are_paired(tmp_path):
    path = write_set(tmp_path, [scored(n, scores=None if n else [1]) for n in range(60)])
    noisy = [0.2, 0.8, 0.7] * 20
    (comparison,) = comparisons([import_run(path, noisy, "A"), import_run(path, noisy, "B")])
    first, second, *_, reviewer = comparison.entries
    assert first.estimates["accuracy"].high - first.estimates["accuracy"].low > 0.2
    assert first.against(second)["accuracy"].text() == "0.000 [0.00, 0.00]"
    assert len(reviewer.rows) == 59
    assert first.against(reviewer)["accuracy"].value == pytest.approx(
        29 / 59 - reviewer.estimates["accuracy"].value
    )


def test_an_ablation_says_whether_its_part_helps(tmp_path):
    path = write_set(tmp_path, [scored(number) for number in range(40)])
    answers = {"graphmind": [0.2, 0.8], "no-citation": [0.3, 0.9], "no-graph": [0.6, 0.6]}
    runs = [as_method(import_run(path, p * 20), method) for method, p in answers.items()]
    pairs = comparisons(runs)[0].ablations()
    assert [ablation_finding(part, part.against(whole)["auroc"]) for part, whole in pairs] == [
        "Cited work makes no measurable difference (local).",
        "The paper's graph helps (local).",
    ]


def test_breakdown_scores_each_group_by_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(reporting, "SMALLEST_AREA", 4)
    papers = [
        scored(n, year=2022 + n // 4, primary_area="theory" if n % 2 else f"area {n}")
        for n in range(8)
    ]
    (comparison,) = comparisons([import_run(write_set(tmp_path, papers), RIGHT[:4] + RIGHT[1:5])])
    by_year, by_area = (
        reporting.breakdown(comparison, comparison.methods[0], by, "accuracy")
        for by in ("year", "area")
    )
    assert [(g.name, g.score.value, g.always_novel) for g in by_year] == [
        ("2022", 1, 0.5),
        ("2023", 0, 0.5),
    ]
    assert [group.name for group in by_area] == ["Smaller areas together", "theory"]


def test_filtering_and_exporting_cases(tmp_path):
    papers = [scored(0, title="=SUM(A1)"), scored(1), scored(2), scored(3, scores=(3, 4))]
    rows = import_run(write_set(tmp_path, papers), [0.9, 0.45, 0.1, 0.3]).rows

    def numbers(**chosen):
        return [int(row.paper.id[-1]) for row in Filter(**chosen).apply(rows)]

    assert numbers() == [0, 3, 1]
    assert numbers(outcomes=["missed"]) == [3, 1]
    assert numbers(confidence=(0.7, 0.8)) == [3]
    assert numbers(reviewers_split=True) == [1]
    exported = cases.export_cases("Oracle", rows[:1], {"forum00000": "Hype"}).decode()
    assert (
        "'=SUM(A1),https://openreview.net/forum?id=forum00000,Oracle,Wrongly called novel,Hype"
        in exported
    )


@pytest.mark.parametrize(
    ("label", "probability", "expected"), [(1, 0.4, 0.5), (1, 0.7, 0.75), (0, 0.2, 0.75)]
)
def test_confidence_counts_from_the_methods_own_threshold(label, probability, expected):
    prediction = Prediction(label=label, probability=probability, threshold=0.4)
    assert cases.confidence(PaperPrediction(paper=scored(0), prediction=prediction)) == expected
    assert prediction.chance.endswith("(threshold 40.0%)")


def test_unrelated_sets_with_the_same_ids_and_labels_are_not_compared(tmp_path):
    unrelated = [scored(n, title=f"Essay {n}") for n in range(8)]
    first, copy, other = (
        import_run(write_set(tmp_path, papers, name), RIGHT)
        for name, papers in {"toy": None, "copy": None, "other": unrelated}.items()
    )
    found = comparisons([other, copy, first])
    assert [comparison.runs for comparison in found] == [[other], [copy, first]]
    assert found[1].key == first.header.scope.key


def test_a_tag_belongs_to_one_paper_of_one_set():
    paper = scored(0, id="../paper", title="Pruning convolutional networks with lerned gates")
    corrected = paper.but(title="Pruning convolutional networks with learned gates")
    tags.set_cause("A", paper, " My  own ")
    assert tags.causes_of([("A", corrected)]) == {"../paper": "My own"}
    assert tags.causes_of([("B", paper)]) == tags.causes_of([("A", paper.but(title="Other"))]) == {}
    assert tags.known_causes() == ["Logical incoherence", "Insufficient evidence", "My own"]
    tags.set_cause("A", corrected, "")
    assert tags.causes_of([("A", paper)]) == {}


def test_a_case_opens_in_the_workspace_offline_with_its_date_and_reviews():
    workspace, paper = Workspace(), scored(0, text=FULL_TEXT)
    first, again = (cases.add_to_workspace(paper) for _ in range(2))
    dossier = workspace.get(first)
    assert (again, dossier.name, dossier.choices.policy.date) == (
        first,
        paper.title,
        paper.deadline,
    )
    assert not dossier.choices.policy.sharing.queries
    assert [review.novelty for review in reviews_of(workspace, first)] == [2, 2, 1]
