"""All that the workspace holds about one paper."""

import datetime as dt
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Literal, Self

from graphmind.core.dossier.choices import Choices, OwnVerdict, inputs_fingerprint
from graphmind.core.dossier.differences import Difference, Differences
from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.dossier.rewording import successors, wording
from graphmind.core.dossier.rulings import CheckedEntry, ClaimRuling, Rulings
from graphmind.core.dossier.saved_rulings import SavedRulings
from graphmind.core.experiments.questions import find_questions
from graphmind.core.records.assessment import Assessment, Finding, Suggestion
from graphmind.core.records.experiments import Experiments
from graphmind.core.records.graph import Node, PaperGraph
from graphmind.core.records.neighbours import Candidate, Neighbourhood, RelatedWork
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.records.questions import Question
from graphmind.core.records.verdict import Verdict
from graphmind.core.support.record import Record
from graphmind.core.works.screen import Screen

State = Literal["Not assessed", "Failed", "Out of date", "Assessed"]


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
    uncited_checked: bool = False  # Whether work that it does not cite was looked for.
    overlooked: Candidate | None = None  # The first work to read that it does not compare with.
    undated: bool = False
    date_unknown: bool = False  # The reviewer was asked for the date, and gave none.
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
    read_by: str = ""  # The id of the code that read it.
    extracted: PaperGraph | None = None
    found: RelatedWork | None = None
    assessments: tuple[Assessment, ...] = ()  # The oldest first.
    differences: Differences = Differences()
    error: str = ""  # Why the last run stopped.

    @property
    def name(self) -> str:
        return self.choices.name or self.paper.title

    @cached_property
    def paper(self) -> Paper:
        paper = self.as_read or Paper(title=self.file_name)
        return paper.corrected(self.choices.title, self.choices.abstract)

    @cached_property
    def graph(self) -> PaperGraph | None:
        graph = self.extracted and self.choices.graph_edits.now.apply(self.extracted)
        return graph and self.choices.experiment_edits.now.apply(graph, self.paper)

    @property
    def experiments(self) -> Experiments | None:
        """With the reviewer's corrections. None until a run of this release has read them."""
        return self.graph.experiments if self.graph else None

    @cached_property
    def screen(self) -> Screen:
        return Screen(self.paper, self.choices.policy)

    @property
    def submitted(self) -> SubmissionDate:
        return self.screen.submitted

    @cached_property
    def works(self) -> KnownWorks:
        added = self.choices.neighbour_edits.now.added
        others = self.assessment.candidates if self.assessment else ()
        corrected = self.choices.experiment_edits.now.treatments(self.extracted, self.paper)
        return KnownWorks(self.screen, self.found or RelatedWork(), added, others, corrected)

    @cached_property
    def neighbourhood(self) -> Neighbourhood | None:
        return self.choices.neighbour_edits.now.apply(self.works) if self.found else None

    @cached_property
    def rulings(self) -> Rulings:
        """One ruling for each claim, then those on claims that only an earlier extraction had."""
        saved, known = self._moved(self.choices.rulings), self._known_claims
        left_over = [ruling.claim for ruling in saved.claims if ruling.claim.id not in known]
        dismissed = self.choices.neighbour_edits.now.excludes
        return saved.resolved([*self._claims, *left_over], self.works, dismissed)

    def ruling_on(self, claim: Node) -> ClaimRuling:
        """The ruling on a claim of any run, which today's graph may word differently."""
        saved = self._moved(self.choices.rulings).claims
        if claim.id not in {ruling.claim.id for ruling in saved}:
            claim = self._reworded([claim], self._claims).get(claim.id, claim)
        return self.rulings.on(claim)

    def with_rulings_moved(self) -> Self:
        """The paper with each stored ruling on its claim's present wording, ready to be changed."""
        own, views = self.choices.rulings, self.choices.colleagues
        choices = self.choices.but(
            rulings=self._moved(own),
            colleagues=[view.but(rulings=self._moved(view.rulings)) for view in views],
        )
        return self if choices == self.choices else self.but(choices=choices)

    @property
    def _claims(self) -> tuple[Node, ...]:
        return self.graph.of_type("claim") if self.graph else ()

    @property
    def _known_claims(self) -> set[str]:
        """The ids of the graph's claims, and of the nodes that the reviewer removed."""
        return {*(claim.id for claim in self._claims), *self.choices.graph_edits.now.removed_nodes}

    def _moved(self, saved: SavedRulings) -> SavedRulings:
        ruled = {ruling.claim.id: ruling.claim for ruling in saved.claims}
        moves = self._reworded(ruled.values(), [c for c in self._claims if c.id not in ruled])
        claims = [r.but(claim=moves.get(r.claim.id, r.claim)) for r in saved.claims]
        return saved.but(claims=claims)

    def _reworded(self, old: Iterable[Node], new: Iterable[Node]) -> dict[str, Node]:
        """The successor of each old claim that left the graph. One run's claims are distinct."""
        gone = {claim.id: wording(claim) for claim in old if claim.id not in self._known_claims}
        runs = [{finding.claim.id for finding in run.findings} for run in self.assessments]
        return successors(gone, new, lambda *ids: any(run.issuperset(ids) for run in runs))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """The latest run's findings, with each work as it stands today."""
        found = self.assessment.findings if self.assessment else ()
        return tuple(finding.with_works(self.counting) for finding in found)

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """Every question that the experiments raise, after the reviewer's corrections."""
        if not (self.experiments and self.neighbourhood):
            return ()
        candidates = self.neighbourhood.candidates
        return find_questions(self.paper, self.experiments, candidates, self.submitted)

    @property
    def asked(self) -> list[Question]:
        """The questions that the reviewer added to the review."""

        def counting(work_id: str) -> Candidate | None:
            return self.counting(known) if (known := self.candidate(work_id)) else None

        found = (chosen.resolved(self.questions, counting) for chosen in self.choices.questions)
        return list(filter(None, found))

    @cached_property
    def checked_references(self) -> list[CheckedEntry]:
        """The reference list with the latest run's checks, in the paper's order."""
        entries = {r.id: r.but(citations=()) for r in self.paper.references}
        checks = self.works.found.references
        return [
            CheckedEntry(reference=entries[check.reference_id], check=check)
            for check in checks
            if check.reference_id in entries
        ]

    @property
    def queried_references(self) -> list[CheckedEntry]:
        """The entries that the reviewer added to the review, each with its latest check.

        A run that could not check an entry, as when a source was down, changes nothing about it.
        """
        if not (saved := self.choices.rulings.references):
            return []
        checked = (entry for entry in self.checked_references if entry.check.was_compared)
        latest = {e.key: e for e in sorted(checked, key=lambda entry: entry.check.needs_a_look)}
        return [latest.get(entry.key, entry) for entry in saved]

    @property
    def explained(self) -> list[Difference]:
        """The explained differences, without those of works that are dismissed or removed."""
        return [
            difference.but(work=candidate.work)
            for difference in self.differences.explained
            if (candidate := self.counting(Candidate(work=difference.work, added=difference.added)))
        ]

    def candidate(self, work_id: str) -> Candidate | None:
        """The work that a link names: added, pinned, attached, dismissed, or met by any run."""
        kept = (*self.choices.rulings.works, *self.choices.neighbour_edits.now.excluded)
        met = (c.work for run in self.assessments for c in run.candidates if not c.added)
        work = next((work for work in chain(kept, met) if work.id == work_id), None)
        return self.works.with_id(work_id) or (self.works.of(work) if work else None)

    def read_first(self, run: Assessment | None) -> list[Suggestion]:
        """What a run suggests reading, with what the reviewer added, chose and dismissed.

        The place of a work that no longer counts goes to the next one above the cut-off.
        """
        suggested = self._still_counting(run.read_first if run else ())
        if run and (free := len(run.read_first) - len(suggested)):
            suggested += [s for s in self._still_counting(run.read_next) if s.candidate.close][
                :free
            ]
        dismissed = self.choices.neighbour_edits.now.excludes
        added = [self.works.of(c.work) for c in self.works.added.values() if not dismissed(c.work)]
        return self.rulings.reading_list(added, suggested)

    def read_next(self, run: Assessment) -> list[Suggestion]:
        """The run's further suggestions, which `read_first` does not have."""
        first = {suggestion.candidate.work.id for suggestion in self.read_first(run)}
        return [s for s in self._still_counting(run.read_next) if s.candidate.work.id not in first]

    def claims_in(self, run: Assessment) -> list[tuple[ClaimRuling, Finding | None]]:
        """Each claim with its ruling, and with its finding if that is about the same words."""
        if run is not self.assessment:
            earlier = (finding.with_works(self._described) for finding in run.findings)
            return [(self.ruling_on(f.claim).but(claim=f.claim), f) for f in earlier]
        findings = {(f.claim.id, f.claim.statement): f for f in self.findings}
        return [(r, findings.get((r.claim.id, r.claim.statement))) for r in self.rulings.claims]

    def claim(self, node_id: str) -> tuple[ClaimRuling, Finding | None] | None:
        """One claim of the latest run. None for any other node."""
        claims = self.claims_in(self.assessment) if self.assessment else ()
        return next((claim for claim in claims if claim[0].claim.id == node_id), None)

    def _still_counting(self, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
        return [s.but(candidate=c) for s in suggestions if (c := self.counting(s.candidate))]

    def counting(self, candidate: Candidate) -> Candidate | None:
        """A run's candidate as it stands today. None if it is dismissed, removed or later."""
        current = self.works.current(candidate)
        dismissed = self.choices.neighbour_edits.now.excludes
        return (
            None if not current or current.timing == "later" or dismissed(current.work) else current
        )

    def _described(self, candidate: Candidate) -> Candidate:
        return self.works.of(candidate.work)

    @property
    def assessment(self) -> Assessment | None:
        return self.assessments[-1] if self.assessments else None

    @property
    def verdict(self) -> Verdict | None:
        return self.assessment.verdict if self.assessment else None

    @property
    def out_of_date(self) -> bool:
        """Whether the reviewer changed an input since. `pipeline.staleness` adds the library."""
        if self.assessment is None:
            return False
        ran, policy = self.assessment.provenance, self.choices.policy
        edits = self.choices.graph_edits.now, self.choices.neighbour_edits.now
        if self.submitted.source != "today" and self.submitted.day != ran.submitted.day:
            return True
        asked = {search.source for search in self.found.searches} if self.found else set()
        went_online = (policy.sharing.queries and not ran.online) or (
            policy.sharing.openalex and "OpenAlex" not in asked
        )
        inputs = inputs_fingerprint(self.paper, policy, *edits, self.choices.experiment_edits.now)
        return went_online or ran.inputs != inputs

    @property
    def state(self) -> State:
        if self.error:
            return "Failed"
        if self.assessment is None:
            return "Not assessed"
        return "Out of date" if self.out_of_date else "Assessed"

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
            uncited_checked=bool(looked),
            overlooked=overlooked
            and overlooked.but(work=overlooked.work.but(abstract="", authors=()), citations=()),
            undated=bool(self.as_read and not self.submitted.known),
            date_unknown=self.choices.date_unknown,
            claims=len(self.rulings.claims),
            claims_ruled=sum(bool(ruling.novelty) for ruling in self.rulings.claims),
        )
