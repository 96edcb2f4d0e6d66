"""The references of a LaTeX paper, from whichever of .bib, .bbl and inline list it has."""

import re
from collections.abc import Sequence
from posixpath import dirname, splitext

from graphmind.core.reading.latex import bibtex
from graphmind.core.reading.latex.marks import BibItem, Document
from graphmind.core.reading.latex.project import Project
from graphmind.core.reading.names import looks_like_names, split_names
from graphmind.core.reading.references import MAX_REFERENCES, parse_reference
from graphmind.core.reading.years import YEAR
from graphmind.core.records.paper import Reference
from graphmind.core.support.errors import BadInput

_DATE_AT_END = re.compile(rf"[ ,(]{{0,3}}{YEAR}[a-z]?\)?\.?$")
_AFTER_TITLE = re.compile(rf"(?:, (?:volume|pages|chapter) .*|, (?:\w+ )?{YEAR}[a-z]?\.?|[.,])$")


def collect_references(
    project: Project, document: Document, cited: Sequence[str], render: bibtex.Render
) -> dict[str, Reference]:
    """By key in lower case: the cited ones in order, then any that are only printed.

    A .bib entry is preferred, since its fields need no guessing and a .bbl beside it may be stale.
    """
    keys = [key.lower() for key in (*cited, *document.uncited, *document.bib_items)]
    entries = _from_bib_files(project, document, None if "*" in keys else set(keys))
    lists_everything = "*" in keys or not entries
    if set(keys) - {"*", *entries, *map(str.lower, document.bib_items)} or not entries:
        entries = _from_bbl_file(project, render) | entries
    items = {key.lower(): item for key, item in document.bib_items.items()}
    if lists_everything:
        keys += [*entries, *items]
    known = [key for key in dict.fromkeys(keys) if key in entries or key in items]
    if len(known) > MAX_REFERENCES:
        raise BadInput(
            f"{project.name} lists more than {MAX_REFERENCES:,} references. "
            "Remove \\nocite{*}, or the entries that are not cited."
        )
    return {
        key: entries[key].reference(render) if key in entries else _from_item(items[key])
        for key in known
    }


def _from_bib_files(
    project: Project, document: Document, wanted: set[str] | None
) -> bibtex.Entries:
    paths = [path for name in document.bib_files if (path := project.find(name, ".bib"))]
    if document.bib_files and not paths:  # Renamed or moved since the paper named it.
        paths = project.tree.ending(".bib")[:10]
    return bibtex.read_bib("\n".join(map(project.text, dict.fromkeys(paths))), wanted)


def _from_bbl_file(project: Project, render: bibtex.Render) -> bibtex.Entries:
    """The entries of biblatex's .bbl. BibTeX's is rendered, adding its items to the document."""
    beside = (
        path for path in project.tree.ending(".bbl") if dirname(path) == dirname(project.main)
    )
    path = project.tree.find(splitext(project.main)[0] + ".bbl") or next(beside, None)
    text = project.source(path) if path else ""
    if "\\entry{" in text:
        return bibtex.read_biblatex_bbl(text)
    render(text)
    return {}


def _from_item(item: BibItem) -> Reference:
    blocks = [block for block in item.blocks if block]
    reference = parse_reference(" ".join(blocks), item.key)
    if len(blocks) > 2 and not re.match(r"(?i)url |http|in ", blocks[1]):
        names = _DATE_AT_END.sub("", blocks[0]).rstrip(":")
        if looks_like_names(names):  # \newblock fences the title, even one with full stops.
            title = _AFTER_TITLE.sub("", blocks[1])
            reference = reference.but(title=title, authors=split_names(names))
    title = (item.title or reference.title or item.key).rstrip(",.")
    year = re.search(YEAR, item.label)
    return reference.but(
        title=re.sub("^“([^“”]*?)[,.]?”$", r"\1", title),
        year=int(year[0]) if year else reference.year,
    )
