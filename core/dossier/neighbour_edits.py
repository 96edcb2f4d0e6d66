"""The reviewer's changes to the related work. They lie over what a run found, and so outlast it."""

from typing import Self

from pydantic import Field

from graphmind.core.dossier.known_works import KnownWorks
from graphmind.core.records.neighbours import (
    DEFAULT_K,
    DEFAULT_STANCE,
    GROUPS,
    MAX_K,
    Candidate,
    Group,
    Neighbour,
    Neighbourhood,
    Place,
    Stance,
    Work,
)
from graphmind.core.support.record import Record
from graphmind.core.works.identity import same_work


class ChosenStance(Record):
    work: Work
    stance: Stance


class NeighbourEdits(Record):
    """Each edit holds the record that it was made on, which finds its work in any later run."""

    k: int = Field(default=DEFAULT_K, ge=1, le=MAX_K)
    added: tuple[Work, ...] = ()
    excluded: tuple[Work, ...] = ()
    stances: tuple[ChosenStance, ...] = ()

    def apply(self, works: KnownWorks) -> Neighbourhood:
        """The first K places of each group, and what the reviewer added or flipped.

        An edit touches only its own work: an excluded one leaves its place empty.
        """
        found = works.found
        everything = (works.of(c.work) for c in (*found.candidates, *works.added.values()))
        excluded = {works.of(work).work.id for work in self.excluded}
        candidates = {c.work.id: c for c in everything if c.work.id not in excluded}
        stances = {works.of(chosen.work).work.id: chosen.stance for chosen in self.stances}
        summaries = {(s.work_id, s.stance): s.text for s in found.summaries}
        neighbours = []
        for id_, candidate in candidates.items():
            place, stance = None if candidate.added else found.places.get(id_), stances.get(id_)
            if not stance and place and place.position < self.k:
                stance = DEFAULT_STANCE[place.group]
            if stance:
                group, summary = _group(candidate, place, stance), summaries.get((id_, stance), "")
                chosen = {"group": group, "stance": stance, "summary": summary}
                neighbours.append(Neighbour(**dict(candidate) | chosen))
        neighbours.sort(key=lambda n: _order(n, found.places.get(n.work.id)))
        edited = {"candidates": tuple(candidates.values()), "neighbours": neighbours}
        return Neighbourhood(**dict(found) | edited)

    def excludes(self, work: Work) -> bool:
        return any(same_work(other, work) for other in self.excluded)

    def add(self, work: Work, stance: Stance) -> Self:
        edits = self.remove(work)
        return edits.but(added=(*edits.added, work))._with_stance(work, stance)

    def remove(self, work: Work) -> Self:
        """Take back an added work."""
        stances = [chosen for chosen in self.stances if not same_work(chosen.work, work)]
        return self.restore(work).but(added=_without(self.added, work), stances=stances)

    def exclude(self, work: Work) -> Self:
        return self.but(excluded=(*_without(self.excluded, work), work))

    def restore(self, work: Work) -> Self:
        return self.but(excluded=_without(self.excluded, work))

    def flip(self, neighbour: Neighbour) -> Self:
        stance: Stance = "contrasting" if neighbour.stance == "supporting" else "supporting"
        return self._with_stance(neighbour.work, stance)

    def _with_stance(self, work: Work, stance: Stance) -> Self:
        others = [chosen for chosen in self.stances if not same_work(chosen.work, work)]
        return self.but(stances=[*others, ChosenStance(work=work.but(abstract=""), stance=stance)])


def _group(candidate: Candidate, place: Place | None, stance: Stance) -> Group:
    """The group of a neighbour: a citation's stance, or what a search result was found for."""
    if place:
        return stance if place.group in ("supporting", "contrasting") else place.group
    if candidate.cited:
        return stance
    return "same_method" if stance == "supporting" else "same_problem"


def _order(neighbour: Neighbour, place: Place | None) -> tuple[int, int]:
    """Sort by group and then by place, so that lowering K drops the last works of each group.

    A work that the reviewer brought into a group stays whatever K is, so it comes first.
    """
    if place and place.group == neighbour.group and not neighbour.added:
        return GROUPS.index(neighbour.group), place.position
    return GROUPS.index(neighbour.group), -1


def _without(works: tuple[Work, ...], work: Work) -> tuple[Work, ...]:
    return tuple(other for other in works if not same_work(other, work))
