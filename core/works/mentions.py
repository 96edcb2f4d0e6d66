"""Looks up the cited works that a sentence of the paper mentions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Citation
from graphmind.core.support.text import fold
from graphmind.core.works.names import cited_name, title_name

_FIELD_TERM = 4  # A name that so many abstracts use is a term of the field.
_FRAGMENT = 25  # Letters. A shorter text may stand inside another by chance.


class MentionFinder:
    """Finds the works that a sentence cites, or calls by a short name such as "REBAR"."""

    def __init__(self, candidates: Sequence[Candidate], own_name: str) -> None:
        self._cited = [candidate for candidate in candidates if candidate.cited]
        self._citing = [{fold(c.sentence): c for c in work.citations} for work in self._cited]
        names = [_short_names(candidate) - {own_name} for candidate in self._cited]
        owners = Counter(name for its_names in names for name in its_names)
        abstracts = [candidate.work.abstract for candidate in candidates]
        self._names = [
            [
                name
                for name in sorted(its_names)
                if name == title_name(candidate.work.title)
                or (owners[name] == 1 and sum(name in text for text in abstracts) < _FIELD_TERM)
            ]
            for candidate, its_names in zip(self._cited, names, strict=True)
        ]

    def within(self, sentence: str) -> Iterator[tuple[Candidate, Citation]]:
        """Each work with its citation. Where it is only named, the name is the marker."""
        folded = fold(sentence)
        for candidate, citing, names in zip(self._cited, self._citing, self._names, strict=True):
            found = [c for text, c in citing.items() if _same_sentence(folded, text)] or [
                Citation(sentence=sentence, marker=name)
                for name in names
                if name in sentence and _stands_alone(name, sentence)
            ]
            if found:
                yield candidate, found[0]


def _short_names(candidate: Candidate) -> set[str]:
    """The part of its title before a colon, and any name that stands just before its citation."""
    work = candidate.work
    given = map(cited_name, candidate.citations)
    confirmed = (n for n in given if n in f"{work.title} {work.abstract}" or not work.abstract)
    return {name for name in (title_name(work.title), *confirmed) if len(name) > 2}


def _same_sentence(one: str, other: str) -> bool:
    """Whether one holds the other, as readers may cut a sentence differently."""
    shorter, longer = sorted((one, other), key=len)
    return one == other or (len(shorter) >= _FRAGMENT and shorter in longer)


def _stands_alone(name: str, sentence: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", sentence))
