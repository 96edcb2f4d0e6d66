import pytest

from graphmind.core import example, reading
from graphmind.core.experiments.treatment import treatments
from graphmind.core.pipeline.references import check_references
from graphmind.core.support.files import read_jsonl
from graphmind.core.support.jobs import Job
from graphmind.core.workflows.adding import add_example
from graphmind.core.workflows.assessing import assess_stored

pytestmark = pytest.mark.slow


def test_every_reference_is_cited_and_summarised_in_the_example_library():
    paper, library = reading.read_path(example.PAPER), example.library()
    works = library.find(paper.references)
    assert paper.problems == ()
    assert len(works) == 12
    assert all(reference.citations for reference in paper.references)
    assert all(work.venue.endswith("summary written for the example") for work in works)
    assert "written as GraphMind's example" in paper.sections[0].text


def test_the_library_is_built_once_and_apart_from_the_users(home):
    first = example.library()
    assert first.version() == example.library().version()
    assert len(first) == len(list(read_jsonl(example.PAPER.with_name("earlier_work.jsonl"))))
    assert not (home / "library").exists()


def test_the_pipeline_finds_the_planted_overlaps_and_leaves_the_new_idea_alone():
    dossier = assess_stored(add_example().id, "local", Job())
    margin, proxy, fatigue = dossier.assessment.findings[-3:]
    assert (margin.overlap, margin.matches[0].candidate.cited) == ("anticipated", False)
    assert (proxy.overlap, proxy.matches[0].candidate.cited) == ("partial", True)
    assert (fatigue.overlap, fatigue.claim.label[:7]) == ("none", "Fatigue")
    assert ["we are the first" in said.quote.text for said in fatigue.priority] == [True]


def test_the_check_of_the_references_finds_the_planted_venue():
    references = reading.read_path(example.PAPER).references
    checks = [each.check for each in check_references(references, [example.library()]).entries]
    [flagged] = (check for check in checks if check.state != "found")
    assert [(d.field, d.cited, d.known) for d in flagged.differences] == [("venue", "CVPR", "ICLR")]


def test_only_the_works_behind_the_tables_rows_are_compared_with():
    paper = reading.read_path(example.PAPER)  # Its text has "the full data (Mirzasoleiman…)".
    treated = treatments(paper, {})
    assert {r.year for r in paper.references if treated[r.id] == "compared"} == {2019, 2021}
