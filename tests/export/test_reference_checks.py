import pytest

from graphmind.core.dossier.erasing import without_work
from graphmind.core.export import FORMATS
from graphmind.core.export.novelty_section import compose
from graphmind.core.records.paper import Reference
from graphmind.core.workflows import references
from graphmind.core.works.checking import check_entry
from helpers.records import small_neighbourhood, small_paper, store_assessed, stored
from helpers.works import PRUNING

ENTRY = Reference(id="r1", title=PRUNING.title, authors=PRUNING.authors, year=2022, venue="ICLR")
QUERY = "gives the year as 2018"


def run_with(dossier, entry, records):
    check = check_entry(entry, records).check
    paper = dossier.as_read.but(references=[entry])
    return dossier.but(as_read=paper, found=dossier.found.but(references=[check]))


@pytest.fixture
def dossier():
    found = small_neighbourhood().but(references=[check_entry(ENTRY, [PRUNING]).check])
    paper = store_assessed(small_paper().but(references=[ENTRY]), found=found)
    assert compose(stored(paper)) == ""
    references.add_to_review(paper, *stored(paper).checked_references)
    return stored(paper)


def test_an_added_entry_is_in_the_review_and_the_reports_until_it_is_taken_out(dossier):
    assert f"“{PRUNING.title}” (Ada Quill and Bo Renner, 2022)" in compose(dossier)
    reports = [kind.render(dossier) for kind in FORMATS if kind.name in ("Markdown", "HTML")]
    assert all(QUERY in text for text in (compose(dossier), *reports))
    assert compose(references.take_out(dossier.id, *dossier.checked_references)) == ""


def test_it_follows_later_runs_and_is_left_out_once_it_is_found(dossier):
    renumbered = ENTRY.but(id="other")
    assert "as 2017" in compose(run_with(dossier, renumbered, [PRUNING.but(year=2017)]))
    assert QUERY in compose(run_with(dossier, ENTRY.but(title="Read otherwise"), []))
    assert compose(run_with(dossier, renumbered, [PRUNING.but(year=2022)])) == ""


def test_an_erased_work_leaves_no_trace_in_the_checks(dossier):
    assert PRUNING.arxiv_id in dossier.model_dump_json()
    assert PRUNING.arxiv_id not in without_work(dossier, PRUNING, None).model_dump_json()
