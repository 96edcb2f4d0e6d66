"""One entry of a reference list, split into its fields."""

import re

from graphmind.core.reading.names import (
    author_list_end,
    is_author_list,
    looks_like_names,
    split_names,
)
from graphmind.core.reading.venues import YEAR as YEAR
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import arxiv_month, find_arxiv_id, find_doi
from graphmind.core.support.text import squeeze

MAX_REFERENCES = 5_000
MAX_ENTRY_CHARACTERS = 20_000  # Some reports list a thousand authors.

_LINKS = re.compile(
    r"(?i:\b(?:url:? |doi:|https?: ?//|www\.|is[bs]n\b|accessed\b|retrieved\b|\[online\]))"
)
_DATE = rf"(?:{YEAR}[a-z]?(?:, \w+\.?(?: \d+)?)?|n\. ?d\.)"
_DATE_AFTER_NAMES = re.compile(rf"[.,]? [(\[]{_DATE}[)\]][.,:]? |[.,]? {_DATE}[.:] ")
_ANY_YEAR = re.compile(rf"(?<![\d/–-])(?<!\d[.:])({YEAR})[a-z]?(?![\w/–]|[.-]\d)")
_QUOTED = re.compile(
    r"“((?:[^“”]|“[^“”]{1,80}”){3,600}?)”"
    r"|(?:“|``|\"|‘‘)(.{3,600}?)(?:”|''|\"|’’)|['‘](.{3,600}?)['’](?=[,. ])"
)
_QUOTE_AFTER_NAMES = re.compile(r"[,.:] (?=[“\"'‘`])")
_VENUE = (
    r"(?:[Ii]n[: ]|(?i:arxiv|biorxiv|corr\b|preprint|url\b|https?:|doi\b)|Proc|Advances|Journal"
    r"|Commun|J\. |IEEE|ACM|SIAM|Trans|International|Conference|Nature|Science|Ph\.?D"
    r"|Tech(?:nical|\.) "
    rf"|[A-Z][A-Za-z]*[A-Z]\b ?[,(\d]|{YEAR}\b|[A-Z][\w& ]{{2,60}}, (?:vol|pp|pages|\d))"
)
_TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\bVs)(?<!e\.g)(?<!i\.e)(?<!\bet al)(?<!\b[DM]r)(?<!\bSt)(?<!\.\.)(?<!U\.S)"
    r"(?<!: I)(?<!: II)"
    r"\.(?: (?!\d{1,2}[a-z]?[:\s])|$|(?=In [A-Z]|arXiv))"
    rf"|(?<=[?!]),? (?={_VENUE})|, (?:in:? [A-Z\d]|arXiv|volume \d|vol\. ?\d|pp\. ?\d|pages \d)"
)
# After a title's opening words in quotes.
_TITLE_GOES_ON = re.compile(rf"[:?]| (?!in\b|arXiv)[a-z]|(?<=[?!].) (?!{_VENUE})[A-Z][a-z]+ [a-z]")
_AFTER_COMMA = re.compile(rf", (?={_VENUE}|[A-Z]\w*\.|[A-Z][^,]*\d)")
_MEDIUM = re.compile(r" \[[^\[\]]{3,80}\]$| \([^()]*$")  # "[Computer software]", "(2nd. ed.)".
# Journals of physics and astronomy print no titles, so the place has to stand for one.
_PLACE = re.compile(
    rf"(?:,|,? \(?(?P<year>{YEAR})[a-z]?\)?[,.]?) (?P<place>"
    r"(?:[A-Z][A-Za-z&]{0,11}\.? ){0,5}[A-Z][A-Za-z&]{0,11}\.?,? ?\d{1,4}[A-Z]?"
    rf"(?:[,:] ?| \({YEAR}\),? )[A-Z]?\d+(?:[–-]\d+)?)(?: \({YEAR}\))?"
    r"(?:\.?$|[.,;]? (?=\[|arXiv|doi|http))"
)
# The pages that cite the entry, as in "(2022) 4, 7".
_BACK_REFERENCES = re.compile(
    r"(?:(?<=\((?:19|20)\d\d\))|(?<= (?:19|20)\d\d\.)) \d\d?(?:, \d\d?)*$"
)
_TRAILING_DATE = re.compile(
    rf"(?:, (?:[A-Za-z]{{3,9}}\.? |\d\d? )?{YEAR}[a-z]?| \({YEAR}[a-z]?\))$"
)


def parse_reference(raw: str, id: str) -> Reference:
    """`raw` is one entry without its label. A field that cannot be found stays empty."""
    raw = squeeze(raw)[:MAX_ENTRY_CHARACTERS]
    entry = re.sub(r" (?=[,.](?: |$))| :,", "", raw)
    entry = _BACK_REFERENCES.sub("", entry)
    if untitled := _untitled(entry):
        names, title = entry[: untitled.start()], untitled["place"]
        year = int(untitled["year"] or _year(entry, "") or 0) or None
    else:
        names, year, rest = _split(entry)
        title = _title(rest, comma_style=entry[len(names) :].startswith(",") and not year)
    if not title:  # A web page or a program: its name stands where authors would.
        names, title = "", _title(entry, comma_style=False) or entry[:300]
    return Reference(
        id=id,
        title=title,
        authors=split_names(names),
        year=year or _year(entry, title),
        arxiv_id=find_arxiv_id(entry),
        doi=find_doi(entry),
        raw=raw,
    )


def _untitled(entry: str) -> re.Match[str] | None:
    """The journal, volume and page, if they come straight after the names."""
    place = _PLACE.search(entry)
    names = entry[: place.start()] if place else ""
    if place and place["year"]:  # Inverted names: "Roe, A., & Doe, G. 2019, ApJ, 870, 12".
        return place if author_list_end(f"{names} ") >= len(names) > 0 else None
    return place if is_author_list(names) else None


def _split(entry: str) -> tuple[str, int | None, str]:
    """The names, the year if it follows them, and the text from the title on."""
    end = author_list_end(entry)
    date = _DATE_AFTER_NAMES.search(entry)
    if date and (date.start() <= end + 1 or _names_reach(date, end)):
        year = int(digits[0]) if (digits := re.search(YEAR, date[0])) else None
        return entry[: date.start() + 1].rstrip(", "), year, entry[date.end() :]
    quote = _QUOTE_AFTER_NAMES.search(entry)
    if quote and (quote.start() < end or not end) and looks_like_names(entry[: quote.start()]):
        end = quote.start()
    return entry[:end], None, entry[end:].lstrip(".,:; ")


def _names_reach(date: re.Match[str], end: int) -> bool:
    """Whether names run on to a date, past the place where they seemed to end."""
    between = date.string[end : date.start()]
    listed = between.startswith(",") and date[0].endswith("). ")
    return looks_like_names(between) and (not end or listed or between.count(",") > 20)


def _title(text: str, comma_style: bool) -> str:
    quoted = _QUOTED.match(text)
    if quoted and (quoted[0][-2] in ",." or not _TITLE_GOES_ON.match(text, quoted.end())):
        return quoted[quoted.lastindex or 0].strip(" ,.")
    ends = [_TITLE_END.search(text), _LINKS.search(text), comma_style and _AFTER_COMMA.search(text)]
    title = text[: min((end.start() for end in ends if end), default=len(text))].strip(" ,.;:(")
    title = _MEDIUM.sub("", _TRAILING_DATE.sub("", title))
    return "" if re.fullmatch(rf"{YEAR}[a-z]?", title) else title


def _year(entry: str, title: str) -> int | None:
    """The last year outside the title, since pages and volumes come before the date."""
    rest = entry.replace(title, " ", 1)
    links = _LINKS.search(rest)
    years = _ANY_YEAR.findall(rest[: links.start()] if links else rest) or _ANY_YEAR.findall(rest)
    if years:
        return int(years[-1])
    posted = arxiv_month(find_arxiv_id(entry))
    return posted.year if posted else None
