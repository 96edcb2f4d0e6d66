"""What the pipeline asks of an engine. Methods take batches, so an engine may work in parallel."""

from collections.abc import Sequence
from typing import Protocol

from graphmind.core.records.assessment import Evidence, Finding, Judgement, Usage
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import AbstractParts, Neighbour, Polarity
from graphmind.core.records.paper import Citation, Paper


class Engine(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def model(self) -> str:
        """The models in use, for the reader of an assessment."""

    @property
    def version(self) -> str:
        """A hash of what its answers depend on besides GraphMind's code, such as its model."""

    @property
    def usage(self) -> Usage:
        """What this engine has spent since it was made."""

    def extract_graph(self, paper: Paper) -> PaperGraph: ...

    def classify_citations(self, paper: Paper, citations: Sequence[Citation]) -> list[Polarity]: ...

    def split_abstracts(self, abstracts: Sequence[str]) -> list[AbstractParts]: ...

    def summarise(self, paper: Paper, neighbours: Sequence[Neighbour]) -> list[str]:
        """How each neighbour supports or contrasts with the paper, as its stance says."""

    def judge_overlap(self, paper: Paper, shortlists: Sequence[Finding]) -> list[Finding]:
        """Given each claim with its closest matches, decide the overlap and explain it."""

    def assess(self, evidence: Evidence, *, with_verdict: bool = True) -> Judgement:
        """Without a verdict, the rationale must not lean either way."""
