"""A language model's account of what a paper and one earlier work share, and what differs."""

import datetime as dt

from graphmind.core.records.assessment import Overlap
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Quote
from graphmind.core.support.record import Record
from graphmind.core.works.identity import same_work


class Contrast(Record):
    """One point in the model's words, and the sentence of each paper that it rests on."""

    text: str
    paper: Quote
    earlier: Quote


class Difference(Record):
    work: Work
    added: bool = False  # The reviewer had added the work.
    claim_id: str = ""  # Empty where the whole paper was compared.
    claim: str = ""  # What the claim said at the time.
    shared: tuple[Contrast, ...] = ()
    differs: tuple[Contrast, ...] = ()
    overlap: Overlap | None = None
    full_text: bool = False  # Otherwise only the earlier work's abstract was at hand.
    model: str
    created: dt.datetime

    @property
    def points(self) -> list[tuple[str, Contrast]]:
        """Each with the name of its kind."""
        kinds = {"Shared": self.shared, "Differs": self.differs}
        return [(kind, point) for kind, points in kinds.items() for point in points]

    @property
    def caveat(self) -> str:
        source = "full text" if self.full_text else "abstract"
        return (
            f"Written by {self.model}, a language model, from sentences of this paper and of the "
            f"earlier work's {source}. It can be wrong: check it against the quotes."
        )


class Differences(Record):
    """Those of one paper: at most one for each earlier work and claim."""

    explained: tuple[Difference, ...] = ()

    def find(self, work: Work, claim_id: str) -> Difference | None:
        about = (d for d in self.explained if d.claim_id == claim_id)
        return next((d for d in about if d.work.id == work.id or same_work(d.work, work)), None)

    def without(self, work: Work, claim_id: str) -> "Differences":
        old = self.find(work, claim_id)
        return Differences(explained=[other for other in self.explained if other is not old])

    def including(self, difference: Difference) -> "Differences":
        others = self.without(difference.work, difference.claim_id).explained
        return Differences(explained=(*others, difference))
