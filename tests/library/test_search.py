import datetime as dt
import itertools

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphmind.core.library import Library
from graphmind.core.library.facts import title_hash
from graphmind.core.library.ranking.bibliography import bibliography
from graphmind.core.library.ranking.pool import Pool
from graphmind.core.library.ranking.precedents import Precedent, Precedents
from graphmind.core.library.ranking.ranker import shipped_ranker
from graphmind.core.library.ranking.shortlist import shortlist
from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Citation, Reference
from graphmind.core.records.query import Query
from helpers.works import BANDITS, DIFFUSION, GRASPING, PRUNING, TRANSLATION, WORKS

LATER = dt.date(2024, 5, 1)
SPARSITY = Query(
    title="Smaller Vision Models through Structured Sparsity",
    abstract="We remove whole channels from a trained ResNet to make inference cheaper. Our "
    "criterion prunes more weights than magnitude pruning at the same accuracy.",
    before=LATER,
)


def ids(works):
    return [work.id for work in works]


def crowd():
    """Enough works, all about compression, for the learned ranker to take over."""
    parts = itertools.product(
        ["Quantising", "Distilling", "Factorising", "Searching", "Accelerating", "Training"],
        ["Transformers", "Recurrent Networks", "Autoencoders", "Graph Networks", "Detectors"],
        ["Phones", "Speech", "Video", "Retrieval", "Drones", "Medicine", "Finance", "Games"],
        ["with Less Memory", "at Scale"],
    )
    for number, (verb, model, field, how) in enumerate(parts):
        title = f"{verb} {model} for {field} {how}"
        abstract = f"Models for {field} are costly. We make them cheaper by {verb} {model}."
        yield Work(id=str(number), title=title, abstract=abstract, year=2015 + number % 8)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Network compression", PRUNING),
        ("Exploration and exploitation in online learning", BANDITS),
        ("Multilingual NMT", TRANSLATION),
        ("Score-based generative modelling", DIFFUSION),
        ("Dexterous manipulation", GRASPING),
    ],
)
@pytest.mark.slow
def test_the_subject_is_found_without_shared_words(library, title, expected):
    assert library.similar(Query(title=title, before=LATER), 1) == [expected]


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (dt.date(2019, 1, 1), {"pruning", "grasping"}),
        (dt.date(2019, 3, 1), {"pruning", "grasping", "bandits"}),
        (dt.date(2019, 6, 1), {"pruning", "grasping", "bandits"}),
        (dt.date(2019, 6, 2), {"pruning", "grasping", "bandits", "dated"}),
    ],
)
@pytest.mark.slow
def test_work_that_is_certainly_later_is_left_out(library, before, expected):
    library.add([Work(id="dated", title="Sparse Networks", year=2019, date=dt.date(2019, 6, 1))])
    query = SPARSITY.but(before=before)
    assert set(ids(library.similar(query, 10))) == expected
    assert set(ids(library.about("We prune filters.", query, 10))) == expected


def test_undated_work_can_be_left_out(library):
    assert library.similar(SPARSITY.but(before=dt.date(2000, 1, 1)), 5, undated=False) == []


def test_a_claim_steers_the_search(library):
    claim = "We prove a regret bound when the feedback is delayed."
    assert library.about(claim, SPARSITY, 2) == [BANDITS, PRUNING]


@pytest.mark.slow
def test_in_a_crowd_the_closest_work_leads_after_a_copy(library):
    library.add(crowd())
    assert library.similar(SPARSITY, 1) == [PRUNING]
    library.add([Work(id="copy", title="Smaller Vision Models", abstract=SPARSITY.abstract)])
    assert ids(library.similar(SPARSITY, 2)) == ["copy", "pruning"]
    assert len(set(ids(library.similar(SPARSITY, 1000)))) == len(library)


@pytest.mark.slow
def test_a_copy_of_the_paper_informs_no_feature(library):
    library.add(crowd())
    without = shortlist(library.index(), SPARSITY, shipped_ranker().precedents)
    library.add([Work(id="copy", title=SPARSITY.title, year=2023)])
    found = shortlist(library.index(), SPARSITY, shipped_ranker().precedents)
    assert len(found.copies) == 1
    assert found.copies[0] not in found.works
    assert found.near.tolist() == without.near.tolist()
    assert found.bm25.max() == 1


def test_a_paper_learns_nothing_from_its_own_reviews():
    vectors = topic_vectors(["network pruning", "sparse networks"])
    precedents = Precedents.of(
        [
            Precedent("This Paper", 2024, vectors[1], named=["Secret"]),
            Precedent("This paper under its old title", 2023, vectors[0], named=["Old secret"]),
            Precedent("Another", 2024, vectors[1], named=["Public"]),
        ]
    )
    named, _ = precedents.named.most_linked(precedents.likeness("This paper.", vectors[0]), 5)
    assert precedents.works[named].tolist() == [title_hash("Public")]


def test_precedents_can_be_held_to_earlier_years():
    [vector] = topic_vectors(["pruning"])
    papers = [Precedent(str(y), y, vector, cited=[f"Work of {y}"]) for y in (2023, 2025, 2024)]
    kept = Precedents.from_arrays(Precedents.of(papers).until(2024).to_arrays())
    cited = kept.works[kept.cited.by_paper.indices]
    assert cited.tolist() == [title_hash("Work of 2023"), title_hash("Work of 2024")]


def test_the_bibliography_points_to_other_works_and_never_to_the_cited_one(library):
    sequel = PRUNING.but(id="sequel", title="Pruning Again", abstract="More.", arxiv_id=None)
    library.add([sequel])
    pool = Pool(library.index(), shortlist(library.index(), SPARSITY, shipped_ranker().precedents))
    citing = [Citation(sentence="Robots learn to grasp objects too.")]
    columns = bibliography(pool, [Reference(id="1", title=PRUNING.title, citations=citing)])
    works = ids(library.works_at(pool.index, pool.found.works.tolist()))
    assert [works[at] for at in (columns["authors_cited"] > 1e-4).nonzero()[0]] == ["sequel"]
    assert works[columns["like_one_sentence"].argmax()] == "grasping"


@pytest.mark.slow
def test_a_preprint_without_venue_or_authors_is_not_buried(library):
    library.add(work.but(venue="neurips", authors=["Al Ox", "Bo Ram"]) for work in crowd())
    abstract = "We prune channels of vision networks by a new criterion, for faster inference."
    library.add([Work(id="preprint", title="Channel Pruning", abstract=abstract, year=2024)])
    assert "preprint" in ids(library.similar(SPARSITY, 3))


def test_words_that_the_weights_never_saw_still_match(tmp_path):
    library = Library(tmp_path)
    library.add([*WORKS, Work(id="chinese", title="量子 纠错 编码")])
    assert ids(library.similar(Query(title="量子 纠错", before=LATER), 1)) == ["chinese"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text() | st.sampled_from(['title:"x" AND (', "'; DROP TABLE works; --", "*", "the"]))
@pytest.mark.slow
def test_any_text_is_only_text(library, text):
    query = Query(title=text, abstract=text, before=LATER)
    found = [
        library.similar(query, 3),
        library.about(text, query, 3),
        library.search_title(text, 3),
    ]
    assert all(len(works) <= 3 and set(works) <= set(WORKS) for works in found)
    assert library.titles_in(text) == []
    assert library.find([Reference(id="1", title=text, doi=text)]) == [None]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"title": "On pruning convolutional filters", "arxiv_id": "1801.00001v2"}, PRUNING),
        ({"title": "", "doi": "10.1000/BANDITS.7"}, BANDITS),
        ({"title": "Quantum gravity prompting", "arxiv_id": "1801.00001"}, None),
        ({"title": "Regret bounds for ban- dits with delayed rewards."}, BANDITS),
        ({"title": "Eﬃcient back-translation for low-resource languages"}, TRANSLATION),
        ({"title": "E cient back-translation for low-resource languages"}, TRANSLATION),
        ({"title": "Regret bounds for bandits with delayed reward", "year": 2019}, BANDITS),
        ({"title": "Regret bounds for bandits with undelayed rewards"}, None),
        ({"title": "Regret bounds for bandits with decayed rewards", "authors": ["Al Ox"]}, None),
        ({"title": "Faster sampling from diffusion models in 2 steps"}, None),
        ({"title": "Regret bounds for bandits"}, None),
    ],
)
@pytest.mark.slow
def test_references_are_found_through_noise_but_not_mistaken(library, fields, expected):
    assert library.find([Reference(id="1", **fields)]) == [expected]


def test_namesakes_are_told_apart_by_their_authors(library):
    namesake = BANDITS.but(id="namesake", authors=("Flo Marsh",), doi=None)
    library.add([namesake])
    cited = [Reference(id=n, title=BANDITS.title, authors=[n]) for n in ("F. Marsh", "C. Stone")]
    assert library.find(cited) == [namesake, BANDITS]


def test_titles_are_recognised_in_a_review(library):
    review = (
        "Close to “regret bounds for bandits with de-\nlayed rewards” (2019). See also\n"
        f"[1] Quill et al. {PRUNING.title}. ICLR.\n[2] {BANDITS.title}\n"
        "I also thought of efficient back-translation for low-resource settings."
    )
    assert library.titles_in(review) == [BANDITS, PRUNING]


def test_a_short_title_counts_only_where_it_stands_as_a_title(library):
    library.add([short := Work(id="short", title="Domain Generalization")])
    assert library.titles_in("Domain generalization is hard, as is domain generalization.") == []
    assert library.titles_in("[3] Ox, A. Domain generalization. 2020.") == [short]


@pytest.mark.parametrize("text", ["delayed bandit", "regret bou", "10.1000/bandits.7"])
def test_the_search_box_takes_words_beginnings_and_ids(library, text):
    assert library.search_title(text, 1) == [BANDITS]
