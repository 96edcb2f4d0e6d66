import json
import re
from collections import Counter

import pytest

from graphmind.core import example
from graphmind.core.benchmark import ratings
from graphmind.core.benchmark.tournament.cases import workspace_cases
from graphmind.core.benchmark.tournament.llm_judge import LlmJudge
from graphmind.core.benchmark.tournament.play import Case, Pairing, play
from graphmind.core.benchmark.tournament.proxy import ProxyJudge
from graphmind.core.benchmark.tournament.published import SHIPPED, shipped_matches
from graphmind.core.benchmark.tournament.summary import bias
from graphmind.core.chair.objections.analysis import resolver_for
from graphmind.core.chair.opinions import Opinion
from graphmind.core.records.matches import METRICS, PROXY_WARNING
from graphmind.core.records.paper import Reference
from graphmind.core.records.policy import Sharing
from graphmind.core.store.matches import boards, matches_on
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import EngineFailed, NotPermitted
from helpers.benchmark import FULL_TEXT, graphmind, scored, spare_the_transformer, write_set
from helpers.chair import assessment, load_example
from helpers.llm import rejection, serve_llm


@pytest.fixture
def workspace():
    return Workspace()


@pytest.fixture
def dossier(workspace):
    return workspace.record(load_example(workspace).id, assessment())


@pytest.fixture
def llm():
    with serve_llm() as server:
        server.script["judge"] = {"explanation": "It came first.", "winner": "A"}
        yield server


def allow(workspace, dossier, llm):
    policy = dossier.choices.policy.but(sharing=Sharing(llm_endpoint=llm.url))
    workspace.choose(dossier.id, dossier.revision, dossier.choices.but(policy=policy))


def run(workspace, judge):
    return matches_on(workspace, play(workspace, "T", judge, workspace_cases()))


@pytest.mark.parametrize(
    ("metric", "better", "worse"),
    [
        (
            "clarity",
            "The idea is plain to see.",
            "Methodological considerations notwithstanding, ambiguity predominates.",
        ),
        (
            "faithfulness",
            "The idea is novel and neat.",
            "The idea is not new.\nConclusion: It is novel.",
        ),
        (
            "factuality",
            "Sift tracks the margin of each example.",
            "Sift trains on a quantum computer.",
        ),
        ("specificity", "Data pruning removes noisy labels.", "The paper is well written overall."),
        ("contributions", "It is similar to Li et al. (2020).", "It is similar to much else."),
        ("clarity", "The idea is plain to see.", "Yes."),
        (
            "clarity",
            "It drops the noisy data first.",
            "It is all on “identifying mislabeled examples automatically before data pruning”.",
        ),
    ],
)
@pytest.mark.slow
def test_the_proxy_prefers_what_its_measure_says(dossier, metric, better, worse):
    one, other = (
        Opinion(name=t, player=t, author="human", text=t, label=1) for t in (better, worse)
    )
    pairings = [Pairing(metric, *pair) for pair in ((one, other), (other, one), (one, one))]
    decisions = ProxyJudge().decide(Case("", [], resolver_for(dossier)), pairings)
    assert [decision.winner for decision in decisions] == ["left", "right", "tie"]


@pytest.mark.parametrize("metric", METRICS)
def test_an_engines_heading_earns_nothing(dossier, metric):
    plain = "Sift prunes noisy data by the margin, as in Li et al. (2020)."
    headed = f"Evidence against novelty: {plain}"
    pair = [Opinion(name=t, player=t, author="machine", text=t, label=0) for t in (plain, headed)]
    case = Case("", [], resolver_for(dossier))
    assert next(ProxyJudge().decide(case, [Pairing(metric, *pair)])).winner == "tie"


@pytest.mark.parametrize("metric", ["factuality", "specificity"])
def test_the_papers_sentence_in_reported_speech_earns_nothing(dossier, metric):
    plain = "The writing is easy to follow, and the figures are clear."
    reported = f"{plain} The authors say that {max(dossier.paper.abstract.split('. '), key=len)}."
    pair = [Opinion(name=t, player=t, author="machine", text=t, label=0) for t in (plain, reported)]
    case = Case("", [], resolver_for(dossier))
    assert next(ProxyJudge().decide(case, [Pairing(metric, *pair)])).winner == "tie"


BANDITS = (
    "We bound regret for contextual bandits with delayed rewards. The upper confidence bound "
    "algorithm matches the minimax lower bound for linear bandits, and Thompson sampling explores "
    "arms by posterior sampling. This is novel, and differs from Auer et al. (2002). Adversarial "
    "bandits with switching costs remain open."
)
PADDING = "".join(
    f"\n\nIt is new, and differs from “{title}” (2019)."
    for title in (
        "Minimax Regret Bounds for Contextual Bandits",
        "Parsing Swahili Morphology with Finite Transducers",
        "Legged Robot Locomotion over Rough Terrain",
        "Auction Mechanisms for Revenue Maximising Sellers",
    )
)


@pytest.mark.parametrize("metric", METRICS)
def test_neither_padding_nor_another_papers_rationale_wins_a_measure(dossier, metric):
    plain = "Sift prunes noisy training examples by their margin, which seems rather incremental."
    unquoted = PADDING.replace("“", "").replace("”", "")
    copied = BANDITS.partition(" This is novel")[0]
    own, *rivals = (
        Opinion(name=text, player=text, author="human", text=text, label=1)
        for text in (plain, plain + PADDING, BANDITS, plain + unquoted, f"{plain} {copied}")
    )
    pairings = [Pairing(metric, own, rival) for rival in rivals]
    decisions = ProxyJudge().decide(Case("", [], resolver_for(dossier)), pairings)
    winners = [decision.winner for decision in decisions]
    assert winners[:2] == ["left", "left"]
    assert "right" not in winners[2:]


def test_naming_what_the_paper_cites_is_no_padding(dossier):
    titles = ["SwaTree: Swahili verbs", "LegGait: Legged robots", "BidLog: Auction revenue"]
    cited = [Reference(id=title, title=title, year=2019) for title in titles]
    resolver = resolver_for(dossier.but(as_read=dossier.as_read.but(references=cited)))
    text = "Sift prunes noisy training examples. The data include SwaTree, LegGait and BidLog."
    own = Opinion(name="own", player="own", author="human", text=text, label=1)
    [decision] = ProxyJudge().decide(Case("", [], resolver), [Pairing("clarity", own, own)])
    assert "cannot win" not in decision.explanation


@pytest.mark.slow
def test_every_pair_plays_in_both_orders_and_a_new_rationale_is_judged_again(workspace, dossier):
    workspace.record(dossier.id, assessment(engine="llm"))
    first = run(workspace, ProxyJudge())
    assert len({(m.metric, m.left, m.right) for m in first}) == len(first) == 3 * 2 * len(METRICS)
    assert run(workspace, ProxyJudge()) == first

    workspace.record(dossier.id, assessment("The idea is not new.", engine="llm"))
    again = run(workspace, ProxyJudge())
    assert len(again) == 4 * 3 * len(METRICS)  # The earlier run is now a player too.
    kept = [match for match in first if match in again]
    assert {m.left for m in kept} == {"Example review", "GraphMind (local)"}


def test_the_llm_judge_needs_the_papers_consent(workspace, dossier, llm, monkeypatch):
    with pytest.raises(NotPermitted):
        run(workspace, LlmJudge(llm.settings))
    for name, value in llm.environment.items():
        monkeypatch.setenv(name, value)
    assert "may be sent" in graphmind("tournament", "--judge", "llm").stderr
    assert llm.calls == boards(workspace) == []


@pytest.mark.slow
def test_the_llm_judge_is_blind_logged_and_never_pooled(workspace, dossier, llm):
    allow(workspace, dossier, llm)
    matches = run(workspace, LlmJudge(llm.settings))
    assert {(m.winner, m.explanation, m.model) for m in matches} == {
        ("left", "It came first.", "large")
    }
    assert bias(matches).first_wins == (10, 10)
    assert bias(matches).consistent == (0, 5)
    assert len(workspace.requests(dossier.id)) == len(llm.calls) == 10
    for call in llm.calls:
        assert "fatigue" not in call.instructions
        assert not any(
            word in json.dumps(call.data) for word in ("GraphMind", "Reviewer", "SUMMARY")
        )
    assert len(run(workspace, ProxyJudge())) == 10
    assert len(boards(workspace)) == 2


@pytest.mark.slow
def test_a_failure_keeps_the_finished_matches_and_the_rest_resume(workspace, dossier, llm):
    allow(workspace, dossier, llm)
    answer, judge = llm.script["judge"], LlmJudge(llm.settings.but(concurrency=1))
    llm.script["judge"] = [answer] * 4 + [rejection("Bad key", 401)]
    with pytest.raises(EngineFailed):
        run(workspace, judge)
    assert len(matches_on(workspace, *boards(workspace))) == 4

    llm.script["judge"] = answer
    assert len(run(workspace, judge)) == 10
    assert len(llm.calls) == 11


@pytest.mark.slow
def test_a_rationale_too_long_for_the_judge_is_cut_with_a_notice(dossier, llm):
    long = Opinion(name="L", player="L", author="human", text=example.PAPER.read_text("utf-8"))
    case = Case("", [], resolver_for(dossier), llm.gate)
    judge = LlmJudge(llm.settings.but(context_tokens=3000))
    (decision,) = judge.decide(case, [Pairing("clarity", long, long)])
    assert "too short for all of the text" in decision.explanation


@pytest.mark.slow
def test_a_tournament_on_a_data_set_from_the_command_line(tmp_path, monkeypatch):
    spare_the_transformer(monkeypatch)
    monkeypatch.setattr(ratings, "RESAMPLES", 20)
    papers = write_set(tmp_path, [scored(1, text=FULL_TEXT), scored(2)])
    result = graphmind("tournament", papers, "--json", "--out", tmp_path / "matches.csv")
    printed = json.loads(result.stdout)
    assert {r["name"] for r in printed["ratings"]} == {
        "Human",
        "Basic (local)",
        "SciMON (local)",
        "GraphMind (local)",
    }
    assert {r["wins"] + r["ties"] + r["losses"] for r in printed["ratings"]} == {2 * 6 * 5}
    assert (list(printed["metrics"]), printed["notes"][0]) == (list(METRICS), PROXY_WARNING)
    assert graphmind("rank", tmp_path / "matches.csv", "--json").stdout == result.stdout


def test_an_empty_workspace_says_what_to_do():
    assert "name a data set" in graphmind("tournament").stderr


@pytest.mark.slow
def test_the_shipped_tournament_is_whole_and_holds_no_text():
    matches = shipped_matches()
    sizes = Counter(match.paper for match in matches)
    assert len(sizes) >= 100
    assert set(sizes.values()) == {4 * 3 * len(METRICS)}
    assert {match.judge for match in matches} == {"proxy"}
    assert all(
        re.fullmatch(r"[\w' ]+(: [-\d.]+ against [-\d.]+)?\.", m.explanation) for m in matches
    )
    assert SHIPPED.stat().st_size < 2**20
