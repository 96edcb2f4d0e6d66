"""Whether a work counts as earlier work, and whether the paper cites it."""

import re
from dataclasses import dataclass
from functools import cached_property

from dateutil.relativedelta import relativedelta

from graphmind.core.experiments.treatment import Treatments
from graphmind.core.records.neighbours import Candidate, Timing, Work
from graphmind.core.records.paper import Paper, Reference
from graphmind.core.records.policy import Policy
from graphmind.core.records.query import Query
from graphmind.core.support.identifiers import same_arxiv_id
from graphmind.core.support.markup import plain_text
from graphmind.core.support.text import fold
from graphmind.core.works.dates import edition_of, period_of, under_review
from graphmind.core.works.own_versions import Wording
from graphmind.core.works.titles import closest_title, similar_title

VERSION_YEARS = 2
_PREPRINT_VENUE = re.compile(r"(?i)rxiv|\bcorr\b|preprint|workshop")
DISTINCTIVE_TITLE = 25  # Letters. A shorter title may stand inside another by chance.


@dataclass(frozen=True)
class Screen:
    """Looks at works from the point of view of one submission."""

    paper: Paper
    policy: Policy

    @cached_property
    def query(self) -> Query:
        paper, submitted = self.paper, self.policy.submission_date(self.paper)
        return Query(
            title=paper.title, abstract=paper.abstract, before=submitted, arxiv_id=paper.arxiv_id
        )

    @property
    def rules(self) -> tuple[int, str]:
        """What decides a work's timing, besides the query's date."""
        return self.policy.window_months, self.policy.venue

    @cached_property
    def treatments(self) -> Treatments:
        return Treatments(self.paper)

    def timing(self, work: Work) -> Timing | None:
        """None for later work."""
        reference, submitted = self.reference_to(work), self.query.before
        if (period := period_of(work, reference)) is None:
            return "uncertain"
        timing = period.timing(submitted, self.policy.window_months)
        if timing is None and reference and (reference.year or work.year or 0) <= submitted.year:
            return "concurrent"  # The authors had seen it, whatever its conference's calendar says.
        if timing and (edition := edition_of(work)) and edition.name == self.policy.venue:
            return "concurrent"
        return timing

    def admit(self, work: Work) -> Candidate | None:
        """None for later work, and for what may be the paper itself."""
        if self.timing(work) is None or self.is_version(work):
            return None
        return self.describe(work)

    def describe(self, work: Work) -> Candidate:
        reference = self.reference_to(work)
        return Candidate(
            work=work,
            timing=self.timing(work) or "uncertain",
            cited=reference is not None if self.paper.references else None,
            citations=reference.citations if reference else (),
            treatment=self.treatments.of(work, reference.citations if reference else None),
        )

    def is_version(self, work: Work) -> bool:
        """The same title, a recent copy of the abstract, or a recent preprint that rewrites it.

        An anonymous paper cannot be matched by author. An older twin under another title is
        more likely someone else's, and is just what a reviewer needs to see.
        """
        title = fold(plain_text(self.paper.title))  # As a work's title is kept.
        if work.key == title or same_arxiv_id(work.arxiv_id, self.paper.arxiv_id):
            return True
        cutoff = self.query.before - relativedelta(years=VERSION_YEARS)
        is_old = work.date < cutoff if work.date else work.year and work.year < cutoff.year
        if is_old and not similar_title(work.title, self.paper.title):
            return False
        theirs = Wording(work.title, work.abstract)
        if self._wording.copies(theirs):
            return True
        may_be_own = self._is_preprint(work) and not self.reference_to(work)
        return may_be_own and self._wording.rewrites(theirs)

    def _is_preprint(self, work: Work) -> bool:
        """Whether it was still unpublished. What is published cannot be submitted again."""
        if edition := edition_of(work):
            return under_review(edition).last > self.query.before
        return bool(work.arxiv_id or _PREPRINT_VENUE.search(work.venue))

    def reference_to(self, work: Work) -> Reference | None:
        """Errs towards cited: wrongly calling a work uncited is the costlier mistake."""
        if work not in self._references:
            self._references[work] = self._find_reference(work)
        return self._references[work]

    @cached_property
    def _references(self) -> dict[Work, Reference | None]:
        return {}

    def _find_reference(self, work: Work) -> Reference | None:
        references, key = self.paper.references, work.key
        if (index := closest_title(key, self._titles)) is not None:
            return references[index]
        for reference, entry in zip(references, self._entries, strict=True):
            if (
                (len(key) >= DISTINCTIVE_TITLE and key in entry)
                or (work.doi and work.doi.lower() == (reference.doi or "").lower())
                or same_arxiv_id(work.arxiv_id, reference.arxiv_id)
            ):
                return reference
        return None

    @cached_property
    def _titles(self) -> list[str]:
        return [fold(reference.title) for reference in self.paper.references]

    @cached_property
    def _entries(self) -> list[str]:
        return [fold(reference.raw) for reference in self.paper.references]

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.paper.title, self.paper.abstract)
