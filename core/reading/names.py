"""Where the list of authors ends in a reference, and the names in it."""

import re

from graphmind.core.reading.venues import ABBREVIATION, YEAR
from graphmind.core.support.text import fold

_CAPITAL = r"[A-ZÀ-ÖØ-ÞĀ-Ž]"
_PARTICLE = (
    r"(?:v[ao]n|de[rnls]?|della|d[iuao]|d[ao]s|l[aeo]|[ea]l|te[rn]?|bin|St\.|VAN|VON|DER?|LA)"
)
_WORD = rf"(?:d['’]|al-)?{_CAPITAL}[\w\u0300-\u036f'’´¨`-]++"
_SURNAME = rf"(?:{_PARTICLE} )*+{_WORD}(?: (?:{_PARTICLE} )*+{_WORD}){{0,2}}"
_JUNIOR = r"(?:,? (?:[JS]r\b(?:\.(?=[,;:]| and| &| \(?\d))?|II+\b|2nd|3rd))?"
_INITIAL = rf"(?:{_CAPITAL}|[CKPSTZ]h|Md)\."
_INITIALS = (
    rf"(?:{_CAPITAL}-?)?(?:{_INITIAL}|Y[au]\.|[a-z]\.)"
    rf"(?:(?: ?- ?| )?{_INITIAL}|-?[a-z]\.|-{_CAPITAL}\b| [a-z]\.(?=[ ,]))*"
)
_AND = r"(?:[,;]? (?:and|&) |[,;] (?:(?:\.\.\.|…|\. \. \.) ?(?:& )?)?)"
_ET_AL = r"(?:[,;]? et\.? ?al\b\.?|, 等|,? and others)?"
_GROUP = (
    r"(?:[Tt]he )?(?:[A-Z][\w:-]* ){1,8}(?:Group|Team|Consortium|Collaborat\w+|Investigators"
    r"|Committee|Organi[sz]ation|Association|Agency|Council|Commission|Administration)"
)
# A misprinted name, which counts if a sound one follows.
_ODD_NAME = rf"(?:{_WORD}|(?=[^,]*\b{_CAPITAL}\b)(?:[^\s,;:“\"]++ ?){{1,4}}(?<!\w\w\.)|{_GROUP})?"


def _list_of(first: str, others: str, end: str) -> re.Pattern[str]:
    """Names of one style. `end` is what may follow the last."""
    whole = rf"{_JUNIOR}(?=[,;] | (?:and |& |et\b|[(\[])|{end})"
    more = rf"(?>{_AND}(?:{_ODD_NAME}{_AND})??(?:{others}){whole})"
    role = r"(?: [(\[][^()\[\]\d]{2,40}[)\]](?=[.,:])|; " + _GROUP + r"|, editors?)?"  # "(Eds.)"
    return re.compile(rf"(?:{_GROUP}{_AND})?{first}{whole}{more}*{_ET_AL}{role}(?={end})")


# "Smith, J. A., and Doe, B." or "Smith, J. A., and B. Doe,"
_SURNAME_FIRST = rf"{_SURNAME}{_JUNIOR}, {_INITIALS}(?:(?: [a-z]{{2,3}}){{1,2}}(?=[,;]))?"
_INITIAL_FIRST = rf"(?:{_INITIALS} ?|(?:{_CAPITAL}\.)+{_CAPITAL} |(?<=, )[B-HJ-Z] ){_SURNAME}"
_AFTER_SEMICOLON = rf"(?<=; )[^\W\d][^,;.\d]{{1,25}}, {_INITIALS}"  # However it is spelled.
_INVERTED = _list_of(
    _SURNAME_FIRST,
    rf"{_SURNAME_FIRST}|{_AFTER_SEMICOLON}|{_INITIAL_FIRST}(?=[,.:]| and| \(| Jr)",
    r"[.:,]? ",
)
# "Smith, John A., and Doe, Beth."
_GIVEN = rf"(?:{_INITIALS} )?{_WORD}(?: {_WORD})?(?: {_INITIALS}| {_CAPITAL}\b)?|{_INITIALS}"
_INVERTED_NAME = rf"(?:{_PARTICLE} )*+{_WORD}, (?:{_GIVEN})"
_INVERTED_IN_FULL = re.compile(
    rf"{_INVERTED_NAME}(?:(?:,? and |, ){_INVERTED_NAME})+{_ET_AL}(?:(?=\. )|(?<=\.)(?= ))"
)
# "Smith JA, Doe B." or "Smith J A and Doe B 2002"
_BARE_INITIALS = rf"{_CAPITAL}(?:[ -]?{_CAPITAL}|-\w){{0,3}}\b"
_NO_COMMA = rf"{_SURNAME} (?:{_BARE_INITIALS}|{_CAPITAL}(?:\. ?-?{_CAPITAL})*\.(?=[,:]| \(| and))"
_VANCOUVER = _list_of(_NO_COMMA, _NO_COMMA, rf"\.?: |\. |(?<=\.) |,? \(?{YEAR}")
# "J. A. Smith, B. Doe," where a comma leads to the title.
_INITIALS_FIRST = _list_of(
    _INITIAL_FIRST, _INITIAL_FIRST, r"[,:] | in [A-Z]|(?:(?<=editor)|(?<=editors))\. "
)
_GROUP_ALONE = re.compile(rf"{_GROUP}(?=[:.] | {YEAR} |, (?:\w+ [a-z]{{2}}|\w+\. \w+\. ))")
_PERSON = rf"(?:(?:{_WORD}|{_CAPITAL}\.?(?:-?{_CAPITAL}\.)*|{_PARTICLE}) ){{1,4}}{_WORD}"
# "OpenAI, A. Roe, B. Doe," "Adel. A. Roe, B. Doe," and "Some Team, Ann M. Roe, Ben Doe,"
_GROUP_FIRST = re.compile(
    rf"{_WORD}[,.] (?=(?:{_CAPITAL}\. {_WORD}, ){{2}})|{_GROUP}, (?=(?:{_PERSON}, ){{2}})"
)
_PEOPLE = re.compile(
    rf"{_PERSON}(?:{_AND}{_PERSON}[,. ]|,? et al|\. (?:{_CAPITAL}|\(?\d{{4}}\)?\. ))"
)
_LOWER_CASE = rf"(?!(?:{_PARTICLE}|and|et|others)\b)[a-z]{{2,}}\b"
# "Ann Roe, Ben Doe, Sleep in shift workers,": only its lower case tells the title from a name.
_IN_FULL_BEFORE_COMMA = re.compile(
    rf"(?:(?:and )?{_PERSON}(?:,| and) )+(?:et al\., )?(?<=, )"
    rf"(?!and )(?=(?:[^ ,.]+ ){{3}})(?=(?:[^,.]*? {_LOWER_CASE}){{2}})"
)
_FULL_STOP = re.compile(
    r"(?<=[^\W\d_]{2})(?<!\b[JSDK]r)(?<!\bSt)(?<!\bet)(?<!\bMd)(?<!\b[CPT]h)(?<!^Yu)\.:? "
    rf"|(?<=[\d)])\. |(?<=[a-z] [A-Z])\. (?={_WORD} {_LOWER_CASE})"  # "Weinan E. Deep nets"
)
_MORE_NAMES = re.compile(rf"(?<!\w){_CAPITAL}\b|et al|(?i:collaboration|consortium|team)\b")
_JOURNAL = re.compile(rf"\b{ABBREVIATION}|, J\. \w+\. \w+\.|, Vol\. \d")
_JOURNAL_OF = re.compile(rf"\. [JZ]\. {ABBREVIATION}")
_SEPARATOR = re.compile(r"[,;]? (?:and|&) |[,;] ?")
_ONLY_INITIALS = re.compile(rf"(?!\w{{4}})(?:{_CAPITAL}h?\.? ?-?|[a-z]\. ?-?|Md\.? ?){{1,5}}")
_NOT_A_NAME = re.compile(
    r"\bet\.? ?al\b\.?|\b(?:\d+ )?others\b|\b[JS]r\b\.?|等|\(?\b[Ee]d(?:itor)?s?\.\)?|…|\.{3}"
)
_LOWER_CASE_WORD = re.compile(rf"(?<!\S){_LOWER_CASE}")


def author_list_end(entry: str) -> int:
    """The length of the names that open a reference, or 0 where it opens with its title."""
    if group := _GROUP_FIRST.match(entry):
        return group.end() + author_list_end(entry[group.end() :])
    stop = _FULL_STOP.search(entry)
    cut = inverted.end() if (inverted := _INVERTED.match(entry)) else 0
    in_full = _INVERTED_IN_FULL.match(entry)
    if in_full and in_full.end() > cut and (not cut or entry.startswith((",", " and "), cut)):
        return in_full.end()
    for style in (_INVERTED, _VANCOUVER, _INITIALS_FIRST):
        if (names := style.match(entry)) and not _goes_on(names, stop):
            # The last initial of "Roe, A. J. Phys. Chem." is the journal's.
            return names.end() - 3 * bool(_JOURNAL_OF.match(entry, names.end() - 4))
    if names := _IN_FULL_BEFORE_COMMA.match(entry):
        return names.end() - len(", ")
    if group := _GROUP_ALONE.match(entry):
        return group.end()
    return stop.start() if stop and looks_like_names(entry[: stop.start()]) else 0


def opens_with_people(text: str) -> bool:
    """Whether it starts with persons' names. A venue or a publisher passes `looks_like_names`."""
    return any(style.match(text) for style in (_INVERTED, _VANCOUVER, _PEOPLE))


def looks_like_names(text: str) -> bool:
    words = len(text.split())
    return words > 0 and ":" not in text and len(_LOWER_CASE_WORD.findall(text)) <= words / 4


def split_names(text: str) -> tuple[str, ...]:
    """Each name with the surname last, whichever way round it was printed."""
    parts = [part.strip(" :&") for part in _SEPARATOR.split(_NOT_A_NAME.sub("", text))]
    parts = [part for part in parts if fold(part) not in ("", "and", "editor", "editors")]
    if (listed := _INVERTED_IN_FULL.match(f"{text.rstrip('.')}. ")) and listed.end() >= len(
        text
    ) - 1:
        return tuple(
            f"{given} {last}" for last, given in zip(parts[::2], parts[1::2], strict=False)
        )
    names: list[str] = []
    for place, part in enumerate(parts):
        if names and (_ONLY_INITIALS.fullmatch(part) or (place == 1 and _is_inverted(text))):
            names[-1] = f"{part} {names[-1]}"
        elif vancouver := re.fullmatch(rf"(.*?\w\w) (?!II)((?:{_CAPITAL}\.?[ -]?){{1,4}})", part):
            names.append(f"{vancouver[2]} {vancouver[1]}")
        else:
            names.append(part.rstrip("."))
    return tuple(names)


def surname(name: str) -> str:
    words = [word for word in re.split(r"[ .]", name) if word not in ("", "Jr", "II", "III")]
    return words[-1] if words else ""


def _goes_on(names: re.Match[str], stop: re.Match[str] | None) -> bool:
    """Whether the list of names goes on past the part that one style matched."""
    if stop is None or stop.start() <= names.end():
        return False
    rest = names.string[names.end() : stop.start()]
    if re.search(r"\d|“| \"", rest):
        return False
    if names.re is _INITIALS_FIRST:  # Else the rest is a title: "C. Bishop, Pattern Recognition".
        in_journal = _JOURNAL.search(names.string, names.end(), stop.end() + 9)
        return (
            bool(_MORE_NAMES.search(rest)) and not in_journal and looks_like_names(names[0] + rest)
        )
    if not looks_like_names(rest) or (
        names.re is _VANCOUVER and "," in names[0] and rest[0] == "."
    ):
        return False
    if rest.startswith(". "):  # "Peter L. Bartlett." is not "Peter, L." with a title.
        return len(re.split(",| and ", rest)[0].split()) <= 3
    if re.fullmatch(rf"{_WORD} {_WORD}, {_INITIALS}", names[0]):  # "Beth Lusch, J. Nathan Kutz"
        return bool(re.match(rf" {_WORD}(?: {_WORD})?(?:,| and )", rest))
    return rest.startswith((",", " and ")) and (" and " in rest or "et al" in rest)


def _is_inverted(text: str) -> bool:
    """As in "Smith, John, and Jane Doe", which turns only its first name round."""
    return bool(re.match(rf"(?:{_PARTICLE} )*{_WORD}, {_WORD}(?: \w\.?)?(?:,| and |\.?$)", text))
