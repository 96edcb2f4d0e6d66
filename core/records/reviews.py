"""What reviewers wrote about a submission, what its authors replied, and how the chair ruled."""

import datetime as dt
from typing import Literal, Self

from pydantic import Field, model_validator

from graphmind.core.support.record import Record

# What venues call the score that comes closest to novelty.
NOVELTY_FIELDS = (
    "novelty",
    "originality",
    "contribution",
    "technical_novelty",
    "empirical_novelty",
)
NOVEL_FROM = 3  # On the usual scale of 1 to 4.

Decision = Literal["upheld", "not_upheld", "ask", "dismissed"]
DECISION_NAMES: dict[Decision, str] = {
    "upheld": "Upheld",
    "not_upheld": "Not upheld",
    "ask": "Ask",
    "dismissed": "Not an objection",
}


class Scale(Record):
    """The range of a novelty score. Its top third is novel."""

    low: int = 1
    high: int = 4

    @model_validator(mode="after")
    def _ascends(self) -> Self:
        if self.low >= self.high:
            raise ValueError("a scale must end above its start")
        return self

    def __str__(self) -> str:
        return f"{self.low} to {self.high}"

    @property
    def novel_from(self) -> float:
        return self.low + 2 * (self.high - self.low) / 3

    def position(self, score: float) -> float:
        """From 0 at the bottom of the scale to 1 at its top."""
        return min(max((score - self.low) / (self.high - self.low), 0), 1)


class Reply(Record):
    """What the authors answered to a review."""

    text: str
    note_id: str = ""
    to_all: bool = False  # Posted to all the reviewers at once.
    pasted: bool = False


class Ruling(Record):
    """The chair's word on one objection. Without a decision, the objection is still open."""

    words: str  # The objection as it then read. It is found again by them.
    decision: Decision | None = None
    note: str = ""


class Review(Record):
    text: str
    reviewer: str = ""  # The workspace names an unnamed one, and keeps a paper's names distinct.
    scores: dict[str, float] = Field(default_factory=dict)  # "confidence", "overall" and others.
    scale: Scale = Scale()
    note_id: str = ""  # On OpenReview, so that an edited review replaces its earlier text.
    forum: str = ""  # Its paper's id on OpenReview.
    example: bool = False  # Written for the example, not by a reviewer.
    replies: tuple[Reply, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    previous: "Review | None" = None  # The version that an import replaced.

    @property
    def novelty(self) -> float | None:
        """The larger of the novelty scores."""
        return max((self.scores[f] for f in NOVELTY_FIELDS if f in self.scores), default=None)

    @property
    def label(self) -> Literal[0, 1] | None:
        if self.novelty is None:
            return None
        return 1 if self.novelty >= self.scale.novel_from else 0

    @property
    def confidence(self) -> float | None:
        return self.scores.get("confidence")

    @property
    def earlier_novelty(self) -> float | None:
        """The novelty score before the reviewer last changed it."""
        if self.previous is None:
            return None
        same = self.previous.novelty == self.novelty
        return self.previous.earlier_novelty if same else self.previous.novelty

    @property
    def pasted_replies(self) -> tuple[Reply, ...]:
        return tuple(reply for reply in self.replies if reply.pasted)


class Submission(Record):
    """A paper as a reviewing system lists it. An export of reviews alone may lack the title."""

    id: str = ""
    is_forum: bool = False  # Such an id is unique everywhere, and others only in their venue.
    title: str = ""
    abstract: str = ""
    text: str = ""  # In full, as a data set may have it.
    date: dt.date | None = None
    primary_area: str = ""
    reviews: tuple[Review, ...] = ()
    meta_review: str = ""
    decision: str = ""

    @property
    def accepted(self) -> bool | None:
        decision = self.decision.casefold()
        if any(word in decision for word in ("reject", "withdraw", "submitted to", "invite to")):
            return False
        if any(word in decision for word in ("accept", "poster", "oral", "spotlight", "notable")):
            return True
        return None
