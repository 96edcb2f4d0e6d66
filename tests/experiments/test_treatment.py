import random

import numpy as np
import pytest

from graphmind.core.experiments import read_experiments
from graphmind.core.experiments.cited import CitedWorks
from graphmind.core.experiments.names import read_names
from graphmind.core.experiments.treatment import decide, treatments
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Citation, Paper, Reference, Section
from graphmind.core.records.tables import PaperTable
from helpers.experiments import cache_paper

TITLE = "Snapcut: Dropping tokens that attention ignores"
ROWS = "Full cache 71.0 64.2 58.9\n{} 69.1 63.0 55.2\nOurs 70.8 64.0 58.1"
LISTED = "Caches can be made smaller in many ways [1], as surveys show [2], [3]."


def citing(sentence=LISTED, aside="", title=TITLE, prose="", cell="", appendix=""):
    """A paper that cites work 1 in its introduction, and may name it in its experiments."""
    citations = [Citation(sentence=sentence, marker="[1]", section="Introduction")]
    sections = [
        Section(heading="Introduction", text=sentence),
        Section(heading="Experiments", text=prose, asides=[aside] * bool(aside)),
        Section(heading="More Experiments", text=appendix, kind="appendix"),
    ]
    table = PaperTable(label="1", header=[["Method", "Score"]], rows=[[cell, "1.0"]])
    return Paper(
        title="Smaller caches",
        sections=sections,
        references=[Reference(id="1", title=title, citations=citations)],
        tables=[table] * bool(cell),
    )


def under_the_rule(abstract="", **where):
    """The treatment of work 1 if the model were sure that it is only mentioned."""
    paper = citing(**where)
    work = Work(id="work", title=paper.references[0].title, abstract=abstract)
    cited = CitedWorks(read_names(paper, WEIGHTS), {"1": work})
    return decide(cited, np.array([[0.97, 0, 0.01, 0.02]]), Experiments())["1"]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("SnapCut", "compared"),
        ("Evicting", "compared"),
        ("LongTales", "uses"),
        ("Llama 2", "uses"),
        ("Adam", "uses"),
        ("Merging", "discussed"),
        ("A survey", "mentioned"),
    ],
)
def test_each_treatment_is_told_from_the_others(title, expected):
    paper = cache_paper()
    [reference] = [r for r in paper.references if r.title.startswith(title)]
    assert treatments(paper, {})[reference.id] == expected


@pytest.mark.parametrize(
    "where",
    [
        {"cell": "SnapCut"},
        {"cell": "SnapCut (small)"},
        {"cell": "SnapCut-7B"},
        {"cell": "Vanilla SnapCut"},
        {"cell": "Dropping [1]"},
        {"appendix": "The curve of SnapCut is flat."},
        {"aside": ROWS.format("SnapCut")},
        {"aside": "Figure 2: Our method and SnapCut."},
        {"prose": "The curve of SnapCut is flat."},
        {"cell": "TDA", "sentence": LISTED.replace("ways", "ways, such as TDA")},
        {"prose": "EL2N keeps more.", "sentence": "We differ from the EL2N score of [1]."},
        {"cell": "TDA", "title": "Dropping", "abstract": "We propose token dropping (TDA), a way."},
        {"cell": "VSC", "sentence": "Ox et al. [1] first proposed a Very Small Cache (VSC)."},
    ],
)
def test_a_work_named_in_a_table_caption_or_experiment_is_never_said_to_be_not_compared(where):
    assert under_the_rule(**where) == "compared"


@pytest.mark.parametrize(
    "where",
    [
        {},
        {"cell": "SnapCutter"},
        {"cell": "LLM", "sentence": LISTED.replace("ways", "an LLM")},
        {"cell": "Pruning", "title": "Pruning: A history", "sentence": "We like pruning [1]."},
        {"cell": "VSC", "sentence": "Following Ox [1] we propose a Very Small Cache (VSC)."},
    ],
)
def test_other_names_in_a_table_are_not_the_work(where):
    assert under_the_rule(**where) == "mentioned"


def test_the_work_behind_a_baseline_is_compared_whatever_the_model_says():
    paper = cache_paper()
    cited, experiments = CitedWorks(read_names(paper, WEIGHTS), {}), read_experiments(paper)
    behind = {entry.reference_id for entry in experiments.baselines} - {None}
    assert behind
    for seed in range(20):
        rng = random.Random(seed)
        chances = np.array([[rng.random() / 5 for _ in range(4)] for _ in cited.references])
        found = decide(cited, chances, experiments)
        assert {found[id] for id in behind} == {"compared"}


def test_a_survey_uses_nothing():
    paper = citing("We use the eviction rule of [1] in all runs.")
    assert treatments(paper, {}) == {"1": "uses"}
    assert treatments(paper.but(title="A survey of caches"), {})["1"] in ("discussed", "mentioned")


def test_every_reference_has_a_treatment_even_if_nothing_cites_it():
    paper = Paper(title="Smaller caches", references=[Reference(id="1", title=TITLE)])
    assert treatments(paper, {}) == {"1": "mentioned"}
    assert treatments(Paper(title=""), {}) == {}
