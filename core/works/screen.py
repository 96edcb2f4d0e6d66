"""Describes a work from the point of view of one submission."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from graphmind.core.records.neighbours import Candidate, SetAside, Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.records.policy import Policy, SubmissionDate
from graphmind.core.records.query import Query
from graphmind.core.works.dates import submission_date, timing
from graphmind.core.works.own_versions import Kinship, OwnVersions
from graphmind.core.works.references import ReferenceList, as_cited


@dataclass(frozen=True)
class Screen:
    """Tells whether a work came first, whether the paper cites it, and whether it is the paper."""

    paper: Paper
    policy: Policy

    @cached_property
    def submitted(self) -> SubmissionDate:
        return submission_date(self.paper, self.policy)

    @cached_property
    def query(self) -> Query:
        paper, before = self.paper, self.submitted.day
        return Query(
            title=paper.title, abstract=paper.abstract, before=before, arxiv_id=paper.arxiv_id
        )

    def describe(self, work: Work, reference: Reference | None = None) -> Candidate:
        """The work with its timing and its citations. `reference` is its entry, if known."""
        reference = reference or self.reference_to(work)
        if reference is None:
            cited = False if self.paper.references else None
            return Candidate(work=work, timing=timing(work, self.submitted), cited=cited)
        work = as_cited(work, reference)
        return Candidate(
            work=work,
            timing=timing(work, self.submitted, cited=True),
            cited=True,
            reference_id=reference.id,
            citations=reference.citations,
        )

    def admit(self, work: Work, reference: Reference | None = None) -> Candidate | None:
        """The work's description, or None for later work and for what may be the paper itself."""
        candidate = self.describe(work, reference)
        return None if candidate.timing == "later" or self.is_version(work) else candidate

    def is_version(self, work: Work) -> bool:
        """Whether the work may be by the paper's own authors, and so must not be named."""
        kinship = self._kinship(work)
        return kinship == "version" or (kinship == "twin" and not self.policy.show_published_twin)

    def set_aside(self, works: Iterable[Work]) -> SetAside:
        versions = [work for work in works if self.is_version(work)]
        return SetAside(
            marks=sorted(set(map(SetAside.mark, versions))),
            published_twin="twin" in map(self._kinship, versions),
        )

    def reference_to(self, work: Work) -> Reference | None:
        return self._references.entry_for(work)

    def _kinship(self, work: Work) -> Kinship:
        if work not in self._kinships:
            cited = self.reference_to(work) is not None
            self._kinships[work] = self._versions.kinship(work, cited=cited)
        return self._kinships[work]

    @cached_property
    def _kinships(self) -> dict[Work, Kinship]:
        return {}

    @cached_property
    def _references(self) -> ReferenceList:
        return ReferenceList(self.paper.references)

    @cached_property
    def _versions(self) -> OwnVersions:
        return OwnVersions(self.paper, self.submitted)
