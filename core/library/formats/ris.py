"""RIS, as EndNote, Zotero and most databases export it."""

import re
from collections.abc import Iterator
from typing import Any

import rispy  # type: ignore[import-untyped]

from graphmind.core.support.errors import BadInput

FIRST_TAG = re.compile(r"^TY([ \xa0]{1,2})[-–](?!\S)", re.MULTILINE)

# Our name for each field, with rispy's names for the tags that may hold it, best first.
_FIELDS = {
    "title": ("title", "primary_title", "CT", "short_title", "BT"),
    "abstract": ("abstract", "notes_abstract"),
    "authors": ("authors", "first_authors"),
    "year": ("year", "publication_year"),
    "date": ("date", "publication_year", "year"),
    "venue": ("secondary_title", "journal_name", "alternate_title3", "alternate_title2", "BT"),
    "doi": ("doi",),
}
_REPEATED = [*rispy.LIST_TYPE_TAGS, "AB", "N2"]  # An abstract may have a tag for each paragraph.


def ris_rows(text: str, name: str) -> Iterator[dict[str, Any]]:
    text = _with_regular_tags(text)
    records = rispy.loads(text, list_tags=_REPEATED)
    if len(records) != len(FIRST_TAG.findall(text)):
        raise BadInput(f"{name} is cut short: a record lacks its ER line. Export it again.")
    for record in records:
        tagged = {**record.get("unknown_tag", {}), **record}
        row = {f: next(filter(None, map(tagged.get, tags)), None) for f, tags in _FIELDS.items()}
        yield {**row, "url": next(iter(record.get("urls", ())), "")}


def _with_regular_tags(text: str) -> str:
    """Rewrite tags as "TY  -". Some exports have one space, and joined files byte-order marks."""
    first = FIRST_TAG.search(text)
    spaces = len(first[1]) if first else 2
    return re.sub(rf"(?m)^\ufeff?([A-Z][A-Z\d])[ \xa0]{{{spaces},2}}[-–](?!\S)", r"\1  -", text)
