"""Entries with odd authors, notes or punctuation. The labeller was trained on none of them."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphmind.core.reading.names import surname
from graphmind.core.reading.pdf import worker
from graphmind.core.reading.references import parse_reference
from graphmind.core.support.text import fold

FOLDER = Path(__file__).with_name("reference_faults")
SHARED = [
    ("Abel", "Balanced gates for mixtures of experts", 2019),
    ("Bakker", "Queueing models of expert load", 2020),
    ("Dale", "Adaptive batch sizes in practice", 2021),
    ("Eames", "Routing without dropped tokens", 2022),
]
LAST = {
    "md-prefix": ("Gazi", "A survey of conditional computation", 2023),
    "editors-aaai": ("Gale", "Handbook of Sparse Computation", 2010),
    "dots-for-authors": ("Faber", "Tidegen 3", 2024),
    "lower-case-author": ("nightgull", "Reading routers: the gate lens", 2020),
    "note-after-year": ("Gale", "Outages in expert clusters", 2025),
    "exclamation-venue": ("Gale", "Stop dropping tokens, just route them!", 2023),
    "eccv-organisation": ("OpenLab", "Tide-4 technical report", 2024),
    "word-zotero-arxiv": ("Gale", "A survey of conditional computation", 2023),
}
ENTRIES = [
    ("Md. Abu Karim and Md. Nur Islam. <Counting boats from orbit>. In CVPR, 2021.", 2),
    ("Ann Roe, Mohd. Faiz Anwar, and Ben Doe. 2021. <Counting boats>. In ACL.", 3),
    ("Sk. Imran Hossain and Ann Roe. <Counting boats from orbit>, 2021.", 2),
    ("Roe, A., ed. 2021. <The Oxford Book of Tides>. Oxford: Some Press.", 1),
    ("Roe, A.; and Doe, B., eds. 2021. <Tides and Their Causes>, volume 2. Springer.", 2),
    ("Roe, A., & Doe, B. (Eds.). (2021). <Tides and their causes>. Routledge.", 2),
    ("Roe, A., Doe, B. (eds.): <Tides and Their Causes>. Springer, Cham (2021)", 2),
    ("Ann Roe, Ben Doe, and ... <Harbor 2 system card>, 2021. URL https://example.org.", 2),
    ("Ann Roe, Ben Doe, Cy Poe, …. <Counting boats from orbit>. In ICML, 2021.", 3),
    ("Ann Roe, Ben Doe, and 14 others. 2021. <Moorgen 2>. Preprint, arXiv:2101.01234.", 2),
    ("quietheron. <Notes on tides>. Some Forum, 2021. URL https://example.org/a.", 1),
    ("mossfox42. 2021. <Why do gates saturate?> https://example.org/a.", 1),
    ("bell marsh. <Teaching to count>. Routledge, 2021.", 1),
    ("Jan van der Roe and ana de la Doe. <Counting boats>. In ICLR, 2021.", 2),
    ("Ann Roe. <Floods in data centres>, 2021. 40 racks were lost in one night.", 1),
    ("Ann Roe and Ben Doe. <Floods in data centres>, 2021. Talk given at a meetup.", 2),
    ("Ann Roe. <Floods in data centres>, March 2021. Accessed: 2024-05-01.", 1),
    ("Ann Roe. 2021. <Just ask the router!> Transactions on Routing, 3:1–9.", 1),
    ("Ann Roe and Ben Doe. <Mind the gate!> Harbor ePrint Archive, 2021.", 2),
    ("Ann Roe. <Look out! Gates can saturate>. In ICML, 2021.", 1),
    ("Ann Roe. <Are gates enough? A study of routers>. Neural Networks, 3:1–9, 2021.", 1),
    ("MoorAI: <Moor-2 system card>. https://example.org (2021)", 1),
    ("Harbor Labs: <Introducing Dock 3.5> (2021), https://example.org", 1),
    ("DeepTide-AI: <Deeptide-v2: A strong language model> (2021)", 1),
    ("Roe, A. (2021). <Counting boats> (No. arXiv:2101.01234). arXiv. https://example.org", 1),
    ("Roe, A., & Doe, B. (2021). <Can gates count?> (arXiv:2101.01234; Version 2). arXiv.", 2),
    ("A. Roe, “<Counting boats>,” Jan. 05, 2021, arXiv: arXiv:2101.01234.", 1),
    ("Ann Roe and Ben Scholler.¨ <CAM: Counting all moorings>. In ICML, 2021.", 2),
    ("A. M. Roe. <Counting machinery and boats>. Mind, 59(236):433-460, 2021.", 1),
    ("B. Doe, J. Fu, S.J. Oh, and Q. V. Le. <Counting boats>. In ICML, 2021.", 4),
    ("Doe, B., Oh, S.J., Yu, B.: <Counting boats>. In: ICCV (2021)", 3),
    ("Ann Roe, et al. <Moor2. 5-vl technical report>. arXiv preprint arXiv:2101.01234, 2021.", 1),
    ("ROE, A., LIU, B. and POE, C. (2021). <Counting boats>. arXiv preprint arXiv:2101.01234.", 3),
    ("Ann Roe, Ben Doe, and etc. <Counting boats>. In ICLR, 2021.", 2),
    ("Ann Roe. <Counting boats>, 2021. arXiv preprint arXiv:2101.01234, 2021.", 1),
    ("Ann Roe. 2021. http://arxiv.org/abs/2101.01234 <A survey of tides in learning>. CoRR.", 1),
    ("Ann Roe. 2021. <Findings of the 2020 Workshop on Tides>. In Proceedings of WMT.", 1),
]


def plain(entry):
    return entry.replace("<", "").replace(">", "")


@pytest.mark.parametrize("name", LAST)
def test_a_typeset_list_is_read(name):
    references = worker.read((FOLDER / f"{name}.pdf").read_bytes(), name).references
    assert [(surname(r.authors[0]), r.title, r.year) for r in references] == [*SHARED, LAST[name]]
    assert all(reference.citations for reference in references)


@pytest.mark.parametrize(("entry", "authors"), ENTRIES)
def test_an_entry_of_the_same_kind_is_read(entry, authors):
    reference = parse_reference(plain(entry), "1")
    assert reference.title == entry[entry.index("<") + 1 : entry.index(">")]
    assert (len(reference.authors), reference.year) == (authors, 2021)


@pytest.mark.parametrize(
    "details",
    [
        "4th International Conference on Tides, ICT 2021, San Juan, Puerto Rico, May 2-4, 2021, "
        "volume 2 of Tidal Proceedings, pp. 371–379. Tides.org, 2021.",
        "Proceedings of The 33rd International Conference on Tides, volume 48 of Proceedings of "
        "Tidal Research, pp. 1879–1888, New York, New York, USA, 20–22 Jun 2021. PMLR.",
        "Proceedings of the 26th Conference on Tides, CT ’21, pp. 1815–1821, "
        "Republic and Canton of Geneva, CHE, 2021. Tidal Steering Committee.",
    ],
)
def test_a_meetings_place_and_days_are_part_of_the_entry(details):
    entry = f"Ann Roe. Counting boats. In Ben Doe and Cy Poe (eds.), {details} doi: 10.1000/7."
    reference = parse_reference(entry, "1")
    assert (reference.title, reference.year, reference.doi) == ("Counting boats", 2021, "10.1000/7")


def test_an_entry_with_hundreds_of_authors_keeps_its_year():
    names = ", ".join(f"{name}, {chr(65 + n % 26)}." for n, name in enumerate(["Parker"] * 300))
    reference = parse_reference(f"{names}, and et al. The moor 3 herd of models, 2021.", "1")
    assert (reference.year, len(reference.authors)) == (2021, 300)


def test_two_entries_run_together_are_doubtful_and_share_no_identifier():
    reference = parse_reference(
        "Ann Roe. Counting boats from orbit. In ICML, pp. 1–9, 2019. Ben Doe and Cy Poe. "
        "A survey of tides in deep learning. arXiv preprint arXiv:2101.01234, 2021.",
        "1",
    )
    assert (reference.title, reference.year) == ("Counting boats from orbit", 2019)
    assert reference.doubtful
    assert reference.arxiv_id is None


def test_threads_do_not_mix_their_entries():
    def read(entry):
        return parse_reference(plain(entry[0]), "1")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, ENTRIES * 4)) == [*map(read, ENTRIES)] * 4


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"“”().,:; \n\0é等", "Roe", "A.", "In", "2021"])).map("".join))
def test_a_title_is_always_part_of_the_entry(text):
    reference = parse_reference(text, "1")
    assert fold(reference.title) in fold(text)


def test_a_link_in_place_of_a_title_is_doubtful():
    reference = parse_reference("Ann Roe and Ben Doe. 2021. https://example.org/a.", "1")
    assert reference.doubtful
    assert parse_reference("Moorline. https://example.org/a, 2021.", "1").title == "Moorline"


@pytest.mark.parametrize(
    "entry",
    [
        "Roe, A., Doe, B. (1993). <Moorings: A speech corpus CD-ROM, NIST speech disc 1-1.1>.",
        "Ann Roe. 2017. <Tidemart—Class for typesetting publications of ACM>.",
        "Ann Roe and Ben Doe. <Harbor emotional speech set (hess)>. Some Dataverse, 2020.",
        "A. Roe, B. Doe, <Convex Analysis>, Vol. 28, Princeton University Press, 1970.",
    ],
)
def test_a_title_is_read_to_its_end_and_no_further(entry):
    title = entry[entry.index("<") + 1 : entry.index(">")]
    assert parse_reference(plain(entry), "1").title == title
