import datetime as dt
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from filelock import FileLock

from graphmind.core.library import Added, Library, index_state, indexing
from graphmind.core.library import library as source
from graphmind.core.records.neighbours import Work
from graphmind.core.records.query import Query
from graphmind.core.support.errors import BadInput, StorageFailed
from helpers.works import BANDITS, GRASPING, PRUNING, WORKS

PROTEINS = Work(id="proteins", title="Predicting Protein Structure from Sequence", year=2021)


def search(library, title):
    return [work.id for work in library.similar(Query(title=title, before=dt.date.max), 20)]


def test_an_empty_library_answers_nothing_and_writes_nothing(home):
    library = Library.default()
    assert "library fetch" in library.skip_reason()
    assert (len(library), library.coverage(), search(library, "bandits")) == (0, {}, [])
    assert library.search_title("bandits") == library.titles_in("bandits") == []
    assert library.version()
    assert not any(home.iterdir())


def test_works_come_back_as_they_went_in(library):
    assert Library.default().get(["grasping", "absent", "pruning"]) == [GRASPING, PRUNING]
    assert library.skip_reason() is None
    assert library.coverage() == {
        "iclr": {2018: 1, 2022: 1},
        "": {None: 1},
        "acl": {2020: 1},
        "colt": {2019: 1},
    }


def test_the_version_changes_with_the_content_only(library):
    before = library.version()
    assert library.add(WORKS) == Added(known=5)
    assert library.version() == before
    library.add([GRASPING.but(year=2015)])
    assert library.version() != before


@pytest.mark.parametrize(
    "twin",
    [
        PRUNING.but(id="other", title=PRUNING.title.upper() + ".", arxiv_id=None),
        PRUNING.but(id="other", title="A New Title", arxiv_id="1801.00001v3"),
        PRUNING.but(id="other", authors=("Quill A.",), year=2020, arxiv_id=None),
        Work(id="", title="Delayed Bandits", doi="https://doi.org/10.1000/bandits.7"),
    ],
)
def test_one_work_is_stored_once(library, twin):
    assert library.add([twin]).new == 0
    assert len(library) == 5


@pytest.mark.parametrize(
    "namesake",
    [
        PRUNING.but(id="other", authors=("Flo Marsh",), arxiv_id=None),
        Work(id="pruning", title="A Different Paper from Another Spreadsheet"),
        Work(id="chapter", title="Another Chapter", authors=("Flo Marsh",), doi=BANDITS.doi),
    ],
)
def test_different_works_are_both_kept(library, namesake):
    assert library.add([namesake]) == Added(new=1)
    assert library.add([namesake]) == Added(known=1)
    assert library.get(["pruning", "bandits"]) == [PRUNING, BANDITS]


def test_a_duplicate_fills_gaps_and_is_searched_by_its_new_text(library):
    fuller = GRASPING.but(id="other", abstract="Origami cranes are folded by a gripper.", year=2016)
    assert library.add([fuller]) == Added(updated=1)
    assert library.get(["grasping"]) == [fuller.but(id="grasping")]
    found = search(library, "Origami cranes")
    assert found[0] == "grasping"
    assert len(found) == len(library) == 5


def test_the_earlier_appearance_dates_a_work(library):
    library.add([PRUNING.but(id="preprint", year=2017, date=dt.date(2017, 11, 2), venue="arXiv")])
    [work] = library.get(["pruning"])
    assert (work.year, work.date, work.venue) == (2018, dt.date(2017, 11, 2), "iclr")
    assert library.add([PRUNING]) == Added(known=1)
    library.add([PRUNING.but(id="talk", year=2016, venue="")])
    [work] = library.get(["pruning"])
    assert (work.year, work.date, work.venue) == (2016, None, "")


def test_a_search_leaves_out_conferences_whose_deadline_is_still_to_come(library):
    library.add([PROTEINS.but(venue="neurips")])
    for day, found in (dt.date(2021, 5, 27), False), (dt.date(2021, 5, 28), True):
        [first] = library.similar(Query(title="protein", before=day), 1)
        assert (first.id == "proteins") is found


def test_the_library_warns_of_a_paper_that_is_much_newer(library):
    assert library.newest() == dt.date(2022, 2, 5)  # When ICLR 2022 had been decided.
    assert library.age_warning(dt.date(2022, 8, 1)) == ""
    assert "only to about February 2022" in library.age_warning(dt.date(2022, 9, 1))


def test_an_import_that_fails_halfway_adds_nothing(library):
    def broken():
        yield PROTEINS
        raise BadInput("line 2")

    with pytest.raises(BadInput):
        library.add(broken())
    assert len(library) == 5


def test_a_crash_while_indexing_is_mended_by_the_next_search(library, monkeypatch):
    with monkeypatch.context() as crash:
        crash.setattr(index_state, "write_atomically", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            library.add([PROTEINS])
    found = search(library, "protein folding")
    assert found[0] == "proteins"
    assert len(found) == 6


def replace(path, content):
    """Not in place: tantivy's thread may still read the mapped file, and a cut would kill it."""
    path.unlink()
    path.write_bytes(content)


DAMAGE = {
    "missing": lambda path: path.unlink(),
    "cut": lambda path: replace(path, path.read_bytes()[: path.stat().st_size // 2]),
    "zeroed": lambda path: replace(path, bytes(path.stat().st_size)),
    "one byte": lambda path: replace(path, b"\xaa" + path.read_bytes()[1:]),
}
COLUMNS = ["facts", "topics", "terms"]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(
    "part",
    [*COLUMNS, "state.json", "own-text/meta.json", "own-text/.managed.json", "own-text/*.idx"],
)
def test_a_damaged_index_is_rebuilt(library, part, damage, caplog):
    before = search(library, "bandit regret")
    [path] = library.folder.glob(f"index-*/{part}")
    DAMAGE[damage](path)
    if (path.suffix, damage) == (".idx", "one byte"):  # Only its checksum shows this.
        assert library.mend()
    assert search(library, "bandit regret") == before
    assert library.search_title("delayed") == [BANDITS]
    assert caplog.text.count("being built again") == 1


@pytest.mark.parametrize("part", COLUMNS)
def test_damage_deep_in_a_file_is_left_to_the_full_check(library, part, monkeypatch):
    monkeypatch.setattr(index_state, "_HEAD", 0)
    library.add([PROTEINS])
    library.remove(["pruning"])
    assert not library.mend()
    [path] = library.folder.glob(f"index-*/{part}")
    sound = path.read_bytes()
    path.write_bytes(sound[:-1] + bytes([sound[-1] ^ 1]))
    assert library.index()
    assert (library.mend(), library.mend()) == (True, False)


def test_own_works_and_public_ones_are_scored_alike(tmp_path):
    def scores(own):
        library = Library(tmp_path / str(own))
        library.add(WORKS[:own])
        library.add(WORKS[own:], "public", "a bookmark")
        return library.index().text.like(f"{PRUNING.title} {BANDITS.title}", 10**6, 5)

    assert scores(2) == pytest.approx(scores(0), rel=0.2)


def test_a_text_index_that_has_lost_its_segments_is_rebuilt(library):
    [path] = library.folder.glob("index-*/own-text/meta.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"segments": []}))
    assert library.search_title("delayed") == [BANDITS]


@pytest.mark.parametrize("part", ["topics", "own-text/*.term"])
@pytest.mark.parametrize(
    "change", [lambda it: it.add([PROTEINS]), lambda it: it.remove(["pruning"])]
)
def test_a_change_does_not_hide_earlier_damage(library, part, change):
    DAMAGE["zeroed"](*library.folder.glob(f"index-*/{part}"))
    change(library)
    assert search(library, "bandit regret")[0] == "bandits"
    assert library.index().vectors[library.index().current].any(axis=1).all()


def test_new_weights_rebuild_the_index(library, monkeypatch):
    [old], version = library.folder.glob("index-*"), library.version()
    monkeypatch.setattr(source, "weights_version", lambda _: "retrained")
    assert search(library, "bandit regret")[0] == "bandits"
    assert not old.exists()
    assert library.version() != version


def test_a_restored_backup_is_searched_as_it_was(library, tmp_path):
    shutil.copy(library.folder / "works.db", tmp_path / "backup")
    library.add([PROTEINS])
    shutil.copy(tmp_path / "backup", library.folder / "works.db")
    assert sorted(search(library, "protein")) == sorted(work.id for work in WORKS)


@pytest.mark.slow
def test_a_reader_sees_what_another_process_added(library):
    assert "proteins" not in search(library, "protein folding")
    code = (
        "from graphmind.core.library import Library\n"
        "from graphmind.core.records.neighbours import Work\n"
        f"Library.default().add([Work(id='proteins', title={PROTEINS.title!r})])"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert search(library, "protein folding")[0] == "proteins"


def test_a_reader_does_not_wait_for_a_writer(library, monkeypatch):
    with monkeypatch.context() as still_indexing:
        still_indexing.setattr(indexing, "catch_up", lambda *_: None)
        library.add([PROTEINS])
    with FileLock(library.folder / "write.lock"):
        assert len(search(library, "protein folding")) == 5
        version = library.version()
        assert "not indexed yet" in library.age_warning(dt.date(2020, 1, 1))
    assert len(search(library, "protein folding")) == 6
    assert library.version() != version


def test_a_newer_format_is_refused_untouched(library):
    with closing(sqlite3.connect(library.folder / "works.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageFailed, match="newer GraphMind"):
        library.add([PROTEINS])


@pytest.mark.parametrize("content", [b"not a database" * 100, b""])
def test_a_damaged_catalogue_is_an_error_not_an_empty_library(library, content):
    (library.folder / "works.db").write_bytes(content)
    with pytest.raises(StorageFailed, match="is damaged"):
        len(library)
