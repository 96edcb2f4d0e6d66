"""The places where a review names a work, before anything is looked up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphmind.core.reading.venues import YEAR
from graphmind.core.works.names import is_coined, is_generic_name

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
MARKER = re.compile(r"\[(\w{1,8}(?: ?[,;–-] ?\w{1,8}){0,20})\]")

_QUOTED = re.compile(r"[“\"]([A-Z][^“”\"\n]{12,250})[”\"]")
_AFTER_AUTHORS = re.compile(rf"(?:et al\.?|\(?{YEAR}\)?)[.,:]? ?$")
_YEAR_AFTER = re.compile(rf"[^\n“\"]{{0,25}}?\b({YEAR})\b(?!\.\d)")
_NAME_OR_WORD = re.compile(
    r"(?<![\w\\$-])(?:[a-z\d]{1,2})?[A-Z][\w+]*(?:-[A-Z\d]\w*|-[a-z]\b|(?<=\d)\.\d\w*){0,5}\+*"
)
_LIKENED_TO = re.compile(
    r"\b(?:to|as|resembles?|mirrors?|follows?|extends?|like|from|over|beyond|upon|see|"
    r"essentially|basically|just|simply|"
    r"(?:\w+ed|already) (?:in|by)|(?:extension|variant|application) of)(?: the)? $"
)
_AMONG_EXAMPLES = re.compile(
    r"\b(?:in|by|with|on|than|and|or|including|combines?|e\.g\.,?) $|[,(] ?$"
)
_CALLED_A_WORK = re.compile(
    r"(?:['’]s)? (?:paper|work|method|algorithm|already|also|\w+ed (?:in|at))\b"
    rf"|,? ?[(\[](?:\d|{_NAME})"
)
_PROPOSES = r"\b(?:propos|introduc|present|call|nam|dubb|term)(?:es?|s|ed)?,? "
# Not "we propose Epistemic MCTS", "the proposed SimCLR extensions" or "so-called ReLU stability".
_COINING = (
    r"\b(?:(?:propose|introduce|present)s?,?|(?:call|name|dub|term) (?:it|this|our \w+)|we call|"
    r"called|named|dubbed|termed)(?: the)? \W{0,2}NAME[*\"”'}]{0,2}"
    r"(?:[,:.)]| ?[(–—]| -| (?:that|which|to|for|an?) )"
)
_OWN_NAME = re.compile(rf"{_PROPOSES}(?:[\w-]+,? ){{0,9}}?\W{{0,2}}([A-Z][a-z\d-]*[A-Z][\w+-]*)")
_TITLE_CASE_START = re.compile(
    r"^\W*(?:\w\W+)?(?:[A-Z][\w/&-]*,? ?|(?:of|and|in|to|the|with|or) )+", re.MULTILINE
)
# Written like the name of a work, but they are venues, list labels or everyday equipment.
_COMMON = re.compile(
    r"(?:ICLR|ICML|NeurIPS|NIPS|CVPR|ICCV|ECCV|ACL|EMNLP|AAAI|IJCAI|KDD|WSDM|WWW|TMLR|JMLR|IEEE|"
    r"ACM|arXiv|ArXiv|NOT|[WQ]\d+|JSON|ReLU|ImageNet|CIFAR|MNIST|COCO|MMLU|GSM8K)s?(?:-?\d+)?"
)
_NOT_A_NAME = re.compile(
    r"I|A|The|This|These|It|In|As|While|Although|However|Limited|Lack|Novelty|Incremental|"
    r"(?:Sec(?:tion)?|Fig(?:ure)?|Tab(?:le)?|Eq(?:uation|n)?|Theorem|Lemma|Appendix|Line)s?"
)
_POINTS_ELSEWHERE = re.compile(
    r"(?i)\b(?:following|below|above|aforementioned|listed|cited|(?<!to )see|refs?|references?|"
    r"et al|"
    rf"{YEAR}|(?:these|those|both|two|that) (?:\w+ ){{0,2}}(?:works?|papers?|methods|studies))\b"
    r"|https?:|\[\w{1,4}[\],-]|[“\"][^”\"]{25,}[”\"]"
)
_LIST_ITEM = re.compile(
    r"^[ \t*>-]*(?:\\?\[(?P<label>\w{1,8})\\?\]|\(?(?P<number>\d{1,2})[.)](?= ))"
    r"[ .:*-]*(?P<entry>\S.*(?:\n[a-z].*)*)",
    re.MULTILINE,
)
_LIST_HEADING = re.compile(
    r"^\W{0,9}(?:references?|refs?|bibliography)\W{0,9}$", re.I | re.MULTILINE
)
_OWN_POINT = re.compile(r"[WSQO]\d+", re.IGNORECASE)  # Weakness 1, Question 2.
_TALK = re.compile(
    r"\b(?:I|the (?:authors?|paper)|this (?:paper|work)|is|are|should|would|please)\b"
)
_SOURCE = re.compile(rf"\b{YEAR}\b|et al|https?://|arxiv", re.IGNORECASE)
_NOT_AN_AUTHOR = re.compile(
    r"[A-Z\d]{2,}s?|\w*[a-z][A-Z]{2}\w*|Neurips|Nips|In|Since|From|Before|After|Until|By|Of|The|"
    r"Line|Table|Figure|Nature|Science|Systems|Learning|Recognition|Vision|Conference|Arxiv|"
    r"January|February|March|April|May|June|July|August|September|October|November|December"
)
MAX_ENTRY = 600  # Characters.
LONGEST_RANGE = 20


class Listed(NamedTuple):
    """One entry of the reference list that a reviewer added."""

    label: str
    entry: str
    start: int
    end: int


def own_list(text: str) -> list[Listed]:
    heading = _LIST_HEADING.search(text)
    listed = []
    for item in _LIST_ITEM.finditer(text):
        under_heading = heading is not None and item.start() > heading.start()
        label, entry = item["label"] or item["number"], item["entry"].strip()
        sourced, talks = _SOURCE.search(entry), len(_TALK.findall(entry))
        is_reference = talks < 2 if sourced else not talks and len(entry.split()) > 2
        labelled = item["label"] or (under_heading and sourced)
        if (
            labelled
            and is_reference
            and len(entry) <= MAX_ENTRY
            and not _OWN_POINT.fullmatch(label)
        ):
            listed.append(Listed(label, entry, start := item.start("entry"), start + len(entry)))
    return listed


def labels_in(marker: str) -> Iterator[str]:
    """As "1", "2", "3" and "7" for "1-3, 7"."""
    for part in re.split(r" ?[,;] ?", marker):
        if span := re.fullmatch(r"(\d{1,3}) ?[–-] ?(\d{1,3})", part):
            yield from map(str, range(int(span[1]), int(span[2]) + 1)[:LONGEST_RANGE])
        else:
            yield part


def cited_labels(text: str) -> set[str]:
    """Those of the markers in sentences, and not at the head of a listed reference."""
    markers = MARKER.findall(_LIST_ITEM.sub(r"\g<entry>", text))
    return {label for marker in markers for label in labels_in(marker)}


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
    for match in _QUOTED.finditer(text):
        long_words = [word for word in match[1].split() if len(word) > 3]
        capitals = sum(word[0].isupper() for word in long_words)
        authors = _AFTER_AUTHORS.search(text, max(0, match.start() - 10), match.start())
        dated = re.match(rf" \({YEAR}\b", text[match.end() : match.end() + 7])
        if authors or dated or capitals >= max(3, 0.75 * len(long_words)):
            year = _YEAR_AFTER.match(text, match.end())
            start = authors.start() if authors else match.start(1)
            yield start, match.end(1), match[1].strip(" ,."), int(year[1]) if year else None


def names(text: str) -> Iterator[re.Match[str]]:
    """Capitalised words that may be a method's name. "DivideMix" is also `is_coined`."""
    for match in _NAME_OR_WORD.finditer(text):
        before = text[max(0, match.start() - 8) : match.start()].rstrip(" *_")
        opens = before[-1:] in ("", *".:;!?)\n-•+#")
        is_common = is_generic_name(match[0]) or _COMMON.fullmatch(match[0])
        if len(match[0]) < 3 or is_common or _NOT_A_NAME.fullmatch(match[0]):
            continue
        if is_coined(match[0]) or not opens:
            yield match


def is_likened_to(text: str, start: int) -> bool:
    """Whether the name that starts here follows words such as "similar to" or "proposed in"."""
    return bool(_LIKENED_TO.search(text[max(0, start - 22) : start]))


def is_spoken_of_as_a_work(name: re.Match[str]) -> bool:
    """As in "similar to DivideMix" and "the SimCLR paper"."""
    text, (start, end) = name.string, name.span()
    before = text[max(0, start - 22) : start]
    if is_likened_to(text, start) or _CALLED_A_WORK.match(text, end):
        return True
    return not name[0].isupper() and bool(_AMONG_EXAMPLES.search(before))  # An acronym needs more.


def coins(name: str, abstract: str) -> bool:
    """Whether an abstract introduces this name, as in "We present SimCLR"."""
    return bool(re.search(_COINING.replace("NAME", re.escape(name)), abstract))


def own_names(title: str, descriptions: str) -> set[str]:
    """What a paper calls its own method, by its title and by its abstract or a summary of it."""
    return {*re.findall(r"[\w+-]+", title), *_OWN_NAME.findall(descriptions)}


def may_name_a_work(text: str, own: set[str]) -> bool:
    """Any hint will do, since "names no work" is a reproach. A title-case heading is none."""
    words = [match[0] for match in names(_TITLE_CASE_START.sub("", text))]
    words += [match[0] for match in names(text) if is_coined(match[0])]
    return bool(_POINTS_ELSEWHERE.search(text)) or not own.issuperset(words)
