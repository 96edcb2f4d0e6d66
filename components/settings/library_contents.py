"""Where the library's works came from, and removing them."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.text import html, prose
from graphmind.components.widgets import eyebrow, subheading
from graphmind.core.records.neighbours import Work
from graphmind.core.support.text import count
from graphmind.core.workflows import library
from graphmind.core.works.dates import when

LISTED = 8  # More go into a box that scrolls.


def library_contents(busy: bool) -> None:
    if not (imports := library.imports()):
        return
    with st.container(border=True):
        subheading("Remove works")
        words = st.text_input(
            "Find a work", placeholder="Words of its title, or its id", key="library-search"
        ).strip()
        if words and not _works(library.titled(words, LISTED), "found", busy):
            prose("The library has no such work.", muted=True)
        eyebrow("Imports")
        with st.container(height=400 if len(imports) > LISTED else "content", border=False):
            for entry in reversed(imports):
                size = count(entry.works, "paper")
                _row(
                    entry.name,
                    f"{size}, last imported {entry.day}" if entry.day else size,
                    f"import-{entry.id}",
                    "Its papers are erased. Those that another import also listed stay, "
                    "without what this one changed in them.",
                    partial(library.remove_import, entry.id),
                    busy,
                )
        if works := library.with_full_text():
            eyebrow("Works with a full text")
            with st.container(height=400 if len(works) > LISTED else "content", border=False):
                _works(works, "full-text", busy)


def _works(works: list[Work], key: str, busy: bool) -> bool:
    for work in works:
        remove = partial(library.remove_works, [work.id])
        effect = "It is erased, with its full text if it has one."
        _row(work.title, when(work), f"{key}-{work.id}", effect, remove, busy)
    return bool(works)


def _row(
    name: str, detail: str, key: str, effect: str, remove: Callable[[], int], busy: bool
) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        html('<p dir="auto">{}</p><p class="gm-muted gm-small">{}</p>', name, detail)
        dialog_button(
            "Remove",
            "Remove from the library",
            partial(_confirm, name, effect, remove),
            key=f"remove-{key}",
            type="tertiary",
            icon=":material/delete:",
            disabled=busy,
        )


def _confirm(name: str, effect: str, remove: Callable[[], int]) -> None:
    def confirmed() -> None:
        library.start_removal(remove)
        close_dialog()

    subheading(name)
    prose(f"{effect} Assessments that were made before keep what they quoted.")
    with st.container(horizontal=True):
        st.button("Remove for good", type="primary", on_click=confirmed)
        st.button("Keep", on_click=close_dialog)
