"""What the reviewer has decided. Rulings outlast every run, and stand above its findings."""

from collections.abc import Callable, Sequence
from typing import Literal, Self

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
    claim: Node  # Kept whole, as a later extraction may lack it.
    novelty: Novelty | None = None
    note: str = ""
    evidence: tuple[Passage, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.novelty or self.note or self.evidence)

    def rests_on(self, passage: Passage) -> bool:
        return any(_same(passage, other) for other in self.evidence)


class Draft(Record):
    """The novelty section as the reviewer has rewritten it."""

    text: str
    composed: str  # What they started from. When their rulings give other text, they are told.


class Rulings(Record):
    claims: tuple[ClaimRuling, ...] = ()
    pinned: tuple[Candidate, ...] = ()
    draft: Draft | None = None

    def on(self, claim: Node) -> ClaimRuling:
        ruled = next((r for r in self.claims if r.claim.id == claim.id), None)
        return ruled.but(claim=claim) if ruled else ClaimRuling(claim=claim)

    def rule(self, claim: Node, novelty: Novelty | None) -> Self:
        return self._put(self.on(claim).but(novelty=novelty))

    def annotate(self, claim: Node, note: str) -> Self:
        return self._put(self.on(claim).but(note=note))

    def attach(self, claim: Node, passage: Passage) -> Self:
        """Its work is pinned too."""
        if (ruling := self.on(claim)).rests_on(passage):
            return self
        return self._put(ruling.but(evidence=(*ruling.evidence, passage))).pin(passage.candidate)

    def detach(self, claim: Node, passage: Passage) -> Self:
        ruling = self.on(claim)
        return self._put(ruling.but(evidence=[p for p in ruling.evidence if not _same(p, passage)]))

    def pins(self, work: Work) -> bool:
        return any(candidate.work.key == work.key for candidate in self.pinned)

    def pin(self, candidate: Candidate) -> Self:
        return self if self.pins(candidate.work) else self.but(pinned=(*self.pinned, candidate))

    def unpin(self, work: Work) -> Self:
        return self.but(pinned=[c for c in self.pinned if c.work.key != work.key])

    def for_claims(self, claims: Sequence[Node], deleted: Sequence[str]) -> Self:
        """One ruling a claim, then those on claims that only an earlier extraction had."""
        known = {*(claim.id for claim in claims), *deleted}
        left_over = [ruling for ruling in self.claims if ruling.claim.id not in known]
        return self.but(claims=[*map(self.on, claims), *left_over])

    def with_works(self, current: Callable[[Candidate], Candidate | None]) -> Self:
        """Each work as `current` describes it now. One that it gives None for is left out."""

        def evidence(ruling: ClaimRuling) -> list[Passage]:
            return [p.but(candidate=c) for p in ruling.evidence if (c := current(p.candidate))]

        return self.but(
            claims=[ruling.but(evidence=evidence(ruling)) for ruling in self.claims],
            pinned=list(filter(None, map(current, self.pinned))),
        )

    def reading_list(
        self, added: Sequence[Candidate], suggestions: Sequence[Suggestion]
    ) -> list[Suggestion]:
        """The suggestions in their order, after the pinned and added works that they lack."""
        own = {candidate.work.key: candidate for candidate in (*self.pinned, *added)}
        for suggestion in suggestions:
            own.pop(suggestion.candidate.work.key, None)
        return [*map(self._own_suggestion, own.values()), *suggestions]

    def _own_suggestion(self, candidate: Candidate) -> Suggestion:
        evidence = {
            ruling.claim.id: passage.sentence
            for ruling in self.claims
            for passage in reversed(ruling.evidence)
            if passage.candidate.work.key == candidate.work.key
        }
        reason = "You added it." if candidate.added else "You pinned it."
        reason = next((f"Your evidence: “{sentence}”" for sentence in evidence.values()), reason)
        return Suggestion(candidate=candidate, claims=tuple(evidence), reason=reason)

    def _put(self, ruling: ClaimRuling) -> Self:
        by_claim = {other.claim.id: other for other in self.claims} | {ruling.claim.id: ruling}
        return self.but(claims=[r for r in by_claim.values() if not r.is_empty])


def _same(one: Passage, other: Passage) -> bool:
    return (one.candidate.work.key, one.sentence) == (other.candidate.work.key, other.sentence)
