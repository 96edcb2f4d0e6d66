"""A reading that does not add up is warned of."""

import pytest

from graphmind.core.reading.doubts import doubts, warnings
from graphmind.core.records.paper import Citation, Paper, Reference, Section
from helpers.pdfs import ABSTRACT, METHOD, TITLE


def problems(paper):
    return [*(doubt.text for doubt in doubts(paper)), *warnings(paper)]


def references(*titles, ids="1234"):
    cited = (Citation(sentence="Others have pruned graphs."),)
    pairs = zip(ids, titles * 4, strict=False)
    return tuple(Reference(id=id_, title=title, citations=cited) for id_, title in pairs)


def sections(text=""):
    return (Section(heading="Method", text=f"{METHOD} " * 40 + text),)


UNTITLED = tuple(
    reference.but(venue="Phys. Rev. B", doubtful=True)
    for reference in references("Phys. Rev. B 53, 7227")
)
SOUND = Paper(
    title=TITLE, abstract=ABSTRACT, sections=sections(), references=references("Graph pruning")
)


def test_a_sound_paper_raises_no_doubt():
    assert list(problems(SOUND)) == []


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"title": "Annika Norling and Bertil Tesk"}, "The title may be misread"),
        ({"title": f"{TITLE} " * 6}, "The title may be misread"),
        ({"abstract": ABSTRACT[6:]}, "The abstract may be misread"),
        ({"abstract": ABSTRACT[:-7]}, "The abstract may be misread"),
        ({"abstract": f"{ABSTRACT} " * 20}, "The abstract may be misread"),
        ({"references": references("Graph pruning", ids="1256")}, "may be lost: 3; 4."),
        ({"sections": sections("As in [7], in [8] and in [9].")}, "list: [7]; [8]; [9]."),
        ({"references": UNTITLED}, "4 of 4 references print no title"),
        ({"references": references("K", "II")}, "The titles of 4 references may be misread"),
        ({"references": references("Roe AB, Doe C, Poe D")}, "references may be misread"),
        ({"references": references("2020 Graph pruning")}, "references may be misread"),
        ({"references": references("Ann Roe, Ben Doe, Pruning")}, "references may be misread"),
        ({"references": references("Pruning, Graphs 12(3)")}, "references may be misread"),
    ],
)
def test_each_doubt_gives_one_warning(change, warning):
    (found,) = problems(SOUND.but(**change))
    assert warning in found


def test_named_works_that_link_to_no_entry_are_warned_of():
    listed = references("Graph pruning", ids=["ref-1"])[0].but(authors=("A. Roe",), year=2019)
    text = "See Roe et al. (2019), Doe and Poe (2020), Moe et al. (2018) and (Coe & Roe, 2017)."
    (found,) = problems(SOUND.but(sections=sections(text), references=(listed,)))
    assert found.endswith("list: Doe and Poe (2020); Moe et al. (2018); Coe & Roe, 2017.")


def test_many_references_without_a_citing_sentence_are_warned_of():
    listed = references(*["Graph pruning"] * 5, ids=map(str, range(1, 21)))
    listed = (*listed[:15], *(reference.but(citations=()) for reference in listed[15:]))
    assert list(problems(SOUND.but(references=listed))) == [
        "Only 15 of 20 references have a citing sentence."
    ]
