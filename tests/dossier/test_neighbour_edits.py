import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphmind.core.dossier.groups import choose_places
from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.records.neighbours import MAX_K, Candidate, Neighbourhood, Work
from graphmind.core.records.policy import Policy
from graphmind.core.works.screen import Screen
from helpers.records import small_paper

SCORES = st.floats(0, 1)
POLARITIES = st.sampled_from([None, "supporting", "contrasting", "mention"])


@st.composite
def neighbourhoods(draw):
    rows = draw(st.lists(st.tuples(POLARITIES, SCORES, SCORES), min_size=1, max_size=40))
    candidates = [
        Candidate(
            work=Work(id=str(n), title=f"Work {n}"),
            polarity=polarity,
            similarity=problem,
            problem_similarity=problem,
            method_similarity=method,
        )
        for n, (polarity, problem, method) in enumerate(rows)
    ]
    return Neighbourhood(candidates=candidates, places=choose_places(candidates))


def neighbours(found, edits):
    return edits.apply(KnownWorks(Screen(small_paper(), Policy()), found, edits.added)).neighbours


def layout(found, edits):
    return {(n.work.id, n.group, n.stance) for n in neighbours(found, edits)}


@given(neighbourhoods(), st.integers(1, MAX_K - 1), st.data())
@pytest.mark.slow
def test_an_edit_moves_only_its_own_work(found, k, data):
    edits = NeighbourEdits(k=k)
    chosen = data.draw(st.sampled_from(neighbours(found, edits)))
    before = layout(found, edits)
    others = before - {(chosen.work.id, chosen.group, chosen.stance)}
    assert layout(found, edits.exclude(chosen.work)) == others
    assert others < layout(found, edits.flip(chosen)) != before
    assert before <= layout(found, edits.but(k=k + 1))
    mine = Work(id="mine", title="Mine")
    assert before < layout(found, edits.add(mine, "contrasting"))
    assert edits.add(mine, "contrasting").remove(mine) == edits


def test_lowering_k_drops_the_last_works_of_a_group():
    def result(rank):  # Later results are a little closer, but their rank puts them behind.
        alike = dict.fromkeys(["method_similarity", "problem_similarity"], 0.5 + rank / 100)
        return Candidate(work=Work(id=str(rank), title=f"Work {rank}"), rank=rank, **alike)

    candidates = list(map(result, range(8)))
    found = Neighbourhood(candidates=candidates, places=choose_places(candidates))
    for k, expected in ((4, "0246"), (2, "02")):
        shown = neighbours(found, NeighbourEdits(k=k))
        assert "".join(n.work.id for n in shown if n.group == "same_method") == expected
