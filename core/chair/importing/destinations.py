"""Which paper in the workspace an imported submission is."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from graphmind.core.records.reviews import Review, Submission
from graphmind.core.store.rows import title_key
from graphmind.core.store.titles import KnownPaper
from graphmind.core.support.text import fold
from graphmind.core.works.titles import closest_title


class Destinations:
    """Reviews under the wrong paper are worse than a paper listed twice, so titles must agree."""

    def __init__(
        self,
        papers: Sequence[KnownPaper],
        reviews: Mapping[str, Sequence[Review]],
        all_titles: Callable[[], list[str]],
    ) -> None:
        """`papers` are the candidates, and `reviews` what those and any chosen paper have."""
        self.reviews, self._all_titles = reviews, all_titles
        self._by_title: dict[str, list[KnownPaper]] = defaultdict(list)
        for paper in papers:
            self._by_title[fold(paper.title)].append(paper)
        self._as_read = {title_key(p.title): p for p in papers if p.is_full_text}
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
        written, folded = self._titles
        index = closest_title(fold(title), folded)
        return "" if index is None else written[index]

    @cached_property
    def _titles(self) -> tuple[list[str], list[str]]:
        titles = self._all_titles()
        return titles, list(map(fold, titles))

    def _titled(self, title: str) -> list[KnownPaper]:
        if not title or title in self._by_title:
            return self._by_title[title] if title else []
        misread = self._as_read.get(title_key(title))
        return [misread] if misread else []

    def _is_free(self, paper: KnownPaper, submission: Submission) -> bool:
        forums = self._forums.get(paper.id) if submission.is_forum else None
        return paper.id not in self._taken and (not forums or submission.id in forums)
