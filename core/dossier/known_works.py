"""The one description of each work around a paper, which every page and export reads."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from graphmind.core.dossier.experiment_edits import CorrectTreatment
from graphmind.core.experiments.treatment import treatments
from graphmind.core.records.neighbours import (
    Candidate,
    ReferenceCheck,
    RelatedWork,
    Treatment,
    Work,
)
from graphmind.core.works.dates import timing
from graphmind.core.works.identity import WorkIndex
from graphmind.core.works.screen import Screen
from graphmind.core.works.similarity import with_similarity


class KnownWorks:
    """Gives any record of a work its id, date, timing and treatment as they stand today.

    The reviewer's own record of a work comes first, then the run's, then the record asked about.
    `others` are works that the run met apart from `found`, as in the search for one claim.
    `corrected` lays the reviewer's corrections over the treatment that the run gave a reference.
    """

    def __init__(
        self,
        screen: Screen,
        found: RelatedWork,
        added: Sequence[Work] = (),
        others: Iterable[Candidate] = (),
        corrected: CorrectTreatment = lambda _, given: given,
    ) -> None:
        self.screen, self._corrected = screen, corrected
        self.found = found.but(references=map(self._with_correction, found.references))
        met = [*found.candidates, *(candidate for candidate in others if not candidate.added)]
        self._met = WorkIndex((candidate.work, candidate) for candidate in met)
        self._met_by_id = {candidate.work.id: candidate.work for candidate in reversed(met)}
        self.added = {work.id: self._describe_added(work) for work in added}
        self._added = WorkIndex((candidate.work, candidate) for candidate in self.added.values())

    def of(self, work: Work) -> Candidate:
        known = self._added.get(work) or self._met.get(work)
        return self._up_to_date(known or self.screen.describe(work))

    def with_id(self, work_id: str) -> Candidate | None:
        """The work that the reviewer added or the run met under this id."""
        added = self.added.get(work_id)
        work = added.work if added else self._met_by_id.get(work_id)
        return self.of(work) if work else None

    def current(self, candidate: Candidate) -> Candidate | None:
        """A candidate of a run, as it stands today. None if it was added and has been removed."""
        if candidate.added:
            met = self._met.get(candidate.work)
            return self.with_id(candidate.work.id) or (self.of(met.work) if met else None)
        known = self._added.get(candidate.work) or self._met.get(candidate.work)
        return self._up_to_date(known or candidate)

    def is_version(self, work: Work) -> bool:
        """Whether a work may be a version of the paper, by its own words or by another copy's."""
        return work in self.found.set_aside or self.screen.is_version(work)

    def _up_to_date(self, candidate: Candidate) -> Candidate:
        when = timing(candidate.work, self.screen.submitted, cited=bool(candidate.cited))
        treatment = self._treatment(candidate)
        if (when, treatment) == (candidate.timing, candidate.treatment):
            return candidate
        return candidate.but(timing=when, treatment=treatment)

    def _treatment(self, candidate: Candidate) -> Treatment | None:
        if not candidate.cited:
            return None if candidate.cited is None else "not_cited"
        id_ = candidate.reference_id or ""
        return self._checked.get(id_) or self._corrected(id_, self._unchecked.get(id_))

    def _with_correction(self, check: ReferenceCheck) -> ReferenceCheck:
        treatment = self._corrected(check.reference_id, check.treatment)
        return check if treatment == check.treatment else check.but(treatment=treatment)

    @cached_property
    def _checked(self) -> dict[str, Treatment | None]:
        return {check.reference_id: check.treatment for check in self.found.references}

    @cached_property
    def _unchecked(self) -> dict[str, Treatment]:
        """Treatments from the paper alone, for one whose references no run has looked up."""
        return treatments(self.screen.paper, {})

    def _describe_added(self, work: Work) -> Candidate:
        """The run's record is used where the reviewer's says no more, under the reviewer's id."""
        met = self._met.get(work)
        if met and (met.work == work or (met.work.abstract and not work.abstract)):
            return met.but(work=met.work.but(id=work.id), added=True)
        [described] = with_similarity(self.screen.paper, [self.screen.describe(work)])
        return described.but(added=True)
