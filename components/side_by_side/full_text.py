"""Giving the earlier work its full text, and taking it away."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

import streamlit as st

from graphmind.components.dialogs import dialog_button
from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.open_paper.confidentiality import confidentiality_form
from graphmind.components.text import html, plain
from graphmind.components.widgets import link, warning
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Paper
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import adding, comparing
from graphmind.core.workflows.comparing import SideBySide

_DOUBTFUL = "doubtful-full-text"  # A work's key, and a text that seems to be another paper's.


def full_text_controls(view: SideBySide) -> None:
    work = view.candidate.work
    key, doubtful = st.session_state.get(_DOUBTFUL, (None, None))
    if key == work.id:
        _ask(work, doubtful)
    elif view.text.sections:
        _stored(view)
    else:
        _offer(view)


def _stored(view: SideBySide) -> None:
    work, text = view.candidate.work, view.text
    parts = f"{count(len(text.sections), 'section')}, {count(len(text.references), 'reference')}"
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        html('<p class="gm-muted gm-small">Full text in the library: {}.</p>', parts)
        remove = st.button(
            "Remove full text", icon=":material/delete:", type="tertiary", size="small"
        )
    if remove:
        with st.spinner("Erasing it from the library…"):
            comparing.remove_full_text(work)
        st.rerun()
    if not view.is_right_text:
        warning(f"This text is titled “{shorten(text.title, 120)}”, and may be another paper.")


def _offer(view: SideBySide) -> None:
    dossier, work = view.dossier, view.candidate.work
    uploads = st.session_state.setdefault("full-text-uploads", 0)
    file = st.file_uploader(
        f"Only its {'abstract' if work.abstract else 'title'} is here. "
        "Drop in its PDF to read and compare the full text.",
        key=f"full-text-{fingerprint(work.id)}-{uploads}",
        max_upload_size=adding.MAX_FILE_BYTES // 2**20,
    )
    if file:
        _receive(work, partial(comparing.read_full_text, dossier, file.name, file.getvalue()))
    if not (url := comparing.open_copy_of(work)):
        return
    host, online = urlsplit(url).hostname or "", dossier.choices.policy.sharing.services
    with st.container(horizontal=True, vertical_alignment="center"):
        clicked = st.button(
            plain(f"Fetch from {host}"),
            key="fetch-full-text",
            icon=":material/download:",
            size="small",
            disabled=not online,
            help="The request goes into this paper's log." if online else "This paper is offline.",
        )
        if not online:
            small = {"type": "tertiary", "size": "small"}
            dialog_button("Allow queries", "Confidentiality", confidentiality_form, **small)
        html('<p class="gm-small">{}</p>', link("Open the PDF in your browser", url))
    if clicked:
        _receive(work, partial(comparing.fetch_full_text, dossier, work))


def _receive(work: Work, read: Callable[[], Paper]) -> None:
    with errors_shown():
        with st.spinner("Reading the full text…"):
            text = read()
            if comparing.is_text_of(work, text):
                _keep(work, text)
            else:
                st.session_state[_DOUBTFUL] = work.id, text
        st.session_state["full-text-uploads"] += 1  # A new key empties the uploader.
        st.rerun()


def _ask(work: Work, text: Paper) -> None:
    warning(f"That file seems to be another paper. Its title is “{shorten(text.title, 160)}”.")
    with st.container(horizontal=True):
        st.button("Discard it", type="primary", on_click=_forget)
        st.button("Use it anyway", on_click=action(_keep), args=(work, text))


def _keep(work: Work, text: Paper) -> None:
    comparing.keep_full_text(work, text)
    _forget()
    notify("The full text is in the library.")


def _forget() -> None:
    st.session_state.pop(_DOUBTFUL, None)
