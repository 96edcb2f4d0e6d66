"""Checking the installation, and the services that the user picks."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.progress import job_progress
from graphmind.components.tab import entered
from graphmind.components.text import html, joined, markup, prose
from graphmind.components.theme import Tone
from graphmind.components.widgets import badge, subheading
from graphmind.core.support.jobs import long_jobs
from graphmind.core.workflows import doctor
from graphmind.core.workflows.doctor import Check, Status

_CHECKS = "doctor-checks"
_BADGES: dict[Status, tuple[str, Tone]] = {
    "ok": ("Works", "accent"),
    "warning": ("Warning", "caution"),
    "failed": ("Failed", "not_novel"),
}


def doctor_form() -> None:
    def start() -> None:
        if not long_jobs.running(doctor.JOB):  # A second click would lose the first one's list.
            picked = [id_ for id_ in doctor.SERVICES if entered(f"doctor-{id_}")]
            st.session_state[_CHECKS] = doctor.start(picked)

    subheading("Check the installation")
    prose(
        "This checks the home folder, settings, workspace, embedding model and library. A service "
        "is contacted only if you tick it, and is sent nothing about a paper.",
        muted=True,
    )
    with st.form("doctor", border=False):
        with st.container(horizontal=True, gap="medium"):
            for id_, service in doctor.SERVICES.items():
                st.checkbox(service.name, key=f"doctor-{id_}")
        busy = bool(long_jobs.running(doctor.JOB))
        st.form_submit_button("Run the checks", type="primary", on_click=start, disabled=busy)
    if not job_progress(job := long_jobs.last(doctor.JOB), doctor.JOB):
        _results(checks := st.session_state.get(_CHECKS, ()))
        if checks and job and job.cancelled.is_set():
            prose("Cancelled. The other checks were not made.", muted=True)


def _results(checks: Sequence[Check]) -> None:
    """Failures first."""
    rows = [
        markup(
            "<tr><td>{}</td><th>{}</th><td>{}</td></tr>",
            badge(*_BADGES[check.status]),
            check.name,
            check.detail,
        )
        for status in reversed(_BADGES)
        for check in checks
        if check.status == status
    ]
    if rows:
        html('<table class="gm-checks">{}</table>', joined(rows))
