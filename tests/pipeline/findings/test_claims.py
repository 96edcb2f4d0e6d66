import pytest

from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.pipeline.findings.claims import added_for, with_matches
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


@pytest.mark.slow
def test_the_passage_shown_says_what_the_work_does():
    (match,) = with_matches(Finding(claim=PITCH), [candidate("VoxNet")], Topics()).matches
    assert match.sentence == SPECIFIC


def test_later_work_is_never_a_match():
    later = candidate("VoxNet", timing="later", added=True)
    assert with_matches(Finding(claim=PITCH), [later], Topics(), [later]).matches == ()


def test_a_work_that_the_reviewer_added_is_shown_for_its_closest_claim():
    mine = candidate("Acoustic models of singing voices", "", added=True)
    pool = [*(candidate(f"VoxNet {n}", similarity=0.9) for n in range(12)), mine]
    graph = PaperGraph(nodes=[TREES, PITCH])
    assert (added_for(TREES, graph, pool), added_for(PITCH, graph, pool)) == ([], [mine])
    matches = with_matches(Finding(claim=PITCH), pool, Topics(), [mine]).matches
    assert mine in [match.candidate for match in matches]
