"""One entry of a reference list, split into its fields."""

import re
from typing import NamedTuple

from graphmind.core.reading.names import author_list_end, looks_like_names, split_names
from graphmind.core.reading.reference_kinds import kind_of
from graphmind.core.reading.titles import LINKS, is_scrap, leading_title
from graphmind.core.reading.venues import YEAR as YEAR
from graphmind.core.reading.venues import leading_place
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import arxiv_month, find_arxiv_id, find_doi
from graphmind.core.support.text import squeeze

MAX_REFERENCES = 5_000
MAX_ENTRY_CHARACTERS = 20_000  # Some reports list a thousand authors.

_MONTH = r"(?:Ja|Fe|Ap|Ju|Au|Se|Oc|No|De|Ma)(?:[a-z]|pt|ly|ne|rch|ril|gust|\w+(?:ary|ber))"
_DATE = (
    rf"(?:{YEAR}[a-z]?(?:,? {_MONTH}(?: \d\d?)?)?|n\. ?d\.(?:-[a-z])?"
    r"|(?i:in press|forthcoming))"
)
_SET_OFF_DATE = re.compile(
    rf"[.,]? [(\[](?:{_DATE}|{YEAR}[ ,/–][^()]{{1,25}})[)\]][.,:]? |[.,]? {_DATE}[.:] "
)
# Straight after the names, a date needs less to set it off.
_BARE_DATE = re.compile(
    rf"[.,:]? {_DATE}, |\.? {YEAR}[a-z]? (?!.*(?:(?:\(|\. ){YEAR}[ ).]|\b{YEAR};|, {YEAR}\.?$))"
)
_ANY_YEAR = re.compile(rf"(?<![\d/–-])(?<!\d[.:])({YEAR})[a-z]?(?![\w/–]|[.-]\d)")
_YEAR_IN_PARENTHESES = re.compile(rf"(?<!\d)\((?:[A-Z][a-z]+\.? )?({YEAR})[a-z]?\)")
_YEAR_LAST = re.compile(rf", {YEAR}[a-z]?\.$")
_YEAR_BEFORE_VOLUME = re.compile(rf"(?<=[a-z.]) ({YEAR}), \d{{1,4}}, \d")  # "2020, 17, 1729"
_LOST_SPACE = re.compile(  # "Roe AB,Doe C,et al.Title"
    r"(?<=[A-Z],)(?=[A-Z][a-z]|et al)|(?<= [A-Z]{2}\.)(?=[A-Z][a-z]{2})|(?<=et al\.)(?=[A-Z])"
)
_LAST_INITIALS = re.compile(r"(?:[A-Z]\. ){2,}[A-Z][a-z]{2,}(?:[.,] | and )")
_QUOTE_AFTER_NAMES = re.compile(r"[,.:] (?=[“\"'‘`])")
# The pages that cite the entry, as in "(2022) 4, 7" and "(cit. on pp. 2, 3)".
_BACK_REFERENCES = re.compile(
    r"(?:(?<=\((?:19|20)\d\d\))|(?<= (?:19|20)\d\d\.)) \d\d?(?:, \d\d?)*$"
    r"| \(?[Cc]it(?:\.|ed) on (?:pp?\.|pages?) [\d, and–]+\.?\)?\.?$"
)


class _Split(NamedTuple):
    names: str
    year: int | None  # If it follows the names.
    rest: str  # From the title on.


def parse_reference(raw: str, id: str) -> Reference:
    """`raw` is one entry without its label. A field that cannot be found stays empty."""
    raw = squeeze(raw)[:MAX_ENTRY_CHARACTERS]
    entry = re.sub(r"(?:,? (?=,+ )| (?=[,.]+(?: |$)))| :,", "", raw)
    entry = _LOST_SPACE.sub(" ", entry)
    names, year, rest = _split(entry)
    if names and not year and _LAST_INITIALS.match(rest) and not leading_place(rest):
        more, year, rest = _split(rest)  # "Christopher J. C. H. Watkins"
        names = f"{names} {more}"
    place = leading_place(rest) if names else ""
    lead = entry[: len(entry) - len(rest)]
    # Copernicus puts a colon after the names, commas after that, and the year last.
    comma_style = lead.endswith(", ") or (lead.endswith(".: ") and bool(_YEAR_LAST.search(rest)))
    title = place or leading_title(_BACK_REFERENCES.sub("", rest), comma_style)
    if not title:  # A web page or a program: its name stands where authors would.
        names, title = "", leading_title(entry, comma_style=False) or entry[:300]
    elif is_scrap(title) and names and len(rest) > 20:
        title = place = rest.split(";")[0][:300]  # Better too much than "K" or "Nucl".
    details = "" if place else entry.partition(title)[2]
    venue = re.split(r"(?i), |\.? (?:url|http|doi)| \(?\d+[(:,)]", details.lstrip('.,”" '))[0]
    venue = re.sub(rf"^[Ii]n:? |^\(?{YEAR}.*|^(?i:url|http|doi).*", "", venue).strip(". ")
    return Reference(
        id=id,
        title=title,
        authors=split_names(names),
        year=year or _year(entry if place else entry.replace(title, " ", 1)),
        arxiv_id=find_arxiv_id(entry),
        doi=find_doi(entry),
        venue=venue,
        et_al=bool(re.search(r"\bet\.? ?al\b|\bothers\b|…|\.\.\.", names)),
        kind=kind_of(venue, details),
        doubtful=not names or bool(place),
        raw=raw,
    )


def _split(entry: str) -> _Split:
    end = author_list_end(entry)
    date = _SET_OFF_DATE.search(entry)
    if not (date and (date.start() <= end + 1 or _names_reach(date, end))):
        date = _BARE_DATE.match(entry, end) if end else None
    if date:
        year = int(digits[0]) if (digits := re.search(YEAR, date[0])) else None
        return _Split(entry[: date.start() + 1].rstrip(",: "), year, entry[date.end() :])
    quote = _QUOTE_AFTER_NAMES.search(entry)
    if quote and looks_like_names(entry[: quote.start()]):
        only_names = not re.search(r"\w\w[.?] |\d", entry[end : quote.start() + 1])
        end = quote.start() if only_names or not end else end
    return _Split(entry[:end], None, entry[end:].lstrip(".,:; "))


def _names_reach(date: re.Match[str], end: int) -> bool:
    """Whether names run on to a date, past the place where they seemed to end."""
    between = date.string[end : date.start()]
    if end and LINKS.match(date.string, date.end()):
        return False  # No title follows, so it stands between.
    closed = date[0].endswith("). ") or bool(re.search(r"(?:,| [A-Z]\.) [A-Z]\.$", between))
    listed = (between.startswith(",") and closed) or date.string.startswith("“", date.end())
    if not end and not re.search(r"\w\w[.?] |:", between) and date[0].startswith("."):
        return len(between.split()) < 5 or between.count(",") > 1 or looks_like_names(between)
    return looks_like_names(between) and (not end or listed or between.count(",") > 20)


def _year(text: str) -> int | None:
    """The year in parentheses, or else the last, since pages and volumes come before the date."""
    links = LINKS.search(text)
    before_links = text[: links.start()] if links else text
    years = (
        _YEAR_IN_PARENTHESES.findall(before_links)
        or _YEAR_BEFORE_VOLUME.findall(before_links)
        or _ANY_YEAR.findall(before_links)
        or _ANY_YEAR.findall(text)
    )
    if years:
        return int(years[-1])
    posted = arxiv_month(find_arxiv_id(text))
    return posted.year if posted else None
