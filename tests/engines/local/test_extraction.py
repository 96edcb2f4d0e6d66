import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.labels.findings import LONGEST
from graphmind.core.reading import read_path
from graphmind.core.records.graph import NODE_TYPES, PRIMARY_AREAS
from graphmind.core.records.paper import Paper, Section
from helpers.local_paper import ABSTRACT, PAPER, SECTIONS

extract = LocalEngine().extract_graph


@pytest.fixture(scope="module")
def graph():
    return extract(PAPER)


def labels(graph, kind):
    return [node.label for node in graph.of_type(kind)]


def find(graph, kind, word):
    (node,) = [node for node in graph.of_type(kind) if word in node.label.lower()]
    return node


def test_a_paper_gives_a_valid_graph_with_every_node_quoted(graph):
    assert graph.problems() == []
    assert graph.notices == ()
    assert {node.type for node in graph.nodes} == set(NODE_TYPES)
    assert all(node.quote.verified and node.detail for node in graph.nodes)
    assert labels(graph, "primary_area")[0] in PRIMARY_AREAS
    assert "whispered speech" in labels(graph, "keyword")


def test_claims_are_the_contributions_each_once(graph):
    claims = graph.of_type("claim")
    assert claims[0].label.startswith("Murmur: speech recognition model")
    assert graph.node("tldr").detail == claims[0].quote.text
    assert "corpus" in find(graph, "claim", "nine languages").label.lower()
    assert find(graph, "claim", "converges").quote.section == "Introduction"
    quotes = " ".join(claim.quote.text for claim in claims)
    assert quotes.lower().count("we propose murmur") == 1
    assert not any(word in quotes for word in ("has become", "existing", "Our code", "plan"))


def test_links_follow_the_subject(graph):
    recording = find(graph, "method", "recording")
    assert recording in graph.children(find(graph, "claim", "nine languages").id)
    assert graph.children(recording.id) == (find(graph, "experiment", "transfer"),)
    assert find(graph, "method", "pitch") in graph.children(graph.of_type("claim")[0].id)


def test_a_finding_about_a_method_does_not_take_it_from_the_main_claim():
    finding = "We find that recording whispered conversations halves the data that Murmur needs."
    offers = "We also introduce a corpus of whispered conversations in nine languages."
    graph = extract(PAPER.but(abstract=ABSTRACT.replace(offers, finding), sections=SECTIONS[1:]))
    recording = find(graph, "method", "recording")
    for claim in (graph.of_type("claim")[0], find(graph, "claim", "halves")):
        assert recording in graph.children(claim.id)


def test_an_experiment_names_its_data_baseline_and_result(graph):
    main = find(graph, "experiment", "comparison")
    assert main.label == "Comparison with HushNet on LibriSpeech and TIMIT"
    assert "12.5%" in main.detail
    assert main.quote.section == "Main Results"
    assert len(graph.of_type("experiment")) == 2  # The set-up is no experiment.


@pytest.mark.parametrize("kind", ["appendix", "checklist", "acknowledgements"])
def test_only_the_body_counts(graph, kind):
    text = "We propose a novel quantum method for protein folding that outperforms all baselines. "
    padding = Section(heading="Further Experiments", text=text * 50, kind=kind)
    assert extract(PAPER.but(sections=(*SECTIONS, padding))) == graph


def test_a_pasted_abstract_gives_a_valid_sketch():
    graph = extract(Paper(title=PAPER.title, abstract=ABSTRACT))
    assert graph.problems() == []
    assert "pitch contour" in labels(graph, "method")[0].lower()
    assert labels(graph, "experiment") == ["Evaluation on LibriSpeech and TIMIT"]
    assert "title and the abstract" in graph.notices[0]


def test_a_theory_paper_gets_no_experiments():
    abstract = "We derive a tight regret bound for bandits with delayed rewards."
    text = "We prove the lower bound by coupling two delay distributions with the same mean."
    sections = [
        Section(heading="Introduction", text="Rewards often arrive late in clinical trials."),
        Section(heading="A Coupling Argument for Delays", text=text),
    ]
    graph = extract(Paper(title="Bandits with Delays", abstract=abstract, sections=sections))
    assert graph.problems() == []
    assert labels(graph, "experiment") == []
    assert "theory" in graph.notices[0]


def test_a_survey_does_not_take_credit_for_the_results_it_reports():
    abstract = "This survey gives an overview of recognisers for whispered speech."
    graph = extract(PAPER.but(title="A Survey of Whispered Speech", abstract=abstract))
    assert graph.problems() == []
    assert labels(graph, "experiment") == []
    assert "survey" in graph.notices[0]


def test_text_without_a_contribution_gets_a_notice_and_no_claim():
    graph = extract(Paper(title="Notes", abstract="Deep learning has become very popular."))
    assert labels(graph, "claim") == labels(graph, "method") == []
    assert "No statement of a contribution" in graph.notices[-1]


@pytest.mark.slow
def test_a_book_is_cut_with_a_notice():
    chapter = Section(heading="Chapter", text="It rained. " * 4000)
    graph = extract(PAPER.but(sections=(*SECTIONS, chapter)))
    assert graph.notices == ("Only the first 3,000 sentences were read.",)


_WORDS = st.sampled_from(
    "We propose show that , . : ( ) a the and to by which is called BERT our method it $x$ graph "  # noqa: SIM905
    "kernel learning on outperforms this paper not only between • é - sparse how study use".split()
)
_TEXT = st.lists(_WORDS, max_size=40).map(" ".join) | st.text(max_size=60)


@given(title=_TEXT.filter(str.strip), abstract=_TEXT, heading=_TEXT, text=_TEXT)
@pytest.mark.slow
def test_any_text_gives_a_graph_that_breaks_no_rule(title, abstract, heading, text):
    sections = [Section(heading="Introduction", text=text), Section(heading=heading, text=text)]
    graph = extract(Paper(title=title, abstract=abstract, sections=sections))
    assert graph.violations() == []
    assert all(node.quote.verified for node in graph.of_type("claim"))


@pytest.mark.parametrize("name", ["iclr2020-review-relational-meta", "acl2020-specter"])
def test_real_papers(data, name):
    graph = extract(read_path(data / "papers" / "pdf-only" / f"{name}.pdf"))
    assert graph.problems() == []
    assert 2 <= len(graph.of_type("claim")) <= 5
    for kind in ("claim", "method", "experiment"):
        assert graph.of_type(kind)
        longest = LONGEST if kind == "claim" else 12  # A finding keeps its whole clause.
        assert all(2 <= len(label.split()) <= longest for label in labels(graph, kind))
        assert all(node.quote.verified and node.quote.page for node in graph.of_type(kind))
