"""The engine protocol, answered by a language model."""

import time
from collections.abc import Sequence
from pathlib import Path

from graphmind.core.engines.llm import assessing, comparison, extraction
from graphmind.core.engines.llm.batches import ask_in_batches
from graphmind.core.engines.llm.client import Ask, LlmClient
from graphmind.core.engines.llm.replies import parse
from graphmind.core.engines.llm.speed import measure_speed
from graphmind.core.engines.llm.verdict import Label, read_demonstrations
from graphmind.core.privacy.consent import destination
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.assessment import Evidence, Finding, Judgement, Usage
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import AbstractParts, Neighbour, Polarity
from graphmind.core.records.paper import Citation, Paper
from graphmind.core.records.policy import Sharing
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.settings import LlmSettings
from graphmind.core.support.text import sentences, shorten

# A request holds as many items as surely fit the context, up to what a model keeps track of.
_CITATIONS_A_REQUEST, _TOKENS_A_CITATION = 25, 300
_ABSTRACTS_A_REQUEST, _TOKENS_AN_ABSTRACT = 8, 1000
_LONGEST_SENTENCE = 1000


class LlmEngine:
    name = "llm"

    def __init__(self, settings: LlmSettings, gate: Gate, key: str | None) -> None:
        self.client = LlmClient(settings, gate, key)
        path = settings.demonstrations
        self._demonstrations = read_demonstrations(Path(path).expanduser()) if path else []

    @property
    def model(self) -> str:
        return self.client.models

    @property
    def version(self) -> str:
        settings = self.client.settings
        context = settings.context_tokens
        return fingerprint(self.model, settings.base_url, context, self._demonstrations)

    @property
    def usage(self) -> Usage:
        return self.client.usage

    def extract_graph(self, paper: Paper) -> PaperGraph:
        return extraction.extract_graph(self.client, paper)

    def classify_citations(self, paper: Paper, citations: Sequence[Citation]) -> list[Polarity]:
        items = [
            {"sentence": shorten(c.sentence, _LONGEST_SENTENCE), "cited": c.marker}
            for c in citations
        ]
        size = min(_CITATIONS_A_REQUEST, self.client.settings.context_tokens // _TOKENS_A_CITATION)
        return ask_in_batches(self.client, "citations", items, Polarity, size)

    def split_abstracts(self, abstracts: Sequence[str]) -> list[AbstractParts]:
        """The model only picks sentence numbers, so no sentence is lost or rewritten."""
        numbered = [dict(enumerate(sentences(abstract), start=1)) for abstract in abstracts]
        size = min(_ABSTRACTS_A_REQUEST, self.client.settings.context_tokens // _TOKENS_AN_ABSTRACT)
        items = list(filter(None, numbered))
        picks = iter(ask_in_batches(self.client, "abstracts", items, list[int], size))
        return [_parts(abstract, next(picks) if abstract else []) for abstract in numbered]

    def summarise(self, paper: Paper, neighbours: Sequence[Neighbour]) -> list[str]:
        return comparison.summarise(self.client, paper, neighbours)

    def judge_overlap(self, paper: Paper, shortlists: Sequence[Finding]) -> list[Finding]:
        return comparison.judge_overlap(self.client, paper, shortlists)

    def assess(self, evidence: Evidence, *, with_verdict: bool = True) -> Judgement:
        if with_verdict:
            return assessing.assess(self.client, evidence, self._demonstrations)
        return assessing.describe(self.client, evidence)


class Echo(Record):
    label: Label


def check_endpoint(settings: LlmSettings, key: str | None) -> str:
    """Put a fixed question to each model and measure the speed. Raises if one is unusable."""
    client = LlmClient(settings, Gate(Sharing(llm_endpoint=destination(settings))), key)
    asks = [Ask("check", {"digit": 1}, Echo, role) for role in ("extraction", "assessment")]
    lines = []
    for model, ask in {client.model(ask.role): ask for ask in asks}.items():
        start = time.monotonic()
        reply = client.send(ask)
        parse(reply.text, Echo, model)
        lines.append(f"{model} answered in {time.monotonic() - start:.1f} s.")
    basis = "stated confidence" if reply.label_probability is None else "token probabilities"
    speed = measure_speed(client)
    lines.append(f"It reads {speed.reading:,.0f} and writes {speed.writing:,.0f} tokens a second.")
    return " ".join([*lines, f"A verdict's probability will come from the model's {basis}."])


def _parts(abstract: dict[int, str], background: Sequence[int]) -> AbstractParts:
    return AbstractParts(
        background=" ".join(text for n, text in abstract.items() if n in background),
        methodology=" ".join(text for n, text in abstract.items() if n not in background),
    )
