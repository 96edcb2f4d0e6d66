import pytest

from graphmind.core.chair.objections.named_works import Resolver, distinct
from graphmind.core.records.paper import Paper, Reference, Section
from graphmind.core.records.policy import Policy
from graphmind.core.works.screen import Screen

FLOWS = "Functional Flow Matching"
TABLES = "A Data-Centric Perspective on Evaluating Models for Tabular Data"
BANDITS = "Combinatorial Causal Bandits"
IMAGES = "ImageNet: A Large-Scale Hierarchical Image Database"
CITED = {FLOWS: "Gavin Kerrigan", TABLES: "Ann Quill", BANDITS: "Shi Feng", IMAGES: "Jia Deng"}
REFERENCES = [
    Reference(id=str(number), title=title, authors=[author], year=2024)
    for number, (title, author) in enumerate(CITED.items(), 1)
]


def works(text):
    screen = Screen(Paper(title="Moats", references=REFERENCES), Policy())
    return distinct(Resolver(screen, reviews=[text]).mentions(text))


def titles(text):
    return [(named.work.title, named.cited) for named in works(text)]


def test_a_short_title_and_its_link_are_the_one_work_that_the_paper_cites():
    (named,) = works(f"It is close to prior work ({FLOWS} https://arxiv.org/pdf/2305.17209).")
    assert (named.work.title, named.cited, named.work.arxiv_id) == (FLOWS, True, "2305.17209")


@pytest.mark.parametrize(
    "text",
    [
        "Ensembles help, as in Quill et al. (2025).\n\nQuill, A., Lee, B., & Wu, C. (2025). "
        "Unreflected use of data repositories. arXiv preprint arXiv:2503.09159.",
        "This was done in Quill et al. (2025). Unreflected use of data repositories. ICML 2025.",
        'This was done by Quill et al. (2025), "Unreflected use of data repositories", long ago.',
    ],
)
def test_a_full_citation_is_not_the_same_authors_other_paper(text):
    assert titles(text) == [("Unreflected use of data repositories", None)]


def test_a_title_is_not_the_shorter_one_that_it_starts_with():
    text = f'[1] Feng, Shi, and Wei Chen. "{BANDITS} without Graph Skeleton." ACML, 2024.'
    assert titles(text) == [(f"{BANDITS} without Graph Skeleton", None)]


@pytest.mark.parametrize("quotes", ["''", "“”"])
def test_a_quoted_title_is_not_the_cited_one_within_it(quotes):
    longer = f"Low-Latency {BANDITS} for Speech"
    text = f"It is not new (Shi Feng, and Wei Chen, {quotes[0]}{longer},{quotes[1]} TASLP, 2024)."
    assert titles(text) == [(longer, None)]


def test_a_title_is_not_the_shorter_one_that_it_ends_with():
    longer = f"Moats: Taming {FLOWS}"
    paper = Paper(title="Gates", references=[*REFERENCES, Reference(id="5", title=longer)])
    mentions = Resolver(Screen(paper, Policy())).mentions(f"It was done in {longer}.")
    assert [mention.named.work.title for mention in mentions] == [longer]


def test_an_unknown_name_is_not_whatever_its_first_author_wrote_that_year():
    text = "The paper omits recent baselines such as MoatNet (Quill et al., 2024)."
    assert [(n.work.title, n.work.year, n.cited) for n in works(text)] == [("MoatNet", 2024, None)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Patch shuffling has already been studied in **StyleAdapter**.", ["StyleAdapter"]),
        (
            "The approach of integrating image features into the trajectory prediction process "
            "proposed in this paper is the same as that in ViP3D.",
            ["ViP3D"],
        ),
        ("The idea is not new (e.g., MoatNet, SnipGate).", ["MoatNet", "SnipGate"]),
    ],
)
def test_an_objection_names_the_methods_that_did_it_first(text, names):
    assert [named.work.title for named in works(text)] == names


@pytest.mark.parametrize("data", ["ImageNet", "ImageNet [4]", "ImageNet (Deng et al., 2024)"])
def test_a_data_set_is_no_earlier_work(data):
    text = f"The idea is not new, and it is only evaluated on {data}."
    assert works(text) == []


def test_a_data_set_that_is_asked_for_can_still_be_dated():
    assert titles("Please evaluate on larger datasets such as ImageNet.") == [(IMAGES, True)]


def test_the_papers_own_part_is_no_earlier_work():
    paper = Paper(title="Moats", sections=[Section(heading="Method", text="MoatNet digs. " * 5)])
    text = "The idea is not new, and is very similar to MoatNet and SnipGate."
    mentions = Resolver(Screen(paper, Policy())).mentions(text)
    assert [named.work.title for named in distinct(mentions)] == ["SnipGate"]


def test_a_bibtex_entry_is_named_by_its_title():
    text = "See\n@article{q,\n  title={Moats Around Noisy Labels},\n  year={2020}\n}"
    assert titles(text) == [("Moats Around Noisy Labels", None)]
