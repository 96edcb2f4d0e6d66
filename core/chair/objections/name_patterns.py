"""The places where a review names a work, before anything is looked up."""

import re
from collections.abc import Iterator

from graphmind.core.chair.objections.name_spans import is_ordinary, spans_in
from graphmind.core.chair.objections.names import names_in
from graphmind.core.chair.objections.tone import read_tone
from graphmind.core.reading.years import YEAR
from graphmind.core.support.text import sentences

_NAME = r"[A-ZÀ-Þ][\w'’-]{1,30}+"
AUTHOR_YEAR = re.compile(
    rf"\b(?P<first>{_NAME})(?:(?P<others>,? et\.? ?al\b\.?| (?:and|&) {_NAME})?"
    r"(?:['’]s)?,? ?(?P<bracket>[(\[])?(?(others)(?:[A-Z][a-z]*[A-Z]+ )?)"  # A venue.
    rf"(?P<year>{YEAR})[a-z]?\b(?(bracket)[)\]]?)"
    r"|(?P<undated>,? et\.? ?al\b\.?))"
)
LINK = re.compile(
    r"https?://(?:[\w.]+\.)?(?:doi\.org|openreview\.net|aclanthology\.org|mlr\.press|neurips\.cc|"
    r"nips\.cc|thecvf\.com|ieee\.org|acm\.org|springer\.com|nature\.com|sciencedirect\.com|"
    r"jmlr\.org|aaai\.org|biorxiv\.org)/[^\s)\]>]+(?<![.,;])|\b10\.\d{4,9}/[^\s)\]>]+(?<![.,;])"
)
MARKER = re.compile(r"\[([\w*+]{1,16}(?: ?[,;–-] ?[\w*+]{1,16}){0,20})\]")

_QUOTED = re.compile(r"[“\"]([A-Z][^“”\"\n]{12,250})[”\"]")
_SINGLY_QUOTED = re.compile(r"(?<=[,.] )['‘]([A-Z][^'‘’\n]{12,250}[,.])['’]")  # As in a citation.
_BIBTEX_TITLE = re.compile(r"\btitle ?= ?\{+([^{}\n]{12,250})\}")
_AFTER_AUTHORS = re.compile(
    rf"(?:(?:et al\.?|\(?{YEAR}\)?)[.,:]? ?|(?:{_NAME} {_NAME},? (?:and )?){{2,}})$"
)
_YEAR_AFTER = re.compile(rf"[^\n“\"]{{0,25}}?\b({YEAR})\b(?!\.\d)")
_LIKENED_TO = re.compile(
    r"\b(?:to|as|resembles?|mirrors?|follows?|extends?|like|from|over|beyond|upon|see|"
    r"essentially|basically|just|simply|"
    r"(?:\w+ed|already) (?:in|by)|(?:extension|variant|application) of)(?: the)? $"
)
_PROPOSES = r"\b(?:propos|introduc|present|call|nam|dubb|term)(?:es?|s|ed)?,? "
# Not "we propose Epistemic MCTS", "the proposed SimCLR extensions" or "so-called ReLU stability".
_COINING = (
    r"\b(?:(?:propose|introduce|present)s?,?|(?:call|name|dub|term) (?:it|this|our \w+)|we call|"
    r"called|named|dubbed|termed)(?: the)? \W{0,2}NAME[*\"”'}]{0,2}"
    r"(?:[,:.)]| ?[(–—]| -| (?:that|which|to|for|an?) )"
)
_OWN_NAME = re.compile(rf"{_PROPOSES}(?:[\w-]+,? ){{0,9}}?\W{{0,2}}([A-Z][a-z\d-]*[A-Z][\w+-]*)")
_POINTS_ELSEWHERE = re.compile(
    r"(?i)\b(?:following|below|above|aforementioned|listed|cited|(?<!to )see|refs?|references?|"
    r"et al|"
    rf"{YEAR}|(?:these|those|both|two|that) (?:\w+ ){{0,2}}(?:works?|papers?|methods|studies))\b"
    r"|https?:|\[\w{1,4}[\],-]|[“\"][^”\"]{25,}[”\"]"
)
_NOT_AN_AUTHOR = re.compile(
    r"[A-Z\d]{2,}s?|\w*[a-z][A-Z]{2}\w*|Neurips|Nips|In|Since|From|Before|After|Until|By|Of|The|"
    r"Line|Table|Figure|Nature|Science|Systems|Learning|Recognition|Vision|Conference|Arxiv|"
    r"January|February|March|April|May|June|July|August|September|October|November|December"
)
LONGEST_RANGE = 20


def labels_in(marker: str) -> Iterator[str]:
    """As "1", "2", "3" and "7" for "1-3, 7"."""
    for part in re.split(r" ?[,;] ?", marker):
        if span := re.fullmatch(r"(\d{1,3}) ?[–-] ?(\d{1,3})", part):
            yield from map(str, range(int(span[1]), int(span[2]) + 1)[:LONGEST_RANGE])
        else:
            yield part


def author_years(text: str) -> Iterator[re.Match[str]]:
    """Not "ICLR 2020" or "since 2020"."""
    for match in AUTHOR_YEAR.finditer(text):
        before = text[max(0, match.start() - 3) : match.start()].rstrip()[-1:]
        bracketed = match["bracket"] or before in ("(", "[", ";")
        plausible = bracketed or match["others"] or match["undated"]
        if plausible and not _NOT_AN_AUTHOR.fullmatch(match["first"]):
            yield match


def quoted_titles(text: str) -> Iterator[tuple[int, int, str, int | None]]:
    """Start, end, title and year. A phrase quoted from the paper has no authors or capitals."""
    for match in (*_QUOTED.finditer(text), *_SINGLY_QUOTED.finditer(text)):
        long_words = [word for word in match[1].split() if len(word) > 3]
        capitals = sum(word[0].isupper() for word in long_words)
        authors = _AFTER_AUTHORS.search(text, max(0, match.start() - 100), match.start())
        dated = re.match(rf" \({YEAR}\b", text[match.end() : match.end() + 7])
        if authors or dated or capitals >= max(3, 0.75 * len(long_words)):
            year = _YEAR_AFTER.match(text, match.end())
            start = authors.start() if authors else match.start(1)
            yield start, match.end(1), match[1].strip(" ,."), int(year[1]) if year else None
    for match in _BIBTEX_TITLE.finditer(text):
        yield *match.span(1), match[1], None


def is_likened_to(text: str, start: int) -> bool:
    """Whether the name that starts here follows words such as "similar to" or "proposed in"."""
    return bool(_LIKENED_TO.search(text[max(0, start - 22) : start].rstrip("*_")))


def coins(name: str, abstract: str) -> bool:
    """Whether an abstract introduces this name, as in "We present SimCLR"."""
    return bool(re.search(_COINING.replace("NAME", re.escape(name)), abstract))


def own_names(title: str, descriptions: str) -> set[str]:
    """What a paper calls its own method, by its title and by its abstract or a summary of it."""
    return {*re.findall(r"[\w+-]+", title), *_OWN_NAME.findall(descriptions)}


def may_name_a_work(text: str, own: set[str]) -> bool:
    """Any hint will do, such as a surname, since "names no work" is a reproach."""
    words = (text[start:end] for start, end in spans_in(text))
    names = {word for word in words if word.isalpha() and word.istitle() and not is_ordinary(word)}
    for sentence in sentences(text):
        objects = read_tone(sentence)[0] == "against"
        names |= {name.text for name in names_in(sentence) if objects or name.role == "method"}
    return bool(_POINTS_ELSEWHERE.search(text)) or not own.issuperset(names)
