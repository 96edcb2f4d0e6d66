import numpy as np
import pytest

from graphmind.core.models.embeddings import topic_vectors
from graphmind.core.pipeline.findings.bearing import BearingJudge
from graphmind.core.pipeline.findings.claims import added_by_claim, shortlist, with_matches
from graphmind.core.records.assessment import Finding
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.records.paper import Citation, Paper

PITCH = Node(id="p", type="claim", label="A decoder that restores the pitch of whispered speech")
TREES = Node(id="t", type="claim", label="Pruning decision trees for tabular data")
PAPER = Paper(title="Whispers and trees", abstract=f"{PITCH.label}. {TREES.label}.")
VAGUE = "We propose VoxNet, a new paradigm for whispered speech."
SPECIFIC = "A recurrent vocoder predicts the pitch contour of each frame from its spectrogram."


class Topics:
    embed = staticmethod(topic_vectors)


def candidate(title, abstract=f"{VAGUE} {SPECIFIC}", **fields):
    return Candidate(work=Work(id=title, title=title, abstract=abstract), **fields)


def shortlist_of(claim, candidates, added=()):
    bearing = BearingJudge(PAPER, PaperGraph(nodes=[PITCH, TREES]), candidates)
    return shortlist(Finding(claim=claim), candidates, bearing, added)


def matches_of(claim, candidates, added=()):
    [finding] = with_matches([shortlist_of(claim, candidates, added)], Topics())
    return finding.matches


@pytest.mark.slow
def test_the_passage_shown_says_what_the_work_does():
    (match,) = matches_of(PITCH, [candidate("VoxNet")])
    assert match.sentence == SPECIFIC


POINT = (
    "We propose Voicer, a recurrent vocoder that predicts the missing fundamental frequency of "
    "whispers from a mel spectrogram."
)
DETAIL = "The second stage smooths the pitch contour of each frame with a median filter."


class Cosines(dict):
    """Embeds each sentence at its given cosine with the claim."""

    def embed(self, texts):
        cosines = np.array([self.get(text, 1) for text in texts])
        return np.column_stack([cosines, np.sqrt(1 - cosines**2)])


@pytest.mark.parametrize(
    ("point", "detail", "shown"), [(0.55, 0.6, POINT), (0.2, 0.6, DETAIL), (0.68, 0.72, DETAIL)]
)
def test_a_contribution_is_shown_before_a_detail_that_is_little_closer(point, detail, shown):
    works = shortlist_of(PITCH, [candidate("VoxNet", f"{POINT} {DETAIL}")])
    [finding] = with_matches([works], Cosines({POINT: point, DETAIL: detail}))
    assert [match.sentence for match in finding.matches] == [shown]


def test_an_abstract_that_opens_with_its_contribution_is_compared_by_that():
    opening = (
        "We propose methods for restoring the pitch of whispered speech under the presence of "
        "noise in both the source and target recordings."
    )
    rest = "The proposed methods extend the theory of vocoders. We then train them on long calls."
    (match,) = matches_of(PITCH, [candidate("VoxNet", f"{opening} {rest}")])
    assert match.sentence == opening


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


def test_a_work_of_the_reading_list_leads_many_that_share_more_words():
    echo = "We train a decoder that restores the loudness of recorded speech."
    listed = candidate("Voicing", "We recover the pitch contour of whispered speech.", close=True)
    pool = [candidate(f"Loud {n}", echo, similarity=0.6, rank=n) for n in range(12)]
    listed = listed.but(similarity=0.6, rank=2)
    assert matches_of(PITCH, [*pool, listed])[0].candidate == listed


def test_a_restatement_is_a_match_however_little_else_speaks_for_its_work():
    copy = candidate("Other", f"We build {PITCH.label.lower()}.")
    pool = [candidate(f"VoxNet {n}", cited=True, relevance=9) for n in range(12)]
    assert copy in [match.candidate for match in matches_of(PITCH, [*pool, copy])]


def cited_by_title(title, *citing):
    citations = [Citation(sentence=sentence, marker="[1]") for sentence in citing]
    return candidate(title, "", cited=True, treatment="discussed", citations=citations)


def test_a_work_without_an_abstract_goes_to_the_claim_that_its_citation_is_about():
    voices = "Roe [1] restores the pitch of whispered speech with a recurrent decoder."
    prunes = "Doe [1] prunes decision trees that are grown on tabular data."
    pool = [cited_by_title("VoxNet", voices), cited_by_title("Lopper", prunes)]
    assert [matches_of(claim, pool)[0].citing for claim in (PITCH, TREES)] == [voices, prunes]


def test_a_mere_listing_does_not_stand_in_for_an_abstract():
    listing = "There are many other ways to do it, see [1], [2], [3] and [4]."
    (match,) = matches_of(PITCH, [cited_by_title("VoxNet", listing)])
    assert match.in_its_place == "Only its title is known."


def test_claims_that_are_scored_together_get_the_matches_that_each_gets_alone():
    forest = candidate("Forests", "We prune decision trees that are grown on tabular data.")
    pools = {PITCH: [candidate("VoxNet"), forest], TREES: [forest]}
    shortlists = [shortlist_of(claim, pool) for claim, pool in pools.items()]
    together = [finding.matches for finding in with_matches(shortlists, Topics())]
    assert together == [matches_of(claim, pool) for claim, pool in pools.items()]
