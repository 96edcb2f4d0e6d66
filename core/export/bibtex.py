"""The works that the reviewer chose, those to read first and the neighbours, as BibTeX."""

import re
from collections import Counter
from collections.abc import Iterable

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.neighbours import GROUP_NAMES, Candidate, Work
from graphmind.core.support.text import fold, squeeze

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    # BibTeX counts braces even after a backslash, so these are spelled out.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}"}
)
_NOT_IN_IDENTIFIER = re.compile(r"[{}\\\s]")


def to_bibtex(dossier: Dossier) -> str:
    used: Counter[str] = Counter()
    entries = []
    for candidate, why in _listed(dossier):
        key = _key(candidate.work)
        used[key] += 1
        entries.append(_entry(key if used[key] == 1 else f"{key}-{used[key]}", candidate, why))
    return "\n".join(entries)


def _listed(dossier: Dossier) -> Iterable[tuple[Candidate, str]]:
    """Each work once, with the first reason that it is there for."""
    neighbours = dossier.neighbourhood.neighbours if dossier.neighbourhood else ()
    listed: dict[str, tuple[Candidate, str]] = {}
    for candidate, why in [
        *((candidate, "Pinned") for candidate in dossier.rulings.pinned),
        *((candidate, "In the review") for candidate in dossier.rulings.works),
        *((neighbour, GROUP_NAMES[neighbour.group]) for neighbour in neighbours),
        *((s.candidate, "Read first") for s in dossier.read_first(dossier.assessment)),
    ]:
        listed.setdefault(candidate.work.id, (candidate, why))
    return listed.values()


def _entry(key: str, candidate: Candidate, why: str) -> str:
    work = candidate.work
    identifiers = {"doi": work.doi, "eprint": work.arxiv_id, "url": work.link}
    fields = {
        "title": f"{{{_escape(work.title)}}}",  # The second pair of braces keeps its capitals.
        "author": " and ".join(map(_escape, work.authors)),
        "year": work.year,
        "howpublished": _escape(work.venue),
        **{name: _NOT_IN_IDENTIFIER.sub("", value or "") for name, value in identifiers.items()},
        "archiveprefix": work.arxiv_id and "arXiv",
        "keywords": f"{why}, {candidate.standing}",
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{key},\n{lines}}}\n"


def _key(work: Work) -> str:
    surname = "".join(work.authors[0].split(",")[0].split()[-1:]) if work.authors else ""
    word = next((word for word in work.title.split() if len(word) > 3), "")
    return fold(f"{surname}{work.year or ''}{word}").encode("ascii", "ignore").decode() or "work"


def _escape(text: str) -> str:
    return squeeze(text).translate(_ESCAPES)
