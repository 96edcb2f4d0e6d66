"""Picks the closest works from ranked ones, with room for the cited and the uncited."""

from collections.abc import Iterable

from graphmind.core.records.neighbours import Candidate

READ_FIRST = 10


def closest(
    candidates: Iterable[Candidate], limit: int = READ_FIRST, share: float = 0.5
) -> list[Candidate]:
    """The best cited works, then the best uncited. Either fills in for the other.

    `share` of the room is for the cited.
    """
    ranked = sorted(candidates, key=lambda candidate: -candidate.relevance)
    cited, uncited = [c for c in ranked if c.cited], [c for c in ranked if not c.cited]
    cited = cited[: max(int(limit * share), limit - len(uncited))]
    return [*cited, *uncited[: limit - len(cited)]]
