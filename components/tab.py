"""What one browser tab remembers between clicks.

Streamlit drops a running callback at its next `st.session_state[...]` if another click has come
in, as when leaving a field by pressing a link. `to_dict()` is no such stopping point, so whatever
must be saved is read through this module.
"""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, cast

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.support.record import fingerprint

Edits = Literal["graph_edits", "neighbour_edits"]
_this_thread = threading.local()


@dataclass
class Dialog:
    title: str
    body: Callable[[], None]
    address: tuple[str, dict[str, str]] | None = None  # The page that it is open over.


@dataclass
class Tab:
    drawn: Dossier | None = None
    dialog: Dialog | None = None
    notices: list[tuple[str, bool]] = field(default_factory=list)  # Each with whether it failed.
    renewals: Counter[str] = field(default_factory=Counter)
    refused_files: dict[str, str] = field(default_factory=dict)  # Why, by name.
    undoable: tuple[str, Edits, str, int] | None = None  # A message, and paper id and revision.
    canvas_events: int = 0  # The number of the last one that was handled.
    draws: int = 0  # These two tell the browser whether what it sent was taken.
    failures: int = 0


def this_tab() -> Tab:
    """Looked up once a run, since each look at the session's state goes through every widget."""
    run = get_script_run_ctx(suppress_warning=True)
    if run is None or getattr(_this_thread, "run", None) is not run:
        known = st.session_state.to_dict().get("this-tab")
        _this_thread.tab = known or st.session_state.setdefault("this-tab", Tab())
        _this_thread.run = run
    return cast(Tab, _this_thread.tab)


def entered(key: str) -> Any:
    """The value of the widget with this key."""
    return st.session_state.to_dict()[key]


def versioned(name: str, *stored: object) -> str:
    """The key for a form's field that starts afresh when what it shows changes in the store."""
    return f"{name}__{fingerprint(*stored)}"


def mirrored(name: str, stored: object) -> str:
    """The key for a widget that saves each change at once. Give it `stored` as its default.

    Where the two disagree, as after an undo or a refusal, a new key makes it start afresh.
    """
    renewals = this_tab().renewals
    if st.session_state.get(f"{name}__{renewals[name]}", stored) != stored:
        renewals[name] += 1
    return f"{name}__{renewals[name]}"
