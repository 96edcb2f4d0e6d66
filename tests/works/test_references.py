import pytest

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.works.references import ReferenceList

TEAM = ("Ann Oak", "Bo Elm", "Cy Yew", "Di Ash")
ENTRY = Reference(
    id="1", title="Inference-time scaling for sieves beyond more steps", authors=TEAM, year=2024
)
RETITLED = Work(id="w", title="Scaling Inference Time Compute for Sieves", authors=TEAM, year=2025)


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"authors": (TEAM[0], *TEAM[:0:-1])},
        {"authors": (*TEAM, "Ed Fir")},
        {"title": "Scaled Inference for Sieves in a Step"},
    ],
)
def test_a_work_that_was_retitled_for_its_venue_is_cited(change):
    assert ReferenceList([ENTRY]).entry_for(RETITLED.but(**change)) == ENTRY


def test_a_line_number_that_joined_a_digit_of_the_title_hides_no_citation():
    entry = ENTRY.but(title="Sift: Outlier-Free 4290 Bit Inference in Sieves")
    work = RETITLED.but(title="Sift: Outlier-Free 4-Bit Inference in Sieves")
    assert ReferenceList([entry]).entry_for(work) == entry
    assert ReferenceList([entry]).entry_for(work.but(title=work.title.replace("4", "8"))) is None


def test_a_year_after_a_conference_paper_it_is_a_sequel():
    entry = ENTRY.but(raw=f"{ENTRY.title}. In ICML, 2024.")
    assert ReferenceList([entry]).entry_for(RETITLED) is None


@pytest.mark.parametrize(
    "change",
    [
        {"title": "Scaling Inference Time for Sieves 2"},
        {"title": "Training Sieves on Less Data"},
        {"authors": TEAM[::-1]},
        {"authors": TEAM[:2]},
        {"year": 2026},
    ],
)
def test_another_paper_of_the_same_people_is_not(change):
    assert ReferenceList([ENTRY]).entry_for(RETITLED.but(**change)) is None
