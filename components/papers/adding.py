"""The ways to add a paper: files, arXiv, a pasted abstract, or the example."""

from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from graphmind.components.navigation import go_to
from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.open_paper import running
from graphmind.components.tab import entered, this_tab
from graphmind.components.text import html, joined, markup, prose
from graphmind.components.widgets import badge, empty_state, subheading
from graphmind.core.privacy.consent import default_sharing
from graphmind.core.records.neighbours import Work
from graphmind.core.records.policy import Sharing
from graphmind.core.support.errors import BadInput
from graphmind.core.support.jobs import explain
from graphmind.core.support.settings import load_settings
from graphmind.core.workflows import adding, papers

_LIMIT_MB = adding.MAX_FILE_BYTES // 2**20
_STEPS = {
    "Structure": "The paper's claims, methods and experiments, each with its quote.",
    "Related work": "The work that it builds on, and close work that it does not cite.",
    "Assessment": "Findings claim by claim. Correct either graph, and they follow.",
}


def add_panel() -> None:
    subheading("Add papers")
    files, arxiv, pasted = st.tabs(["Files", "arXiv", "Title and abstract"])
    with files:
        _files()
    with arxiv, errors_shown():
        _arxiv()
    with pasted, st.form("pasted", border=False):
        st.text_input("Title", key="pasted-title")
        st.text_area("Abstract", height=150, key="pasted-abstract")
        st.form_submit_button("Add and assess", type="primary", on_click=_add_pasted)


def welcome() -> None:
    steps = [
        markup("<li><strong>{}</strong><span>{}</span></li>", *step) for step in _STEPS.items()
    ]
    with empty_state(
        "See the earlier work behind each claim",
        "Drop in a paper, or start with a short example. It needs no key and no search service.",
    ):
        example_button(primary=True)
    html('<ol class="gm-steps">{}</ol>', joined(steps))


def refused_files() -> None:
    """A row for each file that was dropped in and not added."""
    refused = this_tab().refused_files
    with st.container(key="refused"):  # Always there, so that the list keeps its place.
        for number, (name, why) in enumerate(refused.items()):
            with st.container(
                border=True, horizontal=True, vertical_alignment="center", wrap=False
            ):
                row = '<strong>{}</strong> {}<p class="gm-muted gm-small">{}</p>'
                html(row, name, badge("Not added", "not_novel"), why)
                forget = action(partial(refused.pop, name, None))
                st.button("Close", f"refused-{number}", type="tertiary", on_click=forget)


def example_button(*, primary: bool) -> None:
    if st.button("Open the example", type="primary" if primary else "secondary"):
        added = adding.add_example()
        if added.new:
            _begin(added)
        go_to("assessment", paper=added.id)


def _files() -> None:
    key = f"upload-{st.session_state.setdefault('uploads', 0)}"

    def receive() -> None:
        for file in entered(key):
            _add_file(file)
        st.session_state["uploads"] += 1  # A new key empties the uploader.

    st.file_uploader(
        "Drop in PDFs, LaTeX sources, Markdown or text, or a colleague's bundle",
        accept_multiple_files=True,
        max_upload_size=_LIMIT_MB,
        key=key,
        on_change=receive,
    )
    _watch_for_oversized(key)
    if default_sharing(load_settings()) != Sharing():
        st.caption("Your defaults in Settings let something about a new paper leave this machine.")
    else:
        st.caption("Files stay on this machine. Nothing is sent unless you allow it for a paper.")


def _watch_for_oversized(uploader: str) -> None:
    def report() -> None:
        for name, size in entered("oversized-files")["files"] or ():
            this_tab().refused_files[name] = (
                f"It has {size / 10**6:.0f} MB, and the limit is {_LIMIT_MB} MB. "
                "Compress its images, or leave out the appendix."
            )

    script = Path(__file__).with_name("oversized.js").read_text(encoding="utf-8")
    st.components.v2.component("graphmind_oversized", js=script)(
        key="oversized-files",
        data={"uploader": uploader, "limit": _LIMIT_MB * 10**6},
        on_files_change=report,
    )


def _add_file(file: UploadedFile) -> None:
    refused = this_tab().refused_files
    refused.pop(file.name, None)
    try:
        if not file.name.lower().endswith(".json"):
            _begin(adding.add_file(file.getvalue(), file.name))
        elif adding.add_bundle(file.getvalue()).new:
            notify(f"Imported {file.name}.")
        else:
            notify(f"The paper in {file.name} is already here.")
    except Exception as error:
        refused[file.name] = explain(error)


@action
def _add_pasted() -> None:
    title, abstract = entered("pasted-title"), entered("pasted-abstract")
    _begin(adding.add_abstract(title, abstract))
    st.session_state.update({"pasted-title": "", "pasted-abstract": ""})


def _arxiv() -> None:
    with st.form("arxiv", border=False):
        text = st.text_input("arXiv id, address or title", placeholder="1706.03762").strip()
        st.caption(
            "This is sent to arXiv. A public paper starts with queries to Semantic Scholar and "
            "OpenAlex allowed."
        )
        asked = st.form_submit_button("Find", type="primary")
    if asked and not text:
        raise BadInput("Type an arXiv id, address or title.")
    if asked and adding.names_arxiv_paper(text):
        _add_from_arxiv(text)
    elif asked:
        with st.spinner("Searching arXiv…"):
            st.session_state["arxiv-hits"] = adding.search_arxiv(text)
        if not entered("arxiv-hits"):
            prose("arXiv has no paper with that title. Try fewer words, or its id.")
    for work in st.session_state.get("arxiv-hits", []):
        _hit(work)


def _hit(work: Work) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        html('{}<p class="gm-muted gm-small">{} · {}</p>', work.title, work.year, work.arxiv_id)
        chosen = st.button("Add", key=f"arxiv-{work.id}")
    if chosen:
        _add_from_arxiv(work.arxiv_id or work.url)


def _add_from_arxiv(id_or_url: str) -> None:
    with st.spinner("Fetching the paper from arXiv…"):
        _begin(adding.add_arxiv(id_or_url))
    st.session_state.pop("arxiv-hits", None)
    st.rerun()


def _begin(added: adding.AddedPaper) -> None:
    dossier = papers.get(added.id)
    if added.new:
        running.start(dossier)
    else:
        notify(f"That paper is already here, as “{dossier.name}”.")
