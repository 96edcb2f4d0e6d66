"""The reviewer's rulings as they are stored. They point to a work by its id."""

from collections.abc import Callable, Sequence
from typing import Literal, Self, get_args

from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.dossier.rulings import CheckedEntry, ClaimRuling, Novelty, Request, Rulings
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.support.record import Record
from graphmind.core.support.text import locate
from graphmind.core.works.checking import check_without
from graphmind.core.works.identity import same_work

WorkList = Literal["pinned", Request]


class Attachment(Record):
    """A passage of a work that the reviewer uses as evidence."""

    work_id: str
    sentence: str  # Empty for the work's title, which may yet be corrected.
    citing: str = ""  # Where only the title is known, what the paper says of the work.
    section: str = ""
    page: int | None = None

    @classmethod
    def of(cls, passage: Passage, work_id: str) -> Self:
        sentence = "" if passage.place == "Title" else passage.sentence
        place = {"section": passage.section, "page": passage.page}
        return cls(work_id=work_id, sentence=sentence, citing=passage.citing, **place)

    def passage(self, candidate: Candidate) -> Passage:
        """The passage in today's record of its work, whose abstract may have been corrected."""
        sentence = self.sentence or candidate.work.title
        may_be_gone = candidate.added and self.sentence and not (self.section or self.page)
        return Passage(
            candidate=candidate,
            sentence=sentence,
            citing="" if candidate.work.abstract else self.citing,
            verified=not may_be_gone or locate(sentence, candidate.work.abstract) is not None,
            section=self.section,
            page=self.page,
        )


class SavedRuling(Record):
    claim: Node  # Kept whole, as a later extraction may lack it.
    novelty: Novelty | None = None
    note: str = ""
    evidence: tuple[Attachment, ...] = ()


class Draft(Record):
    """The novelty section as the reviewer has rewritten it."""

    text: str
    composed: str  # What they started from. When their rulings give other text, they are told.


class SavedRulings(Record):
    claims: tuple[SavedRuling, ...] = ()
    pinned: tuple[str, ...] = ()
    cite: tuple[str, ...] = ()
    compare: tuple[str, ...] = ()
    # A record for each id, by which a later run's is found. An added work's is in the edits.
    works: tuple[Work, ...] = ()
    references: tuple[CheckedEntry, ...] = ()  # Those that the review asks the authors to check.
    draft: Draft | None = None

    def resolved(
        self, claims: Sequence[Node], works: KnownWorks, dismissed: Callable[[Work], bool]
    ) -> Rulings:
        """A ruling for each of `claims`. Dismissed and removed works are left out."""
        records = {work.id: work for work in self.works}

        def current(id_: str) -> Candidate | None:
            candidate = works.of(records[id_]) if id_ in records else works.with_id(id_)
            return None if candidate is None or dismissed(candidate.work) else candidate

        def ruling(saved: SavedRuling) -> ClaimRuling:
            evidence = [a.passage(c) for a in saved.evidence if (c := current(a.work_id))]
            return ClaimRuling(**dict(saved) | {"evidence": evidence})

        def listed(name: WorkList) -> list[Candidate]:
            found = filter(None, map(current, getattr(self, name)))
            return list({candidate.work.id: candidate for candidate in found}.values())

        lists = {name: listed(name) for name in get_args(WorkList)}
        return Rulings(claims=[ruling(self.on(claim)) for claim in claims], **lists)

    def on(self, claim: Node) -> SavedRuling:
        ruled = next((r for r in self.claims if r.claim.id == claim.id), None)
        return ruled.but(claim=claim) if ruled else SavedRuling(claim=claim)

    def rule(self, claim: Node, novelty: Novelty | None) -> Self:
        return self._put(self.on(claim).but(novelty=novelty))

    def annotate(self, claim: Node, note: str) -> Self:
        return self._put(self.on(claim).but(note=note))

    def attach(self, claim: Node, passage: Passage) -> Self:
        saved, id_ = self._with(passage.candidate)
        ruling, new = saved.on(claim), Attachment.of(passage, id_)
        evidence = {(a.work_id, a.sentence): a for a in (*ruling.evidence, new)}
        return saved._put(ruling.but(evidence=tuple(evidence.values())))

    def detach(self, claim: Node, passage: Passage) -> Self:
        ruling, ids = self.on(claim), self._ids(passage.candidate.work)
        unwanted = {passage.sentence, Attachment.of(passage, "").sentence}
        kept = [a for a in ruling.evidence if a.work_id not in ids or a.sentence not in unwanted]
        return self._put(ruling.but(evidence=kept))

    def add_to(self, name: WorkList, candidate: Candidate) -> Self:
        saved, id_ = self._with(candidate)
        return saved.but(**{name: tuple(dict.fromkeys((*getattr(self, name), id_)))})

    def remove_from(self, name: WorkList, work: Work) -> Self:
        ids = self._ids(work)
        return self.but(**{name: [id_ for id_ in getattr(self, name) if id_ not in ids]})._pruned()

    def query(self, entry: CheckedEntry) -> Self:
        return self.but(references=(*self.unquery(entry).references, entry))

    def unquery(self, entry: CheckedEntry) -> Self:
        return self.but(references=[other for other in self.references if other.key != entry.key])

    def without(self, work: Work, remaining: Work | None = None) -> Self:
        """Without this work's passages and record. Given a new record, it stays on its lists."""
        ids = self._ids(work)
        claims = [
            r.but(evidence=[a for a in r.evidence if a.work_id not in ids]) for r in self.claims
        ]
        references = [e for e in self.references if e.check == check_without(e.check, work)]
        saved = self.but(claims=claims, references=self.references if remaining else references)
        for name in get_args(WorkList):
            saved = saved.remove_from(name, work)
        for name in get_args(WorkList):
            if remaining and ids.intersection(getattr(self, name)):
                saved = saved.add_to(name, Candidate(work=remaining))
        return saved

    def _ids(self, work: Work) -> set[str]:
        """The ids under which this work may be pointed to."""
        return {work.id, *(known.id for known in self.works if same_work(known, work))}

    def _with(self, candidate: Candidate) -> tuple[Self, str]:
        """These rulings with a record of the work, and the id to point to it by."""
        work = candidate.work
        if known := next((known for known in self.works if same_work(known, work)), None):
            return self, known.id
        return self if candidate.added else self.but(works=(*self.works, work)), work.id

    def _put(self, ruling: SavedRuling) -> Self:
        by_claim = {other.claim.id: other for other in self.claims} | {ruling.claim.id: ruling}
        filled = [r for r in by_claim.values() if r.novelty or r.note or r.evidence]
        return self.but(claims=filled)._pruned()

    def _pruned(self) -> Self:
        """Without the records that nothing points to."""
        attached = (a.work_id for ruling in self.claims for a in ruling.evidence)
        used = {*self.pinned, *self.cite, *self.compare, *attached}
        return self.but(works=[work for work in self.works if work.id in used])
