"""What a heading says about its section."""

import re
from collections.abc import Sequence

from graphmind.core.records.paper import SectionKind
from graphmind.core.support.text import fold, squeeze

_NUMBER = re.compile(
    r"(?:(?i:appendix|section|chapter) (?P<named>[A-Z\d]{1,3}(?:\.\d+)*)\b[.:]?(?: [-–—])?"
    r"|(?P<dotted>(?:\d{1,2}|[A-Z]|S\d)(?:\.\d{1,2})+|[AS]?\d{1,2})[.):]?"
    r"|(?P<lettered>[IVX]{1,5}|[A-Z])[.):]"
    r"|(?P<bare>[IVX]{2,5}|[B-Z])(?= [A-Z\d])) +"
)
_BIBLIOGRAPHY = re.compile(
    r"(?:(?:bibliographic(?:al)?|additional|appendix|supplementa(?:ry|l)|supporting|methods|notesand"
    r"|listof|cited|languageresource|si|e|literature|selected|main(?:text)?|online)references"
    r"|references?(?:(?:and)?(?:(?:foot|end)?notes|links|furtherreading|recommendedreading)"
    r"|cited|list|for(?:the)?(?:appendix|supplement\w*))?)"
    r"|(?:selected)?bibliograph(?:y|ie)(?:andreferences(?:cited)?)?|bibliografia"
    r"|(?:literature|works|sources)cited|cited(?:literature|works)"
    r"|literatur(?:verzeichnis)?|referenc?ias(?:bibliograficas)?|referenzen|参考文献"
)
_APPENDIX = re.compile(
    r"(?:technical|online)?(?:appendi(?:x|ces)|supplement(?:ary|al)?(?:material|information|$))"
)
_CHECKLIST = re.compile(r"(?:\w{0,25}(?:paper|research|reproducibility|nlp|neurips))?checklist$")
_ACKNOWLEDGEMENTS = re.compile(
    r"acknowledge?ment|funding(?:statement|information|disclosure)?$|authors?contribution"
    r"|competinginterest|conflicts?ofinterest"
)
_USUAL = re.compile(
    r"introduction|relatedworks?|background|preliminaries|(?:materialsand)?methods?|methodology"
    r"|approach|experiments?|evaluation|results(?:anddiscussion)?|discussion"
    r"|conclusions?(?:andfuturework)?"
)
_STATEMENT = re.compile(
    r"(?:ethic\w+|impact|reproducibility)(?:and\w+?)?(?:statements?|considerations)|broaderimpacts?"
)
_IN_ABSTRACT = re.compile(
    r"(?:background|introduction|context|importance|objective|aim|purpose|motivation|rationale"
    r"|design|setting|participant|patient|intervention|exposure|main|material|method|measure"
    r"|result|finding|principal|discussion|limitation)\w{0,30}"
)
_ENDS_ABSTRACT = re.compile(r"(?:conclusion|interpretation|significance|implication)\w{0,20}")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10}
_SMALL_WORDS = re.compile(
    r"(?<=\w )(?:An?|And|As|At|By|For|From|In|Of|On|Or|The|To|Via|Vs|With)(?= |\. )"
)


def split_number(heading: str, lettered: bool = False) -> tuple[str, str]:
    """The number and the words of a heading: "3.1 Method" gives ("3.1", "Method").

    A leading "A" is an article unless `lettered` says that appendices have begun.
    """
    heading = squeeze(heading)
    if match := _NUMBER.match(heading):
        return match[match.lastgroup or 0], heading[match.end() :]
    if lettered and re.match(r"A [A-Z]", heading):
        return "A", heading[2:]
    return "", heading


def strip_numbering(heading: str) -> str:
    """A heading as it is shown: no number, no closing stop, and not in capitals."""
    words = split_number(heading)[1].rstrip(" .:")
    if not words.isupper() or (" " not in words and len(words) < 5):
        return words
    capitalised = re.sub(r"[^\W\d_][\w'’]*", lambda word: word[0].capitalize(), words)
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), capitalised)


def is_abstract(heading: str) -> bool:
    return _key(heading) == "abstract"


def is_bibliography(heading: str) -> bool:
    return bool(_BIBLIOGRAPHY.fullmatch(_key(heading)))


def is_usual(heading: str) -> bool:
    """Whether most papers have a section of this name."""
    return bool(_USUAL.fullmatch(_key(heading)))


def is_statement(heading: str) -> bool:
    """Whether it heads a statement that venues ask for, as on ethics. These have no number."""
    return bool(_STATEMENT.fullmatch(_key(heading)))


def opens_paper(heading: str) -> bool:
    return _key(heading) in ("abstract", "introduction")


def structured_abstract_length(opening: int, following: Sequence[tuple[str, int]]) -> int:
    """How many sections only divide an abstract: "Background", "Methods", ..., "Conclusions".

    `opening` counts the characters before them, and each has its heading and its characters.
    """
    total = opening
    for count, (heading, characters) in enumerate(following, start=1):
        total += characters
        if opening > 400 or total > 5000 or split_number(heading)[0]:
            break
        if _ENDS_ABSTRACT.fullmatch(fold(heading)):
            return count if 2 < count < len(following) - 1 else 0
        if not _IN_ABSTRACT.fullmatch(fold(heading)):
            break
    return 0


def roman_value(number: str) -> int:
    """0 for what is no Roman numeral."""
    digits = [_ROMAN_DIGITS.get(letter, 0) for letter in number]
    return sum(-d if d < max(digits[i:]) else d for i, d in enumerate(digits)) * all(digits)


def section_kind(
    heading: str, previous: SectionKind = "body", after_references: bool = False
) -> SectionKind:
    """The kind of a section, from its heading as printed and the kind of the one before it."""
    key = _key(heading)
    if _CHECKLIST.match(key):
        return "checklist"
    if _ACKNOWLEDGEMENTS.match(key):
        return "acknowledgements"
    if _APPENDIX.match(key) or _APPENDIX.match(fold(heading)):
        return "appendix"
    # A checklist's questions look like numbered headings, so only a lettered one ends it.
    if previous == "checklist" and not split_number(heading, lettered=True)[0][:1].isalpha():
        return "checklist"
    return "appendix" if after_references or previous in ("appendix", "checklist") else "body"


def _key(heading: str) -> str:
    if re.fullmatch(r"(?:\w ){3,40}\w", heading):  # "A B S T R A C T"
        return fold(heading)
    return fold(split_number(heading, lettered=True)[1]) if len(heading) < 200 else ""
