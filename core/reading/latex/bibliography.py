"""The references of a LaTeX paper, from whichever of .bib, .bbl and inline list it has."""

import posixpath
import re
from collections.abc import Callable, Sequence

from graphmind.core.paper import Reference
from graphmind.core.reading.latex.bibtex import (
    Fields,
    Render,
    bib_entries,
    biblatex_entries,
    to_reference,
)
from graphmind.core.reading.latex.marks import BibItem, Document
from graphmind.core.reading.latex.project import Project
from graphmind.core.reading.names import looks_like_names, split_names
from graphmind.core.reading.references import YEAR, parse_reference

MAX_REFERENCES = 5_000


def collect_references(
    project: Project, document: Document, cited: Sequence[str], render: Render
) -> dict[str, Reference]:
    """By key in lower case: the cited ones in order, then any that are only printed.

    A .bib entry is preferred, since its fields need no guessing.
    """
    listed = [key.lower() for key in (*cited, *document.uncited, *document.bib_items)]
    entries = _from_bib_files(project, document, None if "*" in listed else set(listed))
    if not entries or set(map(str.lower, cited)) - entries.keys() - {
        k.lower() for k in document.bib_items
    }:
        entries = _from_bbl_file(project, render) | entries
    items = {key.lower(): (key, item) for key, item in document.bib_items.items()}
    is_stale = bool(entries) and "*" not in listed  # A .bbl may be older than the .bib beside it.
    found = {}
    for key in list(dict.fromkeys([*listed, *(() if is_stale else (*entries, *items))]))[
        :MAX_REFERENCES
    ]:
        if key in entries:
            found[key] = to_reference(*entries[key], render)
        elif key in items:
            found[key] = _from_item(*items[key])
    return found


def _from_bib_files(
    project: Project, document: Document, wanted: set[str] | None
) -> dict[str, tuple[str, Fields]]:
    paths = [path for name in document.bib_files if (path := project.find(name, ".bib"))]
    if document.bib_files and not paths:  # Renamed or moved since the paper named it.
        paths = project.tree.ending(".bib")[:10]
    text = "\n".join(project.text(path) for path in dict.fromkeys(paths))
    entries = {key.lower(): (key, fields) for key, fields in bib_entries(text, wanted)}
    if parents := {fields.get("crossref", "").lower() for _, fields in entries.values()} - {""}:
        inherited = {key.lower(): fields for key, fields in bib_entries(text, parents)}
        for _, fields in entries.values():
            for name, value in inherited.get(fields.get("crossref", "").lower(), {}).items():
                fields.setdefault(name, value)
    return entries


def _from_bbl_file(project: Project, render: Callable[[str], str]) -> dict[str, tuple[str, Fields]]:
    """Rendering BibTeX's .bbl adds its items to the document. biblatex's holds fields."""
    own = project.tree.find(posixpath.splitext(project.main)[0] + ".bbl")
    beside = [
        p
        for p in project.tree.ending(".bbl")
        if posixpath.dirname(p) == posixpath.dirname(project.main)
    ]
    if not (path := own or next(iter(beside), None)):
        return {}
    text = project.source(path)
    if "\\entry{" in text:
        return {key.lower(): (key, fields) for key, fields in biblatex_entries(text)}
    render(text)
    return {}


def _from_item(key: str, item: BibItem) -> Reference:
    blocks = [block for block in item.blocks if block]
    reference = parse_reference(" ".join(blocks), key)
    names = re.sub(rf"[ ,(]*{YEAR}[a-z]?\)?\.?$", "", blocks[0]) if blocks else ""
    if len(blocks) > 1 and looks_like_names(names.rstrip(":")):
        # \newblock fences the title, which may hold full stops. A book's block goes on to its date.
        title = re.sub(
            rf"(?:, (?:volume|pages|chapter) .*|, (?:\w+ )?{YEAR}[a-z]?)?[.,]?$", "", blocks[1]
        )
        if len(blocks) > 2 and not re.match(r"(?i)url |http|in ", title):
            reference = reference.but(title=title.strip("“”,"), authors=split_names(names))
    year = re.search(YEAR, item.label)
    return reference.but(
        title=item.title.strip("“”,.") or reference.title or key,
        year=int(year[0]) if year else reference.year,
    )
