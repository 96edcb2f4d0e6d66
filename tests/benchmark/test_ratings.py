import csv
import json
import tracemalloc
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphmind.core.benchmark import ratings
from graphmind.core.benchmark.ratings import rate, strengths_of
from graphmind.core.benchmark.tournament.boards import boards, import_votes, matches_on
from graphmind.core.benchmark.tournament.summary import bias, win_matrix
from graphmind.core.benchmark.tournament.vote_files import CorrectedOrMore
from graphmind.core.benchmark.tournament.votes import read_matches, write_matches
from graphmind.core.records.matches import Match
from helpers.benchmark import graphmind


@pytest.fixture(autouse=True, scope="module")
def fewer_resamples():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ratings, "RESAMPLES", 60)
        yield


def played(results, **fields):
    """As in "a>b a=c b<c"."""
    winners = {">": "left", "<": "right", "=": "tie"}
    return [Match(left=a, right=b, winner=winners[w], **fields) for a, w, b in results.split()]


def test_two_players_have_the_odds_of_their_record_with_a_tie_as_half():
    assert strengths_of(played("a>b a>b b<a a<b a=b")) == pytest.approx({"a": 0.7, "b": 0.3})


def test_the_published_scores_of_llmfao(data):
    folder = data / "gold" / "llmfao"
    with (folder / "llmfao-golden.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["algorithm"] == "bradley_terry"]
    result = graphmind("rank", folder / "crowd-comparisons.csv", "--json")
    found = json.loads(result.stdout)["ratings"]
    expected = {row["item"]: float(row["score"]) for row in rows}
    assert {r["name"]: r["strength"] for r in found} == pytest.approx(expected, rel=1e-3)
    assert all(0 < r["low"] < r["strength"] < r["high"] for r in found)


_RESULTS = st.sampled_from([a + w + b for a in "abcd" for b in "abcd" for w in "<=>" if a != b])


@settings(max_examples=15)
@given(st.lists(st.tuples(_RESULTS, st.sampled_from(["", "p", "q"])), min_size=1), st.randoms())
@pytest.mark.slow
def test_any_field_gets_positive_ratings_whatever_the_order(rows, random):
    matches = [match for result, paper in rows for match in played(result, paper=paper)]
    result = rate(matches)
    assert rate(random.sample(matches, len(matches))) == result
    assert all(0 < r.low <= r.strength <= r.high <= 1 for r in result.ratings)
    assert sum(r.strength for r in result.ratings) == pytest.approx(1)


@pytest.mark.slow
def test_an_unbeaten_and_a_winless_player():
    result = rate(played("a>b a>c b>c b<c b>d c>d " * 3))
    assert [rating.name for rating in result.ratings] == list("abcd")
    assert {"a is unbeaten.", "d is winless."} < set(result.notes)
    assert all(rating.low < rating.high for rating in result.ratings)


@pytest.mark.slow
def test_a_disconnected_field():
    result = rate(played("a>b a>b a<b c>d c<d c<d " * 2))
    strengths = {rating.name: rating.strength for rating in result.ratings}
    assert strengths["a"] == pytest.approx(strengths["d"])
    assert strengths["a"] > strengths["b"]
    assert "never met: a, b; c, d" in result.notes[0]


@pytest.mark.slow
def test_matches_on_one_paper_are_resampled_together():
    matches = [m for n in range(12) for m in played(("a>b ", "a<b ")[n % 2] * 30, paper=str(n))]
    by_paper, by_row = rate(matches), rate([replace(match, paper="") for match in matches])
    assert (by_paper.resampled, by_row.resampled) == ("12 papers", "360 matches")
    wide, narrow = (r.ratings[0].high - r.ratings[0].low for r in (by_paper, by_row))
    assert wide > 3 * narrow


def test_the_win_matrix_and_a_judge_who_prefers_the_first():
    matches = played("a>b b>a a=c c=a", paper="p", judge="llm", left_words=9, right_words=5)
    assert win_matrix([*matches, *played("a>b")])["a", "b"] == (2, 3)
    assert bias(matches) == ((2, 2), (2, 2), (1, 2))


def test_votes_survive_an_export_and_cannot_become_formulas():
    votes = played("a>b a=b", tournament="T", judge="llm", model="m", left_words=3, title="+1")
    votes = [
        replace(m, id=str(n), left="=SUM(A1)", explanation="-1,\nso.") for n, m in enumerate(votes)
    ]
    exported = write_matches(votes)
    assert b"'=SUM" in exported
    assert read_matches(exported, "votes.csv") == votes


@pytest.mark.slow
def test_a_spreadsheets_file_gives_the_same_ratings(tmp_path):
    (tmp_path / "clean.csv").write_text("left,right,winner\né,b,left\né,b,tie\nb,é,left\n", "utf-8")
    saved = "Votes;;\r\n;;\r\nWinner;Left;Right\r\nLEFT;é;b\r\n Tie ;é ;b\r\nb;b;é\r\n;;\r\n"
    (tmp_path / "saved.csv").write_bytes(saved.encode("cp1252"))
    clean, other = (
        graphmind("rank", tmp_path / name).stdout for name in ("clean.csv", "saved.csv")
    )
    assert clean == other != ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("left,right\na,b", "left, right, winner"),
        ("left,right,winner\n", "no matches"),
        ("left,right,winner\na,b,left\na,b,both", "line 3: the winner is “both”"),
        ("left,right,winner\na,,left", "both left and right"),
        ("left,right,winner\na,a,left", "against itself"),
        ("left,right,winner,judge\na,b,left,proxy\na,b,left,people", "never pooled"),
        ("left,right,winner,judge\na,b,left,human\na,b,left,gpt-4o", "never pooled"),
        ("left,right,winner,Annotator\na,b,left,human\na,b,left,gpt-4o", "never pooled"),
        ("left,right,winner,judge\na,b,left,Human\na,b,left,prometheus", "never pooled"),
        ("left,right,winner\n" + "\n".join(f"a,p{n},tie" for n in range(300)), "limit is 300"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_a_message_with_its_cause(tmp_path, text, cause):
    (tmp_path / "votes.csv").write_text(text)
    result = graphmind("rank", tmp_path / "votes.csv", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_file_imported_again_with_more_rows_adds_only_those():
    header, row, other = "left,right,winner,tournament\n", "a,b,left,T\n", "a,b,tie,T\n"

    def added(name, *rows):
        return import_votes("".join([header, *rows]).encode(), name)[1]

    assert added("votes.csv", row, row) == 2
    assert added("votes.csv", other, row, row) == 1
    assert added("renamed.csv", row, row, row, other) == 1
    assert added("renamed.csv", row, row, row, other) == 0


def test_named_people_share_a_board_and_each_model_has_its_own():
    rows = (f"a,b,left,{judge}\n" for judge in ("alice", "bob", "", "gpt-4o", "Llama-3-70B"))
    import_votes("".join(["left,right,winner,judge\n", *rows]).encode(), "panel.csv")
    assert {b.judge_name for b in boards()} == {"People", "LLM gpt-4o", "LLM Llama-3-70B"}


def test_equal_rows_take_little_memory():
    content = b"left,right,winner\n" + b"alpha,beta,left\n" * 20_000
    strengths_of(read_matches(content[:50], "votes.csv"))  # What it imports is not counted.
    tracemalloc.start()
    strengths_of(read_matches(content, "votes.csv"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 6 * len(content)


def votes(*winners, judge="", name="votes.csv", is_correction=None):
    rows = (f"p{paper},a,b,{winner},{judge}\n" for paper, winner in enumerate(winners))
    content = "".join(["paper,left,right,winner,judge\n", *rows]).encode()
    import_votes(content, name, is_correction)
    return sorted(match.winner for match in matches_on(*boards()))


def test_named_judges_are_kept_apart_and_their_corrections_replace():
    votes("left", "tie", judge="Ann")
    assert votes("left", "tie", judge="Claude Martin") == ["left", "left", "tie", "tie"]
    assert votes("right", "tie", judge="Ann") == ["left", "right", "tie", "tie"]


@pytest.mark.parametrize("column", ["Judge name", "annotator_id"])
def test_two_judges_who_agree_have_two_votes(column):
    files = (f"left,right,winner,{column}\na,b,left,{judge}".encode() for judge in ("Ann", "Bo"))
    assert [import_votes(file, "votes.csv")[1] for file in files] == [1, 1]


def test_a_crowd_is_no_one_judge_whose_votes_could_be_replaced():
    votes("left", judge="crowd")
    with pytest.raises(CorrectedOrMore):
        votes("tie", judge="crowd")


def test_of_a_file_that_names_no_judge_it_is_asked_what_it_is():
    votes("left", "left", "tie")
    with pytest.raises(CorrectedOrMore):
        votes("left", "right", "right", name="votes (1).csv")
    both = votes("left", "right", "right", is_correction=False)
    assert votes("left", "right", "right") == both == [*["left"] * 3, "right", "right", "tie"]
    assert votes("left", "left", "left", is_correction=True) == [*["left"] * 4, "right", "right"]


@pytest.mark.parametrize(
    ("names", "judge"),
    [
        (["Claude Martin", "Gemma Jones", "Ai Li", "Hillman", "Llamas", "Jean-Claude"], "people"),
        (["Claude", "Claude Sonnet", "claude-3", "gemma2", "ChatGPT", "AI judge", "o3"], "llm"),
    ],
)
def test_a_person_is_not_taken_for_a_model(names, judge):
    content = "".join(["left,right,winner,judge\n", *(f"a,b,left,{name}\n" for name in names)])
    assert [m.judge for m in read_matches(content.encode(), "v.csv")] == [judge] * len(names)
