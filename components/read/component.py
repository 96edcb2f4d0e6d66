"""The reader: a paper with highlights beside their list, in which text can be selected."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from graphmind.components.notices import action
from graphmind.components.tab import entered
from graphmind.components.theme import style_sheet
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.support.record import fingerprint
from graphmind.core.workflows import viewing

Event = dict[str, Any]
_SCRIPTS = ("reader.js", "reader_pages.js", "reader_text.js")


def mount(key: str, on_event: Callable[[Event], object], **data: Any) -> Event | None:
    """Draw the reader, and return what the user just did in it. reader.js describes `data`."""
    component = st.components.v2.component(
        "graphmind_reader",
        css=style_sheet("read/reader"),
        js="".join(Path(__file__).with_name(name).read_text("utf-8") for name in _SCRIPTS),
        isolate_styles=False,  # Browsers differ on selecting text inside a shadow root.
    )
    data["version"] = fingerprint({name: part for name, part in data.items() if name != "selected"})
    apply = action(lambda: on_event(entered(key)["event"]))
    event: Event | None = component(key=key, data=data, on_event_change=apply).get("event")
    return event


def text_of(paper: Paper, marked: Mapping[str, Quote]) -> dict[str, Any]:
    """A paper as text for the reader, with these quotes highlighted under their ids."""
    sections = [
        {
            "heading": section.heading,
            "level": section.level,
            "page": section.page_at(0),
            "stretches": stretches,
        }
        for section, stretches in viewing.text(paper, marked)
    ]
    references = [reference.raw or reference.title for reference in paper.references]
    return {"title": paper.title, "sections": sections, "references": references}
