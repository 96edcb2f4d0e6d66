"""A draft is a labelled passage that may become a claim, a method or an experiment."""

from collections.abc import Iterable
from dataclasses import dataclass

from graphmind.core.engines.local.extraction.outline import Line
from graphmind.core.models.terms import shared_share
from graphmind.core.support.text import fold


@dataclass(frozen=True)
class Draft:
    label: str
    line: Line
    score: float = 0.0


def strongest(drafts: Iterable[Draft]) -> list[Draft]:
    """The best first, without those that fall far short of the second best."""
    ranked = sorted(drafts, key=lambda draft: -draft.score)
    return [draft for draft in ranked if draft.score > ranked[:2][-1].score - 2]


def distinct(drafts: Iterable[Draft], limit: int) -> list[Draft]:
    """The first few that do not repeat one another, in the paper's order."""
    kept: list[Draft] = []
    for draft in drafts:
        if len(kept) < limit and not any(_same(draft, other) for other in kept):
            kept.append(draft)
    return sorted(kept, key=lambda draft: draft.line.position)


def _same(a: Draft, b: Draft) -> bool:
    overlap = min(shared_share(a.label, b.label), shared_share(b.label, a.label))
    return (
        overlap > 0.75
        or a.label.lower() == b.label.lower()
        or fold(a.line.text) == fold(b.line.text)
    )
