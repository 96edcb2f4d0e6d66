"""The llm engine for a small or slow model, which only picks and names the graph's nodes."""

from collections.abc import Sequence
from pathlib import Path

from graphmind.core.engines.base import Engine
from graphmind.core.engines.llm.client import LlmClient
from graphmind.core.engines.llm.quick_graph import refine_graph
from graphmind.core.records.assessment import Evidence, Finding, Judgement, Usage
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import AbstractParts, Neighbour, Polarity
from graphmind.core.records.paper import Citation, Paper
from graphmind.core.support.content_id import content_id
from graphmind.core.support.record import fingerprint


class QuickEngine:
    name = "llm"

    def __init__(self, client: LlmClient, local: Engine) -> None:
        self.client, self._local = client, local

    @property
    def model(self) -> str:
        return (
            f"{self.client.model('extraction')}, quick setting: the model picked and named the "
            "claims, methods and experiments; the verdict and all else are the local engine's"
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
        """The local engine's verdict and rationale: a small model calls every paper novel."""
        return self._local.assess(evidence, with_verdict=with_verdict)
