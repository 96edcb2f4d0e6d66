import datetime as dt
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.benchmark import datasets, installed_sets
from graphmind.core.benchmark.datasets import ScoredReview
from graphmind.core.benchmark.importing import read_dataset
from graphmind.core.benchmark.statistics import by_year
from graphmind.core.support.errors import BadInput
from helpers.benchmark import FULL_TEXT, graphmind, scored, write_set


@pytest.mark.parametrize(
    ("reviews", "label", "panel"),
    [
        ([{"contribution": 4, "confidence": 2}, {"contribution": 2, "confidence": 5}], 0, 3),
        ([{"originality": 3, "confidence": 4}, {"originality": 1, "confidence": 4}], 1, 2),
        ([{"originality": 2}, {"originality": 4}], 0, 3),
        ([{"technical_novelty": 1, "empirical_novelty": 3}], 1, 3),
        ([{"confidence": 5}, {"technical_novelty": 3, "confidence": 1}], 1, 3),
        ([], None, None),
    ],
)
def test_the_most_confident_reviewer_sets_the_label(reviews, label, panel):
    paper = scored(0, reviews=reviews)
    assert (paper.label, paper.panel_score) == (label, panel)


def test_the_known_title_abstract_and_deadline_are_laid_over_the_text():
    known = scored(0, text=FULL_TEXT)
    paper = known.paper()
    assert (paper.title, paper.abstract) == (known.title, known.abstract)
    assert paper.date == dt.date(2021, 10, 5)
    assert paper.references[0].citations
    assert not known.brief().sections


def test_without_a_deadline_nothing_from_its_own_year_is_earlier():
    assert scored(0, deadline=None).paper().date == dt.date(2022, 1, 1)


@pytest.mark.parametrize("name", ["set.jsonl", "set.jsonl.gz", "set.jsonl.xz"])
def test_saving_loses_nothing(tmp_path, name):
    parsed = scored(0, text=FULL_TEXT).paper()
    papers = [scored(0, parsed=parsed, accepted=False), scored(1, label=0, text="A\u2028é")]
    datasets.save(tmp_path / name, papers)
    assert read_dataset(tmp_path / name) == papers


@given(st.integers(1, 30), st.integers(0, 9))
@pytest.mark.slow
def test_samples_are_nested_and_ignore_order(size, seed):
    papers = [scored(number) for number in range(20)]
    drawn = datasets.sample(papers, size, seed)
    assert len(drawn) == min(size, 20)
    assert drawn == datasets.sample(papers[::-1], size, seed)[::-1]
    assert set(drawn) <= set(datasets.sample(papers, size + 1, seed))


def test_a_balanced_subset_has_half_of_each_label():
    papers = [scored(n) for n in range(12)] + [scored(n) for n in range(13, 60, 2)]
    assert sorted(paper.label for paper in datasets.balanced(papers, 10)) == [0] * 5 + [1] * 5
    with pytest.raises(BadInput, match="only 6"):
        datasets.balanced(papers, 14)


def test_a_csv_as_a_spreadsheet_saves_it(tmp_path):
    lines = [
        "My papers",
        "Title;Abstract;Score 1;Score 2;Label;Accepted;Date;Split",
        "Café;First.;3,5;2;;Yes;2021/10/5;Validation",
        ";;;;;;;",
        "Second;Text.;N/A;;not novel;;;",
    ]
    (path := tmp_path / "mine.csv").write_bytes("\r\n".join(lines).encode("cp1252"))
    first, second = read_dataset(path)
    assert (first.title, first.scores, first.label) == ("Café", [3.5, 2], 1)
    assert (first.accepted, first.deadline, first.split) == (True, dt.date(2021, 10, 5), "dev")
    assert (second.scores, second.label, second.split) == ([], 0, "test")


@pytest.mark.parametrize("cell", ["3;2;4", "3 2 4", '"3, 2, 4"', '"[3,2,4]"'])
def test_scores_in_one_cell(tmp_path, cell):
    (path := tmp_path / "mine.csv").write_text(f"title,abstract,scores\nA,B,{cell}\n")
    assert read_dataset(path)[0].scores == [3, 2, 4]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no papers"),
        ("name,text\na,b", "title, abstract"),
        ("title,abstract,label\na,b,maybe", "paper 1: “maybe” should be 1 or 0"),
        ("title,abstract,score\na,b,8", "8 is not from 1 to 5"),
        ('title,abstract,scores\na,b,"2,4"', "two scores or one"),
        ("title,abstract,date\na,b,01/02/2024", "YYYY-MM-DD"),
        ('{"id": "a"}', "paper 1: title"),
        ('{"id": "a", "title": "A"}\n{"id": "a", "title": "B"}', "another paper has the id a"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, content, message):
    (path := tmp_path / "set").write_text(content)
    with pytest.raises(BadInput, match=message):
        read_dataset(path)


def test_peerreads_own_files(tmp_path):
    review = {
        "ORIGINALITY": "4",
        "REVIEWER_CONFIDENCE": "3",
        "comments": "New.",
        "RECOMMENDATION": 7,
    }
    record = {"title": "T", "abstract": "A.", "accepted": True, "id": 7}
    parsed = {
        "sections": [{"heading": None, "text": "Cover"}, {"heading": "1 METHOD", "text": "We do."}],
        "references": [{"title": "Older", "author": ["A. B"], "year": 2015}],
        "referenceMentions": [
            {"referenceID": 0, "context": "See B.", "startOffset": 4, "endOffset": 5}
        ],
    }
    files = {
        "reviews/7.json": record | {"reviews": [{"comments": "A question."}, review, review]},
        "reviews/8.json": record | {"reviews": [{"comments": "Not annotated."}]},
        "parsed_pdfs/7.pdf.json": {"metadata": parsed},
    }
    for name, content in files.items():
        (path := tmp_path / "iclr_2017" / "dev" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content))

    (paper,) = read_dataset(tmp_path)
    assert paper.reviews == (ScoredReview(originality=4, confidence=3, overall=7, text="New."),)
    assert (paper.venue, paper.year, paper.split, paper.accepted) == ("ICLR", 2017, "dev", True)
    assert paper.paper().sections[1].heading == "Method"
    assert paper.paper().references[0].citations[0].marker == "B"


def test_an_installed_set_outlives_its_file(tmp_path):
    papers = installed_sets.install_file(path := write_set(tmp_path, name="My set"))
    path.unlink()
    assert installed_sets.names() == ["My-set"]
    assert installed_sets.look_up(papers[3], str(path), "My-set") == papers[3]
    assert installed_sets.look_up(papers[3].but(title="Another paper"), "My-set") is None
    installed_sets.remove("My-set")
    assert installed_sets.look_up(papers[3], "My-set") is None


def test_a_label_may_be_written_as_text_or_as_a_truth_value():
    said = ["0", "1", True, False, 1.0, "True"]
    rows = [{"id": number, "title": "T", "label": label} for number, label in enumerate(said)]
    assert [paper.label for paper in datasets.from_rows(rows, "set")] == [0, 1, 1, 0, 1, 1]


def test_statistics_by_year():
    papers = [scored(0), scored(1), scored(2, year=2023), scored(4, year=2023, accepted=True)]
    first, second, both = by_year(papers)
    assert (first.share, first.accepted, first.novel, first.correlation) == (0.5, 0.5, 0.5, 1)
    assert (second.novel, second.correlation) == (0, None)
    assert both.correlation == pytest.approx(3**-0.5)


def test_the_public_files_give_their_known_shares(data):
    (year,) = by_year(datasets.load(data / "benchmark" / "iclr2024.jsonl.xz"))
    assert (year.papers, round(year.accepted, 2), round(year.novel, 2)) == (5337, 0.30, 0.41)
    assert datasets.load(data / "benchmark" / "peerread-iclr2017.jsonl.xz", "train") == []


@pytest.mark.parametrize(("column", "cells"), [("is_novel", ("yes", "no")), ("Rating", (4, 1))])
def test_labels_under_another_name_are_asked_for(tmp_path, column, cells):
    rows = (f"T{cell},An abstract.,{cell}\n" for cell in cells)
    (path := tmp_path / "mine.csv").write_text("".join([f"title,abstract,{column}\n", *rows]))
    assert f"Is it {column.lower()}?" in graphmind("dataset", "add", path).stderr
    assert not installed_sets.names()
    graphmind("dataset", "add", path, "--label", column)
    assert [paper.label for paper in installed_sets.open_set("mine")] == [1, 0]
