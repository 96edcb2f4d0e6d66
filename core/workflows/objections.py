"""Checking the objections to a paper, ruling on them, and exporting the rulings."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple, Self

from graphmind.core.chair.importing.review_files import check_length
from graphmind.core.chair.objections.analysis import ReviewAnalysis, analyse_reviews, is_reworded
from graphmind.core.chair.objections.detection import Objection, with_rulings
from graphmind.core.chair.objections.evidence import Row, rows_of
from graphmind.core.chair.objections.kinds import KINDS
from graphmind.core.chair.objections.misplaced import Doubt, doubt_about
from graphmind.core.chair.objections.points import Point
from graphmind.core.chair.objections.voices import Voice
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.export import meta_review
from graphmind.core.records.reviews import Decision, Reply, Review, Ruling
from graphmind.core.store.reviews import (
    change_review,
    load_reviews,
    review_by,
    review_key,
    reviews_of,
    save_review,
)
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import Conflict
from graphmind.core.support.record import fingerprint
from graphmind.core.workflows import papers
from graphmind.core.workflows.saving import Entry, Field

ExportFormat = Literal["md", "csv"]


class Panel(NamedTuple):
    """A paper's reviews, the dissenters first, and their points."""

    readings: list[ReviewAnalysis]
    rows: list[Row]  # What the paper already has comes first.
    dismissed: list[Row]  # What the chair called no objection.
    doubts: list[tuple[Review, Doubt]]  # Reviews that may be about another paper, until answered.


class ObjectionField(Field):
    """The chair's ruling on a point, with their note. Each of its objections keeps a copy."""

    kind: Literal["objection"] = "objection"
    paper_id: str
    reviewer: str
    words: str
    others: tuple[tuple[str, str], ...] = ()  # The reviewer and words of each further objection.

    @classmethod
    def of(cls, paper_id: str, point: Point) -> Self:
        (reviewer, words), *others = ((v.review.reviewer, v.text) for v in point.voices)
        return cls(paper_id=paper_id, reviewer=reviewer, words=words, others=others)

    @property
    def key(self) -> str:
        return f"{review_key(self.paper_id, self.reviewer)}/{fingerprint(self.words)}"

    def read(self) -> Entry:
        review = review_by(reviews_of(Workspace(), self.paper_id), self.reviewer)
        return _entry(review, self.words)

    def change(self, change: Callable[[Entry], Entry]) -> Entry:
        """An objection that another tab has since ruled on apart, or removed, is left alone."""
        with Workspace().database.writing() as db:
            stored = load_reviews(db, self.paper_id)
            new = change(old := _entry(review_by(stored, self.reviewer), self.words))
            for review in stored if new != old else ():
                changed = review
                for reviewer, words in ((self.reviewer, self.words), *self.others):
                    if reviewer == review.reviewer and _entry(review, words) == old:
                        changed = _with_entry(changed, words, new)
                if changed != review:
                    save_review(db, self.paper_id, changed)
        return new


class ReplyField(Field):
    """The authors' reply to one review, as the chair pasted it. Empty text removes it."""

    kind: Literal["reply"] = "reply"
    paper_id: str
    reviewer: str

    @property
    def key(self) -> str:
        return f"{review_key(self.paper_id, self.reviewer)}/reply"

    def read(self) -> Entry:
        return _pasted(review_by(reviews_of(Workspace(), self.paper_id), self.reviewer))

    def change(self, change: Callable[[Entry], Entry]) -> Entry:
        def changed(review: Review) -> Review:
            if (new := change(old := _pasted(review))) == old:
                return review
            check_length(new.text, "This reply")
            text = new.text.replace("\r\n", "\n").strip()
            pasted = [Reply(text=text, pasted=True)] if text else []
            return review.but(replies=[*(r for r in review.replies if not r.pasted), *pasted])

        return _pasted(change_review(Workspace(), self.paper_id, self.reviewer, changed))


def readings_of(dossier: Dossier) -> list[ReviewAnalysis]:
    return analyse_reviews(dossier, reviews_of(Workspace(), dossier.id))


def panel_of(dossier: Dossier) -> Panel:
    readings = readings_of(dossier)
    rows = rows_of(dossier, readings)
    kept = [row for row in rows if row.point.decision != "dismissed"]
    unasked = (reading.review for reading in readings if reading.review.misplaced is None)
    return Panel(
        readings,
        sorted(kept, key=lambda row: not row.paper_has_it),
        [row for row in rows if row.point.decision == "dismissed"],
        [(r, doubt) for r in unasked if (doubt := doubt_about(r.text, dossier.paper))],
    )


def decide(paper_id: str, reviewer: str, shown: Objection, decision: Decision | None) -> None:
    """Rule on an objection, unless another tab has since. None opens it again."""
    was = None if shown.stands and shown.is_reworded else shown.decision

    def decided(stored: Entry) -> Entry:
        if stored.choice not in (was, decision):
            raise Conflict("This objection was ruled on in another tab. The page now shows how.")
        return stored.but(choice=decision)

    ObjectionField(paper_id=paper_id, reviewer=reviewer, words=shown.text).change(decided)


def add_objection(paper_id: str, reviewer: str, objection: Objection) -> None:
    """Add one that the classifier missed."""
    change_review(Workspace(), paper_id, reviewer, lambda review: _ruled(review, objection.text))


def set_apart(paper_id: str, voice: Voice) -> None:
    """Give an objection a row of its own."""
    reviewer = voice.review.reviewer
    change_review(Workspace(), paper_id, reviewer, lambda r: _ruled(r, voice.text, apart=True))


def set_misplaced(paper_id: str, reviewer: str, misplaced: bool) -> None:
    """Record whether a review is about another paper. If so it has no rows and no vote."""
    change_review(Workspace(), paper_id, reviewer, lambda review: review.but(misplaced=misplaced))


def export(paper_ids: Sequence[str], format_: ExportFormat) -> bytes:
    ruled = []
    for dossier in map(papers.get, paper_ids):
        reviews = reviews_of(Workspace(), dossier.id)
        ruled.append((dossier, reviews, rows_of(dossier, analyse_reviews(dossier, reviews))))
    return meta_review.to_notes(ruled) if format_ == "md" else meta_review.to_table(ruled)


def _pasted(review: Review) -> Entry:
    return Entry(text="".join(reply.text for reply in review.pasted_replies))


def _objection(review: Review, words: str) -> Objection:
    """The objection that has these words, or had them before a new import, with its ruling."""
    ruled = [objection for objection in with_rulings(review, KINDS) if objection.ruling]
    present = (o for o in ruled if o.text == words)
    earlier = (o for o in ruled if o.ruling and o.ruling.words == words)
    return next(chain(present, earlier), Objection(()))


def _entry(review: Review, words: str) -> Entry:
    """A decision on words that the reviewer has since changed is no decision on today's."""
    objection = _objection(review, words)
    is_open_again = objection.stands and objection.text == words and is_reworded(review, objection)
    return Entry(choice=None if is_open_again else objection.decision, text=objection.note)


def _with_entry(review: Review, words: str, entry: Entry) -> Review:
    if entry.choice != _entry(review, words).choice:  # It is a decision on these very words.
        review = _ruled(review, words, decision=entry.choice, words=words)
    return _ruled(review, words, note=entry.text)


def _ruled(review: Review, words: str, /, **changes: Any) -> Review:
    """The review with changes to its ruling on the objection that has these words."""
    old = _objection(review, words).ruling or Ruling(words=words)
    return review.but(rulings=[*(r for r in review.rulings if r != old), old.but(**changes)])
