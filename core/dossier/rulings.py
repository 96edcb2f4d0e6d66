"""The reviewer's rulings, pins and evidence, with each work as it stands today."""

from collections.abc import Sequence
from typing import Literal

from graphmind.core.dossier.experiment_edits import reference_key
from graphmind.core.records.assessment import Passage, Suggestion
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, ReferenceCheck, Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.record import Record

Novelty = Literal["new", "incremental", "already_done"]
NOVELTY_NAMES: dict[Novelty, str] = {
    "new": "New",
    "incremental": "Incremental",
    "already_done": "Already done",
}
Request = Literal["cite", "compare"]  # What the review asks the authors to do with a work.
REQUEST_NAMES: dict[Request, str] = {
    "cite": "Should be cited",
    "compare": "Should be compared with",
}


class ClaimRuling(Record):
    claim: Node
    novelty: Novelty | None = None
    note: str = ""
    evidence: tuple[Passage, ...] = ()

    @property
    def caution(self) -> str:
        """Why the authors could dispute an "Already done", if they could."""
        if self.novelty != "already_done" or any(p.candidate.came_first for p in self.evidence):
            return ""
        if not self.evidence:
            return "This ruling rests on no evidence. The authors will ask where it was done."
        timings = " or ".join(sorted({passage.candidate.timing for passage in self.evidence}))
        return f"This ruling rests only on {timings} work, which does not count against a paper."

    def rests_on(self, passage: Passage) -> bool:
        wanted = passage.candidate.work.id, passage.sentence
        return any((own.candidate.work.id, own.sentence) == wanted for own in self.evidence)


class CheckedEntry(Record):
    """An entry of the reference list, without its citing sentences, and its check."""

    reference: Reference
    check: ReferenceCheck

    @property
    def key(self) -> tuple[str, int | None]:
        """What finds it again in a later reading, which may give it another id."""
        return reference_key(self.reference), self.reference.year


class Rulings(Record):
    claims: tuple[ClaimRuling, ...] = ()
    pinned: tuple[Candidate, ...] = ()  # Kept at hand for the reviewer. The review says nothing.
    cite: tuple[Candidate, ...] = ()
    compare: tuple[Candidate, ...] = ()

    @property
    def works(self) -> list[Candidate]:
        """Each work that is pinned, asked about or used as evidence, once."""
        evidence = (passage.candidate for ruling in self.claims for passage in ruling.evidence)
        chosen = (*self.pinned, *self.cite, *self.compare, *evidence)
        return list({candidate.work.id: candidate for candidate in chosen}.values())

    def on(self, claim: Node) -> ClaimRuling:
        ruled = next((r for r in self.claims if r.claim.id == claim.id), None)
        return ruled.but(claim=claim) if ruled else ClaimRuling(claim=claim)

    def pins(self, work: Work) -> bool:
        return any(candidate.work.id == work.id for candidate in self.pinned)

    def asks(self, request: Request, work: Work) -> bool:
        return any(candidate.work.id == work.id for candidate in getattr(self, request))

    def reading_list(
        self, added: Sequence[Candidate], suggestions: Sequence[Suggestion]
    ) -> list[Suggestion]:
        """The suggestions in their order, after the reviewer's own works that they lack."""
        own = {candidate.work.id: candidate for candidate in (*self.works, *added)}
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
        reason = "You pinned it." if self.pins(candidate.work) else "Your review asks about it."
        reason = "You added it." if candidate.added else reason
        reason = next((f"Your evidence: “{sentence}”" for sentence in evidence.values()), reason)
        return Suggestion(candidate=candidate, claims=tuple(evidence), reason=reason)
