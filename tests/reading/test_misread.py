"""One invented paper, typeset in the ways that once misled the readers."""

import json
from pathlib import Path

import pytest

from graphmind.core.reading import read_path
from graphmind.core.reading.pdf import worker
from graphmind.core.support.text import fold
from helpers.pdfs import ABSTRACT, BOLD, METHOD, TITLE, Pdf

FOLDER = Path(__file__).with_name("faults")
TITLES = [
    "Queueing models of expert load",
    "Adaptive batch sizes in practice",
    "Routing without dropped tokens",
    "A survey of conditional computation",
    "Measuring stragglers in large clusters",
]


def read(name):
    path = FOLDER / name
    return read_path(path) if path.is_dir() else worker.read(path.read_bytes(), name)


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.iterdir()))
@pytest.mark.slow
def test_each_way_gives_the_same_paper(name):
    paper = read(name)
    assert paper.title == "Tidal Batching for Sparse Routing Networks"
    assert paper.abstract.startswith("Sparse routing networks waste")
    assert paper.abstract.endswith("accuracy unchanged.")
    first = "Tuning “what-if” gates for" if "nested" in name else "Balanced gates for mixtures of"
    assert [r.title for r in paper.references[:6]] == [f"{first} experts", *TITLES]
    assert len(paper.references) == (8 if "supplement" in name else 6)
    assert all(reference.citations for reference in paper.references if reference.year)
    assert not paper.hidden_text


def test_a_cover_sheet_is_named_and_pages_keep_their_numbers():
    paper = read("cover-editorial-manager.pdf")
    assert paper.problems == ("A cover sheet was left out: page 1.",)
    assert paper.quote("Gates can be balanced").page == 2
    assert not paper.quote("Manuscript Number").verified


def test_restored_ligatures_are_warned_of():
    assert "ligatures" in read("word-ligatures.pdf").problems[0]


def test_a_supplement_cites_its_own_list():
    references = read("supplement-list.pdf").references
    assert [c.sentence for c in references[0].citations + references[6].citations] == [
        "Gates can be balanced by an extra loss [1].",
        "The cluster was cooled with sea water [1].",
    ]


def test_back_references_are_not_part_of_the_year():
    assert [r.year for r in read("lncs-backrefs.pdf").references] == list(range(2019, 2025))


def test_a_dash_stands_for_the_authors_before():
    first, second, *_ = read("dash-authors.pdf").references
    assert first.authors == second.authors == ("A. Norling", "B. Tesk")


def test_an_imported_file_finds_its_neighbours_after_a_deeper_import():
    assert read("import").quote("Second imported sentence. Third imported sentence.").verified


def test_a_journals_masthead_is_not_the_title():
    pdf = Pdf().centred("Invented Computing", 20).centred("journal homepage: example.org", 8)
    pdf.centred(TITLE, 14, BOLD).heading("Abstract").paragraph(ABSTRACT)
    assert worker.read(pdf.heading("1 Introduction").paragraph(METHOD).data(), "a").title == TITLE


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["acmart-draft", "elsevier-cas", "springer-vancouver", "apa-manuscript"]
)
def test_real_papers_that_were_misread(data, name):
    folder = data / "papers" / "misread"
    known = {row["file"]: row for row in json.loads((folder / "index.json").read_bytes())}
    paper, right = read_path(folder / f"{name}.pdf"), known[f"{name}.pdf"]
    assert fold(paper.title) == fold(right["title"])
    assert len(paper.references) == right["references"]
    assert sum(".:" in reference.title for reference in paper.references) <= 1
    assert paper.abstract
    assert not paper.hidden_text
