"""Installing and removing data sets, and importing another system's predictions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from graphmind.components.benchmark.parts import KEPT
from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.tab import entered, this_tab
from graphmind.components.text import html, plain
from graphmind.components.widgets import note
from graphmind.core.benchmark import installed_sets
from graphmind.core.benchmark.importing import NO_LABEL, WhichLabel
from graphmind.core.benchmark.predictions import import_predictions
from graphmind.core.benchmark.selection import Selection

FORMATS = "Add JSON Lines (plain, .gz or .xz), or a CSV with title, abstract, and label or scores."


def install_set() -> None:
    """A file is installed as it arrives, unless it leaves open where its labels are."""
    key = f"set-file-{this_tab().renewals['set-file']}"
    if not (file := st.file_uploader("Install a data set", key=key, width=460)):
        return
    with errors_shown():
        try:
            _install(file, "")
        except WhichLabel as question:
            _ask_for_label(file, question)
        else:
            st.rerun()


def list_sets(names: Sequence[str]) -> None:
    for name in names:
        with st.container(horizontal=True, vertical_alignment="center", width=460):
            html("<p>{}</p>", name)
            with st.popover("Remove", key=f"remove-{name}"):
                remove = action(installed_sets.remove)
                st.button("Remove, but keep its runs", f"no-{name}", on_click=remove, args=[name])


def import_predictions_for(selection: Selection) -> None:
    file = st.file_uploader("JSON Lines or CSV with id, label and probability")
    name = st.text_input("Name of the system", key="predictor", **KEPT)
    # A callback's arguments would be those of the last drawing, without what was typed since.
    if st.button("Import", disabled=not file) and file:
        with errors_shown(), on_disk(file) as path:
            notify(f"Imported {import_predictions(path, name or path.stem, selection).progress}.")
            st.rerun()


@contextmanager
def on_disk(file: UploadedFile) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / Path(file.name).name
        path.write_bytes(file.getvalue())
        yield path


def _ask_for_label(file: UploadedFile, question: WhichLabel) -> None:
    note(str(question))
    names = {column: plain(column) for column in question.columns}
    names[NO_LABEL] = "None: predict these papers without scoring them"
    st.radio("The label is in", list(names), format_func=names.__getitem__, key="label-column")
    install = action(lambda: _install(file, entered("label-column")))
    st.button("Install", type="primary", on_click=install)


def _install(file: UploadedFile, label: str) -> None:
    with on_disk(file) as path:
        notify(f"Installed {installed_sets.install(path, label)}")
    this_tab().renewals["set-file"] += 1  # A new key empties the uploader.
    if (name := installed_sets.name_of(file.name)) in installed_sets.names():
        st.session_state["just-installed"] = name
