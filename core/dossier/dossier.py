"""All that the workspace holds about one paper."""

import datetime as dt
from functools import cached_property
from typing import Any, Literal

from pydantic import ConfigDict, Field, model_validator

from graphmind.core.dossier.edits import GraphEdits, History, NeighbourEdits
from graphmind.core.dossier.rulings import ClaimRuling, Rulings
from graphmind.core.records.assessment import Assessment, Finding, Suggestion
from graphmind.core.records.difference import Differences
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbourhood
from graphmind.core.records.old_titles import with_plain_keys
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import Policy
from graphmind.core.records.verdict import Verdict
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.text import fold
from graphmind.core.works.dates import period_of

OwnVerdict = Literal["undecided", "novel", "not_novel"]
OWN_VERDICT_NAMES: dict[OwnVerdict, str] = {
    "undecided": "Undecided",
    "novel": "Novel",
    "not_novel": "Not novel",
}
State = Literal["Not assessed", "Failed", "Out of date", "Assessed"]


class ColleagueView(Record):
    """The verdict, notes and rulings that came in a bundle."""

    verdict: OwnVerdict = "undecided"
    notes: str = ""
    rulings: Rulings = Rulings()
    novelty_section: str = ""


class Choices(Record):
    """What only the reviewer changes. Background work never writes it."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    name: str = ""
    title: str | None = None  # These two correct the reader.
    abstract: str | None = None
    policy: Policy = Field(default=Policy(), alias="terms")  # Its stored name.
    graph_edits: History[GraphEdits] = History[GraphEdits](now=GraphEdits())
    neighbour_edits: History[NeighbourEdits] = History[NeighbourEdits](now=NeighbourEdits())
    added_works: tuple[Candidate, ...] = ()  # How each stands to the paper.
    own_verdict: OwnVerdict = "undecided"
    notes: str = ""
    rulings: Rulings = Rulings()
    colleagues: tuple[ColleagueView, ...] = ()  # One for each bundle that the paper came through.


class Overview(Record):
    """One row of the list of papers."""

    id: str
    name: str
    added: dt.datetime
    example: bool
    state: State
    error: str
    verdict: Verdict | None  # Without its factors.
    own_verdict: OwnVerdict
    uncited_close_work: int | None  # None where it was not looked for.
    overlooked: Candidate | None = None  # The first work to read that it does not compare with.
    undated: bool = False  # It is compared with all work up to today.
    claims: int = 0
    claims_ruled: int = 0
    sources: tuple[str, ...] = ()  # As in the last run's provenance.
    colleague_verdict: OwnVerdict | None = None  # None unless the paper came in a bundle.


class Dossier(Record):
    id: str
    file_name: str
    added: dt.datetime
    example: bool = False
    revision: int = 0  # Of `choices`.
    choices: Choices = Choices()
    # What the pipeline found, before the reviewer's corrections and edits.
    as_read: Paper | None = None
    extracted: PaperGraph | None = None
    found: Neighbourhood | None = None
    assessments: tuple[Assessment, ...] = ()  # The oldest first.
    differences: Differences = Differences()
    error: str = ""  # Why the last run stopped.

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, stored: Any) -> Any:
        return with_plain_keys(stored)

    @property
    def name(self) -> str:
        return self.choices.name or self.paper.title

    @cached_property
    def paper(self) -> Paper:
        paper = self.as_read or Paper(title=self.file_name)
        return paper.corrected(self.choices.title, self.choices.abstract)

    @cached_property
    def graph(self) -> PaperGraph | None:
        return self.extracted and self.choices.graph_edits.now.apply(self.extracted)

    @cached_property
    def neighbourhood(self) -> Neighbourhood | None:
        edits = self.choices.neighbour_edits.now
        return self.found and edits.apply(self.found, self.choices.added_works)

    @cached_property
    def rulings(self) -> Rulings:
        """As they stand: one for each claim, and without the works that were dismissed."""
        claims = self.graph.of_type("claim") if self.graph else ()
        deleted = self.choices.graph_edits.now.removed_nodes
        return self.choices.rulings.for_claims(claims, deleted).with_works(self._as_it_stands)

    def read_first(self, run: Assessment | None) -> list[Suggestion]:
        """What a run suggests reading, with what the reviewer added, pinned and dismissed."""
        excludes = self.choices.neighbour_edits.now.excludes
        suggested = [s for s in (run.read_first if run else ()) if not excludes(s.candidate.work)]
        added = [c for c in self.choices.added_works if not excludes(c.work)]
        return self.rulings.reading_list(added, suggested)

    def claims_in(self, run: Assessment) -> list[tuple[ClaimRuling, Finding | None]]:
        """Each claim with its ruling, and with its finding if that is about the same words."""
        if run is not self.assessment:
            return [(self.rulings.on(finding.claim), finding) for finding in run.findings]
        excludes = self.choices.neighbour_edits.now.excludes
        findings = {(f.claim.id, f.claim.statement): f.without(excludes) for f in run.findings}
        return [(r, findings.get((r.claim.id, r.claim.statement))) for r in self.rulings.claims]

    def claim(self, node_id: str) -> tuple[ClaimRuling, Finding | None] | None:
        """One claim of the latest run. None for any other node."""
        claims = self.claims_in(self.assessment) if self.assessment else ()
        return next((claim for claim in claims if claim[0].claim.id == node_id), None)

    def _as_it_stands(self, candidate: Candidate) -> Candidate | None:
        """A pinned work may have been dismissed since, or the submission date changed."""
        work, policy = candidate.work, self.choices.policy
        if self.choices.neighbour_edits.now.excludes(work):
            return None
        cited_as = next((r for r in self.paper.references if fold(r.title) == work.key), None)
        if not (period := period_of(work, cited_as)):
            return candidate
        timing = period.timing(policy.submission_date(self.paper), policy.window_months)
        return candidate.but(timing=timing or "later")

    @property
    def assessment(self) -> Assessment | None:
        return self.assessments[-1] if self.assessments else None

    @property
    def verdict(self) -> Verdict | None:
        return self.assessment.verdict if self.assessment else None

    @property
    def out_of_date(self) -> bool:
        if self.assessment is None:
            return False
        ran, policy = self.assessment.provenance, self.choices.policy
        edits = self.choices.graph_edits.now, self.choices.neighbour_edits.now
        # Earlier releases let a later work count, and left a new graph beside an old assessment.
        later = {c.work.key for c in self.choices.added_works if c.timing == "later"}
        if any(m.candidate.work.key in later for f in self.assessment.findings for m in f.matches):
            return True
        claims = (finding.claim.id for finding in self.assessment.findings)
        if self.graph and not all(map(self.graph.node, claims)):
            return True
        asked = {search.source for search in self.found.searches} if self.found else set()
        went_online = (policy.sharing.queries and not ran.online) or (
            policy.sharing.openalex and "OpenAlex" not in asked
        )
        return went_online or ran.inputs != inputs_fingerprint(self.paper, policy, *edits)

    @property
    def state(self) -> State:
        if self.error:
            return "Failed"
        if self.assessment is None:
            return "Not assessed"
        return "Out of date" if self.out_of_date else "Assessed"

    def uncited_close_work(self) -> list[Candidate]:
        """Uncited works that overlap with a claim."""
        findings = self.assessment.findings if self.assessment else ()
        closest = (m.candidate for f in findings if f.overlap != "none" for m in f.matches[:1])
        return list({c.work.key: c for c in closest if c.cited is False}.values())

    def overview(self) -> Overview:
        looked = self.assessment and self.found and self.found.searched and self.paper.references
        to_read = (suggestion.candidate for suggestion in self.read_first(self.assessment))
        overlooked = next((candidate for candidate in to_read if candidate.overlooked), None)
        return Overview(
            id=self.id,
            name=self.name,
            added=self.added,
            example=self.example,
            state=self.state,
            error=self.error,
            verdict=self.verdict and self.verdict.but(factors=()),
            own_verdict=self.choices.own_verdict,
            sources=self.assessment.provenance.sources if self.assessment else (),
            colleague_verdict=next((view.verdict for view in self.choices.colleagues[-1:]), None),
            uncited_close_work=len(self.uncited_close_work()) if looked else None,
            overlooked=overlooked
            and overlooked.but(work=overlooked.work.but(abstract="", authors=()), citations=()),
            undated=bool(self.as_read and not self.choices.policy.known_date(self.paper)),
            claims=len(self.rulings.claims),
            claims_ruled=sum(bool(ruling.novelty) for ruling in self.rulings.claims),
        )


def inputs_fingerprint(
    paper: Paper, policy: Policy, graph_edits: GraphEdits, neighbour_edits: NeighbourEdits
) -> str:
    """Covers what the reviewer can change. Moving a node changes no assessment."""
    return fingerprint(
        paper.title,
        paper.abstract,
        [policy.date, policy.window_months, policy.evidence_only, *filter(None, [policy.venue])],
        graph_edits.model_dump(exclude={"positions"}, exclude_defaults=True),
        neighbour_edits.model_dump(exclude_defaults=True),
    )
