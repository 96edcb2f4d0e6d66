"""One row of any format as a Work."""

import html
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from graphmind.core.library.formats.dates import year_and_date
from graphmind.core.records.neighbours import Work
from graphmind.core.support.identifiers import arxiv_key, doi_key
from graphmind.core.support.tables import column_key
from graphmind.core.support.text import encodable, squeeze

# What each field is called by us, ML Anthology, Zotero, BibTeX, Scopus and others, best first.
FIELDS = {
    "id": ("id", "bibtex_key", "key", "paperid", "paper_id"),
    "title": ("title", "article_title", "document_title", "paper_title", "display_name"),
    "abstract": ("abstract", "abstract_note", "abstractnote", "summary"),
    "authors": (
        *("authors", "author", "author_names"),
        *("authorships.author.display_name", "authorships.raw_author_name"),
    ),
    "year": ("year", "publication_year", "published_year"),
    "month": ("month", "published_month"),
    "date": (
        "date",
        "publication_date",
        "publicationdate",
        "published",
        "date_of_publication",
        "issued",
    ),
    "venue": (
        *("venue", "booktitle", "journal", "journaltitle"),
        *("publication_title", "source_title", "conference", "container_title"),
        "primary_location.source.display_name",
    ),
    "url": (
        *("url", "link", "venue_url", "openreview_url", "pdf_url"),
        *("full_text_link", "primary_location.landing_page_url"),
    ),
    "pdf_url": ("pdf_url", "pdf"),
    "doi": ("doi",),
    "arxiv_id": ("arxiv_id", "arxiv", "arxivid", "eprint"),
    "note": ("note", "extra", "number"),
}
_EMPTY = dict.fromkeys(FIELDS, "")
_NAME_PARTS = ("given", "dropping-particle", "non-dropping-particle", "family")
_MISSING = frozenset({"", "n/a", "#n/a", "na", "nan", "null", "none", "-", "—"})
_NO_ABSTRACT = "[No abstract available]"  # As Scopus fills the cell.
_ON_ARXIV = re.compile(r"(?i)arxiv(?:\.org/\w+/|[:. ] ?| preprint arxiv: ?)(\S+)")
_MAY_NAME_ARXIV = ("url", "doi", "venue", "note", "pdf_url")
_ENTITY = re.compile(r"&#?\w+;")
_STYLE_TAG = re.compile(r'</?(?:[bi]|em|su[bp]|span(?: class="nocase")?|jats:\w+)>')
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f]")  # Colour codes and padding.
_INVERTED = re.compile(r"(?:[a-z]+ )*[^ ,]+,[^,]+|[^,]+, ?[^ ,]+")  # A single word on one side.
_NEXT_NAME = re.compile(r",(?! ?(?:[A-Z]\.[ -]?)+(?:,|$))")  # Initials belong to the name before.
_year_and_date = lru_cache(maxsize=4096)(year_and_date)


def to_work(row: Mapping[str, Any]) -> Work:
    """Convert a row to a Work. One without a title is left for the library to count and skip."""
    raw = {name: row[key] for name, key in _columns(tuple(row)) if row[key] not in (None, "")}
    authors = _authors(raw.pop("authors", None))
    if isinstance(raw.get("date"), dict):
        raw["date"] = _csl_date(raw["date"])
    field = _EMPTY | {name: _text(value) for name, value in raw.items()}
    year, date = _year_and_date(field["year"], field["month"], field["date"])
    mention = _ON_ARXIV.search(" ".join(field[name] for name in _MAY_NAME_ARXIV))
    return Work(
        id=field["id"],
        title=field["title"],
        abstract="" if field["abstract"] == _NO_ABSTRACT else field["abstract"],
        authors=authors,
        year=year,
        date=date,
        venue=field["venue"],
        url=field["url"],
        pdf_url=field["pdf_url"] if field["pdf_url"].startswith("http") else "",
        doi=doi_key(field["doi"] or ("doi.org/" in field["url"] and field["url"]) or None),
        arxiv_id=arxiv_key(field["arxiv_id"]) or arxiv_key(mention[1] if mention else None),
    )


@lru_cache(maxsize=64)
def _columns(headings: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each field with each heading that may hold it, the best last."""
    keys = {column_key(heading): heading for heading in headings}
    return [(field, keys[n]) for field, names in FIELDS.items() for n in names[::-1] if n in keys]


def _text(value: object) -> str:
    if value is None or isinstance(value, dict):
        return ""
    text = " ".join(map(_text, value)) if isinstance(value, list) else str(value)
    if "<" in text or "&" in text:  # Most need neither of these.
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _STYLE_TAG.sub("", text))
    if not text.isprintable():
        text = encodable(_UNPRINTABLE.sub("", text))  # JSON can spell half of a surrogate pair.
    text = squeeze(unicodedata.normalize("NFC", text))
    return "" if text[:5].casefold() in _MISSING else text


def _csl_date(date: dict[str, Any]) -> object:
    """The text of a CSL JSON date, which is given in parts or as text."""
    match date.get("date-parts"):
        case [[*parts], *_] if parts:
            return "-".join(map(str, parts))
    return date.get("raw") or date.get("literal")


def _authors(value: object) -> tuple[str, ...]:
    people = value if isinstance(value, list) else _split_names(_text(value))
    return tuple(name for name in map(_name, people) if name not in ("", "others", "et al."))


def _split_names(text: str) -> list[str]:
    """Split a list of authors. A comma separates them too, except in "Surname, Given"."""
    if text.startswith("[") and text.endswith("]"):  # A list, as pandas writes it into a CSV.
        return [name.strip("'\" ") for name in re.split(r"['\"], ?['\"]", text[1:-1])]
    if ";" in text or "|" in text:
        return re.split(r"[;|]", text)
    parts = re.split(r",? (?:and|&) ", text)
    return [n for p in parts for n in ([p] if _INVERTED.fullmatch(p) else _NEXT_NAME.split(p))]


def _name(person: object) -> str:
    if isinstance(person, dict):
        person = (
            person.get("name")
            or person.get("literal")
            or [person.get(part) for part in _NAME_PARTS]
        )
    family, _, given = _text(person).partition(",")
    is_suffix = given.strip(" .") in ("Jr", "Sr")
    return squeeze(f"{family} {given}" if is_suffix else f"{given} {family}")
