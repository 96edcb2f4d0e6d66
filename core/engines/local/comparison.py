"""What two texts have in common, in words that a reader can check."""

from collections.abc import Sequence

from graphmind.core.language.words import words
from graphmind.core.models.terms import shared_share, specific_terms
from graphmind.core.support.text import listing


def terms_in(terms: Sequence[str], text: str, limit: int = 3) -> list[str]:
    """The first few of `terms` that `text` uses too. A lone word counts only if rare."""
    used = f" {' '.join(words(text))} "
    shared = [term for term in terms if f" {' '.join(words(term))} " in used]
    rare = [term for term in shared if max(specific_terms(term).values(), default=0) > 5]
    return unrepeated([term for term in shared if not _is_lone(term)] or rare[:1], limit)


def unrepeated(terms: Sequence[str], limit: int) -> list[str]:
    kept: list[str] = []
    for term in terms:
        if len(kept) == limit:
            break
        if not any(_says_again(term, other) or _says_again(other, term) for other in kept):
            kept.append(term)
    return kept


def quoted(terms: Sequence[str]) -> str:
    return listing([f"“{term}”" for term in terms])


def _says_again(term: str, other: str) -> bool:
    abbreviates = len(initials := _initials(other)) > 1 and term.removesuffix("s") == initials
    share = shared_share(term, other)
    return abbreviates or share > 0.9 or min(share, shared_share(other, term)) > 0.55


def _initials(term: str) -> str:
    return "".join(word[0] for word in term.replace("-", " ").split()).upper()


def _is_lone(term: str) -> bool:
    return term.isalpha() and term.islower()
