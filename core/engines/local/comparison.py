"""What two texts have in common, in words that a reader can check."""

from collections.abc import Sequence

from graphmind.core.engines.local.terms import listing, shared_share
from graphmind.core.topic_model import words


def terms_in(terms: Sequence[str], text: str, limit: int = 3) -> list[str]:
    """The first few of `terms` that `text` uses too."""
    used = f" {' '.join(words(text))} "
    return unrepeated([term for term in terms if f" {' '.join(words(term))} " in used], limit)


def terms_not_in(terms: Sequence[str], text: str, limit: int = 2) -> list[str]:
    """The first few of `terms` of which `text` has hardly a trace."""
    return unrepeated([term for term in terms if shared_share(term, text) < 0.4], limit)


def unrepeated(terms: Sequence[str], limit: int) -> list[str]:
    kept: list[str] = []
    for term in terms:
        if len(kept) == limit:
            break
        if all(max(shared_share(term, other), shared_share(other, term)) < 0.6 for other in kept):
            kept.append(term)
    return kept


def quoted(terms: Sequence[str], joint: str = "and") -> str:
    return listing([f"“{term}”" for term in terms], joint)
