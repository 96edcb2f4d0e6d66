from graphmind.core.library import Library
from graphmind.core.pipeline.references import check_references, discreet
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.records.policy import Policy
from graphmind.core.works.identity import same_work
from graphmind.core.works.screen import Screen
from helpers.fakes import FakeSource
from helpers.works import BANDITS, PRUNING


def entry(work, **changes):
    fields = work.model_dump(include={"id", "title", "authors", "year", "venue"})
    return Reference(**fields | changes)


def checks(references, *sources):
    return [checked.check for checked in check_references(references, sources).entries]


def test_a_later_source_is_asked_only_for_what_is_open_and_can_clear_a_mismatch():
    asked, online = [], FakeSource([BANDITS.but(id="s2", venue="icml")], "Online")
    find = online.find
    online.find = lambda references: asked.extend(references) or find(references)
    references = [entry(PRUNING), entry(BANDITS, venue="ICML")]
    shelf = FakeSource([PRUNING, BANDITS])
    assert [check.state for check in checks(references, shelf)] == ["found", "mismatch"]
    assert [check.state for check in checks(references, shelf, online)] == ["found", "found"]
    assert asked == references[1:]


def test_an_identifier_that_the_library_lacks_is_checked_by_the_next_source():
    shelf, online = FakeSource([PRUNING.but(arxiv_id=None)]), FakeSource([PRUNING.but(id="s2")])
    references = [entry(PRUNING, arxiv_id=id_) for id_ in (PRUNING.arxiv_id, "1801.99999")]
    assert [check.state for check in checks(references, shelf)] == ["found", "found"]
    right, wrong = checks(references, shelf, online)
    assert (right.state, wrong.state) == ("found", "mismatch")
    assert [(d.field, d.known) for d in wrong.differences] == [("arxiv_id", PRUNING.arxiv_id)]


def test_not_found_says_where_we_looked_and_an_outage_leaves_an_entry_unchecked():
    book, down = entry(BANDITS, kind="book"), FakeSource([], "Online", down=True)
    [alone] = checks([book], FakeSource([]))
    assert (alone.state, alone.note) == (
        "not_found",
        "Looked for in: Shelf. Books are not expected there.",
    )
    [failed] = checks([book], FakeSource([]), down)
    assert (failed.state, failed.note) == (
        "unchecked",
        "Looked for in: Shelf. Online did not answer.",
    )


def test_the_library_checks_against_each_version_and_by_an_anthologys_doi():
    library = Library.default()
    parsing = Work(id="N19-1001", title="Parsing Trees", authors=["Di Umber"], venue="naacl")
    library.add([PRUNING, PRUNING.but(id="long", venue="jmlr", year=2020), parsing])
    references = [
        entry(PRUNING),
        entry(PRUNING, venue="Journal of Machine Learning Research", year=2020),
        entry(PRUNING, title=PRUNING.title.replace("Effect", "Impact")),
        entry(BANDITS, doi="10.18653/v1/N19-1001"),
    ]
    found = checks(references, library)
    assert [check.state for check in found] == ["found", "found", "mismatch", "mismatch"]
    assert found[3].id_owner.title == "Parsing Trees"
    assert library.find([entry(BANDITS, arxiv_id=PRUNING.arxiv_id)]) == [None]


def test_a_record_that_may_be_the_paper_itself_is_withheld():
    screen = Screen(Paper(title=PRUNING.title), Policy(date="2018-06-01"))
    [check] = checks([entry(PRUNING, authors=["Ed Vale", "Flo Yew"])], FakeSource([PRUNING]))
    assert "Quill" in check.model_dump_json()
    assert "Quill" not in discreet(check, screen).model_dump_json()


def test_a_work_that_is_cited_under_its_earlier_title_is_found_and_counts_as_cited():
    library = Library.default()
    preprint = PRUNING.but(id="early", title="Loss-Aware Removal of Filters", venue="arXiv")
    library.add([PRUNING, preprint])
    cited = entry(preprint, authors=())
    [work] = library.find([cited])
    assert work.title == PRUNING.title
    assert [check.state for check in checks([cited], library)] == ["found"]
    assert Screen(Paper(title="Other", references=[cited]), Policy()).describe(work).cited
    assert same_work(work, preprint.but(id="online", arxiv_id=None))
