"""The rationales about one paper, whoever wrote them."""

from collections.abc import Sequence
from typing import Literal

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.assessment import Assessment
from graphmind.core.records.reviews import Review
from graphmind.core.support.record import Record

Author = Literal["human", "machine", "example"]
AUTHOR_NAMES: dict[Author, str] = {
    "human": "Human",
    "machine": "Machine",
    "example": "Written for the example",
}
HUMAN = "Human"


class Opinion(Record):
    name: str  # Distinct among a paper's entries.
    player: str  # What it counts towards on a leaderboard, where all reviewers are one player.
    author: Author
    text: str
    label: Literal[0, 1] | None = None
    review: Review | None = None
    assessment: Assessment | None = None

    @property
    def versions(self) -> list[str]:
        """Each text that it has had, the oldest first."""
        texts, review = [self.text], self.review
        while review := review and review.previous:
            texts.insert(0, review.text)
        return [text for text in dict.fromkeys(texts) if text]

    @property
    def can_be_judged(self) -> bool:
        """Whether it has text, and was not set aside as a review of another paper."""
        return bool(self.text.strip()) and not (self.review and self.review.misplaced)

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def verdict(self) -> str:
        return {1: "Novel", 0: "Not novel", None: "No verdict"}[self.label]


def entries_of(dossier: Dossier, reviews: Sequence[Review]) -> list[Opinion]:
    """The reviews, then the assessments from the newest back."""
    entries, players = [from_review(review) for review in reviews], set()
    for run, assessment in reversed(list(enumerate(dossier.assessments, start=1))):
        made = assessment.provenance
        engine = "local" if made.engine == "local" else made.model.partition(" at http")[0]
        name = player = f"GraphMind ({engine})"
        if player in players:
            name, player = f"GraphMind ({engine}), run {run}", f"GraphMind ({engine}), earlier run"
        players.add(player)
        entries.append(
            Opinion(
                name=name,
                player=player,
                author="machine",
                text=assessment.rationale.as_text(),
                label=assessment.verdict.label if assessment.verdict else None,
                assessment=assessment,
            )
        )
    return entries


def from_review(review: Review) -> Opinion:
    return Opinion(
        name=review.reviewer,
        player="Example review" if review.example else HUMAN,
        author="example" if review.example else "human",
        text=review.text,
        label=review.label,
        review=review,
    )


def one_for_each_player(entries: Sequence[Opinion]) -> list[Opinion]:
    """The most confident reviewer speaks for the reviewers, as in the paper."""
    chosen: dict[str, Opinion] = {}
    for entry in sorted(entries, key=lambda e: -((e.review and e.review.confidence) or 0)):
        if entry.can_be_judged:
            chosen.setdefault(entry.player, entry)
    return list(chosen.values())
