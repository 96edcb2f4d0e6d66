"""What an engine is given to judge, and what it concludes."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Literal

from graphmind.core.records.experiments import Experiments
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbourhood
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.records.verdict import Verdict
from graphmind.core.support.record import Record

Overlap = Literal["anticipated", "partial", "none"]
OVERLAP_NAMES: dict[Overlap, str] = {
    "anticipated": "Anticipated",
    "partial": "Close, worth reading",
    "none": "No close match found",
}
BEARS = 0.45  # The chance from which a work is said to bear on a claim.
ALIKE = 0.7  # The cosine from which a sentence says much the same as a claim.
BY_TITLE = "Only its title is known."  # Shown in place of a passage that is only the title.
# It heads "this is under-explored" too, which is no claim to be the first.
PRIORITY = "The authors on what was not done before"
# What authors say of earlier work: it is closest to theirs, or theirs extends it, and so on.
Relation = Literal["closest", "extends", "differs", "borrows", "responds"]


def interest(candidate: Candidate, bearing: float) -> float:
    """What a look at a work is worth. One that the paper does not point to counts three times."""
    return bearing * (1 if candidate.cited else 3)


class Passage(Record):
    """The sentence of an earlier work that comes closest to a claim."""

    candidate: Candidate
    sentence: str
    similarity: float = 0.0
    bearing: float = 0.0  # The chance that a reviewer would check the claim against its work.
    citing: str = ""  # Where only the title is known, what the paper says of the work.
    verified: bool = True  # The sentence stands in that work.
    section: str = ""  # These two are set for a sentence from the work's full text.
    page: int | None = None

    @property
    def interest(self) -> float:
        return interest(self.candidate, self.bearing)

    @property
    def place(self) -> str:
        """Where in its work it stands."""
        if self.section or self.page:
            return ", ".join(filter(None, [self.section, f"page {self.page}" if self.page else ""]))
        return "Title" if self.sentence == self.candidate.work.title else "Abstract"

    @property
    def in_its_place(self) -> str:
        """What to say of a work whose passage is only its title."""
        return (
            f"No abstract is at hand. The authors say: “{self.citing}”" if self.citing else BY_TITLE
        )


class OwnAccount(Record):
    """A sentence in which the authors say how a claim stands to earlier work."""

    quote: Quote
    relation: Relation = "differs"
    predecessors: tuple[Candidate, ...] = ()  # The works that it names.


class PriorityStatement(Record):
    """A sentence in which the authors say that they are the first, with what a search found."""

    quote: Quote
    matches: tuple[Passage, ...] = ()


class Finding(Record):
    claim: Node
    overlap: Overlap = "none"
    matches: tuple[Passage, ...] = ()  # The best first. The overlap is with the first.
    explanation: str = ""
    own_accounts: tuple[OwnAccount, ...] = ()
    priority: tuple[PriorityStatement, ...] = ()
    searched: bool = True  # Whether work that the paper does not cite was searched.

    @property
    def predecessors(self) -> tuple[Candidate, ...]:
        """The works that the authors' own accounts name, each once."""
        named = (c for account in self.own_accounts for c in account.predecessors)
        return tuple({candidate.work.id: candidate for candidate in named}.values())

    @property
    def headline(self) -> str:
        """The finding in a few words, for the JSON."""
        if self.overlap == "none" and self.predecessors:
            return "Authors name a predecessor"
        if self.overlap == "none" and not self.searched:
            return "Not searched"
        return OVERLAP_NAMES[self.overlap]

    @property
    def flag(self) -> str:
        """What a page says above the passages. Similarity can tell no more than these two."""
        if self.overlap == "anticipated":
            return OVERLAP_NAMES["anticipated"]
        return "" if self.searched else "Not searched"

    @property
    def further_priority(self) -> list[PriorityStatement]:
        """The priority statements, but for one that only repeats the claim and its passages."""
        shown = {match.sentence for match in self.matches}
        return [
            said
            for said in self.priority
            if said.quote.text != self.claim.statement
            or not said.matches
            or any(match.sentence not in shown for match in said.matches)
        ]

    def with_works(self, current: Callable[[Candidate], Candidate | None]) -> "Finding":
        """The finding with each work as `current` describes it, and without those it drops.

        The overlap is with the first match, and goes with it.
        """

        def described(matches: Sequence[Passage]) -> list[Passage]:
            return [m.but(candidate=c) for m in matches if (c := current(m.candidate))]

        priority = [said.but(matches=described(said.matches)) for said in self.priority]
        accounts = [
            account.but(predecessors=list(filter(None, map(current, account.predecessors))))
            for account in self.own_accounts
        ]
        kept = self.but(matches=described(self.matches), own_accounts=accounts, priority=priority)
        if not self.matches or current(self.matches[0].candidate):
            return kept
        return kept.but(overlap="none", explanation="The closest work no longer counts.")


class Suggestion(Record):
    """One of the earlier works to read first."""

    candidate: Candidate
    claims: tuple[str, ...] = ()  # The ids of the claims that it bears on.
    reason: str = ""


class KeyTerm(Record):
    """A term of related papers: all that the SciMON baseline knows of them."""

    term: str
    source: Literal["citation", "semantic", "term_graph"]
    shared: bool = False  # The paper's own title or abstract uses it too.


class Evidence(Record):
    """All that a verdict may rest on. An ablation leaves parts empty."""

    paper: Paper
    graph: PaperGraph = PaperGraph()
    neighbourhood: Neighbourhood = Neighbourhood()
    findings: tuple[Finding, ...] = ()
    key_terms: tuple[KeyTerm, ...] = ()
    twin: Candidate | None = None  # An earlier work that says the same as the whole paper.

    @property
    def twin_name(self) -> str:
        """What to call the paper that says the same, if there is one."""
        if self.twin:
            return self.twin.work.titled
        return "A published paper" if self.neighbourhood.set_aside.published_twin else ""


class Statement(Record):
    """One point of a rationale, and where to check it."""

    text: str
    node_id: str | None = None
    work_id: str | None = None


class Rationale(Record):
    summary: str
    evidence_for: tuple[Statement, ...] = ()
    evidence_against: tuple[Statement, ...] = ()
    conclusion: str = ""
    withheld: bool = False  # Its points were taken out, so an empty list says nothing.

    @property
    def when_empty(self) -> str:
        """What to show in place of a list without points."""
        return "Withheld." if self.withheld else "None was found."

    def as_text(self) -> str:
        parts = {
            "Summary": self.summary,
            "Evidence for novelty": " ".join(point.text for point in self.evidence_for),
            "Evidence against novelty": " ".join(point.text for point in self.evidence_against),
            "Conclusion": self.conclusion,
        }
        return "\n\n".join(f"{heading}: {text}" for heading, text in parts.items() if text)


class Judgement(Record):
    rationale: Rationale
    verdict: Verdict | None = None  # None where only evidence was asked for,
    no_verdict: str = ""  # or where this says why the text cannot be judged.


class Usage(Record):
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Provenance(Record):
    engine: str
    model: str
    inputs: str  # A fingerprint: when it differs from today's, the assessment is out of date.
    submitted: SubmissionDate
    online: bool = False
    sources: tuple[str, ...] = ()  # The version of each source, or why it was not asked.
    created: dt.datetime
    seconds: float
    usage: Usage = Usage()


class Assessment(Judgement):
    findings: tuple[Finding, ...] = ()
    read_first: tuple[Suggestion, ...] = ()  # The cited works, then the uncited, each best first.
    read_next: tuple[Suggestion, ...] = ()  # Those that did not fit, or are under the cut-off.
    coverage: tuple[str, ...] = ()  # What was and was not searched.
    provenance: Provenance

    @property
    def candidates(self) -> list[Candidate]:
        """Every work that its findings and its reading list name, some more than once."""
        matched = [match.candidate for finding in self.findings for match in finding.matches]
        matched += [m.candidate for f in self.findings for said in f.priority for m in said.matches]
        named = [candidate for finding in self.findings for candidate in finding.predecessors]
        return [*(s.candidate for s in (*self.read_first, *self.read_next)), *matched, *named]


class Report(Record):
    """One whole run of the pipeline, with the reviewer's edits applied."""

    paper: Paper
    graph: PaperGraph
    neighbourhood: Neighbourhood
    assessment: Assessment

    @property
    def experiments(self) -> Experiments:
        return self.graph.experiments or Experiments()
