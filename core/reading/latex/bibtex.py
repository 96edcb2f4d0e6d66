"""References from .bib files, and from the .bbl files that biblatex writes."""

import logging
import re
from collections.abc import Callable, Collection, Iterator

import bibtexparser
from bibtexparser.middlewares.names import split_multiple_persons_names

from graphmind.core.paper import Reference
from graphmind.core.reading.references import YEAR, find_arxiv_id, find_doi

Fields = dict[str, str]
Render = Callable[[str], str]

_ENTRY_START = re.compile(r"@(\w{1,30})\s*[{(]\s*([^,\s=]{1,200})\s*[,=]")
_BBL_FIELD = re.compile(r"\\field\{(\w+)\}\{(.*?)\}%?$|\\verb\{(\w+)\}\s+\\verb (.*)", re.MULTILINE)
_BBL_NAMES = re.compile(
    r"\\name\{(?:author|editor)\}((?:.*\n){1,3000}?)\s*\\(?:name|list|strng|field)"
)
_BBL_PERSON = re.compile(r"family=\{(.*)\},(?:\s*familyi=.*\s*given=\{(.*)\},)?")
_VENUES = (
    "journal",
    "journaltitle",
    "booktitle",
    "school",
    "institution",
    "publisher",
    "howpublished",
)

# A broken entry is reported as a missing key, in the paper's warnings.
logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)


def bib_entries(text: str, wanted: Collection[str] | None) -> Iterator[tuple[str, Fields]]:
    """Only the `wanted` keys (in lower case) are parsed, as shared files hold 80,000 entries."""
    starts = list(_ENTRY_START.finditer(text))
    chosen, seen = [], set()
    for start, end in zip(starts, [*(m.start() for m in starts[1:]), len(text)], strict=False):
        key, kind = start[2].lower(), start[1].lower()
        if kind == "string" or ((wanted is None or key in wanted) and key not in seen):
            seen.add(key if kind != "string" else "")
            chosen.append(_in_braces(text[start.start() : end]))
    for block in bibtexparser.parse_string("\n".join(chosen)).blocks:
        entry = getattr(block, "ignore_error_block", None) or block  # A field given twice.
        if hasattr(entry, "fields"):
            yield entry.key, {f.key.lower(): _unwrapped(str(f.value)) for f in entry.fields[::-1]}


def biblatex_entries(text: str) -> Iterator[tuple[str, Fields]]:
    for entry in text.split("\\entry{")[1:]:
        fields = {m[1] or m[3]: m[2] or m[4] or "" for m in _BBL_FIELD.finditer(entry)}
        if names := _BBL_NAMES.search(entry):
            people = _BBL_PERSON.findall(re.sub(r"\\bibnamedelim\w ?", " ", names[1]))
            fields["author"] = " and ".join(f"{family}, {given}" for family, given in people)
        yield entry.partition("}")[0], fields


def to_reference(key: str, fields: Fields, render: Render) -> Reference:
    def field(*names: str) -> str:
        return render(next((fields[name] for name in names if fields.get(name)), ""))

    people = split_multiple_persons_names(
        " ".join((fields.get("author") or fields.get("editor", "")).split())
    )
    authors = tuple(
        name for person in people if (name := _name(person, render)) not in ("", "others")
    )
    title = ": ".join(
        filter(
            None, (field("title", "booktitle", "note", "howpublished", "url"), field("subtitle"))
        )
    )
    year = re.search(YEAR, fields.get("year", "") + " " + fields.get("date", ""))
    links = " ".join(
        fields.get(name, "") for name in ("journal", "volume", "url", "note", "doi", "booktitle")
    )
    return Reference(
        id=key,
        title=title.removesuffix(".") or key,
        authors=authors,
        year=int(year[0]) if year else None,
        arxiv_id=find_arxiv_id(f"arXiv:{fields.get('eprint', '')} {links}"),
        doi=find_doi(f"{fields.get('doi', '')} ; {links}".replace("\\", "")),
        raw=". ".join(
            filter(
                None,
                (
                    ", ".join(authors) + " et al" * ("others" in people),
                    title,
                    field(*_VENUES),
                    year and year[0],
                ),
            )
        )
        + ".",
    )


def _name(person: str, render: Render) -> str:
    """ "Maaten, Laurens" and "Laurens Maaten" both give the second."""
    parts = (
        [person]
        if person.startswith("{") and person.endswith("}") and "}," not in person
        else person.split(",")
    )
    return render(f"{parts[-1]} {parts[0]}" if len(parts) > 1 else person)


def _in_braces(entry: str) -> str:
    """Drop commented lines, and respell @article(...) with braces."""
    entry = re.sub(r"(?m)^[ \t]*%.*", "", entry).rstrip()
    return re.sub(r"(?s)^(@\w+\s*)\((.*)\)$", r"\1{\2}", entry)


def _unwrapped(value: str) -> str:
    return value[1:-1] if value[:1] == value[-1:] == '"' else value
