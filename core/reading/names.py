"""Authors' names as reference lists print them."""

import re

from graphmind.core.reading.years import YEAR
from graphmind.core.support.text import fold

_CAPITAL = r"[A-ZÀ-ÖØ-ÞĀ-Ž]"
_PARTICLE = (
    r"(?:v[ao]n|de[rnls]?|della|d[iuao]|d[ao]s|l[aeo]|[ea]l|te[rn]?|bin|St\.|VAN|VON|DER?|LA)"
)
_WORD = rf"(?:d['’]|al-)?{_CAPITAL}[\w\u0300-\u036f'’´¨`-]++"
_SURNAME = rf"(?:{_PARTICLE} )*+{_WORD}(?: (?:{_PARTICLE} )*+{_WORD}){{0,2}}"
_PERSON = rf"(?:(?:{_WORD}|{_CAPITAL}\.?(?:-?{_CAPITAL}\.)*|{_PARTICLE}) ){{1,4}}{_WORD}"
_PEOPLE = re.compile(  # "Roe, A."
    rf"{_SURNAME}(?:,? [JS]r\.?)?, (?:{_CAPITAL}-?)?(?:{_CAPITAL}h?|Y[au]|[a-z])\.(?:[ ,:;-]|\w\.)"
    rf"|{_SURNAME} {_CAPITAL}(?:\.?[ -]?{_CAPITAL}){{0,3}}"  # "Roe AB,"
    rf"(?:\.?[,:] |\. |\.?,? \(?{YEAR}| et al)"
    rf"|{_PERSON}(?:(?:[,;]? (?:and|&)|[,;]) {_PERSON}[,. ]"  # "Ann Roe, Ben Doe,"
    rf"|,? et al|\. (?:{_CAPITAL}|\(?\d{{4}}\)?\. ))"
)
_SEPARATOR = re.compile(r"[,;]? (?:and|&)(?: |$)|[,;] ?")
_ONE_SURNAME = re.compile(rf"(?:{_PARTICLE} )*+{_WORD}")
_FIRST_INVERTED = re.compile(rf"(?:{_PARTICLE} )*{_WORD}, {_WORD}(?: \w\.?)?(?:,| and |\.?$)")
_INITIAL = rf"(?:[CKPSTZ]h|Md|Y[au](?=\. ?[A-Z])|{_CAPITAL})"
_ONLY_INITIALS = re.compile(rf"(?!\w{{4}})(?:{_INITIAL}\.? ?-?|(?<!\w)[a-z]\. ?-?){{1,5}}")
_INITIALS_LAST = re.compile(rf"(.*?\w\w) (?!II|AI\b)((?:{_CAPITAL}\.?[ -]?){{1,4}})")
_CUT_SHORT = r"\b(?:et\.? ?al|ET AL|etc)\b\.?|\b(?:\d+ )?others\b|等|…|\.{3}"
_NOT_A_NAME = re.compile(rf"{_CUT_SHORT}|\b[JS]r\b\.?|\(?\b(?:[Ee]d(?:itor)?s?\.|editors?\b)\)?")
_LOWER_CASE_WORD = re.compile(rf"(?<!\S)(?!(?:{_PARTICLE}|and|et|others)\b)[a-z]{{2,}}\b")


def opens_with_people(text: str) -> bool:
    """Whether it starts with persons' names. A venue or a publisher passes `looks_like_names`."""
    return bool(_PEOPLE.match(text))


def looks_like_names(text: str) -> bool:
    words = len(text.split())
    return words > 0 and ":" not in text and len(_LOWER_CASE_WORD.findall(text)) <= words / 4


def is_cut_short(names: str) -> bool:
    """Whether a printed list of authors leaves some out."""
    return bool(re.search(rf"{_CUT_SHORT}|\band\W*$", names))


def without_et_al(names: str) -> str:
    return re.sub(_CUT_SHORT, "", names).strip(" ,")


def split_names(text: str) -> tuple[str, ...]:
    """Each name with the surname last, whichever way round it was printed."""
    text = _NOT_A_NAME.sub("", text).rstrip(" ,:")
    parts = [part.strip(" :&") for part in _SEPARATOR.split(text)]
    parts = [part for part in parts if fold(part) not in ("", "and")]
    names: list[str] = []
    inverted = _inverted_count(parts, text)
    for place, part in enumerate(parts):
        is_surname = place > 1 and part.isalpha() and parts[place - 1].endswith(".")  # "C., LIU"
        if names and _ONLY_INITIALS.fullmatch(part) and not is_surname:
            names[-1] = f"{part} {names[-1]}"
        elif place % 2 and place < 2 * inverted:
            names[-1] = f"{_without_stop(part)} {names[-1]}"
        elif vancouver := _INITIALS_LAST.fullmatch(part):
            names.append(f"{vancouver[2].rstrip('. ')} {vancouver[1]}")
        else:
            names.append(part.rstrip(". "))
    return tuple(names)


def surname(name: str) -> str:
    words = [word for word in re.split(r"[ .]", name) if word not in ("", "Jr", "II", "III")]
    return words[-1] if words else ""


def _inverted_count(parts: list[str], text: str) -> int:
    """How many names open the list as "Roe, Ann": all, or only the first, as Chicago has it."""
    if len(parts) > 3 and len(parts) % 2 == 0 and all(map(_ONE_SURNAME.fullmatch, parts[::2])):
        return len(parts) // 2
    return int(bool(_FIRST_INVERTED.match(text)))


def _without_stop(given: str) -> str:
    """An initial keeps its full stop."""
    return re.sub(r"(?<=\w\w)\.$", "", given)
