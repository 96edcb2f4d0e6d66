import datetime as dt

import pytest

from graphmind.core.chair.objections.analysis import analyse_reviews
from graphmind.core.chair.objections.evidence import rows_of
from graphmind.core.records.paper import Paper, Section
from graphmind.core.records.reviews import Review
from graphmind.core.store.workspace import Workspace
from graphmind.core.workflows import objections
from helpers.chair import load_example

pytestmark = pytest.mark.slow
RHO = "Prioritized Training on Points that are Learnable, Worth Learning, and not yet Learnt"


@pytest.fixture
def sift():
    return load_example(Workspace())


def checks(dossier, text):
    (row,) = rows_of(dossier, analyse_reviews(dossier, [Review(text=text)]))
    return [(check.state, check.text) for check in row.checks]


def missing(name):
    return (
        f"The paper does not compare with {name}, which is the standard baseline for data pruning."
    )


@pytest.mark.parametrize(
    ("name", "state", "text"),
    [
        ("EL2N", "has", "EL2N is in Table 1"),
        ("Toneva et al. (2019)", "has", "is in Table 1, as “Forgetting"),
        (
            "DivideMix",
            "near",
            "DivideMix is named in “Related Work”, and was not found in a table of results",
        ),
        ("GlisterNet", "lacks", "The name GlisterNet was not found in the text or tables"),
        ("arXiv:2310.07931", "later", "counts as concurrent"),
    ],
)
def test_a_baseline_that_is_asked_for_is_looked_for(sift, name, state, text):
    ((found, said),) = checks(sift, missing(name))
    assert found == state
    assert text in said


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("A random baseline is missing.", "Random is in Table 1"),
        ("The Error L2 Norm (EL2N) baseline is missing.", "EL2N is in Table 1"),
        ("The novelty is limited, and the paper does not compare with EL2N.", "EL2N is in Table 1"),
        ("No results on CIFAR-10N are reported.", "CIFAR-10N is in Table 1"),
        ("The paper fails to cite DivideMix.", "DivideMix is cited in “Related Work”"),
        (
            "Missing citation: Selection via Proxy: Efficient Data Selection for Deep Learning.",
            "Deep Learning” is cited in “Related Work”",
        ),
        ("There is no ablation study.", "It has an ablation in “Ablation of the fatigue prior”"),
    ],
)
def test_what_the_paper_already_has_is_marked(sift, said, text):
    ((state, found),) = checks(sift, said)
    assert (state, found.endswith(text)) == ("has", True)


@pytest.mark.parametrize(
    "said",
    [
        "The baselines are too weak: the paper only compares with EL2N.",
        f"Summary:\nSift beats EL2N.\n\nWeaknesses:\n{missing('EL2N')}",
        "Please compare with EL2N on ImageNet.",
        "The comparison with EL2N is missing from Figure 2.",
        missing("Dr.EL2N"),
        "Line 41 has a missing citation for DivideMix.",
        "The paper has no ablation on the number of strata.",
        "There is no ablation of these hyperparameters.",
    ],
)
def test_a_reviewer_who_wants_more_than_it_has_is_not_contradicted(sift, said):
    assert "has" not in dict(checks(sift, said))


@pytest.mark.parametrize(
    "said",
    [
        missing("Coverage-centric Coreset Selection"),
        missing("CCS"),
        "The computational cost is not reported.",  # A section is headed "... cost of the proxy".
    ],
)
def test_what_the_paper_may_have_in_other_words_is_not_called_missing(sift, said):
    assert "lacks" not in dict(checks(sift, said))


def test_a_name_is_the_work_that_another_reviewer_cites_for_it(sift):
    reviews = [
        Review(reviewer="Ann", text=missing("RhoNet")),
        Review(reviewer="Bo", text=f"I liked reading about RhoNet [1].\n\n[1] {RHO}. ICML 2022."),
    ]
    (row,) = rows_of(sift, analyse_reviews(sift, reviews))
    assert row.checks[0].text.startswith("RhoNet is cited in “Related Work”")


def test_a_name_does_not_borrow_the_citation_of_the_next_in_a_list(sift):
    said = "Missing baselines: GlisterNet, DivideMix, MoatNet and EL2N are not compared."
    assert checks(sift, said)[1] == (
        "lacks",
        "The names GlisterNet and MoatNet were not found in the text or tables",
    )


def test_a_data_set_is_not_taken_for_its_relative(sift):
    said = "The evaluation is too limited. Please add experiments on a data set such as CIFAR-100."
    assert checks(sift, said) == [
        ("near", "CIFAR-100 was not found, but “CIFAR-100N” is in Table 1")
    ]


def test_variance_is_looked_for_by_the_measure_that_is_asked_for(sift):
    assert checks(sift, "The results have no error bars or standard deviations.") == [
        ("has", "It reports deviations or error bars in Table 1")
    ]
    for other in ("No statistical significance test is reported.", "Figure 2 has no error bars."):
        assert [state for state, _ in checks(sift, other)] == ["near"]


def test_what_the_paper_has_comes_first(sift):
    first, *_, last = objections.panel_of(sift).rows
    assert (first.checks[0].text, last.paper_has_it) == ("EL2N is in Table 1", False)


def test_nothing_is_called_missing_from_an_abstract_or_from_lost_tables(sift):
    abstract = Paper(title=sift.paper.title, abstract=sift.paper.abstract, date=dt.date(2023, 9, 1))
    results = Section(heading="Experiments", text="Table 1 and Table 2 show that Sift wins.")
    for paper in (abstract, abstract.but(sections=[results])):
        for said in (missing("GlisterNet"), "The results have no error bars."):
            assert [state for state, _ in checks(sift.but(as_read=paper), said)] == ["unknown"]
