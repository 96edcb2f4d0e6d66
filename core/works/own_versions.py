"""Recognises other versions of a paper by their words, since an anonymous one has no authors."""

import re
from typing import Literal

from dateutil.relativedelta import relativedelta

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.support.identifiers import same_arxiv_id
from graphmind.core.support.markup import plain_text
from graphmind.core.support.text import fold
from graphmind.core.works.dates import edition_of, period_of, under_review
from graphmind.core.works.titles import similar_title
from graphmind.core.works.wording import Wording

# A twin was published before the paper, with the paper's abstract under another title.
Kinship = Literal["version", "twin", "other"]
RECENT = relativedelta(years=2)  # An older work is more likely someone else's.
_LONG_TITLE = 8  # Words. A shorter title may be part of another's by chance.
_PREPRINT_VENUE = re.compile(r"(?i)rxiv|\bcorr\b|preprint|workshop")


class OwnVersions:
    def __init__(self, paper: Paper, submitted: SubmissionDate) -> None:
        self._paper, self._submitted = paper, submitted
        self._wording = Wording(paper.title, paper.abstract)
        self._title = plain_text(paper.title)  # As a work's title is kept.

    def kinship(self, work: Work, *, cited: bool) -> Kinship:
        """Whether a work may be a version of the paper, is its published twin, or is other work."""
        if same_arxiv_id(work.arxiv_id, self._paper.arxiv_id):
            return "version"
        theirs, is_old = Wording(work.title, work.abstract), self._is_old(work)
        if fold(work.title) == fold(self._title):
            differs = work.abstract and self._paper.abstract and not self._wording.rewrites(theirs)
            return "other" if is_old and (differs or cited) else "version"
        if cited and not is_old and self._quotes_title(work):  # Its code, data or supplement.
            return "version"
        has_its_title = similar_title(work.title, self._title)
        if is_old and self._submitted.known and not has_its_title:
            return "other"
        if self._wording.copies(theirs):
            return "twin" if self._was_published(work) and not has_its_title else "version"
        # What is published cannot be submitted again, but without a date that cannot be told.
        if cited or (self._submitted.known and self._was_published(work)):
            return "other"
        return "version" if self._wording.rewrites(theirs) else "other"

    def _quotes_title(self, work: Work) -> bool:
        return len(self._title.split()) >= _LONG_TITLE and fold(self._title) in fold(work.title)

    def _is_old(self, work: Work) -> bool:
        cutoff = self._submitted.day - RECENT
        return work.date < cutoff if work.date else bool(work.year and work.year < cutoff.year)

    def _was_published(self, work: Work) -> bool:
        """Whether a conference or a journal had published it by the submission date."""
        if edition := edition_of(work):
            return under_review(edition).last <= self._submitted.day
        if not work.venue or work.arxiv_id or _PREPRINT_VENUE.search(work.venue):
            return False
        period = period_of(work)
        return period is not None and period.last <= self._submitted.day
