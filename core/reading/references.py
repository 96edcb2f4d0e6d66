"""One entry of a reference list, split into its fields by a trained labeller."""

import re
from itertools import takewhile

from graphmind.core.reading.names import is_cut_short, split_names
from graphmind.core.reading.reference_kinds import kind_of
from graphmind.core.reading.reference_labels import Field, label_fields
from graphmind.core.reading.years import YEAR
from graphmind.core.records.paper import Reference
from graphmind.core.support.identifiers import arxiv_month, find_arxiv_id, find_doi
from graphmind.core.support.text import squeeze

MAX_REFERENCES = 5_000
MAX_ENTRY_CHARACTERS = 20_000  # Some reports list a thousand authors.

_LONGEST_STAND_IN = 300  # Characters of an entry that stand for a title that was not found.
_LOOSE_PUNCTUATION = re.compile(
    r",? (?=,+ )| (?=[,.]+(?: |$))| :,|(?<=[.,])[`´¨ˆ˜ˇ¸˘˝˙]+(?= )| \[[`´¨ˆ˜ˇ¸˘˝˙]\]"
)
_NO_TITLE = re.compile(rf"(?:{YEAR}[a-z]?[.,] )?https?:|{YEAR}[a-z]?$")
_LONE_YEAR = re.compile(rf"(?<![\d/–-])(?<!\d[.:])({YEAR})[a-z]?(?![\w/–]|[.-]\d)")
_LAST_YEAR = re.compile(rf",? (?:\([^()]*\)|{YEAR}[a-z]?)$")
_MEDIUM = re.compile(r" \[[^\[\]]{3,200}\]$")  # As in APA's "[Data set]".
_ENCLOSED = re.compile(
    r"“((?:[^“”]|“[^“”]*”)*)”?|(?:\"|``|‘‘)(.*)(?:\"|''|’’|”)|['‘](.*)['’]|\[([^\[\]]*)\]|«(.*)»"
)


def parse_reference(raw: str, id: str) -> Reference:
    """`raw` is one entry without its label. A field that cannot be found stays empty."""
    raw = squeeze(raw)[:MAX_ENTRY_CHARACTERS]
    entry = tidied(raw)
    fields, is_sure = label_fields(entry)
    own = list(takewhile(lambda field: field.label != "stray", fields))
    details = "".join(text for label, text in own if label not in ("author", "title"))
    names, title = _first(fields, "author"), _bare(_first(fields, "title"))
    years = _years(fields[: len(own) + 1])
    title = "" if _NO_TITLE.match(title) else title.removesuffix(f", {years[0]}" if years else "")
    outline = [field.label for field in fields if field.label in ("author", "title", "stray")]
    is_sure = is_sure and bool(title) and outline == ["author", "title"]
    if not (title := title or _place(fields)):
        if "," not in names:  # A program's name stands where authors would.
            names, title = "", _bare(names)
        title = title or (_bare(details) or entry)[:_LONGEST_STAND_IN]
    venue = _first(own, "venue").strip(" ,.;:")
    entry = "".join(field.text for field in own)
    arxiv_id = find_arxiv_id(entry)
    posted = arxiv_month(arxiv_id)
    return Reference(
        id=id,
        title=title,
        authors=split_names(names),
        year=years[0] if years else posted and posted.year,
        arxiv_id=arxiv_id,
        doi=find_doi(entry),
        venue=venue,
        et_al=is_cut_short(names),
        kind=kind_of(venue, details, has_publisher=bool(_first(fields, "publisher"))),
        doubtful=not is_sure or len(set(years)) > 1,
        raw=raw,
    )


def tidied(entry: str) -> str:
    """Without the empty fields, loose accents and spaces before punctuation of converted text."""
    return _LOOSE_PUNCTUATION.sub("", entry)


def prints_no_title(reference: Reference) -> bool:
    """Whether its journal, volume and page stand for its title."""
    venue = reference.venue
    return reference.doubtful and bool(venue) and reference.title.startswith(venue)


def _first(fields: list[Field], label: str) -> str:
    return next((field.text.strip() for field in fields if field.label == label), "")


def _bare(title: str) -> str:
    """Without the quotation marks and punctuation that the style puts around it."""
    title = title.strip(" ,.;:")
    if enclosed := _ENCLOSED.fullmatch(title):
        return enclosed[enclosed.lastindex or 0].strip(" ,.;")
    return _MEDIUM.sub("", title)


def _place(fields: list[Field]) -> str:
    """The journal, volume and page, for the many journals that print no titles."""
    start = next((i for i, field in enumerate(fields) if field.label == "venue"), len(fields))
    place = list(takewhile(lambda f: f.label in ("venue", "numbers", "date"), fields[start:]))
    text = "".join(field.text for field in place).strip(" ,.;:")
    return _LAST_YEAR.sub("", text) if place and place[-1].label == "date" else text


def _years(fields: list[Field]) -> list[int]:
    """The entry's year, and then any rivals: after the authors, in a date, or else anywhere."""
    opening = takewhile(lambda field: field.label in ("author", "early"), fields)
    if years := re.findall(YEAR, _first(list(opening), "early")):
        return [int(years[0])]
    for labels in (["date"], ["early", "venue", "publisher", "numbers"], ["other"]):
        text = "".join(field.text for field in fields if field.label in labels)
        if years := re.findall(YEAR if labels == ["date"] else _LONE_YEAR, text):
            return [int(year) for year in reversed(years)]
    return [int(year) for year in _LONE_YEAR.findall(_first(fields, "stray"))[:1]]
