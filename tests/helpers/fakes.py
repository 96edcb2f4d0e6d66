"""An engine and a source that answer at once, for testing what lies between them."""

from collections import Counter
from dataclasses import dataclass, field

from graphmind.core.records.assessment import Judgement, Rationale, Usage
from graphmind.core.records.graph import PRIMARY_AREAS, Edge, Node, PaperGraph
from graphmind.core.records.neighbours import AbstractParts
from graphmind.core.records.verdict import Verdict
from graphmind.core.sources.base import Source
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.text import fold, sentences


def small_graph():
    labels = {
        "title": ("title", "Sparse routing"),
        "primary_area": ("primary_area", PRIMARY_AREAS[8]),
        "keyword": ("keyword", "routing"),
        "tldr": ("tldr", "Tokens are routed to few experts"),
        "claim": ("claim", "Sparse routing of tokens to experts halves the cost"),
        "method": ("method", "Top-two gating"),
        "experiment": ("experiment", "Translation benchmark"),
    }
    links = "title>primary_area title>keyword title>tldr tldr>claim claim>method method>experiment"
    return PaperGraph(
        nodes=[Node(id=id_, type=type_, label=label) for id_, (type_, label) in labels.items()],
        edges=[Edge(source=a, target=b) for a, b in (link.split(">") for link in links.split())],
    )


@dataclass
class FakeEngine:
    """Reads a citation's polarity from its first word, and keeps what it was asked."""

    name: str = "fake"
    model: str = "fake"
    version: str = "1"
    usage: Usage = Usage()
    calls: Counter = field(default_factory=Counter)
    evidence: object = None

    def extract_graph(self, paper):
        self.calls["extract_graph"] += 1
        return small_graph()

    def classify_citations(self, paper, citations):
        self.calls["classify_citations"] += 1
        cues = {"Unlike": "contrasting", "Following": "supporting"}
        return [cues.get(citation.sentence.split()[0], "mention") for citation in citations]

    def split_abstracts(self, abstracts):
        self.calls["split_abstracts"] += 1
        return [
            AbstractParts(background=" ".join(lines[:1]), methodology=" ".join(lines[1:]))
            for lines in map(sentences, abstracts)
        ]

    def summarise(self, paper, neighbours):
        self.calls["summarise"] += 1
        return [f"{neighbour.work.title} is {neighbour.stance}." for neighbour in neighbours]

    def judge_overlap(self, paper, shortlists):
        return [f.but(overlap="partial" if f.matches else "none") for f in shortlists]

    def assess(self, evidence, *, with_verdict=True):
        self.evidence = evidence
        verdict = Verdict(label=1, probability=0.7, basis="stated") if with_verdict else None
        rationale = Rationale(summary="A summary.", conclusion="It leans novel." if verdict else "")
        return Judgement(rationale=rationale, verdict=verdict)


@dataclass
class FakeSource(Source):
    works: list
    name: str = "Shelf"
    down: bool = False

    def version(self):
        return str(len(self.works))

    def skip_reason(self):
        return None

    def find(self, references):
        by_title = {fold(work.title): work for work in self._answer()}
        return [by_title.get(fold(reference.title)) for reference in references]

    def similar(self, query, limit):
        return self._answer()[:limit]

    def about(self, statement, query, limit):
        return self._answer()[:limit]

    def _answer(self):
        if self.down:
            raise ServiceUnavailable("The shelf fell over.")
        return self.works
