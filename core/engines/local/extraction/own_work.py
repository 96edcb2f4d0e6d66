"""Finds the sentences in which a paper speaks of its own work."""

from collections.abc import Sequence

from graphmind.core.engines.local.extraction.outline import Line, Part, lines_of
from graphmind.core.language.cues import HOUSEKEEPING, OFFER, OWN
from graphmind.core.language.sections import Role


def own_lines(parts: Sequence[Part], name: str, *roles: Role) -> list[Line]:
    """The quotable sentences that are about this paper's work."""
    turn = next((line.position for line in parts[0].lines if _is_about_own_work(line, name)), 0)
    return [
        line
        for line in lines_of(parts, *roles)
        if line.readable and not HOUSEKEEPING.search(line.text)
        if _is_about_own_work(line, name)
        or (line.role == "abstract" and _continues_abstract(line, turn))
    ]


def _is_about_own_work(line: Line, name: str) -> bool:
    # In "our daily lives", the authors do not mean themselves.
    voices = {found[0].lower() for found in OWN.finditer(line.text)}
    return bool(voices - {"our"} if line.background else voices) or bool(name and name in line.text)


def _continues_abstract(line: Line, turn: int) -> bool:
    """Whether a sentence without "we" still belongs to the abstract's account of the work."""
    if not turn and OFFER.search(line.text):
        return True
    objects = line.text.startswith(("However", "Nevertheless", "Unfortunately", "Existing"))
    return line.position > turn and not line.background and not objects
