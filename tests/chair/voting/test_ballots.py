import re
from dataclasses import replace

import pytest

from graphmind.core import example
from graphmind.core.benchmark.tournament.boards import delete_board, import_votes
from graphmind.core.benchmark.tournament.votes import write_matches
from graphmind.core.chair.opinions import entries_of, one_for_each_player
from graphmind.core.chair.voting.ballots import BOARD
from graphmind.core.chair.voting.blinding import blinded
from graphmind.core.records.reviews import Review
from graphmind.core.store.matches import boards, matches_on, save_matches
from graphmind.core.store.reviews import reviews_of
from graphmind.core.workflows import voting
from helpers.chair import assessment


def test_engines_and_earlier_runs_are_told_apart_from_reviews(workspace, dossier):
    for engine in ("local", "llm", "local"):
        dossier = workspace.record(dossier.id, assessment(engine=engine))
    entries = entries_of(dossier, [Review(text="Fine.", reviewer="GraphMind")])
    assert [(entry.name, entry.author) for entry in entries] == [
        ("GraphMind", "human"),
        ("GraphMind (local)", "machine"),
        ("GraphMind (large)", "machine"),
        ("GraphMind (local), run 1", "machine"),
    ]


def test_evidence_only_hides_the_verdict_of_an_earlier_run(workspace, dossier):
    dossier = workspace.record(dossier.id, assessment())
    choices = dossier.choices.but(policy=dossier.choices.policy.but(evidence_only=True))
    (entry,) = entries_of(workspace.choose(dossier.id, dossier.revision, choices), [])
    assert entry.label is None
    assert "Likely" not in entry.text


def test_the_most_confident_reviewer_plays_for_the_humans(dossier):
    reviews = [Review(text=f"View {n}.", scores={"confidence": c}) for n, c in enumerate((2, 5, 5))]
    assert [e.text for e in one_for_each_player(entries_of(dossier, reviews))] == ["View 1."]


def test_a_blind_text_has_no_telltale_headings():
    assert blinded(example.reviews()[1].text).startswith("The authors propose")
    assert ":" not in blinded(assessment().rationale.as_text())
    listed = "### Small points\n**1. A typo.**\n  - W2: It ran for 3.5 days."
    assert blinded(listed) == "Small points\nA typo.\nIt ran for 3.5 days."


def test_each_pair_is_voted_on_once_and_the_votes_go_with_their_paper(workspace, dossier):
    dossier = workspace.record(dossier.id, assessment())
    reviews = [Review(text=f"View {n}.", reviewer=f"R{n}") for n in range(12)]
    entries = entries_of(dossier, reviews)
    first, *others = voting.ballots(dossier.id, entries).open
    assert len(others) == 11
    assert {ballot.left.author for ballot in others} == {"human", "machine"}

    for _ in range(2):
        voting.vote(dossier, first, {"clarity": "left", "factuality": "tie"}, "Shorter.")
    assert voting.ballots(dossier.id, entries) == (others, [first])
    votes = [(m.metric, m.victor, m.explanation) for m in matches_on(workspace, BOARD)]
    assert votes == [("clarity", first.left.player, "Shorter."), ("factuality", None, "Shorter.")]

    workspace.delete(dossier.id)
    assert (boards(workspace), reviews_of(workspace, dossier.id)) == ([], [])


def test_the_local_engines_stock_phrases_are_reworded():
    text = (
        "In the paper's words: “We prune.” It makes 2 claims: “A” and “B”. The claim “A” is close "
        "to “Old” (2019, not cited), which says: “We cut.” For 1 claim, the search found nothing "
        "close, which settles nothing."
    )
    assert not re.search("paper's words|makes 2|The claim|not cited|settles|“", blinded(text))
    assert all(
        kept in blinded(text) for kept in ('"We prune."', ": A and B.", '"Old" (2019)', '"We cut."')
    )


@pytest.fixture
def voted(workspace, dossier):
    dossier = workspace.record(dossier.id, assessment())
    entries = entries_of(dossier, [Review(text="A view.", reviewer="R")])
    (ballot,) = voting.ballots(dossier.id, entries).open
    voting.vote(dossier, ballot, {"clarity": "left"}, "")
    return dossier.id, entries


def test_my_own_export_reopens_no_pair_and_a_vote_can_be_taken_back(workspace, voted):
    exported = write_matches(matches_on(workspace, BOARD))
    assert import_votes(exported, "matches.csv")[1] == 0
    delete_board(BOARD)
    assert import_votes(exported, "matches.csv")[1] == 1
    still_open, (cast,) = voting.ballots(*voted)
    assert not still_open
    voting.take_back(voted[0], cast)
    assert (voting.ballots(*voted).open, matches_on(workspace, BOARD)) == ([cast], [])


def test_a_vote_stored_with_a_random_id_is_still_mine_and_a_colleagues_is_not(workspace, voted):
    (vote,) = matches_on(workspace, BOARD)
    delete_board(BOARD)
    import_votes(write_matches([replace(vote, id="theirs")]), "matches.csv")
    assert voting.ballots(*voted).open
    save_matches(workspace, [replace(vote, id="random")])
    import_votes(write_matches(matches_on(workspace, BOARD)), "matches.csv")
    assert not voting.ballots(*voted).open
