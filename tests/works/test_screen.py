import datetime as dt

import pytest

from graphmind.core.pipeline.related.cited import majority
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.records.policy import Policy
from graphmind.core.works.screen import Screen

ABSTRACT = (
    "Large models are costly to run. We route each token to two of many small experts, chosen by "
    "a learned gate, and so halve the cost of translation at no loss in quality."
)
PAPER = Paper(
    title="Sparse Routing",
    abstract=ABSTRACT,
    references=[
        Reference(id="1", title="Adaptive mixtures of local experts"),
        Reference(
            id="2",
            title="A. Author",
            raw="A. Author, Conditional computation in deep networks, 2015",
        ),
    ],
)
SCREEN = Screen(PAPER, Policy(date=dt.date(2024, 5, 15), window_months=3))


@pytest.mark.parametrize(
    ("when", "timing"),
    [
        ({"year": 2023}, "earlier"),
        ({"year": 2024}, "uncertain"),
        ({"year": 2025}, "later"),
        ({}, "uncertain"),
        ({"date": dt.date(2024, 2, 14)}, "earlier"),
        ({"date": dt.date(2024, 2, 15)}, "concurrent"),
        ({"date": dt.date(2024, 5, 16)}, "later"),
    ],
)
def test_timing(when, timing):
    assert SCREEN.describe(Work(id="w", title="Other", **when)).timing == timing


@pytest.mark.parametrize(
    ("title", "abstract", "year", "set_aside"),
    [
        ("SPARSE ROUTING.", "Quite another text.", 2023, True),
        ("SPARSE ROUTING.", "Quite another text.", 2018, False),
        ("SPARSE ROUTING.", ABSTRACT, 2018, True),
        ("A New Name", ABSTRACT.replace("halve", "cut"), 2023, True),
        ("A New Name", ABSTRACT, 2020, False),
        ("Sparser Routing", ABSTRACT, 2020, True),
        ("Dense Routing", "Large models are costly to run. We prune them instead.", 2023, False),
    ],
)
def test_only_a_possible_version_is_set_aside(title, abstract, year, set_aside):
    work = Work(id="w", title=title, abstract=abstract, year=year)
    assert (SCREEN.admit(work) is None) == set_aside


@pytest.mark.parametrize(
    ("title", "cited"),
    [
        ("Adaptive Mixtures of Local Expert", True),
        ("Conditional Computation in Deep Networks", True),
        ("Deep Networks", False),
    ],
)
def test_a_cited_work_is_recognised_despite_a_badly_read_entry(title, cited):
    assert SCREEN.admit(Work(id="w", title=title, year=2015)).cited is cited


def test_without_a_reference_list_nothing_is_called_uncited():
    screen = Screen(Paper(title="Only an abstract"), Policy())
    assert screen.admit(Work(id="w", title="Other", year=2015)).cited is None


@pytest.mark.parametrize(
    ("votes", "result"),
    [
        (["supporting", "contrasting"], "supporting"),
        (["contrasting", "contrasting", "supporting"], "contrasting"),
        (["mention", "mention", "contrasting"], "contrasting"),
        (["mention"], "mention"),
        ([], "mention"),
    ],
)
def test_majority(votes, result):
    assert majority(votes) == result


SUBMISSION = Paper(
    title="Cheaper Translation with Two Experts a Token",
    abstract="Translation models are costly to run. We route each token to two of many small "
    "experts, chosen by a learned gate with a balancing loss, and halve the cost of low-resource "
    "translation at no loss in BLEU.",
)
REWRITTEN = Work(
    id="w",
    title="Gated Experts for Low-Resource Translation",
    abstract="Low-resource translation needs cheap inference. A learned gate sends every token to "
    "a pair of small experts, and a balancing loss keeps them all in use. BLEU holds while we "
    "halve the cost.",
    year=2024,
    venue="arXiv",
    arxiv_id="2402.00001",
)
RIVAL = REWRITTEN.but(
    title="Hash Layers for Sparse Translation Models",
    abstract="Mixtures of experts scale translation models, but their routers are unstable. We "
    "assign tokens to experts by a fixed hash, which needs no training and no auxiliary objective.",
)


@pytest.mark.parametrize(
    ("work", "references", "shown"),
    [
        (REWRITTEN, [], False),
        (REWRITTEN.but(venue="neurips"), [], False),
        (REWRITTEN.but(venue="", arxiv_id=None), [], False),
        (RIVAL, [], True),
        (REWRITTEN.but(venue="icml", year=2023, arxiv_id=None), [], True),
        (REWRITTEN.but(year=2020, arxiv_id="2002.00001"), [], True),
        (REWRITTEN, [Reference(id="1", title=REWRITTEN.title)], True),
    ],
)
def test_a_rewritten_preprint_is_set_aside_unless_published_old_or_cited(work, references, shown):
    screen = Screen(SUBMISSION.but(references=references), SCREEN.policy)
    assert bool(screen.admit(work)) is shown


def test_a_title_with_latex_in_it_still_gives_its_own_version_away():
    title = r"\textsc{Sift}: Pruning in $\mathcal{O}(n)$"
    assert Screen(Paper(title=title), Policy()).is_version(Work(id="own", title=title))


@pytest.mark.parametrize("year", [2015, 2024])
def test_a_published_rewrite_stays_unnamed_while_the_paper_has_no_date(year):
    published = REWRITTEN.but(venue="icml", year=year, arxiv_id=None)
    assert Screen(SUBMISSION, Policy()).is_version(published)


def test_a_published_twin_is_reported_and_named_only_on_request():
    twin = Work(id="w", title="A New Name", abstract=ABSTRACT, venue="icml", year=2023)
    assert SCREEN.admit(twin) is None
    assert SCREEN.set_aside([twin]).notice.startswith("A published paper has nearly this abstract")
    assert not SCREEN.set_aside([twin.but(venue="arXiv")]).published_twin

    asked = Screen(PAPER, SCREEN.policy.but(show_published_twin=True))
    assert asked.admit(twin).timing == "earlier"
    assert asked.admit(twin.but(venue="arXiv")) is None


@pytest.mark.parametrize(
    ("authors", "year", "cited"),
    [
        (["Yann LeCun", "Yoshua Bengio"], 2015, True),
        (["Ada Byron", "Alan Turing"], 2015, False),
        ([], 2015, True),
    ],
)
def test_a_namesake_of_a_cited_work_is_not_cited(authors, year, cited):
    entry = Reference(id="1", title="Deep learning", authors=["Y. LeCun", "G. Hinton"], year=2015)
    screen = Screen(PAPER.but(references=[entry]), SCREEN.policy)
    assert (
        screen.describe(Work(id="w", title="Deep Learning", authors=authors, year=year)).cited
        is cited
    )


def test_a_work_that_is_cited_under_its_teams_name_is_cited():
    entry = Reference(id="1", title="Qwen technical report", authors=["Qwen Team"], year=2023)
    work = Work(id="w", title="Qwen Technical Report", authors=["Jinze Bai"], year=2023)
    assert Screen(PAPER.but(references=[entry]), SCREEN.policy).describe(work).cited


LONG_TITLE = "Routing each token to two sparse experts with a learned gate"


@pytest.mark.parametrize(
    ("title", "cited", "year", "set_aside"),
    [
        (LONG_TITLE, f"Software repository: {LONG_TITLE}", 2024, True),
        (LONG_TITLE, f"{LONG_TITLE} (data set)", 2023, True),
        (LONG_TITLE, f"Towards {LONG_TITLE}", 2018, False),
        ("Sparse routing", "A survey of sparse routing", 2023, False),
    ],
)
def test_the_papers_own_code_or_data_is_not_earlier_work(title, cited, year, set_aside):
    paper = Paper(title=title, references=[Reference(id="1", title=cited, year=year)])
    work = Work(id="w", title=cited, year=year)
    assert (Screen(paper, SCREEN.policy).admit(work) is None) == set_aside
