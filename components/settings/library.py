"""The library of earlier work: downloading it, adding to it, and what it covers."""

import streamlit as st

from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.settings.library_contents import library_contents
from graphmind.components.settings.library_coverage import show_coverage
from graphmind.components.settings.library_download import (
    download_offer,
    is_unfinished,
    job_status,
    preprints_form,
)
from graphmind.components.tab import entered
from graphmind.components.widgets import note, subheading
from graphmind.core.support.jobs import long_jobs
from graphmind.core.support.text import count
from graphmind.core.workflows import assessing, library, papers


def first_run_offers() -> None:
    """What a new installation still has to download."""
    with errors_shown():
        if long_jobs.last(library.JOB) or is_unfinished() or not library.size():
            st.divider()
            download_offer("Search what a paper does not cite", job_status())
    if not assessing.model_ready():
        note(
            "The first assessment downloads two small models from Hugging Face (185 MB, once). "
            "Nothing about a paper is sent."
        )


def library_settings() -> None:
    busy = job_status()
    covered, adding = st.columns([2.05, 1])
    with adding, st.container(border=True):
        download_offer("Download and update", busy)
        st.divider()
        preprints_form(busy)
        st.divider()
        _add_lists()
        _add_loaded_papers()
    with covered:
        with st.container(border=True):
            show_coverage()
        library_contents(busy)


def _add_lists() -> None:
    def receive() -> None:
        files = [(file.name, file.getvalue()) for file in entered(key)]
        library.start_import(files)
        st.session_state["library-uploads"] += 1  # A new key empties the uploader.

    key = f"library-upload-{st.session_state.setdefault('library-uploads', 0)}"
    subheading("Add your own")
    st.file_uploader(
        "Lists of papers: BibTeX, RIS, CSV, JSON or anthology files",
        accept_multiple_files=True,
        disabled=bool(long_jobs.running(library.JOB)),
        key=key,
        on_change=receive,
    )


def _add_loaded_papers() -> None:
    loaded = [paper for paper in papers.overviews() if not paper.example]
    names = {paper.id: f"{number}. {paper.name}" for number, paper in enumerate(loaded, 1)}

    @action
    def add() -> None:
        notify(f"{library.add_papers(entered('loaded-papers'))}.")
        st.session_state["loaded-papers"] = []

    if chosen := names and st.multiselect(
        "Papers in your workspace",
        list(names),
        format_func=names.__getitem__,
        placeholder="Choose papers",
        key="loaded-papers",
    ):
        st.caption(
            "A title and abstract in the library can be quoted in other papers' assessments, and "
            "so be exported, or sent to a language model, with them."
        )
        label = f"Add {count(len(chosen), 'paper')}"
        st.button(label, on_click=add, disabled=bool(long_jobs.running(library.JOB)))
