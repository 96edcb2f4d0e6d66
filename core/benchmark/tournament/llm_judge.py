"""An LLM as the judge, as in the paper: one zero-shot question a match."""

from collections.abc import Iterator, Sequence
from typing import Literal

from graphmind.core.benchmark.tournament.play import Case, Decision, Pairing
from graphmind.core.chair.voting.blinding import blinded
from graphmind.core.engines.llm.client import Ask, LlmClient
from graphmind.core.engines.llm.fitting import room_for_text
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.matches import METRICS, JudgeKind, Winner
from graphmind.core.support.record import Record
from graphmind.core.support.settings import LlmSettings, load_key

_WINNERS: dict[str, Winner] = {"A": "left", "B": "right", "tie": "tie"}


class Comparison(Record):
    explanation: str
    winner: Literal["A", "B", "tie"]


class LlmJudge:
    kind: JudgeKind = "llm"

    def __init__(self, settings: LlmSettings) -> None:
        self.settings = settings
        self.model = self._client(Gate()).model("assessment")

    def version(self) -> str:
        return f"{self.settings.base_url} {self.settings.context_tokens}"

    def decide(self, case: Case, pairings: Sequence[Pairing]) -> Iterator[Decision]:
        client, size = self._client(case.gate), self.settings.concurrency
        for start in range(0, len(pairings), size):
            asks, cuts = zip(*(self._ask(case, p) for p in pairings[start:][:size]), strict=True)
            for answer, cut in zip(client.ask_all(asks), cuts, strict=True):
                notice = " (The judge's context was too short for all of the text.)" if cut else ""
                yield Decision(_WINNERS[answer.value.winner], answer.value.explanation + notice)

    def _client(self, gate: Gate) -> LlmClient:
        return LlmClient(self.settings, gate, load_key("llm"))

    def _ask(self, case: Case, pairing: Pairing) -> tuple[Ask[Comparison], bool]:
        """The question, and whether a rationale had to be cut to fit."""
        metric, left, right = pairing
        values = {"metric": metric, "definition": METRICS[metric]}

        def ask(first: str, second: str) -> Ask[Comparison]:
            data = {
                "title": case.paper.title,
                "abstract": case.paper.abstract,
                "rationale_a": {"text": first, "verdict": left.verdict},
                "rationale_b": {"text": second, "verdict": right.verdict},
            }
            return Ask("judge", data, Comparison, role="assessment", values=values)

        room = room_for_text(self.settings.context_tokens, ask("", "")) // 2
        first, second = blinded(left.text), blinded(right.text)
        return ask(first[:room], second[:room]), max(len(first), len(second)) > room
