from graphmind.core import example, reading
from graphmind.core.files import read_jsonl


def test_every_reference_is_cited_and_summarised_in_the_example_library():
    paper, library = reading.read_path(example.PAPER), example.library()
    works = library.find(paper.references)
    assert paper.warnings == ()
    assert len(works) == 12
    assert all(reference.citations for reference in paper.references)
    assert all(work.venue.endswith("summary written for the example") for work in works)
    assert "written as GraphMind's example" in paper.sections[0].text


def test_the_library_is_built_once_and_apart_from_the_users(home):
    first = example.library()
    assert first.version() == example.library().version()
    assert len(first) == len(list(read_jsonl(example.PAPER.with_name("earlier_work.jsonl"))))
    assert not (home / "library").exists()
