"""The button that downloads or updates the library, wherever it is offered."""

import datetime as dt
from typing import NamedTuple

import streamlit as st

from graphmind.components.notices import action, errors_shown
from graphmind.components.progress import job_progress
from graphmind.components.tab import entered
from graphmind.components.text import prose
from graphmind.components.widgets import note, subheading, warning
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.support.errors import BadInput
from graphmind.core.support.jobs import long_jobs
from graphmind.core.workflows import library, library_coverage, library_download
from graphmind.core.workflows.library_download import JOB, Choice

CATEGORIES = [*library_download.USUAL_CATEGORIES, "cs.AI", "cs.RO", "cs.IR"]
UNDATED_AGE = dt.timedelta(days=60)  # Of a paper without a date. Newer work would be concurrent.


class _Standing(NamedTuple):
    estimate: str
    newest: dt.date | None
    current_to: dt.date | None


def job_status() -> bool:
    """Show how the last change to the library stands. True while it runs."""
    job = long_jobs.last(JOB)
    if job_progress(job, JOB):
        return True
    if job and job.fraction == 1:
        note(job.stage)
    if (last := library_download.last()) and last.failures:
        warning("\n".join(["Not downloaded. The next download tries again.", *last.failures]))
    return False


def is_unfinished() -> bool:
    last = library_download.last()
    return bool(last and not last.finished)


def download_offer(heading: str, busy: bool) -> None:
    subheading(heading)
    prose(
        "Titles and abstracts from the main conferences and journals of machine learning, "
        "language and vision, and from arXiv. The newest come first, and can be searched at "
        "once. You can stop, and resume later.",
        muted=True,
    )
    if not busy:
        prose(_standing(_version()).estimate)
    _button(busy)


def update_offer(dossier: Dossier) -> None:
    """On a paper's page: one click to update a library that the paper is newer than."""
    if dossier.example:
        return
    with errors_shown():
        job, asked = long_jobs.last(JOB), st.session_state.get("library-offer") == dossier.id
        if job and (job.running or asked):
            with st.container(border=job.running, key="library-progress"):
                if job_status():
                    return
        standing = _standing(_version())
        if gap := _gap(standing, dossier.submitted):
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                with st.container(gap=None):
                    prose(gap)
                    st.caption(standing.estimate)
                _button(busy=False, paper_id=dossier.id)


def preprints_form(busy: bool) -> None:
    @action
    def download() -> None:
        if not (categories := entered("arxiv-categories")):
            raise BadInput("Choose at least one arXiv category.")
        since = dt.date(entered("arxiv-since"), 1, 1)
        library_download.start(Choice(kinds=["arxiv"], categories=categories, since=since))

    subheading("Add arXiv categories")
    prose("For a neighbouring field. Updates keep them current too.", muted=True)
    held, year = library_coverage.arxiv_categories(), dt.date.today().year
    with st.form("arxiv", border=False):
        st.multiselect(
            "arXiv categories",
            list(dict.fromkeys([*CATEGORIES, *held])),
            placeholder="Choose or type, such as cs.RO",
            accept_new_options=True,
            key="arxiv-categories",
        )
        st.selectbox("First posted since", range(year, 1990, -1), index=2, key="arxiv-since")
        st.form_submit_button(
            "Download preprints", icon=":material/download:", on_click=download, disabled=busy
        )


def _gap(standing: _Standing, submitted: SubmissionDate) -> str:
    """Why the library should be updated for a paper of this date, or ""."""
    if not library.size():
        return "The library is empty, so earlier work cannot be searched on this machine."
    if is_unfinished():
        return "The library's download has not finished."
    day = min(submitted.day, dt.date.today()) - (dt.timedelta() if submitted.known else UNDATED_AGE)
    if not standing.newest or not standing.current_to or day <= standing.current_to:
        return ""
    return f"This paper is newer than the library, which reaches to about {standing.newest:%B %Y}."


def _button(busy: bool, paper_id: str = "") -> None:
    def start() -> None:
        st.session_state["library-offer"] = paper_id
        library_download.start(Choice())

    label = "Download the library"
    if library.size() and not busy:
        if is_unfinished():
            label = "Resume the download"
        elif paper_id or library_download.last():
            label = "Update the library"
    st.button(label, icon=":material/download:", on_click=start, disabled=busy)


def _version() -> str:
    """Changes with the works, and with the bookmarks, which a download moves without adding any."""
    job = long_jobs.last(JOB)
    return f"{library.version()} {library_download.last()} {id(job)} {dt.date.today()}"


@st.cache_data(max_entries=1, ttl=600, show_spinner=False)
def _standing(version: str) -> _Standing:
    estimate = str(library_download.estimate(Choice()))
    return _Standing(estimate, library_coverage.newest(), library_coverage.current_to())
