"""An entry of the reference list beside the record that it was compared with."""

from collections.abc import Collection, Sequence

from markupsafe import Markup

from graphmind.components.text import joined, markup
from graphmind.components.widgets import link
from graphmind.core.records.neighbours import FIELD_NAMES, ReferenceCheck, ReferenceField, Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import fold
from graphmind.core.works.authors import match_authors
from graphmind.core.works.comparison import shown

_NAMES_SHOWN = 20


def two_records(entry: Reference, check: ReferenceCheck, known: Work) -> Markup:
    """A table with a row for each field. A field that differs has a sign, and its words marked."""
    cited, recorded = shown(entry), shown(known)
    differing = {difference.field for difference in check.differences}

    def row(field: ReferenceField) -> Markup:
        cells: Sequence[str] = cited[field], recorded[field]
        if field == "authors":
            cells = _authors(entry, known, field in differing)
        elif field in differing:
            cells = _words(*cells), _words(*reversed(cells))
        sign = markup(' <abbr title="Differs">≠</abbr>') if field in differing else ""
        template = '<tr><th scope="row">{}{}</th><td dir="auto">{}</td><td dir="auto">{}</td></tr>'
        return markup(template, FIELD_NAMES[field], sign, *(cell or "—" for cell in cells))

    is_owner = check.id_owner == known
    heading = link("The paper with that identifier" if is_owner else "The record", known.link)
    return markup(
        '<table class="gm-records"><thead><tr><td></td><th scope="col">As cited</th>'
        '<th scope="col">{}</th></tr></thead><tbody>{}</tbody></table>',
        heading,
        joined([row(field) for field in FIELD_NAMES if cited[field] or recorded[field]]),
    )


def _words(text: str, other: str) -> Markup:
    """The text, with each word marked that the other lacks."""
    theirs = set(map(fold, other.split()))
    return _marked(text.split(), {word for word in text.split() if fold(word) not in theirs}, " ")


def _authors(entry: Reference, known: Work, differ: bool) -> tuple[Markup, Markup]:
    match = match_authors(entry, known)
    odd = {*match.added, *match.missing, *(name for pair in match.renamed for name in pair)}

    def listed(names: Sequence[str], is_cut: bool) -> Markup:
        end = " et al." if is_cut or len(names) > _NAMES_SHOWN else ""
        return _marked(names[:_NAMES_SHOWN], odd if differ else (), ", ") + end

    return listed(entry.authors, entry.et_al), listed(known.authors, False)


def _marked(parts: Sequence[str], odd: Collection[str], separator: str) -> Markup:
    return joined([markup("<mark>{}</mark>", p) if p in odd else p for p in parts], separator)
