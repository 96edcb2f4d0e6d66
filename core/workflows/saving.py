"""Saving a field while the user types. Every write names the version that it was based on.

A write based on an outdated version overwrites nothing. It is kept beside the stored one as a
rival, until the user chooses between them.
"""

from abc import abstractmethod
from collections.abc import Callable
from threading import Lock
from typing import Literal, NamedTuple

from pydantic import computed_field

from graphmind.core.chair.importing.confidential import holds_confidential
from graphmind.core.store import unsaved
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import Record, fingerprint

MAX_CHARACTERS = 200_000
TOO_LONG = f"This text is over the limit of {MAX_CHARACTERS:,} characters."


class Entry(Record):
    """What a field holds. A ruling and its reason are one entry, as they are one decision."""

    text: str = ""
    choice: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def version(self) -> str:
        return fingerprint(self.text, self.choice)


class Address(Record):
    """One place that the user types into."""

    paper_id: str | None = None

    @property
    @abstractmethod
    def key(self) -> str:
        """Tells it from every other."""


class FormField(Address):
    """A field of a form. Each tab's text is kept for it as a draft, until the form is sent."""

    kind: Literal["form"] = "form"
    name: str

    @property
    def key(self) -> str:
        return f"form/{self.paper_id or ''}/{self.name}"


class Field(Address):
    """A field whose text is in force as soon as it is typed."""

    @abstractmethod
    def read(self) -> Entry: ...

    @abstractmethod
    def change(self, change: Callable[[Entry], Entry]) -> Entry:
        """Read and write in one transaction. Returns the entry as it is then stored."""


class Write(Record):
    writer: str  # One field in one tab.
    number: int  # Counts that writer's writes, which may arrive out of order.
    base: str
    entry: Entry
    settles: tuple[str, ...] = ()  # The versions of rivals that the user has decided about.


class FieldState(Record):
    stored: Entry
    rivals: dict[str, Entry]  # By writer.


class _Last(NamedTuple):
    number: int
    base: str
    stored: str  # The version that it led to. Empty if it was refused.


_saving = Lock()
_last_writes: dict[str, _Last] = {}


def state_of(field: Address, stored: Entry) -> FieldState:
    kept = unsaved.kept(Workspace(), field.key)
    rivals = {w: Entry.model_validate_json(entry) for key, w, entry in kept if key == field.key}
    return FieldState(stored=stored, rivals=rivals)


def save(field: Field | FormField, write: Write) -> FieldState | None:
    """Store an entry, or keep it as a rival. None if a later write of this writer came first."""
    if len(write.entry.text) > MAX_CHARACTERS:
        raise BadInput(TOO_LONG)
    with _saving:
        last = _last_writes.get(write.writer)
        if last and last.number > write.number:
            return None
        if isinstance(field, FormField):
            stored, done = Entry(), not write.entry.text or holds_confidential(write.entry.text)
        else:
            stored, done = _store(field, write, last)
        _last_writes[write.writer] = _Last(write.number, write.base, stored.version if done else "")
        if not done:
            entry = write.entry.model_dump_json()
            unsaved.keep(Workspace(), field.paper_id, field.key, write.writer, entry)
        over = [
            writer
            for writer, rival in state_of(field, stored).rivals.items()
            if (done if writer == write.writer else rival.version in write.settles)
        ]
        if over:
            unsaved.discard(Workspace(), field.key, over)
        return state_of(field, stored)


def drafts(paper_id: str | None) -> list[tuple[str, Entry]]:
    """What was typed into the forms of a paper, or of no paper, by name. The newest first."""
    prefix = FormField(paper_id=paper_id, name="").key
    kept = reversed(unsaved.kept(Workspace(), prefix))
    return [(key.removeprefix(prefix), Entry.model_validate_json(entry)) for key, _, entry in kept]


def _store(field: Field, write: Write, last: _Last | None) -> tuple[Entry, bool]:
    """The entry that is stored afterwards, and whether the write was accepted."""
    replaceable, accepted = {write.base, write.entry.version}, False
    # A closing tab cannot wait for the answer to its previous write, and so for a new base.
    if last and last.stored and last.base == write.base:
        replaceable.add(last.stored)

    def replace(stored: Entry) -> Entry:
        nonlocal accepted
        accepted = stored.version in replaceable
        return write.entry if accepted else stored

    return field.change(replace), accepted
