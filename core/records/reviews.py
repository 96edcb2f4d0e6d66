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

Decision = Literal["upheld", "answered", "not_upheld", "ask", "dismissed"]
DECISION_NAMES: dict[Decision, str] = {
    "upheld": "Upheld",
    "answered": "Answered",
    "not_upheld": "Not upheld",
    "ask": "Ask",
    "dismissed": "Not an objection",
}


class Scale(Record):
    """The range of a novelty score. Its top third is novel."""

    low: int = 1
    high: int = 4
    top_first: bool = False  # Its lowest number is the most novel.
    assumed: bool = False  # Nobody has stated it yet, so it may as well end at 5.

    @model_validator(mode="after")
    def _ascends(self) -> Self:
        if self.low >= self.high:
            raise ValueError("a scale must end above its start")
        return self

    def __str__(self) -> str:
        return f"{self.low} to {self.high}" + f", {self.low} is best" * self.top_first

    @property
    def novel_scores(self) -> str:
        """The scores that count as novel, as "3 or more"."""
        novel = [s for s in range(self.low, self.high + 1) if self.is_novel(s)]
        return f"{max(novel)} or less" if self.top_first else f"{min(novel)} or more"

    def is_novel(self, score: float) -> bool | None:
        """None where that depends on a scale that is only assumed."""
        if self.assumed and self.but(assumed=False).is_novel(score) != Scale(high=5).is_novel(
            score
        ):
            return None
        return self.position(score) >= 2 / 3 - 1e-9

    def position(self, score: float) -> float:
        """From 0, the least novel, to 1."""
        share = min(max((score - self.low) / (self.high - self.low), 0), 1)
        return 1 - share if self.top_first else share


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
    apart: bool = False  # The chair took it out of the row that it shared with others.


class Review(Record):
    text: str
    reviewer: str = ""  # The workspace names an unnamed one, and keeps a paper's names distinct.
    scores: dict[str, float] = Field(default_factory=dict)  # "confidence", "overall" and others.
    scale: Scale = Scale()
    form: str = ""  # Names its review form, by which the scale is remembered.
    note_id: str = ""  # On OpenReview, so that an edited review replaces its earlier text.
    forum: str = ""  # Its paper's id on OpenReview.
    example: bool = False  # Written for the example, not by a reviewer.
    replies: tuple[Reply, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    misplaced: bool | None = None  # The chair's word on whether it is about another paper.
    previous: "Review | None" = None  # The version that an import replaced.

    @property
    def novelty(self) -> float | None:
        """The larger of the novelty scores."""
        return max((self.scores[f] for f in NOVELTY_FIELDS if f in self.scores), default=None)

    @property
    def label(self) -> Literal[0, 1] | None:
        is_novel = None if self.novelty is None else self.scale.is_novel(self.novelty)
        return None if is_novel is None else 1 if is_novel else 0

    @property
    def position(self) -> float | None:
        """The novelty score from 0 to 1, or None if there is none or its meaning is not known."""
        if self.novelty is None or self.label is None:
            return None
        return self.scale.position(self.novelty)

    @property
    def confidence(self) -> float | None:
        return self.scores.get("confidence")

    @property
    def other_scores(self) -> dict[str, float]:
        """All but novelty, confidence and the overall score, by names such as "Soundness"."""
        return {
            name.removesuffix("_score").replace("_", " ").capitalize(): score
            for name, score in self.scores.items()
            if name not in (*NOVELTY_FIELDS, "confidence", "overall")
        }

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
