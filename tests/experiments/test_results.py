from decimal import Decimal

import pytest

from graphmind.core.experiments.results import read_results
from graphmind.core.experiments.results.cells import clean, read_score
from graphmind.core.experiments.results.methods import identify
from graphmind.core.experiments.results.overview import by_dataset
from graphmind.core.records.tables import PaperTable
from helpers.questions import EXPERIMENTS, table


def compared(*tables):
    return read_results(tables, EXPERIMENTS)


def leads(*rows, caption="Accuracy."):
    found = compared(table(*rows, caption=caption))
    return [[margin and str(margin.lead) for margin in c.margins] for c in found]


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("71.20", "71.20"),
        ("71.2%", "71.2%"),
        (r"51.8<math>\pm</math>0.6", "51.8 ± 0.6"),
        ("71.2 (±0.3)", "71.2 ± 0.3"),
        ("71.2 (+1.4)", "71.2"),
        ("71.2 (0.3)", "71.2"),
        ("32.6 [30.9, 34.2]", "32.6"),
        ("−0.73†", "-0.73"),
        ("1,024", "1024"),
        *((cell, "None") for cell in ("0.71 / 0.61", ">12GB", "–", "", "5e-6", "1.2 3.4")),
    ],
)
def test_a_cell_gives_one_score_or_none(cell, shown):
    assert str(read_score(clean(cell))) == shown


def test_brackets_are_a_deviation_only_if_the_caption_says_so():
    rows = "Method|Tales", "Oak|70.0 (2.0)", "Ours|71.0 (0.5)"
    [said] = compared(table(*rows, caption="Accuracy, with standard errors in parentheses."))
    [unsaid] = compared(table(*rows))
    assert said.margins[0].is_within_deviation
    assert not unsaid.margins[0].is_within_deviation


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("Thimble", "own"),
        ("THIMBLE-7B (Ours)", "own"),
        ("Oak + Thimble", "own"),
        ("Thimble w/o gate", "variant"),
        ("- gate", "variant"),
        ("ThimbleSFT", "variant"),
        ("Oak (Ox et al., 2021)", "baseline"),
        ("Mean Teacher [4]", "baseline"),
        ("Thimble (oracle)", "reference"),
        ("Human", "reference"),
        ("Full data", "reference"),
        ("Improvement", "summary"),
    ],
)
def test_a_label_tells_a_rows_role(label, role):
    assert identify(label, EXPERIMENTS).role == role


def test_the_margin_is_over_the_best_baseline_and_not_over_an_oracle_or_a_variant():
    rows = "Oak|70.1", "Elm|71.3", "Oracle|90.0", "Thimble w/o gate|72.9", "Thimble|72.5"
    [comparison] = compared(table("Method|Tales", *rows))
    [margin] = comparison.margins
    assert (margin.rival.method.name, margin.lead) == ("Elm", Decimal("1.2"))
    assert (margin.measure.dataset, margin.measure.metric) == ("Tales", "accuracy")


def test_direction_comes_from_arrows_and_names_and_is_never_guessed():
    rows = "Method|Accuracy ↓|RMSE|Zest|Params", "Oak|5|5|5|5", "Ours|3|3|3|3"
    assert leads(*rows) == [["2", "2", None]]
    rows = "Method|Tales", "Oak|5", "Ours|3"
    assert leads(*rows, caption="Zest (lower is better).") == [["2"]]
    assert leads(*rows, caption="Accuracy and FID.") == [[None]]
    assert leads(*rows, caption="Accuracy on the forget set.") == [[None]]


def test_a_note_in_the_caption_names_neither_the_metric_nor_the_data_set():
    rows = "Method|Episodes", "Oak|1152", "Ours|472"
    assert leads(*rows, caption="Episodes to solve Tales. Solved is a reward of 195.") == [[None]]
    rows = "Method|RMSE", "Oak|5", "Ours|3"
    [noted] = compared(table(*rows, caption="Means over ten sets. Oak diverges once on Tales."))
    [told] = compared(table(*rows, caption="Main table. We report results on Tales."))
    assert (noted.measures[0].dataset, told.measures[0].dataset) == ("", "Tales")


def test_coming_last_is_believed_only_under_an_arrow():
    assert leads("Method|Acc|Acc ↑ ", "Oak|5|5", "Elm|6|6", "Ours|1|1") == [[None, "-5"]]


def test_a_turned_table_gives_the_same_margins():
    assert leads("Data|Oak|Elm|Ours", "Tales|1|2|4", "Sums|5|7|6") == [["2", "-1"]]


@pytest.mark.parametrize(
    "rows",
    [
        ("Backbone|Method|Tales", "S|Oak|50", "S|Ours|52", "L|Oak|70", "L|Ours|73"),
        ("Method|Tales", "Small|Small", "Oak|50", "Ours|52", "Large|Large", "Oak|70", "Ours|73"),
        ("Method|Tales", "Oak|50", "Oak + Ours|52", "Elm|70", "Elm + Ours|73"),
        ("Method|Bits|Tales", "Oak|2|50", "Oak|4|70", "Ours|2|52", "Ours|4|73"),
    ],
)
def test_only_like_conditions_are_compared(rows):
    assert leads(*rows) == [["2"], ["3"]]


def test_families_of_methods_are_compared_but_other_backbones_and_larger_models_are_not():
    assert leads("Type|Method|Tales", "Trees|Oak|50", "Tools|Thimble|52") == [["2"]]
    assert leads("Backbone|Method|Tales", "S|Oak|50", "L|Thimble|52") == []
    assert leads("Method|Tales", "Oak-7B|50", "Elm-70B|80", "Thimble-7B|52") == [["2"]]


def test_nothing_is_concluded_from_what_was_not_read():
    assert compared(PaperTable(label="1", caption="Accuracy of Thimble and Oak.")) == ()
    assert leads("Method|Tales", "Oak|50", "Oak|70", "Ours|52") == []
    assert leads("Method|Acc|Acc", "Oak|50|60", "Ours|52|61") == [[None, None]]
    assert leads("Method|Time", "Oak|2 s", "Ours|900 ms") == [[None]]


def test_the_overview_tells_a_gap_from_a_result_in_another_table():
    first = table("Method|Tales|Sums", "Oak|1|2", "Elm|3|–", "Ash|2|–", "Thimble (ours)|4|5")
    second = table("Method|Sums", "Elm|7", "Thimble|8", label="2")
    grid = by_dataset(compared(first, second))
    cells = {row.method.name: row.cells[1] for row in grid.rows}
    assert [column.measure.dataset for column in grid.columns] == ["Tales", "Sums"]
    assert list(cells) == ["Thimble (ours)", "Oak", "Elm", "Ash"]
    assert (str(cells["Oak"].score), cells["Elm"], cells["Ash"]) == ("2", (second, "", None), None)


def test_a_cell_that_is_no_plain_number_is_shown_and_is_no_gap():
    found = compared(table("Method|Tales|Sums", "Oak|1|>12", "Elm|2|3", "Ours|4|5"))
    assert [row.cells[1].text for row in by_dataset(found).rows] == ["5", ">12", "3"]
