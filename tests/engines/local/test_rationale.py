import re

import pytest

from graphmind.core.engines.local import LocalEngine
from graphmind.core.records.assessment import Evidence, Finding, OwnAccount, Passage
from graphmind.core.records.experiments import Entry, Experiments, Mention
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbour, Neighbourhood, Search, Work
from graphmind.core.records.paper import Citation, Quote
from helpers.local_paper import PAPER

CLAIM = Node(id="c", type="claim", label="Restoring the pitch of whispered speech")
WORK = Work(id="w", title="Voicing Whispers", year=2019)
SEARCHED = Neighbourhood(searches=[Search(source="Library", state="searched", results=30)])


def rationale(*findings, nodes=(CLAIM,), neighbours=()):
    evidence = Evidence(
        paper=PAPER,
        graph=PaperGraph(nodes=nodes),
        neighbourhood=SEARCHED.but(neighbours=neighbours),
        findings=findings,
    )
    return LocalEngine().assess(evidence, with_verdict=False).rationale


def test_finding_nothing_is_no_evidence_for_novelty():
    written = rationale(Finding(claim=CLAIM))
    assert written.evidence_for == ()
    assert re.search("does not show|open", written.conclusion)


def test_the_authors_account_is_given_as_theirs():
    quote = Quote(text="Unlike Roe [3], we need no vocoder.")
    account = OwnAccount(quote=quote, predecessors=[Candidate(work=WORK)])
    (point,) = rationale(Finding(claim=CLAIM, own_accounts=[account])).evidence_for
    assert "Voicing Whispers" in point.text
    assert quote.text in point.text
    assert (point.node_id, point.work_id) == ("c", "w")


def test_an_account_that_names_no_work_is_not_said_to_cite_one():
    account = OwnAccount(quote=Quote(text="Whispers have so far needed a vocoder."))
    (point,) = rationale(Finding(claim=CLAIM, own_accounts=[account])).evidence_for
    assert account.quote.text in point.text
    assert not re.search("cit(e|ing)|passage", point.text.lower())


def test_the_use_of_a_data_set_is_no_point():
    used = Neighbour(
        work=WORK,
        group="supporting",
        stance="supporting",
        polarity="supporting",
        cited=True,
        similarity=0.8,
        citations=[Citation(sentence="We use the whispered digits data set [3].")],
    )
    assert rationale(neighbours=[used]).evidence_against == ()


def test_edited_words_are_the_reviewers():
    tldr = Node(id="tldr", type="tldr", label="An old trick", edited=True)
    mine = CLAIM.but(edited=True)
    written = rationale(found("anticipated", mine), nodes=[tldr, mine])
    assert written.summary.startswith("In the reviewer's words: “An old trick")
    assert f"In the reviewer's words: “{CLAIM.label}" in written.summary
    assert f"“{CLAIM.label}” (the reviewer's wording)" in written.evidence_against[0].text


def found(overlap, claim=CLAIM, similarity=0.7, bearing=0.7):
    match = Passage(candidate=Candidate(work=WORK), sentence="We give whispers a pitch.")
    match = match.but(similarity=similarity, bearing=bearing)
    return Finding(claim=claim, overlap=overlap, matches=[match])


def test_a_partial_overlap_shows_its_passage_and_concludes_nothing():
    written = rationale(found("partial"))
    (point,) = written.evidence_against
    assert point.text.endswith("“We give whispers a pitch.”")
    assert (point.node_id, point.work_id) == ("c", "w")
    assert written.conclusion == rationale(Finding(claim=CLAIM)).conclusion
    assert CLAIM.label in rationale(found("anticipated")).conclusion


def test_a_loose_passage_is_no_evidence_against_novelty():
    assert rationale(found("partial", similarity=0.4)).evidence_against == ()
    assert rationale(found("partial", bearing=0.5)).evidence_against == ()


def test_a_passage_that_needs_its_sentence_before_is_no_evidence():
    finding = found("partial")
    leaning = finding.matches[0].but(sentence="This applies to whispers too.")
    assert rationale(finding.but(matches=[leaning])).evidence_against == ()


def test_a_passage_that_says_nearly_the_same_is_given_whatever_its_work():
    assert len(rationale(found("partial", similarity=0.88, bearing=0.5)).evidence_against) == 1


@pytest.mark.parametrize(
    ("relation", "close", "is_the_test"),
    [("extends", True, True), ("extends", False, False), ("differs", True, False)],
)
def test_novelty_rests_only_on_a_close_work_that_is_extended(relation, close, is_the_test):
    works = [Candidate(work=WORK, close=close)]
    account = OwnAccount(quote=Quote(text="As said."), relation=relation, predecessors=works)
    conclusion = rationale(Finding(claim=CLAIM, own_accounts=[account])).conclusion
    assert (WORK.title in conclusion) == is_the_test


def test_a_claim_that_refers_back_comes_with_the_sentence_before():
    before = "A pitch is thought to cost a recogniser its speed on whispered speech."
    text = "We show that this trade-off is not inherent."
    paper = PAPER.but(abstract=f"Whispers are quiet. {before} {text}")
    graph = PaperGraph(nodes=[CLAIM.but(quote=paper.quote(text))])
    written = LocalEngine().assess(Evidence(paper=paper, graph=graph), with_verdict=False).rationale
    assert written.summary == f"The authors write: “{before} {text}”"


@pytest.mark.parametrize("lead", ["In this work we", "In this paper, we", "Here we", "We"])
def test_a_claim_is_put_in_reported_speech(lead):
    text = f"{lead} restrict ourselves to our own whispers."
    claim = CLAIM.but(quote=Quote(text=text, verified=True))
    reported = "The authors restrict themselves to their own whispers."
    assert rationale(nodes=[claim]).summary == reported


def test_a_reported_claim_keeps_its_condition():
    text = "Second, assuming clean labels, we prove convergence."
    summary = rationale(nodes=[CLAIM.but(quote=Quote(text=text, verified=True))]).summary
    assert summary == "Assuming clean labels, the authors prove convergence."


def summary_of(paper):
    evidence = Evidence(paper=paper, graph=LocalEngine().extract_graph(paper))
    return LocalEngine().assess(evidence, with_verdict=False).rationale.summary


def test_the_summary_reports_whole_claims_and_the_experiments():
    summary = summary_of(PAPER)
    assert summary.startswith(
        "The authors propose Murmur, a speech recognition model that restores"
    )
    assert all(name in summary for name in ("LibriSpeech", "HushNet", "12.5%"))
    assert "ablation" not in summary  # It has none, and only a question may say so.


def test_the_wording_differs_between_papers_but_not_between_runs():
    papers = [PAPER.but(title=f"{PAPER.title} {n}") for n in range(4)]
    assert len(set(map(summary_of, papers))) > 2
    assert summary_of(papers[0]) == summary_of(papers[0])


def test_the_summary_states_no_name_that_is_in_doubt():
    places = [Mention(text="Murmur | 9.1", table="1")]
    sets = [Entry(name="TIMIT", places=places), Entry(name="Quiet", places=places, doubtful=True)]
    graph = PaperGraph(nodes=[CLAIM], experiments=Experiments(empirical=True, datasets=sets))
    written = LocalEngine().assess(Evidence(paper=PAPER, graph=graph), with_verdict=False).rationale
    assert " TIMIT." in written.summary
    assert "Quiet" not in written.summary
