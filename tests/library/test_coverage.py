import datetime as dt

import pytest

from graphmind.core.library.coverage import Coverage, Downloaded
from graphmind.core.library.editions import all_series
from graphmind.core.records.venues import conferences

TODAY = dt.date(2027, 1, 2)


def holes(counts, *downloads, today=TODAY):
    return {venue.name: venue.holes for venue in Coverage(counts, downloads).venues(today)}


@pytest.mark.parametrize(
    ("venue", "year", "in_full"),
    [
        ("International Conference on Learning Representations", 2024, True),
        ("ICLR 2024", None, True),
        ("ICLR", 2025, False),  # Half of it.
        ("ICLR", 2026, False),  # Many papers, but nobody has said how many there are.
        ("ICLR Workshop on Agents", 2024, False),
        ("ICLR", None, False),
        ("NeurIPS", 2021, False),
        ("Nature", 2024, False),
        ("ACL", 2022, True),
        ("Findings of ACL", 2023, False),
        ("ACL", 2023, False),
    ],
)
def test_imported_files_hold_an_edition_if_they_have_its_known_size(venue, year, in_full):
    counts = {
        "iclr": {2024: 2000, 2025: 1800, 2026: 5000},
        "ICLR": {2024: 255},
        "neurips": {2021: 2332},
        "acl": {2022: 774, 2023: 1249},
        "findings": {2022: 1132},
        "Nature": {2024: 5000},
    }
    assert Coverage(counts).holds_in_full(venue, year) is in_full


def test_a_downloaded_edition_is_held_while_its_papers_are():
    download = Downloaded(whole={"iclr 2026": 50})
    assert Coverage({"iclr": {2026: 48}}, [download]).holds_in_full("ICLR", 2026)
    assert not Coverage({"iclr": {2026: 20}}, [download]).holds_in_full("ICLR", 2026)


def test_a_source_that_lists_too_few_papers_is_not_believed():
    download = Downloaded(whole={"iclr 2024": 50, "icml 2026": 50})
    coverage = Coverage({"iclr": {2024: 50}, "icml": {2025: 3330, 2026: 50}}, [download])
    assert not coverage.holds_in_full("ICLR", 2024)
    assert not coverage.holds_in_full("ICML", 2026)


def test_holes_are_the_years_in_which_a_conference_met():
    sizes = dict(all_series()["cvpr"].papers)
    counts = {
        "cvpr": {2001: 264, **dict.fromkeys(range(2003, 2013), 300), **sizes},
        "eccv": {2018: 776, 2022: 1645, 2024: 100},
        "naacl": {2019: 500, 2021: 560, 2022: 538, 2024: 662},
        "icml": {2008: 153, 2009: 3},
    }
    assert holes(counts) == {
        "cvpr": "lacks 2018–2020, 2026",
        "eccv": "lacks 2020, 2026; only part of 2024",
        "naacl": "lacks 2025",
        "icml": "lacks 2010–2026; only part of 2009",
    }


def test_an_edition_is_no_hole_before_it_has_met():
    counts = {"iclr": {2025: 3703}}
    assert holes(counts, today=dt.date(2026, 2, 1)) == {"iclr": ""}
    assert holes(counts, today=dt.date(2028, 6, 1)) == {"iclr": "lacks 2026–2028"}


def test_a_list_that_was_cut_short_is_a_hole():
    download = Downloaded(cut_short=("iclr 2026",))
    assert holes({"iclr": {2026: 200}}, download) == {"iclr": "only part of 2026"}


def test_a_few_papers_of_a_journal_have_no_holes_and_its_volumes_do():
    counts = {"Nature": {1953: 1, 2024: 2}, "jmlr": {2020: 200, 2023: 300}, "": {None: 4}}
    assert holes(counts) == {"Nature": "", "jmlr": "lacks 2021–2022", "": ""}


def test_conferences_without_a_paper_are_named():
    absent = Coverage({"iclr": {2024: 1}, "Proceedings of AAAI": {2020: 1}}).absent()
    assert set(absent) == {conference.name for conference in conferences()} - {"ICLR", "AAAI"}
