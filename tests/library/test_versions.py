import datetime as dt

import pytest

from graphmind.core.library import Added, Library
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference

ABSTRACT = (
    "Editing a picture with a diffusion model usually begins with a slow inversion of its noise. "
    "We show that a special variance schedule makes this first step unnecessary for a known image. "
    "Our method, QuickEdit, joins two kinds of attention control in one framework without tuning. "
    "It changes rigid and deformable objects faithfully in under three seconds on a single card."
)
PREPRINT = Work(
    id="arXiv:2312.00001",
    title="Editing Pictures without Inversion in Natural Language",
    abstract=ABSTRACT,
    authors=("Ada Quill", "Flo Marsh"),
    year=2023,
    date=dt.date(2023, 12, 7),
    venue="arXiv",
    arxiv_id="2312.00001",
)
PAPER = Work(
    id="quill2024cvpr",
    title="Editing Pictures without Inversion by Language-Guided Diffusion Models",
    abstract=ABSTRACT.replace(",", "").replace("three seconds", "two seconds"),
    authors=PREPRINT.authors,
    year=2024,
    venue="cvpr",
    doi="10.1000/cvpr.1",
)
OTHER_ABSTRACT = (
    "Our earlier editor changed single pictures, and flickers when run on each frame of a film. "
    "Here we share attention between neighbouring frames, and learn how far each object has moved. "
    "Viewers prefer the result to those of five video editors, though it takes a tenth of the time."
)
BARE = {"abstract": ""}
NAMED = {"title": f"QuickEdit: {PAPER.title}"}


def download(*batches):
    library = Library.default()
    for number, works in enumerate(batches):
        library.add(works, f"source {number}", "done")
    return library


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("changes", [{}, {"authors": ()}, NAMED, NAMED | BARE])
def test_a_preprint_and_its_retitled_paper_become_one_work(changes, together, order):
    pair = [preprint := PREPRINT.but(**changes), PAPER][::order]
    library = download(pair) if together else download(pair[:1], pair[1:])
    [work] = library.get(each.id for each in pair)
    assert (work.title, work.other_titles) == (PAPER.title, (preprint.title,))
    assert (work.venue, work.year, work.date) == ("cvpr", 2024, preprint.date)
    assert (work.doi, work.arxiv_id) == (PAPER.doi, preprint.arxiv_id)
    assert library.versions(work) == pair
    assert library.coverage() == {"cvpr": {2024: 1}}
    assert library.add(pair) == Added(known=2)


@pytest.mark.parametrize("title", [PREPRINT.title, PAPER.title])
@pytest.mark.parametrize("bookmark", ["a download's", ""])
def test_a_work_is_found_under_either_title(title, bookmark):
    library = Library.default()
    library.add([PREPRINT, PAPER], "both", bookmark)
    [work] = library.get([PREPRINT.id])
    cited = [Reference(id="1", title=t, year=2024) for t in (title, title.replace("Inv", "Imv"))]
    assert library.find(cited) == [work, work]
    assert library.titles_in(f"This was done in “{title}”.") == [work]
    assert library.search_title(title.split()[-2]) == [work]
    assert library.copy_of(Work(id="elsewhere", title=title, year=2024)) == work


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (PREPRINT, PAPER.but(abstract=OTHER_ABSTRACT)),
        (PREPRINT, PAPER.but(authors=("Kim Vale",))),
        (PREPRINT, PAPER.but(arxiv_id="2403.00002")),
        (PREPRINT, PAPER.but(year=2029)),
        (PAPER.but(year=2022), PREPRINT.but(abstract=f"{ABSTRACT} {OTHER_ABSTRACT}")),  # Extended.
        (PREPRINT.but(**NAMED), PAPER.but(title=f"QuickEdit++: {PAPER.title}")),
        (PREPRINT.but(**NAMED), PAPER.but(title="QuickEdit v2: Faster Editing of Pictures")),
        (PREPRINT, PAPER.but(title=f"{PREPRINT.title}, Part II")),
        (PREPRINT.but(**NAMED), PAPER.but(title=f"Film: {PAPER.title}", abstract=OTHER_ABSTRACT)),
        (PREPRINT, PREPRINT.but(id="next", title=PAPER.title, arxiv_id="2403.00002")),
        (PAPER, PAPER.but(id="next", title=PREPRINT.title, doi=None, venue="iccv", year=2025)),
        (PREPRINT, Work(id="submission", title=PAPER.title, abstract=ABSTRACT, year=2024)),
    ],
)
def test_sequels_and_strangers_stay_apart(first, second):
    assert download([first], [second]).get([first.id, second.id]) == [first, second]


def test_removing_one_version_takes_its_title_and_date_along():
    library = download([PREPRINT], [PAPER])
    assert library.remove_import(library.imports()[0].id) == 0
    assert library.get([PREPRINT.id, PAPER.id]) == [PAPER]
    assert library.find([Reference(id="1", title=PREPRINT.title)]) == [None]


@pytest.mark.parametrize("order", [1, -1])
def test_a_conference_outranks_an_earlier_workshop(order):
    talk = PAPER.but(id="talk", venue="neuripsw", year=2023, doi=None)
    assert download([talk, PAPER][::order]).coverage() == {"cvpr": {2024: 1}}


def test_records_of_one_forum_are_one_work():
    first = PAPER.but(doi=None, url="https://openreview.net/forum?id=abc")
    second = first.but(id="feed", title="A Wholly New Title", abstract=OTHER_ABSTRACT)
    [work] = download([first], [second]).get([first.id, second.id])
    assert work.other_titles == (second.title,)
