"""Checks a reference list against the sources, asking each only for what is still open."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from graphmind.core.records.neighbours import ReferenceCheck, Work
from graphmind.core.records.paper import Reference, ReferenceKind
from graphmind.core.sources.base import Source, answered_before
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.text import listing
from graphmind.core.works.checking import Checked, check_entry
from graphmind.core.works.screen import Screen
from graphmind.core.works.venues import editions_named

_NOT_EXPECTED: dict[ReferenceKind, str] = {
    "book": "Books",
    "thesis": "Theses",
    "report": "Reports",
    "web": "Web pages and software",
}


class CheckedList(NamedTuple):
    entries: list[Checked]  # One for each reference, in order.
    outages: list[str]  # What each source that was down said.


@dataclass
class _Inquiry:
    """One entry, and what the sources have said of it so far."""

    entry: Reference
    edition: str  # The one that the entry names, if a source holds all of it.
    records: list[Work] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.checked = check_entry(self.entry, [], self.edition)

    @property
    def is_open(self) -> bool:
        return bool(self.entry.title) and not self.checked.is_settled

    def add(self, records: Sequence[Work]) -> None:
        if records:
            self.records += records
            self.checked = check_entry(self.entry, self.records, self.edition)

    def outcome(self) -> Checked:
        check = self.checked.check
        return Checked(self._unfound(check)) if check.state == "not_found" else self.checked

    def _unfound(self, check: ReferenceCheck) -> ReferenceCheck:
        """Says where we looked. Without a whole answer, an entry is unchecked."""
        looked = f"Looked for in: {listing(self.asked)}." if self.asked else ""
        if not self.entry.title:
            return check.but(state="unchecked", absent_from="", note="No title was read.")
        if check.absent_from or (self.asked and not self.failed):
            kind = _NOT_EXPECTED.get(self.entry.kind)
            return check.but(note=f"{looked} {kind} are not expected there." if kind else looked)
        why = f"{listing(self.failed)} did not answer." if self.failed else "No source was asked."
        return check.but(state="unchecked", note=f"{looked} {why}".strip())


def check_references(references: Sequence[Reference], sources: Sequence[Source]) -> CheckedList:
    usable = [source for source in sources if source.skip_reason() is None]
    named = [editions_named(entry.venue, entry.year) for entry in references]
    wanted = set[tuple[str, int]]().union(*named)
    held = {edition for source in usable if wanted for edition in source.held_in_full(wanted)}
    inquiries = [
        _Inquiry(entry, "{} {}".format(*min(editions)) if editions and editions <= held else "")
        for entry, editions in zip(references, named, strict=True)
    ]
    outages = [_ask(source, [each for each in inquiries if each.is_open]) for source in usable]
    return CheckedList([each.outcome() for each in inquiries], list(filter(None, outages)))


def discreet(check: ReferenceCheck, screen: Screen) -> ReferenceCheck:
    """The check, unless its record may be the paper itself, and so would name the authors."""
    if any(map(screen.is_version, check.works)):
        return check.withheld("It may be a version of this paper, so its record is not shown.")
    return check


def _ask(source: Source, inquiries: Sequence[_Inquiry]) -> str:
    """Add a source's records to the inquiries. Returns its message if it was down."""
    message = ""
    try:
        answers = source.records([each.entry for each in inquiries]) if inquiries else []
    except ServiceUnavailable as outage:
        answers, message = [[work] if work else [] for work in answered_before(outage)], str(outage)
    for inquiry in inquiries:
        (inquiry.failed if message else inquiry.asked).append(source.name)
    for inquiry, records in zip(inquiries, answers, strict=False):
        inquiry.add(records)
    return message
