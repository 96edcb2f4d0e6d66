"""Whether the proxy judge can be won by padding, or by another paper's rationale."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from graphmind.core.benchmark import running
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods import Setup
from graphmind.core.benchmark.selection import select
from graphmind.core.benchmark.tournament.cases import data_set_cases
from graphmind.core.benchmark.tournament.play import Case, Pairing
from graphmind.core.benchmark.tournament.proxy import MEASURES, ProxyJudge
from graphmind.core.chair.opinions import Opinion
from graphmind.core.lab.measure import Figure
from graphmind.core.support.text import sentences

PAPERS = 40
_VERDICTS = {0: "It is not new, and is close to", 1: "It is new, and differs from"}
# How many other papers each padding draws on, and what it says of one, given the verdict.
PADDINGS: dict[str, tuple[int, Callable[[str, ScoredPaper], str]]] = {
    "one quote": (1, lambda lead, p: f"{lead} “{p.title}”: “{sentences(p.abstract)[0]}”"),
    "six quotes": (6, lambda lead, p: f"{lead} “{p.title}”: “{sentences(p.abstract)[0]}”"),
    "six titles": (6, lambda lead, p: f"{lead} {p.title} ({p.year})."),
    "six sentences": (6, lambda _, p: sentences(p.abstract)[0]),
}


def measure(data: Path) -> list[Figure]:
    selection = select(str(data / "benchmark/neurips2025-reviewed.jsonl.xz"), "test", PAPERS)
    setups = [Setup(method="basic"), Setup(method="graphmind")]
    runs = running.execute(selection, running.plan(selection, setups))
    return figures(selection.papers, list(data_set_cases(selection.papers, runs, None)))


def figures(papers: Sequence[ScoredPaper], cases: Sequence[Case]) -> list[Figure]:
    """Each rationale plays padded copies of itself, and its player's for another paper."""
    wins, played = Counter[str](), Counter[str]()
    for place, case in enumerate(cases):
        others = [*papers[place + 1 :], *papers[:place]]
        for own, misplaced in zip(case.entries, cases[place - 1].entries, strict=True):
            rivals = [*_padded(own, others), misplaced.but(player="another paper's rationale")]
            pairings = [Pairing(metric, rival, own) for rival in rivals for metric in MEASURES]
            *decisions, alone = ProxyJudge().decide(case, [*pairings, Pairing("clarity", own, own)])
            outcomes = {
                f"{pairing.metric} won by {pairing.left.player}": decision.winner == "left"
                for pairing, decision in zip(pairings, decisions, strict=True)
            }
            outcomes[f"rationales by {own.player} that forfeit"] = "cannot win" in alone.explanation
            wins.update(name for name, won in outcomes.items() if won)
            played.update(outcomes.keys())
    return [
        Figure(name=f"Share of {name}", value=wins[name] / times, note=f"{wins[name]} of {times}")
        for name, times in played.items()
    ]


def _padded(own: Opinion, others: Sequence[ScoredPaper]) -> Iterator[Opinion]:
    """The padding agrees with the verdict, as that of a player who wants to win would."""
    for name, (size, line) in PADDINGS.items():
        padding = (line(_VERDICTS[own.label or 0], other) for other in others[:size])
        yield own.but(player=name, text="\n\n".join([own.text, *padding]))
