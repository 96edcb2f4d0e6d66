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


def check_entry(entry: Reference, records: Sequence[Work], edition: str = "") -> Checked:
    """Compare an entry with the nearest record. `edition` is the entry's, if it is held in full."""
    check = ReferenceCheck(
        reference_id=entry.id,
        title=entry.title or shorten(entry.raw, 200),
        year=entry.year,
        state="not_found",
        doubtful=entry.doubtful,
    )
    compared = [
        Comparison(entry, work, [v for v in records if v.id == work.id and v is not work], edition)
        for work in records
    ]
    meant = [c for c in compared if c.is_meant]
    may_stand_out = not entry.doubtful and entry.kind not in _NOT_PAPERS
    if not meant:
        return Checked(check.but(absent_from=edition if may_stand_out else ""))
    nearest = min(meant, key=_distance)
    same = [c.work for c in sorted(meant, key=_distance) if c.is_same_work]
    work = _with_abstract(same, records) if nearest.is_same_work else None
    if _is_anonymous(entry):  # The record would name the authors that the entry withholds.
        return Checked(check.withheld("It is anonymous."))
    owner = _owner(nearest, compared)
    if nearest.agreement == SAME and not owner:
        return Checked(check.but(state="found"), work)
    is_mismatch = bool(owner) or (nearest.agreement == DIFFERENT and may_stand_out)
    differences = nearest.differences(DIFFERENT if is_mismatch else UNSURE)
    if owner and owner is not nearest:
        differences = [*dict.fromkeys([*differences, _foreign_identifier(owner, nearest.work)])]
    check = check.but(
        state="mismatch" if is_mismatch else "unchecked",
        known=nearest.work.but(abstract=""),
        differences=differences,
        id_owner=owner and owner.work.but(abstract=""),
    )
    return Checked(check, work)


def check_without(check: ReferenceCheck, erased: Work) -> ReferenceCheck:
    """The check, with no trace of a work that has been erased."""
    rests_on_it = any(same_work(erased, work) for work in check.works)
    return check.withheld("Its record has been deleted.") if rests_on_it else check


def _distance(comparison: Comparison) -> tuple[bool, bool, int, int]:
    total = sum(comparison.fields.values())
    return comparison.is_another_paper, not comparison.is_same_work, comparison.agreement, total


def _with_abstract(same: Sequence[Work], records: Sequence[Work]) -> Work:
    """The nearest work with an abstract, in its first record, which merges its versions."""
    alike = (work for work in same if work.abstract and same_work(work, same[0]))
    id_ = next(alike, same[0]).id
    return next(work for work in records if work.id == id_)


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
