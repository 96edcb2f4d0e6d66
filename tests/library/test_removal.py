import datetime as dt
import random
import sqlite3
import sys
from contextlib import closing

import numpy as np
import pytest

from graphmind.core.library import Added, Library, erasing, indexing, merging
from graphmind.core.library.columns import quantised
from graphmind.core.library.facts import title_hash
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Reference, Section
from graphmind.core.records.query import Query
from graphmind.core.support.errors import BadInput
from helpers.library_traces import indexed_words, on_disk
from helpers.works import BANDITS, PRUNING, WORKS

SECRET = Work(id="secret", title="Quokka Bandits", abstract="We fold zyzzyvas into proteins.")
FULL_TEXT = Paper(
    title=SECRET.title,
    sections=[Section(heading="Method", text="Each xebec is folded twice.")],
    references=[Reference(id="1", title=BANDITS.title)],
)


def search(library, title):
    return [work.id for work in library.similar(Query(title=title, before=dt.date.max), 20)]


def test_a_removed_work_is_in_no_file_and_the_others_are_still_found():
    library = Library.default()
    library.add([*WORKS, SECRET])
    library.add([SECRET.but(year=2020)], "quokka.pdf")
    library.set_full_text(SECRET, FULL_TEXT)
    vector, version = quantised(library.index().vectors[-1]).tobytes(), library.version()
    assert indexed_words(library) == {"quokka", "zyzzyva", "bandit"}
    with closing(sqlite3.connect(library.folder / "works.db")) as reader:  # It keeps the log alive.
        reader.execute("SELECT count(*) FROM works").fetchall()
        assert library.remove(["secret"]) == 1
        left = on_disk(library)
    traces = [b"uokka", b"zyzzyva", b"xebec", vector, np.uint64(title_hash(SECRET.title)).tobytes()]
    assert [trace for trace in traces if trace in left] == []
    assert indexed_words(library) == {"bandit"}
    assert sorted(search(library, "Quokka bandits")) == sorted(work.id for work in WORKS)
    assert library.search_title("bandits") == [BANDITS]
    assert (len(library), library.version() != version) == (5, True)


def test_own_papers_leave_no_trace_in_pages_that_were_split_and_joined_around_them():
    rng, library = random.Random(0), Library.default()

    def words(number):
        return " ".join(f"w{rng.randrange(10**6)}" for _ in range(number))

    secrets = [
        Work(id=f"quokka{n}", title=f"{words(3)} quokka", abstract=f"{words(n)} zyzzyva")
        for n in range(60)
    ]
    for start in range(0, 60, 20):
        public = [Work(id=words(1), title=words(8), abstract=words(30)) for _ in range(300)]
        library.add([*public, BANDITS], "public", "a bookmark")
        library.add(secrets[start : start + 20], f"quokka{start}.bib")
        library.remove(work.id for work in public[::2])
    library.add([BANDITS.but(id="quokka", abstract="zyzzyva")], "quokka-notes.bib")
    library.set_full_text(secrets[0], FULL_TEXT)
    assert indexed_words(library) == {"quokka", "zyzzyva", "bandit"}
    library.remove(work.id for work in secrets)
    library.remove_import(library.imports()[-1].id)
    left = on_disk(library)
    assert [trace for trace in (b"uokka", b"akkouq", b"zyzzyva", b"xebec") if trace in left] == []
    assert (indexed_words(library), library.mend()) == ({"bandit"}, False)


def test_removing_a_work_rewrites_no_public_part_of_the_text_index():
    library = Library.default()
    library.add(WORKS, "public", "a bookmark")
    library.add([SECRET])
    segments = set(library.folder.glob("index-*/text/*.idx"))
    library.remove(["secret", "bandits"])
    assert set(library.folder.glob("index-*/text/*.idx")) == segments
    assert (len(search(library, "bandits")), library.search_title("bandits")) == (4, [])
    assert b"Delayed" not in on_disk(library)


def test_a_long_list_is_erased_when_it_is_removed_as_a_whole(monkeypatch):
    for module in (merging, indexing, erasing):
        monkeypatch.setattr(module, "OWN_IMPORT", 1)
    library = Library.default()
    library.add([SECRET, PRUNING, BANDITS], "long.bib")
    library.add([BANDITS], "public", "a bookmark")
    library.remove_import(library.imports()[0].id)
    assert (indexed_words(library), b"zyzzyva" in on_disk(library)) == ({"bandit"}, False)


def test_a_new_work_may_take_the_place_of_a_removed_one(library):
    library.remove(["grasping"])
    library.add([SECRET])
    assert library.search_title("quokka") == [SECRET]
    assert library.search_title("grasping") == []
    assert len(search(library, "bandits")) == 5


def test_a_crash_before_the_index_follows_is_mended_by_the_next_search(library, monkeypatch):
    library.add([SECRET])
    with monkeypatch.context() as crash:
        crash.setattr(indexing, "_rewrite", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            library.remove(["secret"])
    assert "secret" not in search(library, "Quokka bandits")
    assert indexed_words(library) == {"bandit"}


def test_an_unknown_id_removes_nothing(library):
    with pytest.raises(BadInput, match="no work with the id “absent”"):
        library.remove(["pruning", "absent"])
    assert len(library) == 5


def test_removing_an_import_keeps_what_another_one_listed(library):
    library.add([SECRET, PRUNING], "mine.bib")
    first, mine = library.imports()
    assert (mine.name, mine.works, mine.day) == ("mine.bib", 2, dt.date.today())
    assert library.remove_import(mine.id) == 1
    assert library.imports() == [first]
    assert library.get(["secret", "pruning"]) == [PRUNING]


def test_a_library_can_be_emptied_and_filled_again(library):
    library.remove_import(library.imports()[0].id)
    assert "empty" in library.skip_reason()
    assert (search(library, "bandits"), list(library.folder.glob("index-*"))) == ([], [])
    assert library.add([SECRET]) == Added(new=1)
    assert search(library, "bandits") == ["secret"]


def test_a_full_text_is_stored_once_for_any_record_of_its_work(library):
    elsewhere, version = BANDITS.but(id="s2:17", abstract=""), library.version()
    library.set_full_text(elsewhere, FULL_TEXT)
    assert library.full_texts(WORKS) == {BANDITS.id: FULL_TEXT}
    assert (len(library), library.version() != version) == (5, True)
    library.set_full_text(BANDITS, None)
    assert library.full_texts([elsewhere]) == {}
    assert b"xebec" not in on_disk(library)
