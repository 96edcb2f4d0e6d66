"""Puts a reference's check into words, for the reviewer and for the authors.

The words say what was compared and where we looked. They never say that an entry is made up.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from graphmind.core.dossier.rulings import CheckedEntry
from graphmind.core.export.escaping import escape, safe_link
from graphmind.core.records.neighbours import (
    FIELD_NAMES,
    REFERENCE_STATE_NAMES,
    FieldDifference,
    ReferenceCheck,
    ReferenceField,
)
from graphmind.core.support.text import count, listing, shorten
from graphmind.core.works.identifiers import arxiv_id_of
from graphmind.core.works.references import as_work

ENTRIES = "**Entries of the reference list to check**"
MISREAD = "We may have misread this entry, so compare it with the paper."
_IDENTIFIERS = ("doi", "arxiv_id")


def tally(checks: Sequence[ReferenceCheck]) -> str:
    """As in "40 references. Found: 25. Mismatch: 1. Not found: 14."."""
    states = Counter(check.state for check in checks)
    counts = [f"{name}: {states[s]}." for s, name in REFERENCE_STATE_NAMES.items() if states[s]]
    return " ".join([f"{count(len(checks), 'reference')}.", *counts])


def explanation(check: ReferenceCheck) -> str:
    """Why an entry has its state, for the reviewer."""
    doubt = MISREAD if check.doubtful and check.state != "found" else ""
    return " ".join(filter(None, [_finding(check), check.note, doubt]))


def difference_lines(check: ReferenceCheck) -> Iterator[str]:
    for each in check.differences:
        known = f"“{each.known}”" if each.known else "none"
        yield f"{FIELD_NAMES[each.field]}: cited as “{each.cited}”; the record has {known}."


def review_paragraph(entries: Sequence[CheckedEntry]) -> str:
    """Markdown that asks the authors about the entries, but for those that were since found."""
    lines = [f"- {_name(e)}: {_query(e)}" for e in entries if e.check.state != "found"]
    return "\n".join([ENTRIES, "", *lines]) if lines else ""


def _finding(check: ReferenceCheck) -> str:
    if check.id_owner:
        return f"Its identifier belongs to another paper, {check.id_owner.titled}."
    fields = listing([_noun(difference.field) for difference in check.differences])
    if check.state == "mismatch":
        absent = f" It is not among the papers of {check.absent_from}." * bool(check.absent_from)
        return f"It differs from the record in its {fields}.{absent}"
    if check.known:
        return f"The nearest record differs in its {fields}, and may be another version."
    if check.absent_from:
        return (
            f"It is not among the papers of {check.absent_from}, which the library holds in full. "
            "It may be a workshop paper, or have another title there."
        )
    return ""


def _name(entry: CheckedEntry) -> str:
    cited = as_work(entry.reference)
    details = ", ".join(filter(None, [cited.byline, str(cited.year or "")]))
    return escape(f"“{entry.check.title}”" + f" ({details})" * bool(details))


def _query(entry: CheckedEntry) -> str:
    check = entry.check
    if owner := check.id_owner:
        arxiv_id = arxiv_id_of(entry.reference)
        is_arxivs = arxiv_id and arxiv_id == arxiv_id_of(owner)
        identifier = f"arXiv:{arxiv_id}" if is_arxivs else f"the DOI {entry.reference.doi}"
        return escape(f"{identifier} belongs to another paper, {owner.titled}.")
    where = f" among the papers of {check.absent_from}" if check.absent_from else ""
    if check.known:
        gives = listing([_gives(difference) for difference in check.differences])
        link = safe_link(check.known)
        record = f"[the record that I found](<{link}>)" if link else "the record that I found"
        return f"{record} {escape(gives)}." + f" I could not find it{where}." * bool(where)
    return f"I could not find it{where}. Please say where it is published."


def _gives(difference: FieldDifference) -> str:
    noun = _noun(difference.field)
    if difference.field in _IDENTIFIERS and not difference.known:
        return f"does not have the {noun} {difference.cited}"
    if difference.field == "title":
        return f"has the title “{difference.known}”"
    if difference.field == "authors":
        return f"has another list of authors ({shorten(difference.known, 200)})"
    return f"gives the {noun} as {difference.known}"


def _noun(field: ReferenceField) -> str:
    return FIELD_NAMES[field] if field in _IDENTIFIERS else field
