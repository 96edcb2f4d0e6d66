import pytest

from graphmind.core.experiments.treatment import treatments
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Citation, Paper, Reference, Section

TITLE = "Snapcut: Dropping tokens that attention ignores"
TABLE = "Full cache 71.0 64.2 58.9\n{} 69.1 63.0 55.2\nOurs 70.8 64.0 58.1"
LISTED = "Caches can be made smaller in many ways [1], as surveys show [2], [3]."


def treatment(sentence=LISTED, section="Introduction", table="", title=TITLE, abstract=""):
    def reference(number, title):
        cited = f"[{number}]" in sentence
        citations = [Citation(sentence=sentence, marker=f"[{number}]", section=section)] * cited
        return Reference(id=str(number), title=title, citations=citations)

    outline = {"Introduction": 1, "Related Work": 1, "Experiments": 1, "Setup": 2, "Baselines": 2}
    sections = [
        Section(
            heading=heading,
            level=level,
            text=sentence if heading == section else "",
            asides=[table] if heading == "Setup" else [],
        )
        for heading, level in outline.items()
    ]
    references = [reference(1, title), reference(2, "A survey"), reference(3, "Another review")]
    paper = Paper(title="Smaller caches", sections=sections, references=references)
    work = Work(id="work", title=title, abstract=abstract)
    return treatments(paper, {"1": work})["1"]


@pytest.mark.parametrize(
    ("section", "sentence", "expected"),
    [
        ("Introduction", LISTED, "mentioned"),
        ("Related Work", LISTED, "mentioned"),
        ("Related Work", "Ox et al. [1] drop the tokens that the last query ignores.", "discussed"),
        (
            "Introduction",
            "Our score needs no second pass over the prompt, unlike [1].",
            "discussed",
        ),
        (
            "Related Work",
            "Ox et al. [1] outperform the baselines of their day by far.",
            "discussed",
        ),
        ("Setup", "We compare with token dropping [1] and with [2].", "compared"),
        ("Setup", "We compare with [1] on two data sets, [2] and [3].", "compared"),
        ("Setup", "We compare with [2] on two data sets, [1] and [3].", "mentioned"),
        ("Baselines", "We run [1], [2] and [3] with their own settings.", "compared"),
        ("Setup", "We use [1] to tune the learning rate of every model here.", "mentioned"),
    ],
)
def test_the_citing_sentence_and_its_section_decide(section, sentence, expected):
    assert treatment(sentence, section) == expected


@pytest.mark.parametrize(
    "where",
    [
        {"table": TABLE.format("SnapCut")},
        {"table": "Figure 2: Our method against SnapCut."},
        {"table": TABLE.format("TDA"), "sentence": LISTED.replace("ways", "ways, such as TDA")},
        {"table": TABLE.format("TDA"), "abstract": "We propose token dropping (TDA), a method."},
    ],
)
def test_a_rival_is_found_by_its_name_in_a_table_or_caption(where):
    assert treatment(**where) == "compared"


@pytest.mark.parametrize(
    "where",
    [
        {"table": TABLE.format("SnapCutter")},
        {"table": TABLE.format("LLM"), "sentence": LISTED.replace("ways", "an LLM")},
        {"table": TABLE.format("Pruning"), "title": "Pruning: A history", "sentence": "pruning"},
        {"table": TABLE.format("SnapCut"), "section": "Setup", "sentence": "Our metric is [1]."},
    ],
)
def test_other_names_in_a_table_are_not_the_work(where):
    assert treatment(**where) == "mentioned"


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Ox et al. [1] were the first to propose a Very Small Cache (VSC).", "compared"),
        ("Following Ox et al. [1] we propose a Very Small Cache (VSC).", "discussed"),
    ],
)
def test_a_work_is_followed_by_the_name_that_it_is_said_to_propose(sentence, expected):
    assert treatment(sentence, table=TABLE.format("VSC")) == expected
