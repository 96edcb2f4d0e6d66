import pytest

from graphmind.core import example
from graphmind.core.chair.objections.analysis import (
    ReviewAnalysis,
    analyse_reviews,
    dissenters,
    resolver_for,
)
from graphmind.core.chair.objections.name_patterns import coins
from graphmind.core.chair.objections.named_works import distinct
from graphmind.core.chair.opinions import entries_of
from graphmind.core.library import Library
from graphmind.core.records.assessment import Finding, Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Reference
from graphmind.core.records.reviews import Review
from helpers.chair import assessment, read

MARGIN = "Identifying Mislabeled Data using the Area Under the Margin Ranking"


def named(dossier, text):
    works = distinct(read(dossier, text).mentions)
    return [(n.work.title[:20], n.found, n.cited, n.when) for n in works]


@pytest.mark.parametrize(
    "text",
    [
        f"See {MARGIN.lower()} for the same score.",
        "The same score is in Pleiss et al. (2020).",
        "The same score is known (Pleiss et al., 2021).",
        f"The same score is in [1].\n\n[1] Pleiss, G., et al. {MARGIN}. NeurIPS 2020.",
        f"The same score is in [a].\n\n- [a] {MARGIN}",
        f"The same score is in [1].\n\nReferences:\n1. G. Pleiss. {MARGIN}, 2020.",
    ],
)
@pytest.mark.slow
def test_an_uncited_work_is_found_however_it_is_named(dossier, text):
    assert named(dossier, text) == [(MARGIN[:20], True, False, "earlier")]


@pytest.mark.parametrize(
    "text", ["As in Li et al. (2020).", "As Li et al. do.", "As in DivideMix."]
)
@pytest.mark.slow
def test_a_cited_work_is_found_in_the_references(dossier, text):
    assert named(dossier, text) == [("DivideMix: Learning ", True, True, "earlier")]


def test_a_number_means_the_reviewers_own_list_before_the_papers(dossier):
    references = [Reference(id=str(n), title=f"Work number {n}", year=2019) for n in (1, 2)]
    dossier = dossier.but(as_read=dossier.paper.but(references=references))
    titles = [title for title, *_ in named(dossier, f"Compare [1-2].\n[1] {MARGIN}")]
    assert titles == [MARGIN[:20], "Work number 2"]


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("See arXiv:2101.00001.", "earlier"),
        ("See https://arxiv.org/pdf/2308.00001v2.", "concurrent"),
        ("See arXiv 2312.00001.", "later"),
        ("See Quill and Renner (2024).", "later"),
        ("See Quill et al. (2023).", "uncertain"),
    ],
)
@pytest.mark.slow
def test_an_unknown_work_is_still_named_and_dated(dossier, text, when):
    assert [work[1:] for work in named(dossier, text)] == [(False, None, when)]


@pytest.mark.parametrize(
    "text",
    [
        "Values lie in [0, 1], as is usual since 2020 at ICLR (2021).",
        'The phrase "Sift has three stages" is unclear.',
        "[W1] The baselines are weak.",
        "Please test on data sets such as MMLU.",
        "The title, Sift: Pruning Training Data When the Hardest Examples Are Wrong, is long.",
    ],
)
@pytest.mark.slow
def test_other_things_are_not_works(dossier, text):
    assert named(dossier, text) == []


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Very similar to SnipGate.", "SnipGate: Pruning by Gates"),
        ("The idea is not new, as the MoatNet paper shows.", "Moats Around Labels"),
        ("There have already been such frameworks, such as GOOD-D proposed in WSDM23.", "GOOD-D"),
    ],
)
@pytest.mark.slow
def test_a_method_is_found_by_its_name_and_is_a_work_even_if_unknown(dossier, text, title):
    moats = Work(id="b", title="Moats Around Labels", abstract="We present MoatNet, a filter.")
    Library.default().add([Work(id="a", title="SnipGate: Pruning by Gates"), moats])
    reading = read(dossier, text)
    assert ([n.work.title for n in reading.works], reading.flags) == ([title], [])


@pytest.mark.parametrize(
    "abstract",
    [
        "We introduce Epistemic MoatNet (EMN), a filter.",
        "We propose two MoatNet variants.",
        "The proposed MoatNet extensions work.",
        "We fix MoatNet, and call it MoatNet++.",
        "It uses the so-called MoatNet parametrization.",
    ],
)
def test_a_work_that_builds_on_a_method_did_not_coin_its_name(abstract):
    assert not coins("MoatNet", abstract)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Not new: see Pleiss et al., NeurIPS 2020.", MARGIN),
        (
            "Not new [1].\n[1] Quill et. al “Moats around noisy labels” 2020",
            "Moats around noisy labels",
        ),
        ("Not new [1].\n[1] https://a.org/paper_files/1", "https://a.org/paper_files/1"),
        ("It is very similar to MoatNet\N{NON-BREAKING HYPHEN}V2.5.", "MoatNet-V2.5"),
    ],
)
@pytest.mark.slow
def test_a_work_is_named_as_loosely_as_reviewers_write(dossier, text, title):
    assert [named.work.title for named in read(dossier, text).works] == [title]


@pytest.mark.slow
def test_the_work_that_is_said_to_have_done_it_comes_first(dossier):
    reading = read(dossier, "The split of DivideMix has already been presented in MoatNet.")
    works = reading.named_in(reading.remarks)
    assert [named.work.title[:7] for named in works] == ["MoatNet", "DivideM"]


def test_an_acronym_is_found_by_the_title_that_another_reviewer_lists(dossier):
    texts = (
        "It is very similar to MWR.",
        "See [1].\n[1] Quill et al. Moat-Weighted Regression. 2019.",
    )
    readings = analyse_reviews(dossier, [Review(text=text) for text in texts])
    assert [[n.work.title for n in r.works] for r in readings] == [["Moat-Weighted Regression"]] * 2


def test_the_examples_reviews_show_each_case(dossier):
    readings = analyse_reviews(dossier, example.reviews())
    assert [reading.flags for reading in readings] == [[], ["no_work"], ["not_earlier"]]
    assert all(mention.named.found for r in readings for mention in r.mentions)


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("It is not novel.", ["no_work"]),
        ("**Limited Technical Novelty:** Sift is incremental.", ["no_work"]),
        ("It is not novel.\n\nTry DivideMix too.", ["no_work"]),
        ("It is not novel: see arXiv:2308.00001.", ["not_earlier"]),
        ("Not new: Li et al. (2020), Quill (2024).", ["not_earlier"]),
        ("Too few runs.", []),
        ("It is not novel.\n\nSee Quill et al. (2019).", []),
        ("It is not novel, since Hinton did this long ago.", []),
        ("It is not novel, given the works listed below.", []),
        ("It is novel. Also cite arXiv:2312.00001.", []),
    ],
)
@pytest.mark.slow
def test_flags(dossier, text, flags):
    assert read(dossier, text, novelty=2).flags == flags


def test_the_only_dissenter_comes_first(dossier):
    scores = {"A": 2, "B": 1, "C": 2, "D": 3, "E": 2}
    reviews = [Review(text="", reviewer=name, scores={"novelty": s}) for name, s in scores.items()]
    readings = analyse_reviews(dossier, reviews)
    assert ([r.entry.name for r in readings], dissenters(readings)) == (list("DBACE"), ["D"])


def test_one_work_has_one_date_whoever_names_it(workspace, dossier):
    (work,) = example.library().titles_in(MARGIN)
    claim = Node(id="c", type="claim", label="Margins")
    match = Passage(candidate=Candidate(work=work), sentence=work.title)
    findings = [Finding(claim=claim, overlap="partial", matches=[match])]
    run = assessment("It is not new, being very similar to SiftAblation-B.", findings=findings)
    texts = [f"Not new [1].\n[1] G. Pleiss. {MARGIN}. arXiv:2001.10528, 2020.", f"See {MARGIN}."]
    reviews = [Review(text=text) for text in texts]
    resolver = resolver_for(dossier, reviews)
    entries = entries_of(workspace.record(dossier.id, run), reviews)
    first, second, machine = (ReviewAnalysis(entry, resolver).works for entry in entries)
    assert first == second == machine
    assert first[0].work.arxiv_id == "2001.10528"
