import datetime as dt

import pytest

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.records.policy import Policy
from graphmind.core.records.venues import conferences, editions, find_edition, parse_edition
from graphmind.core.support.errors import BadInput
from graphmind.core.works.dates import submission_date, when
from graphmind.core.works.screen import Screen

ATTENTION = Paper(title="Attention Is All You Need", date=dt.date(2017, 6, 12))


def timing(policy=Policy(), paper=ATTENTION, **facts):
    return (
        Screen(paper, policy).describe(Work(**{"id": "w", "title": "Other Work", **facts})).timing
    )


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"venue": "neurips", "year": 2017}, "concurrent"),
        ({"venue": "neurips", "year": 2016}, "earlier"),
        ({"venue": "iclr", "year": 2017}, "earlier"),
        ({"venue": "icml", "year": 2017}, "concurrent"),
        ({"venue": "corl", "year": 2017}, "later"),
        ({"venue": "iclr", "year": 2018}, "later"),
        ({"venue": "iclr", "year": 2018, "arxiv_id": "1701.00001"}, "earlier"),
        ({"venue": "emnlp", "year": 2017, "date": dt.date(2017, 9, 1)}, "concurrent"),
        ({"year": 2017, "arxiv_id": "1705.03122v2"}, "concurrent"),
        ({"year": 2017, "arxiv_id": "1707.00001"}, "later"),
        ({"year": 2017, "arxiv_id": "1706.00001", "date": dt.date(2017, 6, 20)}, "later"),
        ({"year": 2015, "arxiv_id": "1705.00001"}, "earlier"),
        ({"venue": "jmlr", "year": 2017}, "uncertain"),
        ({"venue": "ICLR Workshop", "year": 2017}, "uncertain"),
    ],
)
def test_a_work_is_dated_by_its_first_known_appearance(facts, expected):
    assert timing(**facts) == expected


def test_no_work_of_the_same_conference_is_earlier():
    for edition in editions(until=2028):
        policy = Policy(window_months=0).submitted_to(edition.name)
        facts = {"venue": edition.venue.lower(), "year": edition.year}
        assert timing(policy, **facts) == "concurrent"
        assert timing(policy, **facts, arxiv_id="1001.00001") == "concurrent"
        assert timing(policy.but(venue=""), **facts) == "concurrent"


@pytest.mark.parametrize(
    ("rest", "arxiv_id", "expected"),
    [
        ("In International Conference on Learning Representations, 2017.", None, "earlier"),
        ("arXiv preprint arXiv:1701.06538, 2017.", "1701.06538", "earlier"),
        ("In Conference on Robot Learning, 2017.", None, "concurrent"),
        ("Technical report, 2017.", None, "uncertain"),
    ],
)
def test_a_reference_dates_its_work(rest, arxiv_id, expected):
    title = "What ICML papers get wrong"
    cited = Reference(id="1", title=title, year=2017, arxiv_id=arxiv_id, raw=f"Ox. {title}. {rest}")
    assert timing(paper=ATTENTION.but(references=[cited]), title=title, year=2017) == expected


@pytest.mark.parametrize(
    ("venue", "name"),
    [
        ("Advances in Neural Information Processing Systems 37", "NeurIPS 2024"),
        ("2024.findings-naacl.99", "NAACL 2024"),
        ("Findings of the Association for Computational Linguistics: ACL 2024", "ACL 2024"),
        ("Transactions of the ACL", None),
        ("tacl", None),
        ("International Conference on Machine Learning and Applications", None),
    ],
)
def test_a_venue_is_recognised_as_people_write_it(venue, name):
    assert getattr(find_edition(venue, 2024), "name", None) == name


def test_every_listed_deadline_fits_its_year():
    for conference in conferences():
        years = [year for year, _ in conference.deadlines]
        assert years == sorted(set(years))
        assert all(year - deadline.year in (0, 1) for year, deadline in conference.deadlines)


def test_a_deadline_that_is_not_listed_is_marked_or_refused():
    assert not parse_edition("nips2017").estimated
    assert parse_edition("ICLR 2031").estimated
    for unknown in ("NAACL 2031", "ICLR", "Nature 2020", "ICLR 0001"):
        with pytest.raises(BadInput, match="No deadline is known"):
            parse_edition(unknown)


def test_a_venue_sets_the_deadline_and_window_and_a_typed_date_wins():
    policy, late = Policy().redated("icml 2025", None), dt.date(2025, 2, 5)
    assert policy == Policy(venue="ICML 2025", date=dt.date(2025, 1, 30), window_months=4)
    assert Policy().redated("ICML 2025", late) == policy.redated("ICML 2025", late)
    assert policy.redated("UAI 2025", policy.date).date == dt.date(2025, 2, 10)
    assert policy.redated("ICML 2025", None) == Policy(window_months=4)


def test_when_says_what_is_known():
    work = Work(id="w", title="Other", year=2025, venue="iclr")
    assert when(work) == "ICLR 2025"
    assert when(work.but(arxiv_id="2406.00001")) == "ICLR 2025, online since June 2024"
    assert when(work.but(venue="jmlr")) == "2025"


def cites(*entries):
    references = [Reference(id=str(n), title="A title", **e) for n, e in enumerate(entries)]
    return Paper(title="Undated", references=references)


@pytest.mark.parametrize(
    ("paper", "policy", "expected"),
    [
        (Paper(title="T", venue="ICLR 2026"), Policy(), ("2025-09-24", "banner", "ICLR 2026")),
        (
            Paper(title="T", venue="ICLR 2026", date=dt.date(2025, 6, 1)),
            Policy(),
            ("2025-06-01", "paper", "ICLR 2026"),
        ),
        (
            Paper(title="T", venue="ICLR 2026"),
            Policy(date=dt.date(2025, 9, 30)),
            ("2025-09-30", "given", "ICLR 2026"),
        ),
        (
            Paper(title="T", venue="ICLR 2018"),
            Policy(date=dt.date(2025, 9, 30)),
            ("2025-09-30", "given", ""),
        ),
        (cites({"year": 2016}, {"year": 2014}), Policy(), ("2016-01-01", "references", "")),
        (
            cites({"year": 2017}, {"year": 2017, "arxiv_id": "1705.03122"}, {"year": 2099}),
            Policy(),
            ("2017-05-31", "references", ""),
        ),
        (
            cites({"year": 2016}, {"raw": "A site. Accessed: 2017-03-09. Valid until May 2099."}),
            Policy(),
            ("2017-03-09", "references", ""),
        ),
        (cites({"year": 2023}).but(host="ICLR 2026"), Policy(), ("2025-09-24", "workshop", "")),
        (cites({"year": 2026}).but(host="ICLR 2026"), Policy(), ("2026-01-01", "references", "")),
        (cites(), Policy(), (str(dt.date.today()), "today", "")),
    ],
)
def test_the_submission_date_is_the_best_that_is_known(paper, policy, expected):
    submitted = submission_date(paper, policy)
    assert (str(submitted.day), submitted.source, submitted.venue) == expected


def test_nothing_newer_than_an_undated_papers_references_came_first():
    paper = cites({"year": 2017, "arxiv_id": "1705.03122"})
    assert timing(paper=paper, venue="neurips", year=2019) == "later"
    assert timing(paper=paper, venue="neurips", year=2016) == "earlier"


def test_no_work_is_called_concurrent_with_a_paper_that_may_be_much_newer():
    paper = cites({"year": 2017, "arxiv_id": "1705.03122"})
    assert timing(paper=paper, arxiv_id="1705.00001") == "uncertain"
    assert timing(paper=paper.but(date=dt.date(2017, 5, 31)), arxiv_id="1705.00001") == "concurrent"


def test_a_work_of_the_same_conference_is_concurrent_though_it_is_cited_as_a_preprint():
    title, facts = "Knowing when to abstain", {"venue": "iclr", "year": 2026}
    entry = Reference(id="1", title=title, year=2025, arxiv_id="2502.01234")
    paper = Paper(title="Refusal", venue="ICLR 2026", references=[entry])
    cited = Screen(paper, Policy()).describe(Work(id="w", title=title, **facts))
    assert (cited.timing, when(cited.work)) == (
        "concurrent",
        "ICLR 2026, online since February 2025",
    )
