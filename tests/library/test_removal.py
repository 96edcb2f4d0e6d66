import datetime as dt
import sqlite3
import sys
from contextlib import closing

import numpy as np
import pytest
import tantivy

from graphmind.core.library import Added, Library, index
from graphmind.core.library.facts import title_hash
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Reference, Section
from graphmind.core.records.query import Query
from graphmind.core.support.errors import BadInput
from helpers.works import BANDITS, PRUNING, WORKS

SECRET = Work(id="secret", title="Quokka Bandits", abstract="We fold zyzzyvas into proteins.")
FULL_TEXT = Paper(
    title=SECRET.title,
    sections=[Section(heading="Method", text="Each xebec is folded twice.")],
    references=[Reference(id="1", title=BANDITS.title)],
)


def search(library, title):
    return [work.id for work in library.similar(Query(title=title, before=dt.date.max), 20)]


def on_disk(library):
    return b"".join(path.read_bytes() for path in library.folder.rglob("*") if path.is_file())


def indexed_words(library):
    """With those of deleted documents. The files hold them compressed."""
    [folder] = library.folder.glob("index-*/text")
    searcher = tantivy.Index.open(str(folder)).searcher()
    assert len(list(folder.glob("*.term"))) == searcher.num_segments
    return {word for word in ("quokka", "zyzzyva", "bandit") if searcher.doc_freq("text", word)}


def test_a_removed_work_is_in_no_file_and_the_others_are_still_found():
    library = Library.default()
    library.add([*WORKS, SECRET])
    library.add([SECRET.but(year=2020)], "quokka.pdf")
    library.set_full_text(SECRET, FULL_TEXT)
    vector, version = np.array(library.index().vectors[-1]).tobytes(), library.version()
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


def test_a_new_work_may_take_the_place_of_a_removed_one(library):
    library.remove(["grasping"])
    library.add([SECRET])
    assert library.search_title("quokka") == [SECRET]
    assert library.search_title("grasping") == []
    assert len(search(library, "bandits")) == 5


def test_a_crash_before_the_index_follows_is_mended_by_the_next_search(library, monkeypatch):
    library.add([SECRET])
    with monkeypatch.context() as crash:
        crash.setattr(index, "delete", lambda *_: sys.exit())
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
