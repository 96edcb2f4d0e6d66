"""References from .bib files, and from the .bbl files that biblatex writes."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from graphmind.core.reading.names import is_cut_short, split_names, without_et_al
from graphmind.core.reading.reference_kinds import kind_of
from graphmind.core.reading.references import MAX_ENTRY_CHARACTERS
from graphmind.core.reading.years import YEAR
from graphmind.core.records.paper import Reference, ReferenceKind
from graphmind.core.support.bibtex import people, read_bibtex
from graphmind.core.support.identifiers import find_arxiv_id, find_doi

Render = Callable[[str], str]

_BBL_FIELD = re.compile(r"^\s?[ \t]*\\(?:field\{(\w+)\}\{(.*)\}|verb\{(\w+)\}\s+\\verb (.*))", re.M)
_BBL_PERSON = re.compile(r"family=\{(.{1,200})\},(?:\s*familyi=.*\s*given=\{(.{1,200})\},)?")
_JUNIOR = re.compile(r", \W*(?:[JS]r|I[IV]+)\W*(?:,|$)")
_KINDS: dict[str, ReferenceKind] = {
    **dict.fromkeys(("book", "inbook", "booklet", "proceedings", "collection"), "book"),
    **dict.fromkeys(("phdthesis", "mastersthesis", "thesis"), "thesis"),
    **dict.fromkeys(("techreport", "report", "manual"), "report"),
    **dict.fromkeys(("software", "dataset"), "web"),
}


@dataclass
class Entry:
    key: str
    fields: dict[str, str]

    def reference(self, render: Render) -> Reference:
        written = people(self._first("author editor"))
        et_al = any(map(is_cut_short, written))
        names = (name for each in written for name in _names(without_et_al(each), render))
        authors = tuple(filter(None, names))
        title = render(self._first("title booktitle note howpublished url")).removesuffix(".")
        if subtitle := render(self._first("subtitle")):
            title = f"{title}: {subtitle}"
        year = re.search(YEAR, self._all("year date"))
        byline = ", ".join(authors) + " et al" * et_al
        venue = render(self._first("journal journaltitle booktitle"))
        source = venue or render(self._first("school institution publisher"))
        details = self._all("archiveprefix eprinttype howpublished url note publisher")
        links = re.sub(r"[\\{}]", "", self._all("doi journal volume url note booktitle"))
        arxiv_id, doi = find_arxiv_id(f"arXiv:{self._first('eprint')} {links}"), find_doi(links)
        shown = [byline, title, source, year[0] if year else ""]
        if arxiv_id and arxiv_id not in f"{source} {doi}":
            shown.append(f"arXiv:{arxiv_id}")
        return Reference(
            id=self.key,
            title=title or self.key,
            authors=authors,
            year=int(year[0]) if year else None,
            arxiv_id=arxiv_id,
            doi=doi,
            venue=venue,
            et_al=et_al,
            kind=_KINDS.get(self._first("entrytype")) or kind_of(venue, details),
            doubtful=not self._first("title"),
            raw=". ".join(filter(None, [*shown, doi and f"doi:{doi}"])) + ".",
        )

    def _first(self, names: str) -> str:
        values = (self.fields[name] for name in names.split() if self.fields.get(name))
        return next(values, "")[:MAX_ENTRY_CHARACTERS]

    def _all(self, names: str) -> str:
        return " ; ".join(map(self._first, names.split()))


Entries = dict[str, Entry]  # By key in lower case, as BibTeX matches them.


def read_bib(text: str, wanted: Collection[str] | None) -> Entries:
    """The `wanted` entries. Of two with one key the first counts, and a broken one is left out."""
    entries: Entries = {}
    for key, fields in read_bibtex(text, wanted).entries:
        escaped = {name: _escaped(value) for name, value in fields.items()}
        entries.setdefault(key.lower(), Entry(key, escaped))
    return entries


def read_biblatex_bbl(text: str) -> Entries:
    entries = {}
    for source in text.split("\\entry{")[1:]:
        key = source.partition("}")[0]
        fields = {m[1] or m[3]: m[2] or m[4] or "" for m in _BBL_FIELD.finditer(source)}
        names = "".join(source.split("\\name{")[1:2])  # Authors come first, if there are any.
        persons = _BBL_PERSON.findall(re.sub(r"\\bibnamedelim\w ?", " ", names))
        fields["author"] = " and ".join(f"{family}, {given}" for family, given in persons)
        fields["author"] += " and others" * ("\\true{moreauthor}" in source)
        fields["entrytype"] = source.partition("}{")[2].partition("}")[0]
        entries[key.lower()] = Entry(key, fields)
    return entries


def _names(person: str, render: Render) -> Sequence[str]:
    """One name with its surname last, or several where commas were typed in place of "and"."""
    is_organisation = person.startswith("{") and person.endswith("}") and "}," not in person
    family, *rest = [person] if is_organisation else person.split(",")
    if len(rest) > 1 and not _JUNIOR.search(person):
        return split_names(render(person))
    return [render(" ".join([*rest[-1:], family]))]


def _escaped(value: str) -> str:
    """Escape each bare %, which in a field is a per cent sign and not a comment."""
    return re.sub(r"(?<!\\)%", r"\\%", value)
