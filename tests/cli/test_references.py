import json

import pytest
from click.testing import CliRunner

from graphmind.core.cli import main
from graphmind.core.library import Library
from helpers.openalex import serve_openalex
from helpers.references import OWNER, TEXT
from helpers.semantic_scholar import serve_semantic_scholar
from helpers.works import BANDITS, PRUNING

BIB = r"""
@string{colt = "Conference on Learning Theory"}
@inproceedings{a, title={Pruning {C}onvolutional Filters by Their Effect on the Loss},
  author={Quill, Ad{\'a} and others}, booktitle={ICLR}, year=2018}
@inproceedings{a, title={Regret Bounds for Bandits with Delayed Rewards},
  author={Cy Stone}, booktitle=colt, year=2022}
@article{b, title={An {open brace, year=2020}
@article{c, title={Über 100% of Llamas}, author={Ed Vale}, year=2020}
"""


@pytest.fixture
def bib(tmp_path):
    Library.default().add([PRUNING, BANDITS])
    (path := tmp_path / "refs.bib").write_text(BIB, encoding="utf-8")
    return path


def run(*arguments):
    return CliRunner().invoke(main, ["references", *map(str, arguments)], catch_exceptions=False)


def listed(*arguments):
    return json.loads(run(*arguments, "--json").stdout)["references"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_bib_file_gives_one_row_for_each_entry_in_order(bib, encoding):
    bib.write_text(BIB, encoding=encoding, newline="\r\n")
    rows = listed(bib, "--offline")
    assert [(row["title"], row["year"], row["state"]) for row in rows] == [
        (PRUNING.title, 2018, "found"),
        (BANDITS.title, 2022, "mismatch"),
        ("The entry is broken on line 7.", None, "unchecked"),
        ("Über 100% of Llamas", 2020, "not_found"),
    ]
    assert rows[1]["differences"] == [{"field": "year", "cited": "2022", "known": "2019"}]


@pytest.mark.parametrize(
    "authors", ["{0} and et al.", "{0} et al.", "{0}, {1}, {2}", "{0}, {1}, and {2}"]
)
def test_authors_may_be_typed_as_they_are_printed(tmp_path, authors):
    names = ("Ada Quill", "Bo Renner", "Cy Stone")
    Library.default().add([PRUNING.but(authors=names)])
    fields = f"title={{{PRUNING.title}}}, author={{{authors.format(*names)}}}, booktitle={{ICLR}}"
    (path := tmp_path / "refs.bibtex").write_text(f"@inproceedings{{a, {fields}}}")
    assert [row["state"] for row in listed(path)] == ["found"]


def test_a_papers_list_is_printed_with_what_needs_a_look_first(tmp_path):
    Library.default().add([BANDITS.but(title=OWNER, arxiv_id="1706.00001")])
    (paper := tmp_path / "paper.md").write_text(TEXT, encoding="utf-8")
    output = run(paper).stdout
    assert output.index("2. Quantum gravity") < output.index(OWNER) < output.index("1. Pruning")
    assert "Looked for in: Local library." in output


def test_only_online_sends_anything_and_then_only_the_rest(bib, monkeypatch):
    with serve_semantic_scholar() as scholar, serve_openalex(monkeypatch) as openalex:
        monkeypatch.setenv("GRAPHMIND_SEMANTIC_SCHOLAR_URL", scholar.url)
        assert listed(bib)[3]["state"] == "not_found"
        assert not scholar.requests + openalex.requests
        assert listed(bib, "--online")[3]["state"] == "found"
        assert "Pruning" not in str([request.query for request in scholar.requests])


def test_without_a_library_nothing_is_called_not_found(tmp_path):
    (bib := tmp_path / "refs.bib").write_text(BIB, encoding="utf-8")
    assert {row["state"] for row in listed(bib)} == {"unchecked"}
    assert "The library is empty" in run(bib).stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [("Just words.", "No references were read"), ("@misc{a,}\n" * 5001, "over the limit")],
    ids=["no entries", "too many"],
)
def test_a_file_that_cannot_be_checked_gets_one_message(tmp_path, text, message):
    (bib := tmp_path / "refs.bib").write_text(text)
    result = run(bib)
    assert result.exit_code == 1
    assert message in result.stderr
