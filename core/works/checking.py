"""Decides whether an entry is found, a mismatch, not found or unchecked, by the records given."""

from collections.abc import Sequence
from typing import NamedTuple

from graphmind.core.records.neighbours import FieldDifference, ReferenceCheck, ReferenceField, Work
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import fold, shorten
from graphmind.core.works.comparison import DIFFERENT, SAME, UNSURE, Comparison, shown
from graphmind.core.works.identity import same_work

_NOT_PAPERS = ("book", "thesis", "report", "web")


class Checked(NamedTuple):
    check: ReferenceCheck
    work: Work | None = None  # The record whose abstract may stand for the entry.
    is_settled: bool = False  # It is found, with an abstract, and its identifiers were seen.


def check_entry(entry: Reference, records: Sequence[Work], edition: str = "") -> Checked:
    """Compare an entry with the nearest record. `edition` is the entry's, if it is held in full."""
    check = ReferenceCheck(
        reference_id=entry.id,
        title=entry.title or shorten(entry.raw, 200),
        year=entry.year,
        state="not_found",
        doubtful=entry.doubtful,
    )
    compared = [Comparison(entry, work, _versions(work, records), edition) for work in records]
    meant = [c for c in compared if c.is_meant]
    may_stand_out = not entry.doubtful and entry.kind not in _NOT_PAPERS
    if not meant:
        return Checked(check.but(absent_from=edition if may_stand_out else ""))
    nearest = min(meant, key=_distance)
    work = _with_abstract(nearest.work, records) if nearest.is_same_work else None
    if _is_anonymous(entry):  # The record would name the authors that the entry withholds.
        return Checked(check.withheld("It is anonymous."))
    owner = _owner(nearest, compared)
    if nearest.agreement == SAME and not owner:
        identified = not (entry.arxiv_id or entry.doi) or any(c.shares_identifier for c in meant)
        is_settled = bool(identified and work and work.abstract)
        return Checked(check.but(state="found", note="It agrees with a record."), work, is_settled)
    is_mismatch = bool(owner) or (nearest.agreement == DIFFERENT and may_stand_out)
    differences = nearest.differences(DIFFERENT if is_mismatch else UNSURE)
    if owner and owner is not nearest:
        differences = [*dict.fromkeys([*differences, _foreign_identifier(owner, nearest.work)])]
    check = check.but(
        state="mismatch" if is_mismatch else "unchecked",
        known=nearest.work.but(abstract=""),
        differences=differences,
        id_owner=owner and owner.work.but(abstract=""),
        absent_from=edition if is_mismatch and nearest.fields["venue"] == DIFFERENT else "",
    )
    return Checked(check, work)


def check_without(check: ReferenceCheck, erased: Work) -> ReferenceCheck:
    """The check, with no trace of a work that has been erased."""
    rests_on_it = any(same_work(erased, work) for work in check.works)
    return check.withheld("Its record has been deleted.") if rests_on_it else check


def _versions(work: Work, records: Sequence[Work]) -> list[Work]:
    return [record for record in records if record.id == work.id or same_work(record, work)]


def _distance(comparison: Comparison) -> tuple[int, ...]:
    """Orders the records. Of two that differ alike, one with identifiers to show comes first."""
    total, work = sum(comparison.fields.values()), comparison.work
    unidentified = -bool(work.arxiv_id) - bool(work.doi)
    is_other = comparison.is_another_paper, not comparison.is_same_work
    return *is_other, comparison.remoteness, comparison.agreement, total, unidentified


def _with_abstract(work: Work, records: Sequence[Work]) -> Work:
    """The work's first record with an abstract, and so the library's own before any other."""
    versions = _versions(work, records)
    return next((record for record in versions if record.abstract), versions[0])


def _owner(nearest: Comparison, compared: Sequence[Comparison]) -> Comparison | None:
    """The other paper to which an identifier of the entry belongs, if there is one."""
    return next((each for each in (nearest, *compared) if each.is_another_paper), None)


def _foreign_identifier(owner: Comparison, known: Work) -> FieldDifference:
    cited, owners = shown(owner.entry), shown(owner.work)
    is_arxiv_id = cited["arxiv_id"] and cited["arxiv_id"] == owners["arxiv_id"]
    field: ReferenceField = "arxiv_id" if is_arxiv_id else "doi"
    return FieldDifference(field=field, cited=cited[field], known=shown(known)[field])


def _is_anonymous(entry: Reference) -> bool:
    return any(fold(name).startswith("anon") for name in entry.authors[:1] or entry.raw.split()[:1])
