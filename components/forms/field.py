"""The one kind of free-text field that saves: as the user types, and never over another tab."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import streamlit as st

from graphmind.components.forms.scripts import script
from graphmind.core.support.record import fingerprint
from graphmind.core.workflows import saving
from graphmind.core.workflows.saving import Entry, Field


@dataclass(frozen=True)
class RulingButtons:
    """The choices before a field's text. Clicking the chosen one again leaves it chosen."""

    label: str
    names: Mapping[Any, str]
    undo: str  # The label of the button that takes a ruling back.
    aside: str | None = None  # A choice that is offered apart, while there is no ruling.


def saved_field(
    label: str,
    field: Field,
    stored: Entry,
    *,
    key: str = "",
    lines: int = 1,
    placeholder: str = "",
    caption: bool = False,
    ruling: RulingButtons | None = None,
    suggestions: Mapping[str, str] | None = None,
) -> None:
    """Draw a field that grows from `lines` lines. Each suggestion is a text, with its meaning.

    `caption` shows the label, which otherwise only screen readers get. `key` is for a page that
    may show one field twice.
    """
    component = st.components.v2.component(
        "graphmind_field", js=script("saving", "field"), isolate_styles=False
    )
    view = f"field-{fingerprint(field.key, key)}"
    data = {
        "view": view,
        "key": field.key,
        "field": field.model_dump(mode="json"),
        "state": saving.state_of(field, stored).model_dump(mode="json"),
        "label": label,
        "caption": caption,
        "lines": lines,
        "placeholder": placeholder,
        "ruling": ruling and asdict(ruling),
        "suggestions": dict(suggestions or {}),
    }
    component(key=view, data=data)
