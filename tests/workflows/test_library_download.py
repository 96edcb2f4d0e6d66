import datetime as dt

import pytest

from graphmind.core.library import Library
from graphmind.core.library.coverage import CONFERENCES, Coverage
from graphmind.core.records.query import Query
from graphmind.core.support.errors import Cancelled
from graphmind.core.workflows import library, library_coverage
from graphmind.core.workflows.library_download import Choice, download, estimate, last
from helpers.library_sources import serve_library_sources
from helpers.preprints import preprint
from helpers.server import Reply

pytestmark = pytest.mark.slow


@pytest.fixture
def sources(monkeypatch):
    with serve_library_sources(monkeypatch) as servers:
        yield servers


def fetch(report=lambda stage, share: None):
    return download(Choice(), report)


def test_the_newest_come_first_can_be_searched_at_once_and_the_rest_resumes(sources):
    today = sources.arxiv.today
    sources.arxiv.records.append(preprint(6, posted=today, title="Origami", sets={"cs:cs:CV"}))
    whole, stages, shares = estimate(Choice()), [], []

    def stop_at_2022(stage, share):
        stages.append(stage.partition("] ")[2])
        shares.append(share)
        if "colt-2022" in stage:
            raise Cancelled

    with pytest.raises(Cancelled):
        fetch(stop_at_2022)
    arrivals = [stage.split(":")[0].split(",")[0] for stage in stages if " added" in stage]
    assert arrivals[0] == "arXiv cs.CV"
    assert arrivals.index("NeurIPS 2026") < arrivals.index("ICLR 2026")
    assert shares == sorted(shares)
    assert library.similar(Query(title="Origami", before=dt.date.max), 1)[0].title == "Origami"
    assert not last().finished
    assert "is still to be downloaded" in library_coverage.other_holes()[-1]
    assert estimate(Choice()).records < whole.records

    outcome = fetch()
    assert (outcome.added.new, outcome.failures, outcome.notes) == (4, (), ())
    assert estimate(Choice()).records < whole.records / 10
    assert library_coverage.current_to() > today
    assert fetch().added.new == 0


@pytest.mark.parametrize(
    ("down", "named", "venues"),
    [
        ("github", "ML Anthology and ACL Anthology: ", {"iclr", "arXiv"}),
        ("conferences", "ICLR 2026", {"colt", "arXiv"}),
        ("arxiv", "arXiv cs.LG, arXiv cs.CL, arXiv cs.CV and arXiv stat.ML: ", {"colt", "iclr"}),
    ],
)
def test_a_source_that_is_down_is_named_and_stops_no_other(sources, down, named, venues):
    getattr(sources, down).answer = lambda _: Reply("Oops", 500)
    assert named in "\n".join(fetch().failures)
    assert venues == {"colt", "iclr", "arXiv"} & Library.default().coverage().keys()
    assert last().failures


def test_a_removed_download_holds_no_edition_and_comes_again(sources):
    choice = Choice(kinds=["conferences"])
    added = download(choice, lambda *_: None).added
    [entry] = library.imports()
    assert entry.name == CONFERENCES
    library.remove_import(entry.id)
    assert not Coverage.of(Library.default()).holds_in_full("ICLR", 2026)
    assert download(choice, lambda *_: None).added == added


def test_a_preprint_and_its_conference_paper_are_one_work_with_all_that_both_know(sources):
    paper = sources.conferences.editions["iclr", 2026][1]
    sources.arxiv.records = [preprint(3, changed=sources.arxiv.today, title=paper["name"])]
    fetch()
    [work] = library.titled("2503.00003")
    assert (work.venue, work.year, work.date) == ("iclr", 2026, dt.date(2025, 3, 10))
    assert Coverage.of(Library.default()).holds_in_full("ICLR", 2026)
