"""The verdict: an estimate of what a reviewer would say, and how far to trust it."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from graphmind.core.support.record import Record

Basis = Literal["calibrated", "rule", "floor", "logprobs", "stated"]
BASIS_NOTES: dict[Basis, str] = {
    "calibrated": "It is calibrated on the scores of ICLR reviewers.",
    "rule": "A rule lowered it because an earlier paper says the same, so it is uncalibrated.",
    "floor": "It is a lower bound: the estimate had the missing search shown the worst.",
    "logprobs": "It comes from the model's token probabilities, and is uncalibrated.",
    "stated": "It is the model's own stated confidence, and is uncalibrated.",
}
FACTORS_NOTE = "Wording, style and topic are patterns in past scores, and not evidence."
EVEN_ODDS = 0.5
FIFTHS = ("bottom", "second-lowest", "middle", "second-highest", "top")
_UNSEARCHED = (
    "A search for uncited work failed, found nothing at all or was not made, so an earlier paper "
    "that says the same cannot be ruled out."
)


class Factor(Record):
    """Something that moved the verdict."""

    description: str
    effect: float  # In log-odds; positive is towards novel.

    @property
    def direction(self) -> str:
        return "Raised" if self.effect > 0 else "Lowered"


class TrackRecord(Record):
    """How often held-out verdicts of about this confidence agreed with the reviewer."""

    right: int
    total: int


class Tally(Record):
    """Held-out submissions, and how many of them their most confident reviewer called novel."""

    papers: int
    novel: int

    @property
    def share(self) -> float:
        return self.novel / self.papers


def novel_share(tallies: Sequence[Tally]) -> float:
    return sum(tally.novel for tally in tallies) / sum(tally.papers for tally in tallies)


class Standing(Record):
    """Where the estimate places a paper among the submissions to one conference."""

    venue: str  # As in "ICLR 2026".
    percentile: int = Field(ge=1, le=99)
    fifths: tuple[Tally, Tally, Tally, Tally, Tally]  # From the lowest estimates to the highest.

    @property
    def fifth(self) -> int:
        return self.percentile // 20

    @property
    def name(self) -> str:
        """As in "62nd percentile"."""
        tens, units = divmod(self.percentile, 10)
        suffix = "th" if tens == 1 else {1: "st", 2: "nd", 3: "rd"}.get(units, "th")
        return f"{self.percentile}{suffix} percentile"

    @property
    def track_record(self) -> str:
        own, overall = self.fifths[self.fifth], novel_share(self.fifths)
        return (
            f"Of {own.papers:,} submissions in that {FIFTHS[self.fifth]} fifth, the most confident "
            f"reviewer called {own.share:.0%} novel, against {overall:.0%} of all submissions."
        )


class Verdict(Record):
    label: Literal[0, 1]
    probability: float = Field(ge=0, le=1)  # Of "novel".
    threshold: float = EVEN_ODDS  # The label is 1 from this probability up.
    basis: Basis
    factors: tuple[Factor, ...] = ()
    standing: Standing | None = None  # Only a calibrated verdict has one.
    track_record: TrackRecord | None = None  # Verdicts stored before standings have this instead.
    unsearched: bool = False  # The search for uncited work failed, found nothing or was not made.

    @property
    def needs_search(self) -> bool:
        return self.basis == "floor" or (self.unsearched and self.basis != "rule")

    @property
    def too_close(self) -> bool:
        return abs(self.probability - self.threshold) < 0.1

    @property
    def leaning(self) -> Literal[0, 1] | None:
        """The label, where the headline states it."""
        return None if self.needs_search or self.standing or self.too_close else self.label

    @property
    def headline(self) -> str:
        if self.needs_search:
            return "Needs a search"
        if self.standing:
            return self.standing.name
        return {1: "Likely novel", 0: "Likely not novel", None: "Too close to call"}[self.leaning]

    @property
    def title(self) -> str:
        """The headline, where it has to stand without its caption."""
        return f"{self.headline} {self.caption}" if self.standing else self.headline

    @property
    def caption(self) -> str:
        """A few words to go under the headline."""
        if self.needs_search:
            return "earlier work may have been missed"
        if self.standing:
            return f"among {self.standing.venue} submissions"
        doubt = "" if self.basis == "calibrated" else ", uncalibrated"
        return f"{self.probability:.0%} chance it is novel{doubt}"

    @property
    def chance(self) -> str:
        """The probability in a sentence, and the label where even odds would not explain it."""
        text = f"The chance that a reviewer calls it novel is {self.probability:.0%}."
        if not self.standing or self.threshold == EVEN_ODDS:
            return text
        return (
            f"{text} It is {'' if self.label else 'not '}labelled novel: that label goes to the "
            f"top {novel_share(self.standing.fifths):.0%}, as many as reviewers give it to."
        )

    @property
    def reliability(self) -> str:
        """What the headline means, and how far to trust it."""
        if standing := self.standing:
            return (
                f"The statistical estimate is above that of {standing.percentile}% of "
                f"{standing.venue} submissions. {standing.track_record} {self.chance}"
            )
        text = f"{self.chance} {BASIS_NOTES[self.basis]}"
        if self.needs_search:
            return f"{_UNSEARCHED} {text}"
        if record := self.track_record:
            text += (
                " On papers it had not seen, verdicts this confident agreed with the reviewer in "
                f"{record.right:,} of {record.total:,} cases ({record.right / record.total:.0%})."
            )
        return text
