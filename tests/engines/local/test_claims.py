import pytest

from graphmind.core.dossier.edits import GraphEdits
from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.extraction.title import named_in_title
from graphmind.core.engines.local.labels.sentences import label_for
from graphmind.core.language.filler import is_filler
from graphmind.core.records.graph import Node, node_id
from graphmind.core.records.paper import Paper, Section

OPENING = (
    "Recognisers fail on whispered speech. We propose Murmur, a speech recognition model that "
    "restores the missing pitch of whispered speech before it decodes each utterance."
)
CONTOUR = "a contour decoder that predicts intonation from the spectrogram"
FILTER = "a breath filter that removes turbulent airflow from microphone signals"


def graph_of(text, title="Murmur: Recognising Whispers", **fields):
    paper = Paper(title=title, abstract=f"{OPENING} {text}", **fields)
    return LocalEngine().extract_graph(paper)


def labels(graph):
    return [claim.label.lower() for claim in graph.of_type("claim")]


@pytest.mark.parametrize(
    "sentence",
    [
        f"Our method has two key components: (i) {CONTOUR}; and (ii) {FILTER}.",
        f"Murmur rests on two innovations: 1) {CONTOUR}, and 2) {FILTER}.",
        f"We introduce two new modules: {CONTOUR}, and {FILTER}.",
        f"We design {CONTOUR}, and further propose {FILTER}.",
        f"Murmur consists of {CONTOUR}, and {FILTER}.",
    ],
)
def test_two_components_are_two_claims_with_checked_quotes(sentence):
    claims = graph_of(sentence).of_type("claim")
    assert claims[0].label.startswith("Murmur")
    (contour,) = (claim for claim in claims if "contour" in claim.statement)
    (breath,) = (claim for claim in claims if "breath" in claim.statement)
    assert contour.id != breath.id
    assert contour.quote.verified
    assert "contour decoder" in contour.label.lower()
    assert breath.quote.verified
    assert "breath filter" in breath.label.lower()


def test_a_list_of_difficulties_is_not_split():
    text = "We face two challenges: (1) whispers carry little energy, and (2) corpora are scarce."
    assert not any(c.statement.startswith("corpora") for c in graph_of(text).of_type("claim"))


def test_an_edit_of_a_whole_sentence_replaces_one_of_its_pieces():
    sentence = f"We introduce two new modules: {CONTOUR}, and {FILTER}."
    mine = Node(id=node_id("claim", sentence), type="claim", label="Mine", edited=True)
    extracted = graph_of(sentence)
    edited = GraphEdits(nodes=[mine]).apply(extracted)
    assert len(edited.nodes) == len(extracted.nodes)
    assert "mine" in labels(edited)


@pytest.mark.parametrize(
    ("title", "phrases"),
    [
        (
            "Breath Gating and Pitch Priors: A Method for Whispers",
            ["Breath Gating", "Pitch Priors"],
        ),
        ("Recognising Whispers via Breath Gating in Noisy Rooms", ["Breath Gating"]),
        ("Can You Whisper with a Sore Throat?", []),
    ],
)
def test_what_a_title_names(title, phrases):
    assert named_in_title(title) == phrases


def test_a_contribution_that_the_title_names_is_a_claim():
    text = "With breath gating, Murmur outperforms all baselines on three benchmarks."
    how = "We apply breath gating to each frame, so that turbulent airflow is muted."
    sections = [Section(heading="Introduction", text=how)]
    graph = graph_of(text, "Recognising Whispers via Breath Gating", sections=sections)
    (claim,) = (c for c in graph.of_type("claim") if "breath gating" in c.label.lower())
    assert claim.statement == how


@pytest.mark.parametrize(
    ("sentence", "filler"),
    [
        ("In Section 2 we formalise the problem and give an overview of the vocal tract.", True),
        ("Finally, Section 5 presents a bound on the error of the decoder.", True),
        ("Murmur reduces the word error rate by 12.5% on whispered digits.", True),
        ("Experiments on nine languages show that our method improves on strong vocoders.", True),
        ("We also demonstrate this framework on shouted speech.", True),
        ("Our findings offer a foundation for quiet voice interfaces.", True),
        ("We prove that Murmur achieves a regret of 0.5 log T.", False),
        ("We find that larger vocoders lose 30% of their accuracy on whispers.", False),
        ("We propose a breath filter that outperforms spectral subtraction.", False),
    ],
)
def test_roadmaps_scores_and_outlooks_are_filler(sentence, filler):
    assert is_filler(sentence, "Murmur") == filler


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        (
            "We propose a reflection module for flexible error handling in mobile apps.",
            "Reflection module for flexible error handling in mobile apps",
        ),
        (
            "Murmur not only restores pitch but also removes breath noise.",
            "Murmur restores pitch and removes breath noise",
        ),
        ("We propose two pitch metrics: Contour Error and Voicing Rate.", "Two pitch metrics"),
    ],
)
def test_a_label_does_not_mislead(sentence, label):
    assert label_for(sentence, "Murmur").text == label


def test_a_bare_announcement_is_quoted_with_what_it_means():
    bare = "We introduce a novel whisper recognition method."
    how = "Our recogniser rebuilds the intonation of each utterance from its formants."
    paper = Paper(title="Recognising Whispers", abstract=f"Whispers are hard to hear. {bare} {how}")
    claim = LocalEngine().extract_graph(paper).of_type("claim")[0]
    assert (claim.statement, claim.quote.verified) == (f"{bare} {how}", True)
    assert claim.id == node_id("claim", bare)
