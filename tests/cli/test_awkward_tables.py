"""Files that each reader of tables once misread in silence."""

import datetime as dt
from pathlib import Path

import pytest
from click.testing import CliRunner

from graphmind.core.benchmark.importing import read_dataset
from graphmind.core.cli import main
from graphmind.core.library.formats import read_works
from graphmind.core.workflows import papers
from graphmind.core.workflows.reviews import reviews_of

TABLES = Path(__file__).with_name("tables")
SPARSE, ROBUST = "Sparse graph attention", "Robust label filtering"


def run(command, name):
    return CliRunner().invoke(main, [*command.split(), str(TABLES / name)], catch_exceptions=False)


def imported(*names):
    assert [run("reviews add", name).exit_code for name in names] == [0] * len(names)
    return {paper.name: reviews_of(paper.id) for paper in papers.overviews()}


@pytest.mark.parametrize(
    ("command", "name", "message"),
    [
        ("reviews add", "reviews-open-quote.csv", "line 2: a quote"),
        ("library add", "lib-open-quote.csv", "line 2: a quote"),
        ("dataset add", "data-open-quote.csv", "line 2: a quote"),
        ("rank", "votes-open-quote.csv", "line 2: a quote"),
        ("reviews add", "reviews-bare-comma.csv", "line 2: this row has 6 cells"),
        ("reviews add", "reviews-out-of-ten.csv", "seems to be 1 to 10"),
        ("library add", "lib-missing-comma.bib", "line 1: this entry cannot be read"),
        ("rank", "votes-judges.csv", "mixes judges"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(command, name, message):
    result = run(command, name)
    assert (result.exit_code, papers.overviews()) == (1, [])
    assert message in result.output


THREE = {SPARSE: {"Ann": 2, "Bo": 4}, ROBUST: {"Carl": 1}}


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("reviews-headed-comma.csv", THREE),
        ("reviews-headed-semicolon.csv", THREE),
        ("reviews.xlsx", THREE),
        ("reviews-score-heading.csv", {SPARSE: {"Ann": 2, "Bo": 4}}),
        ("reviews-paper-name.csv", {SPARSE: {"Ann": 2}, ROBUST: {"Bo": 4}}),
        ("reviews-word-score.csv", {SPARSE: {"Ann": 3, "Bo": 3}}),
    ],
)
def test_reviews_reach_their_papers_with_their_scores(name, scores):
    found = imported(name).items()
    assert {title: {r.reviewer: r.novelty for r in each} for title, each in found} == scores


def test_every_text_column_is_read():
    (review,) = imported("reviews-strength-weakness.csv")[SPARSE]
    assert all(part in review.text for part in ("Prunes edges.", "Clear.", "Not novel", "Cite it."))


def test_the_online_and_the_offline_paper_are_two():
    found = imported("reviews-online.csv", "reviews-offline.csv").values()
    assert sorted([r.reviewer for r in reviews] for reviews in found) == [["R0"], ["R1"]]


@pytest.mark.parametrize(
    ("name", "field", "values"),
    [
        (
            "lib-semicolon-title-word.csv",
            "title",
            ["Metadata extraction", ROBUST, "Fast diffusion"],
        ),
        ("lib-day-month-name.csv", "date", [dt.date(2019, 11, 25)] * 4),
        ("lib-comment.bib", "authors", [("A. Lee",), ()]),
        ("lib-comment.bib", "year", [2020, 2019]),
        ("lib-strings.bib", "venue", ["Proc. Int. Conf. on Machine Learning", "ICML", "ICML"]),
        ("lib-strings.bib", "year", [2020, 2019, 2019]),
    ],
)
def test_works_keep_their_fields(name, field, values):
    assert [getattr(work, field) for work in read_works(TABLES / name)] == values


def test_two_scores_are_a_list_where_another_row_has_one():
    assert [p.scores for p in read_dataset(TABLES / "data-two-scores.csv")] == [[2, 4], [2, 4, 3]]
