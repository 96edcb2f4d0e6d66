"""Checking a paper's novelty objections, ruling on them, and exporting the rulings."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from graphmind.core.chair.importing.review_files import check_length
from graphmind.core.chair.objections.analysis import ReviewAnalysis, analyse_reviews
from graphmind.core.chair.objections.detection import Objection, with_rulings
from graphmind.core.chair.objections.evidence import (
    ObjectionGroup,
    ObjectionRow,
    grouped,
    objection_rows,
)
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export import meta_review
from graphmind.core.records.reviews import Decision, Reply, Review, Ruling
from graphmind.core.store.reviews import change_review, review_by, review_key, reviews_of
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import Conflict
from graphmind.core.support.record import fingerprint
from graphmind.core.workflows import papers
from graphmind.core.workflows.saving import Entry, Field

ExportFormat = Literal["md", "csv"]


class Panel(NamedTuple):
    """A paper's reviews, the dissenters first, and their objections."""

    readings: list[ReviewAnalysis]
    groups: list[ObjectionGroup]
    dismissed: list[ObjectionRow]  # What the chair called no objection.


class ReviewField(Field):
    """A field that is stored with one review."""

    paper_id: str
    reviewer: str

    @abstractmethod
    def entry_in(self, review: Review) -> Entry: ...

    @abstractmethod
    def _put(self, review: Review, entry: Entry) -> Review: ...

    def read(self) -> Entry:
        return self.entry_in(review_by(reviews_of(Workspace(), self.paper_id), self.reviewer))

    def change(self, change: Callable[[Entry], Entry]) -> Entry:
        def changed(review: Review) -> Review:
            new = change(old := self.entry_in(review))
            return review if new == old else self._put(review, new)

        return self.entry_in(change_review(Workspace(), self.paper_id, self.reviewer, changed))


class ObjectionField(ReviewField):
    """The chair's ruling on an objection, with their note."""

    kind: Literal["objection"] = "objection"
    words: str

    @property
    def key(self) -> str:
        return f"{review_key(self.paper_id, self.reviewer)}/{fingerprint(self.words)}"

    def entry_in(self, review: Review) -> Entry:
        ruling = _ruling_on(review, self.words)
        return Entry(choice=ruling.decision, text=ruling.note)

    def _put(self, review: Review, entry: Entry) -> Review:
        if entry.choice != self.entry_in(review).choice:  # It is a decision on today's words.
            review = _ruled(review, self.words, decision=entry.choice, words=self.words)
        return _ruled(review, self.words, note=entry.text)


class ReplyField(ReviewField):
    """The authors' reply as the chair pasted it. Empty text removes it."""

    kind: Literal["reply"] = "reply"

    @property
    def key(self) -> str:
        return f"{review_key(self.paper_id, self.reviewer)}/reply"

    def entry_in(self, review: Review) -> Entry:
        return Entry(text="".join(reply.text for reply in review.pasted_replies))

    def _put(self, review: Review, entry: Entry) -> Review:
        check_length(entry.text, "This reply")
        text = entry.text.replace("\r\n", "\n").strip()
        pasted = [Reply(text=text, pasted=True)] if text else []
        return review.but(replies=[*(r for r in review.replies if not r.pasted), *pasted])


def readings_of(dossier: Dossier) -> list[ReviewAnalysis]:
    return analyse_reviews(dossier, reviews_of(Workspace(), dossier.id))


def panel_of(dossier: Dossier) -> Panel:
    readings = readings_of(dossier)
    rows = objection_rows(dossier, readings)
    kept = [row for row in rows if row.objection.decision != "dismissed"]
    return Panel(readings, grouped(kept), [row for row in rows if row not in kept])


def decide(paper_id: str, reviewer: str, shown: Objection, decision: Decision | None) -> None:
    """Rule on an objection, unless another tab has since. None opens it again."""

    def decided(stored: Entry) -> Entry:
        if stored.choice not in (shown.decision, decision):
            raise Conflict("This objection was ruled on in another tab. The page now shows how.")
        return stored.but(choice=decision)

    ObjectionField(paper_id=paper_id, reviewer=reviewer, words=shown.text).change(decided)


def add_objection(paper_id: str, reviewer: str, objection: Objection) -> None:
    """Add one that the classifier missed."""
    change_review(Workspace(), paper_id, reviewer, lambda review: _ruled(review, objection.text))


def export(paper_ids: Sequence[str], format_: ExportFormat) -> bytes:
    ruled = []
    for dossier in map(papers.get, paper_ids):
        reviews = reviews_of(Workspace(), dossier.id)
        ruled.append((dossier, reviews, objection_rows(dossier, analyse_reviews(dossier, reviews))))
    return meta_review.to_notes(ruled) if format_ == "md" else meta_review.to_table(ruled)


def _ruling_on(review: Review, words: str) -> Ruling:
    """The ruling on the objection that has these words, or had them before a new import."""
    present = (o.ruling for o in with_rulings(review) if o.text == words and o.ruling)
    earlier = (ruling for ruling in review.rulings if ruling.words == words)
    return next(chain(present, earlier), Ruling(words=words))


def _ruled(review: Review, words: str, /, **changes: Any) -> Review:
    """The review with changes to its ruling on the objection that has these words."""
    old = _ruling_on(review, words)
    return review.but(rulings=[*(r for r in review.rulings if r != old), old.but(**changes)])
