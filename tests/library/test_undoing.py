import datetime as dt
import random
from collections import Counter

import pytest

from graphmind.core.library import listings, merging, tallies
from graphmind.core.library.catalogue import Catalogue
from graphmind.core.library.database import in_memory
from graphmind.core.library.undoing import undo_import
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from helpers.works import BANDITS, PRUNING, WORKS

LONG = "Grasping Unseen Objects from One Picture"
# Few values, so that records often merge, collide, or link two works.
VALUES = {
    "id": ["", "1", "2", "3", "4"],
    "title": [
        "Sparse routing",
        "Sparse Routing.",
        "Delayed bandits",
        "Folding",
        LONG,
        f"Hop: {LONG}",
    ],
    "abstract": ["", "We route.", "We wait."],
    "authors": [(), ("Ada Quill",), ("Flo Marsh",), ("Ada Quill", "Flo Marsh")],
    "year": [None, 2015, 2019, 2020],
    "date": [None, None, dt.date(2019, 3, 1), dt.date(2020, 5, 1)],
    "url": [""] * 7 + ["https://openreview.net/forum?id=a"],
    "venue": ["", "iclrw", "arXiv", "iclr"],
    "doi": [None] * 5 + ["10.1000/a", "10.1000/b"],
    "arxiv_id": [None] * 5 + ["1903.00001", "2005.00002"],
}


def contents(catalogue):
    listed = {entry.name: set(catalogue.listed_by(entry.id, -1)) for entry in catalogue.imports()}
    assert [entry.works for entry in catalogue.imports()] == list(map(len, listed.values()))
    counts = Counter((work.venue, work.year) for work in set().union(*listed.values()))
    assert {(venue, year): n for venue, year, n in tallies.by_year(catalogue.db)} == counts
    return listed


@pytest.mark.parametrize("seed", range(40))
def test_a_removed_import_might_never_have_been_added(seed):
    rng, history = random.Random(seed), []
    pool = [Work(**{name: rng.choice(of) for name, of in VALUES.items()}) for _ in range(14)]
    with in_memory() as db:
        catalogue = Catalogue(db)
        for _ in range(16):
            if rng.random() < 0.7 or not history:
                history.append(
                    (
                        rng.sample(pool, rng.randint(1, 3)),
                        name := rng.choice("abcde"),
                        "a bookmark" * (name < "c"),
                    )
                )
                merging.add(catalogue, *history[-1])
                continue
            removed = rng.choice(catalogue.imports())
            undo_import(catalogue, removed.id)
            history = [step for step in history if step[1] != removed.name]
            with in_memory() as other:
                expected = Catalogue(other)
                for step in history:
                    for work in step[0]:  # One by one, so that batches are tested too.
                        merging.add(expected, [work], *step[1:])
                assert contents(catalogue) == contents(expected)
                assert catalogue.size() == expected.size()


def test_a_wrong_year_and_abstract_leave_the_search_and_the_disk_with_their_import(library):
    library.set_full_text(PRUNING, text := Paper(title="The whole paper"))
    library.add([PRUNING.but(year=1999, venue="", abstract="We fold zyzzyvas.")], "wrong.csv")
    assert library.get(["pruning"])[0].year == 1999
    assert library.remove_import(library.imports()[-1].id) == 0
    assert library.search_title(PRUNING.title)[0] == PRUNING
    assert list(library.full_texts(WORKS).values()) == [text]
    index = library.index()
    assert index.earlier(dt.date(2005, 1, 1), undated=False).sum() == 0
    assert index.text.like("zyzzyvas", dt.date.max.toordinal(), 5) == {}
    assert b"zyzzyva" not in (library.folder / "works.db").read_bytes()


def test_a_record_that_adds_nothing_takes_almost_no_room():
    with in_memory() as db:
        for name in ("first", *["second"] * 9):
            merging.add(Catalogue(db), [BANDITS], name)
        assert db.execute("SELECT differences FROM listings").fetchall() == [(listings.SAME,)] * 3
