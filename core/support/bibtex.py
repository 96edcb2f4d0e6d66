"""The entries of a .bib file, for a paper's references and for the library. Values stay LaTeX."""

import logging
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

import bibtexparser
from bibtexparser.middlewares.names import split_multiple_persons_names

from graphmind.core.support.text import squeeze

_LONGEST_ENTRY = 100_000  # Characters, with the abstract that reference managers add.
_OF_THE_VOLUME = ("doi", "url", "eprint", "abstract")
_COMMENTED_LINE = re.compile(r"^[ \t]*%.*", re.MULTILINE)
_START = re.compile(
    r"@(?<![\w\\]@)(?P<kind>[A-Za-z]{3,30})\s*+(?P<opening>[{(])\s*+"
    r"(?:(?P<key>[^,={}\n]{0,200}+)\s*+,|(?=(?P<name>[^,\s=]{1,200}+)\s*+=)|)"
)
_STRUCTURE = re.compile(r'\\[%#"]|[{}"%#=\n]')


class Entry(NamedTuple):
    key: str
    fields: dict[str, str]  # By name in lower case. "entrytype" holds the type, as in "book".


class BibFile(NamedTuple):
    entries: list[Entry]
    broken_lines: list[int]  # Where the entries start that could not be read.


def read_bibtex(text: str, wanted: Collection[str] | None = None) -> BibFile:
    """Resolve comments, @string, # and crossref.

    A shared file can hold 80,000 entries, so `wanted` may name the keys to read, in lower case.
    """
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # Callers name what is broken.
    text = _COMMENTED_LINE.sub("", text)
    own = _read(text, wanted)
    names = {entry.fields.get("crossref", "").lower() for entry in own.entries} - {""}
    parents = {e.key.lower(): e.fields for e in _read(text, names).entries} if names else {}
    for _, fields in own.entries:
        fields.update(_inherited(parents.get(fields.get("crossref", "").lower(), {})) | fields)
    return own


def people(field: str) -> list[str]:
    """The names in an author or editor field, each as it is written."""
    return list(split_multiple_persons_names(squeeze(field)))


def _inherited(volume: dict[str, str]) -> dict[str, str]:
    """What a paper takes from its volume. The volume's DOI would make all its papers one work."""
    shared = {name: value for name, value in volume.items() if name not in _OF_THE_VOLUME}
    return {"booktitle": volume["title"], **shared} if "title" in volume else shared


def _read(text: str, wanted: Collection[str] | None) -> BibFile:
    found, strings, line = BibFile([], []), dict[str, str](), 1
    starts = list(_START.finditer(text))
    offsets = [0, *(start.start() for start in starts), len(text)]
    for index, start in enumerate(starts):
        line += text.count("\n", offsets[index], start.start())
        kind, key = start["kind"].lower(), (start["key"] or "").strip()
        unwanted = kind != "string" and wanted is not None and key.lower() not in wanted
        if unwanted or kind in ("comment", "preamble"):
            continue
        body = text[start.end() : offsets[index + 2]][:_LONGEST_ENTRY]
        fields = _fields(body, start["opening"], strings)
        if fields is None:
            found.broken_lines.append(line)
        elif kind == "string":
            strings |= fields
        else:
            found.entries.append(Entry(key, fields | {"entrytype": kind}))
    return found


def _fields(body: str, opening: str, strings: dict[str, str]) -> dict[str, str] | None:
    """The fields of one entry, from the text after its key. The first of two alike counts."""
    first, *commented = _split_outside_values(body, "%")
    source = first + "".join(part.partition("\n")[2] for part in commented)
    blocks = bibtexparser.parse_string(f"@entry{opening}key,{source}", parse_stack=[]).blocks
    entry = getattr(blocks[0], "ignore_error_block", None) or blocks[0]
    if not hasattr(entry, "fields") or any(_lacks_comma(field.value) for field in entry.fields):
        return None
    # A note without its % sign runs into the name of the field after it.
    names = ("".join(field.key.lower().split()[-1:]) for field in entry.fields)
    values = (_value(field.value, strings) for field in entry.fields)
    return dict(reversed(list(zip(names, values, strict=True))))


def _lacks_comma(written: str) -> bool:
    """Whether a value has swallowed the next field."""
    return len(list(_split_outside_values(written, "="))) > 1


def _value(written: str, strings: dict[str, str]) -> str:
    parts = [part.strip() for part in _split_outside_values(written, "#")]
    joined = (p[1:-1] if p.startswith(("{", '"')) else strings.get(p.lower(), p) for p in parts)
    return "".join(joined)[:_LONGEST_ENTRY]


def _split_outside_values(text: str, mark: str) -> Iterator[str]:
    """Split at each `mark` that is not within braces, quotes or a comment."""
    depth, quoted, in_comment, start = 0, False, False, 0
    for match in _STRUCTURE.finditer(text) if mark in text else ():
        token = match[0]
        if in_comment:
            in_comment = token != "\n"
        elif token in "{}":
            depth += 1 if token == "{" else -1
        elif token == '"' and depth == 0:
            quoted = not quoted
        elif token == mark and depth == 0 and not quoted:
            yield text[start : match.start()]
            start, in_comment = match.end(), mark == "%"
    yield text[start:]
