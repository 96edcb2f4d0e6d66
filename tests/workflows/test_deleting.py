import pytest

from graphmind.core import reading
from graphmind.core.library import Library
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Section
from graphmind.core.workflows import comparing, deleting, library, library_files, papers
from helpers.old_libraries import downgrade
from helpers.records import change_elsewhere, small_paper, store_assessed
from helpers.works import BANDITS

MARKDOWN = """# Quokka routing

## Abstract

We fold zyzzyvas into proteins, and show that this saves half of the compute.

## 1 Method

Each xebec is folded twice, and then once more.
"""
PAPER = reading.read_bytes(MARKDOWN.encode(), "paper.md")


def from_the_workspace(paper_id, _):
    library.add_papers([paper_id])


def from_its_file(_, folder):
    (path := folder / "paper.md").write_text(MARKDOWN)
    library_files.add(path)


def as_the_text_of_a_known_work(*_):
    comparing.keep_full_text(BANDITS, PAPER)


def as_the_text_of_a_cited_work(*_):
    comparing.keep_full_text(Work(id="r1", title=PAPER.title, authors=["Flo Marsh"]), PAPER)


def as_a_text_that_was_removed(*_):
    as_the_text_of_a_cited_work()
    comparing.remove_full_text(Work(id="r1", title=PAPER.title))


def on_disk():
    return (library.folder() / "works.db").read_bytes()


@pytest.mark.parametrize("old_format", [False, True])
@pytest.mark.parametrize(
    "add",
    [
        from_the_workspace,
        from_its_file,
        as_the_text_of_a_known_work,
        as_the_text_of_a_cited_work,
        as_a_text_that_was_removed,
    ],
)
def test_a_retitled_paper_is_erased_from_the_library(add, old_format, tmp_path):
    Library.default().add([BANDITS])
    paper_id = store_assessed(PAPER)
    assert not deleting.is_in_library(paper_id)
    for title in ("A second title", "A third title"):
        change_elsewhere(paper_id, title=title)
        add(paper_id, tmp_path)
    change_elsewhere(paper_id, title="A fourth title")
    if old_format:
        downgrade(library.folder(), 2)
    assert deleting.is_in_library(paper_id)
    deleting.delete(paper_id, from_library=True)
    assert (library.size(), library.titled("bandits")) == (1, [BANDITS])
    assert [
        word for word in (b"zyzzyva", b"xebec", b"uokka", b"d title") if word in on_disk()
    ] == []


def test_a_copy_is_found_when_title_and_abstract_have_both_changed():
    paper_id = store_assessed(PAPER)
    change_elsewhere(paper_id, title="A second title", abstract="A second abstract.")
    library.add_papers([paper_id])
    change_elsewhere(paper_id, title="A third title", abstract="A third abstract.")
    assert [work.title for work in library.erase_copies(paper_id)] == ["A second title"]
    assert (library.size(), library.imports()) == (0, [])


@pytest.mark.parametrize("paper_first", [False, True])
def test_a_published_record_stays_without_what_the_paper_gave_it(paper_first):
    published = Work(id="p", title=PAPER.title, authors=["Flo Marsh"], venue="iclr", year=2024)
    paper_id = store_assessed(PAPER)
    steps = [lambda: Library.default().add([published]), lambda: library.add_papers([paper_id])]
    for step in reversed(steps) if paper_first else steps:
        step()
    assert [work.abstract for work in library.titled("quokka")] == [PAPER.abstract]
    deleting.delete(paper_id, from_library=True)
    assert library.titled("quokka") == [published]
    assert b"zyzzyva" not in on_disk()


def test_another_paper_of_the_same_title_is_not_a_copy():
    other = small_paper().but(sections=[Section(heading="Method", text="Something else.")])
    library.add_papers([other_id := store_assessed(other)])
    comparing.keep_full_text(BANDITS, other)
    change_elsewhere(paper_id := store_assessed(PAPER), title=other.title)
    assert not deleting.is_in_library(paper_id)
    deleting.delete(paper_id, from_library=True)
    assert deleting.is_in_library(papers.get(other_id).id)
    assert library.size() == 2
