"""The engine that needs no key: small trained models, and the paper's own words."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from graphmind.core.engines.local.citations import stances
from graphmind.core.engines.local.extraction.assembly import extract_graph
from graphmind.core.engines.local.overlap import judge_overlap
from graphmind.core.engines.reasons import why_listed
from graphmind.core.models.abstracts import split_abstract
from graphmind.core.models.topics import WEIGHTS
from graphmind.core.records.assessment import Evidence, Finding, Judgement, Usage
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import AbstractParts, Neighbour, Polarity
from graphmind.core.records.paper import Citation, Paper
from graphmind.core.support.content_id import content_id


@dataclass(frozen=True)
class LocalEngine:
    weights: Path = WEIGHTS  # The classifiers that decide. Word classes and topics are as shipped.

    name = "local"
    model = "GraphMind's linear models, all-MiniLM-L6-v2"
    usage = Usage()

    @property
    def version(self) -> str:
        return content_id(self.weights)

    def extract_graph(self, paper: Paper) -> PaperGraph:
        return extract_graph(paper, self.weights)

    def classify_citations(self, paper: Paper, citations: Sequence[Citation]) -> list[Polarity]:
        return stances(paper, citations, self.weights)

    def split_abstracts(self, abstracts: Sequence[str]) -> list[AbstractParts]:
        return [split_abstract(abstract, self.weights) for abstract in abstracts]

    def summarise(self, paper: Paper, neighbours: Sequence[Neighbour]) -> list[str]:
        return [why_listed(neighbour, paper) for neighbour in neighbours]

    def judge_overlap(self, paper: Paper, shortlists: Sequence[Finding]) -> list[Finding]:
        return [judge_overlap(shortlist) for shortlist in shortlists]

    def assess(self, evidence: Evidence, *, with_verdict: bool = True) -> Judgement:
        from graphmind.core.engines.local.rationale import judge

        return judge(evidence, with_verdict=with_verdict, weights=self.weights)
