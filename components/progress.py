"""Background work on screen: its stage, and a way to stop it."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.notices import show_failure
from graphmind.components.tab import this_tab
from graphmind.components.text import plain
from graphmind.core.support.jobs import Job

POLL_SECONDS = 0.7
STAGE_POLL_SECONDS = 0.3  # A stage of an assessment takes about this long.


def job_progress(job: Job | None, key: str) -> bool:
    """Whether the job is running. The page is drawn again when it ends, with its error if any."""
    if job and job.running:
        st.fragment(_follow, run_every=POLL_SECONDS)(job, key)
        return True
    if job and job.error:
        show_failure(job.error)
    return False


def progress_bar(job: Job, key: str) -> None:
    """One still picture of a job."""
    stopping = job.cancelled.is_set()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        stage = "Stopping after this step" if stopping else next(iter(job.notes), job.stage)
        st.progress(min(max(job.fraction, 0.03), 1.0), plain(f"{stage}…"))
        st.button(
            "Cancel", f"cancel-{key}", on_click=job.cancelled.set, disabled=stopping, size="medium"
        )


def redraw_on_change(jobs: Sequence[Job]) -> None:
    """Draw the page again whenever one of these running jobs reaches a new stage, or ends."""
    drawn = [(job.stage, [*job.notes], True) for job in jobs]

    @st.fragment(run_every=STAGE_POLL_SECONDS if len(jobs) == 1 else POLL_SECONDS)
    def watch() -> None:
        if [(job.stage, job.notes, job.running) for job in jobs] != drawn:
            _redraw()

    if jobs:
        watch()


def _follow(job: Job, key: str) -> None:
    if not job.running:
        _redraw()
    progress_bar(job, key)


def _redraw() -> None:
    if not this_tab().dialog:  # It would cut off typing there. Closing it redraws the page.
        st.rerun()
