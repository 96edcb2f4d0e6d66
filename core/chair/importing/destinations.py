"""Which paper in the workspace an imported submission is."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from graphmind.core.records.reviews import Review, Submission
from graphmind.core.support.text import fold
from graphmind.core.works.titles import closest_title

_LIGATURE = re.compile("f+[il]?")


class Known(NamedTuple):
    id: str
    title: str
    abstract: str
    is_full_text: bool  # Its title was read from a file, and may have lost a ligature.


class Destinations:
    """Reviews under the wrong paper are worse than a paper listed twice, so titles must agree."""

    def __init__(self, papers: Sequence[Known], reviews: Mapping[str, Sequence[Review]]) -> None:
        self._by_title: dict[str, list[Known]] = defaultdict(list)
        for paper in papers:
            self._by_title[fold(paper.title)].append(paper)
        self._titles = list(self._by_title)
        self._as_read = {_LIGATURE.sub("", fold(p.title)): p for p in papers if p.is_full_text}
        self._forums = {id_: {r.forum for r in each} - {""} for id_, each in reviews.items()}
        self._by_forum = {forum: id_ for id_, forums in self._forums.items() for forum in forums}
        self._taken: set[str] = set()

    def claim(self, submission: Submission) -> str | None:
        """Two submissions never get one paper, even if they share a title."""
        by_forum = self._by_forum.get(submission.id) if submission.is_forum else None
        papers = [p for p in self._titled(fold(submission.title)) if self._is_free(p, submission)]
        best = max(
            papers,
            key=lambda p: (p.is_full_text, p.id == by_forum, p.abstract == submission.abstract),
            default=None,
        )
        paper_id = best.id if best and (best.is_full_text or not by_forum) else by_forum
        if paper_id is None or paper_id in self._taken:
            return None
        self._taken.add(paper_id)
        return paper_id

    def similar_title(self, title: str) -> str:
        """A title in the workspace that the user may want to choose instead."""
        index = closest_title(fold(title), self._titles)
        return "" if index is None else self._by_title[self._titles[index]][0].title

    def _titled(self, title: str) -> list[Known]:
        if not title or title in self._by_title:
            return self._by_title[title] if title else []
        misread = self._as_read.get(_LIGATURE.sub("", title))
        return [misread] if misread else []

    def _is_free(self, paper: Known, submission: Submission) -> bool:
        forums = self._forums.get(paper.id) if submission.is_forum else None
        return paper.id not in self._taken and (not forums or submission.id in forums)
