import pytest

from graphmind.core.library import Added, Library
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Section
from helpers.library_traces import indexed_words, on_disk
from helpers.old_libraries import downgrade
from helpers.works import BANDITS, PRUNING, WORKS

OTHER = Work(id="other", title="Quokka Bandits", year=2020)
TEXT = Paper(title=BANDITS.title, sections=[Section(heading="Method", text="We wait.")])


def test_format_1_opens_whole_and_its_works_can_be_removed(library):
    downgrade(library.folder, 1)
    assert library.get(work.id for work in WORKS) == list(WORKS)
    assert library.search_title("delayed") == [BANDITS]
    library.add([PRUNING.but(year=1999), OTHER], "mine.bib")
    old, mine = library.imports()
    assert (old.name, old.works, old.day) == ("Added by an earlier release", 5, None)
    assert library.remove_import(mine.id) == 1
    assert library.get(work.id for work in WORKS) == list(WORKS)
    assert library.remove_import(old.id) == 5


@pytest.mark.parametrize("number", [2, 3])
def test_later_formats_open_whole_with_their_imports_full_texts_and_index(library, number):
    library.add([PRUNING, BANDITS, OTHER], "mine.bib", "page 2")
    library.set_full_text(BANDITS, TEXT)
    imports, version, coverage = library.imports(), library.version(), library.coverage()
    downgrade(library.folder, number)
    assert (library.imports(), library.version(), library.coverage()) == (
        imports,
        version,
        coverage,
    )
    assert library.bookmark("mine.bib") == "page 2"
    assert library.remove_import(imports[1].id) == 1
    assert library.get(work.id for work in WORKS) == list(WORKS)
    assert list(library.full_texts(WORKS).values()) == [TEXT]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_paper_that_an_earlier_release_stored_can_be_erased(number, caplog):
    library = Library.default()
    library.add([*WORKS, OTHER.but(abstract="We fold zyzzyvas.")])
    downgrade(library.folder, number)
    library.remove([OTHER.id])
    assert (indexed_words(library), b"uokka" in on_disk(library)) == ({"bandit"}, False)
    assert library.search_title("delayed") == [BANDITS]
    assert (library.mend(), list(library.folder.glob("index-*/vectors"))) == (False, [])


def test_an_old_index_that_is_damaged_is_not_converted_but_rebuilt(library):
    downgrade(library.folder, 3)
    [vectors] = library.folder.glob("index-*/vectors")
    vectors.write_bytes(bytes(vectors.stat().st_size))
    library.add([OTHER])
    assert library.index().vectors[:].any(axis=1).all()


def test_a_stored_paper_is_joined_by_its_retitled_preprint(library):
    title = "Waiting for Rewards in Stochastic Bandit Problems"
    library.add([paper := BANDITS.but(id="paper", title=title, abstract="", doi=None)], "a", "b")
    downgrade(library.folder, 3)
    preprint = paper.but(id="preprint", title=f"WaitUCB: {title}", venue="arXiv")
    assert library.add([preprint]) == Added(updated=1)
