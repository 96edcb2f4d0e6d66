import gzip

import pytest

from graphmind.core.benchmark.importing import read_dataset
from graphmind.core.support import files
from graphmind.core.support.errors import BadInput


def read(tmp_path, *lines, label=""):
    (tmp_path / "set.csv").write_text("\n".join(lines))
    return read_dataset(tmp_path / "set.csv", label)


@pytest.mark.parametrize(
    "lines",
    [
        [
            "title,abstract,score_1,score_2,score_3,confidence_1,confidence_2,confidence_3",
            "T,A,2,,4,3,1,5",
        ],
        ["title,abstract,R1 novelty,R1 confidence,R2 novelty,R2 confidence", "T,A,2,3,4,5: sure"],
        ["title,abstract,score_1,conf_1,score_2,conf_2", "T,A,2,3,4,5"],
        ["title,abstract,scores,confidences", "T,A,2; 4,3; 5"],
        ["title,abstract,score,confidence", "T,A,2,3", "T,,4,5"],
        ["id,title,abstract,reviewer,originality,confidence", "1,T,A,x,2: fair,3", "1,T,A,y,4,5"],
    ],
)
def test_the_most_confident_reviewer_decides_in_every_layout(tmp_path, lines):
    (paper,) = read(tmp_path, *lines)
    assert [(r.score, r.confidence) for r in paper.reviews] == [(2, 3), (4, 5)]
    assert (paper.label, paper.abstract) == (1, "A")


def test_one_review_a_row_keeps_equal_scores_and_each_reviews_text(tmp_path):
    rows = "T,A,2,Old.", "T,A,2,Stale.", "U,B,3,New."
    first, second = read(tmp_path, "title,abstract,newness,text", *rows, label="newness")
    assert [(r.score, r.text) for r in first.reviews] == [(2, "Old."), (2, "Stale.")]
    assert (first.text, second.scores) == ("", [3])


def test_rows_that_disagree_about_their_paper_are_refused_by_its_title(tmp_path):
    with pytest.raises(BadInput, match="“T” differ in their abstract"):
        read(tmp_path, "title,abstract,score", "T,A,2", "T,B,4")


@pytest.mark.parametrize("start", [b"{}", b"title,abstract"])
def test_a_set_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, start):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 2**20)
    (tmp_path / "set.gz").write_bytes(gzip.compress(start + b"\n" * 2**21))
    with pytest.raises(BadInput, match="unpacks to over 1 MB"):
        read_dataset(tmp_path / "set.gz")
