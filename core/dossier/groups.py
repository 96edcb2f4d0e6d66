"""Gives each candidate its place in one of the four groups of related work."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from graphmind.core.records.neighbours import DEFAULT_K, MAX_K, Candidate, Place

RANK_COST = 0.02  # Similarity given up for each place further down the search results.


def choose_places(candidates: Sequence[Candidate], k: int = DEFAULT_K) -> dict[str, Place]:
    """Places by work id. No work has two, and all groups get K works before any gets more."""
    places: dict[str, Place] = {}

    def take(place: Place, among: Iterable[Candidate], score: Callable[[Candidate], Any]) -> bool:
        if free := [c for c in among if c.work.id not in places]:
            places[max(free, key=score).work.id] = place
        return bool(free)

    supporting = [c for c in candidates if c.polarity == "supporting"]
    mentioned = [c for c in candidates if c.polarity == "mention"]
    contrasting = [c for c in candidates if c.polarity == "contrasting"]
    searched = [c for c in candidates if c.method_similarity is not None]
    for positions in (range(k), range(k, MAX_K)):
        for position in positions:
            take(Place(group="contrasting", position=position), contrasting, _relevance)
            place = Place(group="supporting", position=position)
            if not take(place, supporting, _relevance):
                take(place, mentioned, _relevance)
        for position in positions:  # In turns, so that neither group takes all the closest works.
            take(Place(group="same_method", position=position), searched, _by_method)
            take(Place(group="same_problem", position=position), searched, _by_problem)
    return places


def _relevance(candidate: Candidate) -> tuple[float, float]:
    return candidate.relevance, candidate.similarity


def _by_method(candidate: Candidate) -> float:
    return _on_topic(candidate, candidate.method_similarity)


def _by_problem(candidate: Candidate) -> float:
    return _on_topic(candidate, candidate.problem_similarity)


def _on_topic(candidate: Candidate, similarity: float | None) -> float:
    """The similarity less a cost for a low rank, as half an abstract can be alike by chance."""
    return (similarity or 0) - RANK_COST * (candidate.rank or 0)
