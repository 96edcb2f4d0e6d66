from itertools import islice

import pytest

from graphmind.core.engines.llm.picking import candidates
from graphmind.core.engines.local import LocalEngine
from graphmind.core.engines.local.extraction.claims import find_claims
from graphmind.core.engines.local.extraction.methods import find_methods
from graphmind.core.engines.local.extraction.outline import outline
from graphmind.core.lab.measure import _claims
from graphmind.core.lab.training.claims import fit_claims, fit_methods
from graphmind.core.language.filler import is_filler
from graphmind.core.records.paper import Paper, Section
from helpers.local_paper import PAPER

OPENING = (
    "Recognisers fail on whispered speech. We propose Murmur, a speech recognition model that "
    "restores the missing pitch of whispered speech before it decodes each utterance."
)
THEIRS = (
    "Roe (2020) observe that whispers keep their formants. Based on this observation, they "
    "estimate the pitch contour of each whispered frame from the spectrogram."
)
extract = LocalEngine().extract_graph


def claims_of(text):
    graph = extract(Paper(title="Murmur: Recognising Whispers", abstract=f"{OPENING} {text}"))
    return [claim.statement for claim in graph.of_type("claim")]


def test_a_second_contribution_is_a_claim_and_a_score_is_not():
    corpus = "We also introduce a benchmark of annotated conversations in nine languages."
    score = "Extensive experiments show that our method outperforms strong baselines."
    assert claims_of(f"{corpus} {score}")[1:] == [corpus]


def test_a_result_that_says_more_than_a_score_is_a_claim():
    result = (
        "Notably, Murmur matches the accuracy of far larger recognisers while running ten times "
        "faster and using a tenth of the memory, which enables recognition on a phone."
    )
    assert claims_of(f"{result} Our code is available.")[1:] == [result]


def test_a_sentence_that_lists_components_stays_whole():
    sentence = (
        "We introduce two new modules: (i) a contour decoder that predicts intonation; and (ii) a "
        "breath filter that removes turbulent airflow from microphone signals."
    )
    sections = [Section(heading="Introduction", text=sentence)]
    graph = extract(Paper(title="Recognising Whispers", sections=sections))
    assert [claim.statement for claim in graph.of_type("claim")] == [sentence]


def test_the_headline_finding_of_an_analysis_is_a_claim():
    finding = "We find that larger recognisers rely on breath noise rather than on formants."
    abstract = f"Recognisers are widely used. However, little is known of their errors. {finding}"
    graph = extract(Paper(title="What Do Recognisers Hear?", abstract=abstract))
    assert [claim.statement for claim in graph.of_type("claim")] == [finding]


def test_other_peoples_work_is_no_method_and_is_not_offered_as_one():
    sections = [
        section.but(text=f"{THEIRS} {section.text}") if "Contour" in section.heading else section
        for section in PAPER.sections
    ]
    paper = PAPER.but(sections=sections)
    graph = extract(paper)
    offered = [line.text for line in candidates(paper, graph, 8)["method"]]
    assert any("recurrent decoder" in text for text in offered)
    assert not any(text in THEIRS for text in offered)
    assert {method.statement for method in graph.of_type("method")} <= set(offered)


def test_a_heading_that_names_only_the_problem_is_no_label():
    heading = "Inappropriate Microphone Placement"
    sections = [s.but(heading=heading) if "Contour" in s.heading else s for s in PAPER.sections]
    labels = [method.label for method in extract(PAPER.but(sections=sections)).of_type("method")]
    assert labels[0].startswith("Recurrent decoder")


@pytest.mark.slow
def test_models_trained_from_the_labels_find_a_papers_claims(data, tmp_path):
    papers = list(islice(_claims.submissions(data), 24))
    assert all(group for paper in papers for group in paper.claims)
    fit_claims(papers, tmp_path)
    fit_methods(papers, tmp_path)
    parts = outline(PAPER)
    claims = find_claims(PAPER.title, parts, "Murmur", tmp_path)
    assert "Murmur" in claims[0].line.text
    assert find_methods(parts, claims, "Murmur", tmp_path)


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
