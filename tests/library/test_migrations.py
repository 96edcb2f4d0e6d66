from graphmind.core.library import index
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Section
from helpers.old_libraries import downgrade
from helpers.works import BANDITS, PRUNING, WORKS

OTHER = Work(id="other", title="Quokka Bandits", year=2020)
TEXT = Paper(title=BANDITS.title, sections=[Section(heading="Method", text="We wait.")])


def test_format_1_opens_whole_and_its_works_can_be_removed(library):
    downgrade(library.folder, 1)
    [folder] = library.folder.glob("index-*")
    index.State.of(folder).but(checksums=()).save(folder)  # As that release wrote it.
    assert library.get(work.id for work in WORKS) == list(WORKS)
    assert library.search_title("delayed") == [BANDITS]
    library.add([PRUNING.but(year=1999), OTHER], "mine.bib")
    old, mine = library.imports()
    assert (old.name, old.works, old.day) == ("Added by an earlier release", 5, None)
    assert library.remove_import(mine.id) == 1
    assert library.get(work.id for work in WORKS) == list(WORKS)
    assert library.remove_import(old.id) == 5


def test_format_2_opens_whole_with_its_imports_full_texts_and_index(library):
    library.add([PRUNING, BANDITS, OTHER], "mine.bib", "page 2")
    library.set_full_text(BANDITS, TEXT)
    imports, version = library.imports(), library.version()
    downgrade(library.folder, 2)
    assert (library.imports(), library.version()) == (imports, version)
    assert library.bookmark("mine.bib") == "page 2"
    assert library.remove_import(imports[1].id) == 1
    assert library.get(work.id for work in WORKS) == list(WORKS)
    assert list(library.full_texts(WORKS).values()) == [TEXT]
