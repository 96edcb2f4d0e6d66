"""One judgement of which of two rationales is better."""

from dataclasses import dataclass
from typing import Literal

from graphmind.core.support.record import Record

Winner = Literal["left", "right", "tie"]
JudgeKind = Literal["people", "llm", "proxy"]

METRICS = {
    "clarity": "How easy is it to understand and to follow?",
    "faithfulness": "Does its argument justify its own verdict on novelty?",
    "factuality": "Are its statements correct, and grounded in the paper and in related work?",
    "specificity": "Is it about this paper in particular, or could it be said of many?",
    "contributions": "How well does it compare the paper with related work?",
}
JUDGE_NAMES: dict[JudgeKind, str] = {"people": "People", "llm": "LLM", "proxy": "Offline proxy"}
PROXY_WARNING = (
    "The offline proxy is a set of text measures that stands in for a judge, and does not "
    "understand what it reads. Its ratings describe those measures as much as the rationales."
)
YOUR_PAPERS = "Your papers"  # The tournament among the rationales in the workspace.


class Board(Record):
    """The matches that may be rated together. Judges are never pooled."""

    tournament: str = ""
    judge: JudgeKind = "people"
    model: str = ""  # Of an LLM judge.

    @property
    def judge_name(self) -> str:
        return f"{JUDGE_NAMES[self.judge]} {self.model}".strip()

    @property
    def name(self) -> str:
        return f"{self.tournament} · {self.judge_name}"


@dataclass(frozen=True, slots=True, kw_only=True)  # A tenth of a Record's size: there can be many.
class Match:
    """`left` and `right` are players, such as "Human". The judge saw `left` first."""

    left: str
    right: str
    winner: Winner
    tournament: str = ""  # These three are its board.
    judge: JudgeKind = "people"
    model: str = ""
    id: str = ""  # Within its board.
    metric: str = ""
    paper: str = ""
    title: str = ""
    explanation: str = ""
    left_words: int | None = None
    right_words: int | None = None
    inputs: str = ""  # A fingerprint of what the judge saw, so that nothing is judged twice.
    voter: str = ""  # These two are for a vote from a file: the judge that it names,
    file: str = ""  # and a fingerprint of its name, followed by a mark of that import.

    @property
    def board(self) -> Board:
        return Board(tournament=self.tournament, judge=self.judge, model=self.model)

    @property
    def judge_name(self) -> str:
        return f"{JUDGE_NAMES[self.judge]} {self.model}".strip()

    @property
    def victor(self) -> str | None:
        return {"left": self.left, "right": self.right, "tie": None}[self.winner]
