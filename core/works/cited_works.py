"""Looks up the cited works that a sentence of the paper mentions."""

import re
from collections import Counter
from collections.abc import Sequence

from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.paper import Citation
from graphmind.core.support.text import fold
from graphmind.core.works.names import looks_like_name

_NAME = r"[A-Za-z][\w+#-]*(?: [A-Z][\w+#-]*){0,2}"
_BEFORE_MARKER = re.compile(r"(?<![\w-])((?:[A-Z][\w+#-]* ){0,2}\w*[A-Z][\w+#-]*)\)? ?[(\[]?$")
_FIELD_TERM = 4  # A name that so many abstracts use is a term of the field.
_FRAGMENT = 25  # Letters. A shorter text may stand inside another by chance.


class CitedWorks:
    """A sentence mentions a work by citing it, or by its short name, such as "REBAR"."""

    def __init__(self, candidates: Sequence[Candidate], own_name: str) -> None:
        self._cited = [candidate for candidate in candidates if candidate.cited]
        self._citing = [[fold(c.sentence) for c in work.citations] for work in self._cited]
        names = [_short_names(candidate) - {own_name} for candidate in self._cited]
        owners = Counter(name for its_names in names for name in its_names)
        abstracts = [candidate.work.abstract for candidate in candidates]
        self._names = [
            [
                name
                for name in its_names
                if candidate.work.title.startswith(f"{name}:")
                or (owners[name] == 1 and sum(name in text for text in abstracts) < _FIELD_TERM)
            ]
            for candidate, its_names in zip(self._cited, names, strict=True)
        ]

    def within(self, sentence: str) -> list[Candidate]:
        folded = fold(sentence)
        return [
            candidate
            for candidate, citing, names in zip(self._cited, self._citing, self._names, strict=True)
            if any(_same_sentence(folded, text) for text in citing)
            or any(name in sentence and _stands_alone(name, sentence) for name in names)
        ]


def _short_names(candidate: Candidate) -> set[str]:
    """The part of its title before a colon, and any name that stands just before its citation."""
    work = candidate.work
    before_colon = re.findall(rf"^({_NAME}):", work.title)
    before_marker = [
        name
        for name in map(_name_before, candidate.citations)
        if looks_like_name(name) or (" " in name and work.title.startswith(name))
        if name in f"{work.title} {work.abstract}" or not work.abstract
    ]
    return {name for name in (*before_colon, *before_marker) if len(name) > 2}


def _name_before(citation: Citation) -> str:
    """Empty where the name heads a list of citations, and so belongs to none of them."""
    if not citation.marker:
        return ""
    before, _, after = citation.sentence.partition(citation.marker)
    is_list = after[:1] == ";" or re.search(r";|\d, ?\d", citation.marker + after[:3])
    found = None if is_list else _BEFORE_MARKER.search(before[-60:])
    return found[1] if found else ""


def _same_sentence(one: str, other: str) -> bool:
    """Readers may cut a sentence differently, so one may hold the other."""
    shorter, longer = sorted((one, other), key=len)
    return one == other or (len(shorter) >= _FRAGMENT and shorter in longer)


def _stands_alone(name: str, sentence: str) -> bool:
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?!\w|-[A-Z\d])", sentence))
