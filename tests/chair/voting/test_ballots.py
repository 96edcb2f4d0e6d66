from graphmind.core import example
from graphmind.core.chair.opinions import entries_of, one_for_each_player
from graphmind.core.chair.voting.ballots import BOARD
from graphmind.core.chair.voting.blinding import blinded
from graphmind.core.records.reviews import Review
from graphmind.core.store.matches import boards, matches_on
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


def test_a_review_that_was_set_aside_is_neither_voted_on_nor_judged(workspace, dossier):
    dossier = workspace.record(dossier.id, assessment())
    entries = entries_of(dossier, [Review(text="On another paper.", misplaced=True)])
    assert voting.ballots(dossier.id, entries).open == []
    assert [entry.author for entry in one_for_each_player(entries)] == ["machine"]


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


def test_what_only_a_program_would_say_is_taken_out():
    text = (
        "In the reviewer's words: “We prune.” For “A” (the reviewer's wording), see “Old” (2019, "
        "not cited): “We cut.” Uncited work was not searched, so close work may have been missed."
    )
    assert blinded(text) == '"We prune." For "A", see "Old" (2019): "We cut."'


def test_a_revised_review_is_not_voted_on_again(workspace, dossier):
    dossier = workspace.record(dossier.id, assessment())
    first = Review(text="It is old.", reviewer="Ann")
    revised = first.but(text="It is new after all.", previous=first)
    (ballot,) = voting.ballots(dossier.id, entries_of(dossier, [revised])).open
    voting.vote(dossier, ballot, {"clarity": "left"}, "")
    for version in (first, revised, revised.but(text="It is fine.", previous=revised)):
        assert voting.ballots(dossier.id, entries_of(dossier, [version])).open == []
