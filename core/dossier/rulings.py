"""The reviewer's rulings, pins and evidence, with each work as it stands today."""

from collections.abc import Sequence
from typing import Literal

from graphmind.core.records.assessment import Passage, Suggestion
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.support.record import Record

Novelty = Literal["new", "incremental", "already_done"]
NOVELTY_NAMES: dict[Novelty, str] = {
    "new": "New",
    "incremental": "Incremental",
    "already_done": "Already done",
}


class ClaimRuling(Record):
    claim: Node
    novelty: Novelty | None = None
    note: str = ""
    evidence: tuple[Passage, ...] = ()

    def rests_on(self, passage: Passage) -> bool:
        wanted = passage.candidate.work.id, passage.sentence
        return any((own.candidate.work.id, own.sentence) == wanted for own in self.evidence)


class Rulings(Record):
    claims: tuple[ClaimRuling, ...] = ()
    pinned: tuple[Candidate, ...] = ()

    def on(self, claim: Node) -> ClaimRuling:
        ruled = next((r for r in self.claims if r.claim.id == claim.id), None)
        return ruled.but(claim=claim) if ruled else ClaimRuling(claim=claim)

    def pins(self, work: Work) -> bool:
        return any(candidate.work.id == work.id for candidate in self.pinned)

    def reading_list(
        self, added: Sequence[Candidate], suggestions: Sequence[Suggestion]
    ) -> list[Suggestion]:
        """The suggestions in their order, after the pinned and added works that they lack."""
        own = {candidate.work.id: candidate for candidate in (*self.pinned, *added)}
        for suggestion in suggestions:
            own.pop(suggestion.candidate.work.id, None)
        return [*map(self._own_suggestion, own.values()), *suggestions]

    def _own_suggestion(self, candidate: Candidate) -> Suggestion:
        evidence = {
            ruling.claim.id: passage.sentence
            for ruling in self.claims
            for passage in reversed(ruling.evidence)
            if passage.candidate.work.id == candidate.work.id
        }
        reason = "You added it." if candidate.added else "You pinned it."
        reason = next((f"Your evidence: “{sentence}”" for sentence in evidence.values()), reason)
        return Suggestion(candidate=candidate, claims=tuple(evidence), reason=reason)
