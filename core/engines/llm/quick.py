"""The llm engine for a small or slow model. Mechanical stages are left to the local engine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import create_model

from graphmind.core.engines.base import Engine
from graphmind.core.engines.llm.client import Ask, LlmClient
from graphmind.core.engines.llm.picking import text_of
from graphmind.core.engines.llm.quick_graph import refine_graph
from graphmind.core.engines.llm.quotes import mark_unverified
from graphmind.core.engines.llm.replies import Prose
from graphmind.core.engines.llm.verdict import Confidence, Label, verdict
from graphmind.core.records.assessment import Evidence, Finding, Judgement, Usage
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import AbstractParts, Neighbour, Polarity
from graphmind.core.records.paper import Citation, Paper
from graphmind.core.support.content_id import content_id
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.text import sentences, shorten

_MOST_CLAIMS, _LONGEST_SENTENCE = 8, 600  # So that any paper fits a context of 4,096 tokens.

Weighing = create_model(
    "Weighing", __base__=Record, conclusion=text_of(900, Prose), label=Label, confidence=Confidence
)


class QuickEngine:
    name = "llm"

    def __init__(self, client: LlmClient, local: Engine) -> None:
        self.client, self._local = client, local

    @property
    def model(self) -> str:
        return (
            f"{self.client.models}, quick setting: the local engine chose the sentences to read, "
            "and did the keywords, citations, summaries, findings and evidence"
        )

    @property
    def version(self) -> str:
        code = content_id(Path(__file__).parent)
        return fingerprint(self.model, self.client.settings.base_url, code, self._local.version)

    @property
    def usage(self) -> Usage:
        return self.client.usage

    def extract_graph(self, paper: Paper) -> PaperGraph:
        return refine_graph(self.client, paper, self._local.extract_graph(paper))

    def classify_citations(self, paper: Paper, citations: Sequence[Citation]) -> list[Polarity]:
        return self._local.classify_citations(paper, citations)

    def split_abstracts(self, abstracts: Sequence[str]) -> list[AbstractParts]:
        return self._local.split_abstracts(abstracts)

    def summarise(self, paper: Paper, neighbours: Sequence[Neighbour]) -> list[str]:
        return self._local.summarise(paper, neighbours)

    def judge_overlap(self, paper: Paper, shortlists: Sequence[Finding]) -> list[Finding]:
        return self._local.judge_overlap(paper, shortlists)

    def assess(self, evidence: Evidence, *, with_verdict: bool = True) -> Judgement:
        """The local engine lays out the evidence, and the model weighs it."""
        described = self._local.assess(evidence, with_verdict=False)
        if not with_verdict:
            return described
        paper, findings = evidence.paper, evidence.findings[:_MOST_CLAIMS]
        claims = [_beside_earlier_work(finding) for finding in findings]
        data = {"title": paper.title, "claims": claims or [{"claim": paper.abstract}]}
        ask: Ask[Any] = Ask("weigh", data, Weighing, "assessment", by_example=True)
        answer = self.client.ask(ask)
        reply = answer.value
        sources = [paper.title, paper.abstract, *(text for c in claims for text in c.values())]
        conclusion = f"The model's view: {mark_unverified(_said_once(reply.conclusion), sources)}"
        return Judgement(
            rationale=described.rationale.but(conclusion=conclusion),
            verdict=verdict(reply.label, reply.confidence, answer.label_probability),
        )


def _said_once(text: str) -> str:
    """Without the repeats of a model that looped, or the sentence in which it was stopped."""
    finished = [line for line in sentences(text) if line.rstrip("\"”')").endswith((".", "?", "!"))]
    return " ".join(dict.fromkeys(finished)) or text


def _beside_earlier_work(finding: Finding) -> dict[str, Any]:
    """Concurrent work does not count against a paper, so the model is not shown it."""
    earlier = [m.sentence for m in finding.matches if m.candidate.timing != "concurrent"]
    pair = {"claim": finding.claim.statement} | ({"earlier": earlier[0]} if earlier else {})
    return {key: shorten(text, _LONGEST_SENTENCE) for key, text in pair.items()}
