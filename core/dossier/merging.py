"""Three-way merge of the reviewer's choices, so that two tabs may change different things."""

from typing import Any

from graphmind.core.dossier.choices import Choices
from graphmind.core.dossier.history import History
from graphmind.core.support.errors import Conflict
from graphmind.core.support.record import Record


def merge(base: Choices, mine: Choices, theirs: Choices) -> Choices:
    """Apply the change from `base` to `mine` to `theirs`. Raises Conflict where they overlap."""
    merged: Choices = _merge(base, mine, theirs)
    return merged


def _merge(base: Any, mine: Any, theirs: Any) -> Any:
    kinds = {type(base), type(mine), type(theirs)}
    if base in (mine, theirs) or mine == theirs:
        return _whole(base, mine, theirs)
    if isinstance(base, History):
        return theirs.then(_merge(base.now, mine.now, theirs.now))
    if isinstance(base, Record) and len(kinds) == 1:
        fields = {
            name: _merge(old, getattr(mine, name), getattr(theirs, name)) for name, old in base
        }
        return base.but(**fields)
    if kinds == {dict}:
        return _entries(base, mine, theirs)
    if kinds == {tuple}:
        keyed = ({_subject(item): item for item in items} for items in (base, mine, theirs))
        return tuple(_entries(*keyed).values())
    return _whole(base, mine, theirs)


def _entries(base: dict[Any, Any], mine: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any]:
    """Each entry is taken whole from one side: a ruling is never joined to another's reason."""
    merged = {key: _whole(base.get(key), mine.get(key), theirs.get(key)) for key in theirs | mine}
    return {key: value for key, value in merged.items() if value is not None}


def _whole(base: Any, mine: Any, theirs: Any) -> Any:
    if mine == base:
        return theirs
    if theirs in (base, mine):
        return mine
    raise Conflict(
        "The same thing was changed in another tab, so your last change was not saved. "
        "The page now shows the current version, and keeps what you typed."
    )


def _subject(item: Any) -> Any:
    """What an item of a list is about: its claim, work or reference, or else itself."""
    names = ("claim", "work", "reference")
    about = next((getattr(item, name) for name in names if hasattr(item, name)), item)
    return getattr(about, "id", about)
