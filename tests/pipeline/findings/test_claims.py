import pytest

from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.pipeline.findings.claims import added_by_claim, shortlist, with_matches
from graphmind.core.records.assessment import Finding
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Work

PITCH = Node(id="p", type="claim", label="A decoder that restores the pitch of whispered speech")
TREES = Node(id="t", type="claim", label="Pruning decision trees for tabular data")
VAGUE = "We propose VoxNet, a new paradigm for whispered speech."
SPECIFIC = "A recurrent vocoder predicts the pitch contour of each frame from its spectrogram."


class Topics:
    embed = staticmethod(topic_vectors)


def candidate(title, abstract=f"{VAGUE} {SPECIFIC}", **fields):
    return Candidate(work=Work(id=title, title=title, abstract=abstract), **fields)


def matches_of(claim, candidates, added=()):
    [finding] = with_matches([shortlist(Finding(claim=claim), candidates, added)], Topics())
    return finding.matches


@pytest.mark.slow
def test_the_passage_shown_says_what_the_work_does():
    (match,) = matches_of(PITCH, [candidate("VoxNet")])
    assert match.sentence == SPECIFIC


def test_later_work_is_never_a_match():
    later = candidate("VoxNet", timing="later", added=True)
    assert matches_of(PITCH, [later], [later]) == ()


def test_a_work_that_the_reviewer_added_is_shown_for_its_closest_claim():
    mine = candidate("Acoustic models of singing voices", "", added=True)
    pool = [*(candidate(f"VoxNet {n}", similarity=0.9) for n in range(12)), mine]
    graph = PaperGraph(nodes=[TREES, PITCH])
    assert added_by_claim(graph, pool) == {"t": [], "p": [mine]}
    matches = matches_of(PITCH, pool, [mine])
    assert mine in [match.candidate for match in matches]


def test_a_work_of_the_reading_list_is_a_match_among_many_that_share_more_words():
    echo = "We train a decoder that restores the loudness of recorded speech."
    listed = candidate("Voicing", "We recover the pitch contour of whispered speech.", close=True)
    pool = [*(candidate(f"Loud {n}", echo, similarity=0.9) for n in range(12)), listed]
    assert listed in [match.candidate for match in matches_of(PITCH, pool)]
    pool[-1] = unlisted = listed.but(close=False)
    assert unlisted not in [match.candidate for match in matches_of(PITCH, pool)]


def test_claims_that_are_scored_together_get_the_matches_that_each_gets_alone():
    forest = candidate("Forests", "We prune decision trees that are grown on tabular data.")
    pools = {PITCH: [candidate("VoxNet"), forest], TREES: [forest]}
    shortlists = [shortlist(Finding(claim=claim), pool) for claim, pool in pools.items()]
    together = [finding.matches for finding in with_matches(shortlists, Topics())]
    assert together == [matches_of(claim, pool) for claim, pool in pools.items()]
