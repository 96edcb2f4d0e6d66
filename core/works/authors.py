"""Compares two lists of authors, allowing for initials, accents, name order and typing errors."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import fold

_SEPARATOR = re.compile(r"[\s.,‐-]+")
_IN_ASCII = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_NO_NAME = {"jr", "sr", "ii", "iii", "et", "al", "others"}
_GROUP = {"team", "ai", "inc", "lab", "labs", "research", "consortium", "collaboration", "group"}
_SAME_SPELLING, _SAME_WHOLE = 80, 88  # Out of 100, for a surname and for a whole name.
LONG_LIST = 8  # Styles and catalogues cut a list at about this length, often without saying so.
_MOST = 40  # Names compared. Some reports list a thousand.


class AuthorMatch(NamedTuple):
    shared: int
    added: list[str]  # Cited, and not on the record.
    missing: list[str]  # On the record, and not cited.
    renamed: list[tuple[str, str]]  # Names that agree only in part. These count as shared.

    @property
    def sure(self) -> int:
        return self.shared - len(self.renamed)

    @property
    def is_change_of_surname(self) -> bool:
        """Whether they differ in one person only, whose given name is the same in both."""
        given = {_parts(name)[0] for name in (*self.added, *self.missing)}
        return len(self.added) == len(self.missing) == len(given) == 1 and len(min(given)) > 1


def match_authors(entry: Reference, work: Work) -> AuthorMatch:
    """Pair the people of two lists, in any order: whole names first, and then parts of names.

    Where one list is cut short, the other's names beyond its end are not counted.
    """
    cited, known = people(entry.authors[:_MOST]), people(work.authors[:_MOST])
    added, missing, renamed = list(cited), list(known), []
    for is_same in (_same_letters, _same_person, _same_surname, _same_stem):
        for name in list(added):
            parts = _parts(name)
            if other := next((other for other in missing if is_same(parts, _parts(other))), None):
                added.remove(name)
                missing.remove(other)
                renamed += [(name, other)] * (is_same in (_same_surname, _same_stem))
    run_together = fold("".join(work.authors[:_MOST]))  # A record may lack its commas.
    added = [name for name in added if fold(name) not in run_together]
    handles = [fold(name) for name in work.authors[:_MOST] if len(_parts(name)) == 1]
    added = [name for name in added if not any(_is_handle(each, name) for each in handles)]
    shared = len(cited) - len(added)
    if may_be_cut(work):
        added = [name for name in added if name in cited[: len(known)]][: len(missing)]
    if entry.et_al or len(entry.authors) >= LONG_LIST:
        missing = []
    return AuthorMatch(shared, added, missing, renamed)


def may_be_cut(work: Work) -> bool:
    """Whether the work may have authors beyond those that are compared."""
    return len(work.authors) == LONG_LIST or len(work.authors) > _MOST


def people(names: Sequence[str]) -> list[str]:
    """The names without those of organisations, such as "OpenAI" and "Gemini Team"."""
    return [name for name in names if len(parts := _parts(name)) > 1 and not _GROUP & set(parts)]


def is_printed(name: str, text: str) -> bool:
    """Whether a person's surname is a word of the text, or the whole name is run together."""
    return _parts(name)[-1] in _parts(text) or fold(name) in fold(text)


def _is_handle(handle: str, name: str) -> bool:
    """Whether a record gives a person by a user name, such as "ecprice" for Eric Price."""
    surname = _parts(name)[-1]
    return len(surname) > 2 and (handle.startswith(surname) or handle.endswith(surname))


@lru_cache(maxsize=4096)
def _parts(name: str) -> tuple[str, ...]:
    parts = (fold(part).translate(_IN_ASCII) for part in _SEPARATOR.split(name))
    return tuple(part for part in parts if part and part not in _NO_NAME and not part.isdecimal())


def _same_letters(one: Sequence[str], other: Sequence[str]) -> bool:
    return sorted("".join(one)) == sorted("".join(other))


def _same_person(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether they have a part in common and another with one initial, or are spelt alike."""
    for shared in (part for part in one if len(part) > 1 and part in other):
        initials = ({part[0] for part in name if part != shared} for name in (one, other))
        if shared in (one[-1], other[-1]) and set.intersection(*initials):
            return True
    alike = fuzz.ratio(one[-1], other[-1]) >= _SAME_SPELLING and one[0][0] == other[0][0]
    return alike or fuzz.ratio("".join(one), "".join(other)) >= _SAME_WHOLE


def _same_stem(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether one surname is a part of the other, as in "Reza Haf" and "Gholamreza Haffari"."""
    shorter, longer = sorted((one[-1], other[-1]), key=len)
    return len(shorter) > 1 and (longer.startswith(shorter) or longer.endswith(shorter))


def _same_surname(one: Sequence[str], other: Sequence[str]) -> bool:
    return any(len(a[-1]) > 1 and a[-1] in b for a, b in ((one, other), (other, one)))
