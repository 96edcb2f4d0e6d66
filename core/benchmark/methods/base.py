"""A method's setup, its input and its prediction."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pydantic import Field

from graphmind.core.benchmark.datasets import Label, ScoredPaper
from graphmind.core.records.assessment import Judgement, Overlap, Usage
from graphmind.core.records.neighbours import Timing
from graphmind.core.records.paper import Paper
from graphmind.core.records.verdict import EVEN_ODDS, Factor
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.settings import EngineName
from graphmind.core.support.text import fold, sentences

METHOD_NAMES = {
    "graphmind": "GraphMind",
    "no-citation": "No citation",
    "no-semantic": "No semantic",
    "no-related": "No related",
    "no-graph": "No graph",
    "basic": "Basic",
    "search": "Search",
    "scimon": "SciMON",
    "lora": "Fine-tuned",
    "tfidf": "TF-IDF",
    "always-novel": "Always novel",
    "majority": "Majority class",
    "reviewer": "One more reviewer",
}
ABLATIONS = {  # And what each takes away.
    "no-citation": "Cited work",
    "no-semantic": "The search for similar work",
    "no-related": "Related work as a whole",
    "no-graph": "The paper's graph",
}
RETRIEVING = ("graphmind", *ABLATIONS, "scimon")
_OWN_ENGINES = {
    "lora": "LoRA",
    "tfidf": "local",
    "always-novel": "rule",
    "majority": "rule",
    "reviewer": "human",
}


class Setup(Record):
    """A method and how to run it. Choosing the llm engine is consent to send it the papers."""

    method: str  # A key of METHOD_NAMES, or the name of an imported system.
    engine: EngineName | Literal["imported"] = "local"
    model: str = ""  # The backbone, where it is not the one in the settings.
    quick: bool = False  # The llm engine's quick setting, whose verdict is the local engine's.
    online: bool = False  # Whether Semantic Scholar is searched too.

    @property
    def imported(self) -> bool:
        return self.engine == "imported"

    @property
    def uses_llm(self) -> bool:
        return self.engine == "llm" and self.method not in _OWN_ENGINES

    @property
    def backend(self) -> str:
        """The engine and model, as in "local" or "llm: gpt-4o"."""
        if self.imported:
            return "imported"
        engine = _OWN_ENGINES.get(self.method, self.engine)
        named = f"{engine}: {self.model.rstrip('/').rpartition('/')[2]}" if self.model else engine
        named = f"{named}, quick with the local verdict" if self.quick else named
        return f"{named}, online" if self.online else named

    @property
    def title(self) -> str:
        return f"{self.method if self.imported else METHOD_NAMES[self.method]} ({self.backend})"


class EarlierWork(Record):
    title: str
    year: int | None = None
    link: str | None = None
    timing: Timing = "earlier"


class Claim(Record):
    """A claim of the paper, and the work that comes closest to it."""

    quote: str = ""
    marks: tuple[str, ...] = ()  # Enough to find the quote again, for someone who has the paper.
    overlap: Overlap = "none"
    closest: str = ""

    def quote_in(self, paper: Paper) -> str:
        texts = (paper.abstract, *(section.text for section in paper.sections))
        known = {mark(sentence): sentence for text in texts for sentence in sentences(text)}
        return " ".join(known[wanted] for wanted in self.marks if wanted in known)


class Prediction(Record):
    """A label with its reasons, or an error."""

    label: Label | None = None
    probability: float | None = Field(default=None, ge=0, le=1)
    threshold: float = EVEN_ODDS  # The label is 1 from this probability up.
    error: str = ""
    rationale: str = ""
    factors: tuple[Factor, ...] = ()
    claims: tuple[Claim, ...] = ()
    closest: tuple[EarlierWork, ...] = ()
    area: str = ""  # As the graph has it.
    usage: Usage = Usage()

    @classmethod
    def from_probability(cls, probability: float) -> "Prediction":
        return cls(label=1 if probability >= EVEN_ODDS else 0, probability=round(probability, 5))

    @classmethod
    def from_judgement(cls, judgement: Judgement) -> "Prediction":
        if (verdict := judgement.verdict) is None:
            raise BadInput(judgement.no_verdict)
        return cls(
            label=verdict.label,
            probability=verdict.probability,
            threshold=verdict.threshold,
            rationale=judgement.rationale.as_text(),
            factors=verdict.factors,
        )

    @property
    def chance(self) -> str:
        """The probability in words, with the threshold where that is not one half."""
        text = f"{self.probability:.0%} chance of “novel”"
        if self.threshold == EVEN_ODDS:
            return text
        return f"{self.probability:.1%} chance of “novel” (threshold {self.threshold:.1%})"

    def without_quotes(self) -> "Prediction":
        return self.but(rationale="", claims=[claim.but(quote="") for claim in self.claims])


@dataclass
class Subject:
    """One paper, with the finished pipeline stages that several methods share."""

    scored: ScoredPaper
    memo: dict[str, str] = field(default_factory=dict)

    @cached_property
    def paper(self) -> Paper:
        return self.scored.paper()


Predictor = Callable[[Subject], Prediction]


def mark(sentence: str) -> str:
    return fingerprint(fold(sentence))[:8]
