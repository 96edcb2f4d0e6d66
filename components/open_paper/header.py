"""What stands above a paper's pages: the paper, and how its work goes."""

from functools import partial

import streamlit as st

from graphmind.components.dialogs import dialog_button
from graphmind.components.navigation import go_to
from graphmind.components.notices import action, show_failure
from graphmind.components.open_paper import marks, running
from graphmind.components.open_paper.confidentiality import confidentiality_form
from graphmind.components.open_paper.corrections import correction_form, reading_problems
from graphmind.components.open_paper.session import choose, drawn, open_paper
from graphmind.components.progress import progress_bar, redraw_on_change
from graphmind.components.text import html
from graphmind.components.widgets import badge, badges, download_button, empty_state
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.policy import Sharing
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.support.settings import EngineName
from graphmind.core.workflows import assessing, exporting


def paper_with_header(*, offer_run: bool = True) -> Dossier | None:
    """Draw the header and return the open paper. Without a readable one, say what to do.

    A page that always has its own Assess again button passes `offer_run=False`.
    """
    job = paper_jobs.running(st.query_params.get("paper", ""))  # First, or its end could be missed.
    if (dossier := open_paper()) is None:
        return None
    job = job or paper_jobs.running(dossier.id)
    with st.container(gap="xsmall"):
        html('<h1 class="gm-title gm-paper" dir="auto" title="{0}">{0}</h1>', dossier.name)
        with st.container(horizontal=True, vertical_alignment="center", key="paper-tools"):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                running.out_of_date_notice(dossier, with_button=offer_run)
                _standing(dossier)
            _tools(dossier)
        reading_problems(dossier.paper)
        _published_twin(dossier)
        if job:
            progress_bar(job, dossier.id)
            redraw_on_change([job])
        elif error := dossier.error or _unsaved_error(dossier):
            show_failure(error)
    running.warm_up()
    if dossier.error and dossier.as_read is None and not job:
        _unreadable(dossier)
        return None
    return dossier


def _published_twin(dossier: Dossier) -> None:
    """Says that a published paper has this abstract, and offers to name it."""
    policy = dossier.choices.policy
    if not (dossier.found and dossier.found.set_aside.published_twin) or policy.show_published_twin:
        return

    @action
    def show() -> None:
        choose(policy=policy.but(show_published_twin=True))
        assessing.restart(dossier.id)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="twin"):
        html('<p class="gm-small" role="status">{}</p>', dossier.found.set_aside.notice)
        hint = "Assesses again, with that paper among the earlier work."
        st.button("Show it", "show-twin", hint, size="small", on_click=show)


def not_ready(dossier: Dossier, what: str, engine: EngineName | None = None) -> None:
    if paper_jobs.running(dossier.id):
        with empty_state(f"The {what} is on its way", "You can leave this page. The work goes on."):
            return
    with empty_state(f"No {what} yet", "It is made when the paper is assessed."):
        running.assess_button(dossier, engine)


def _unreadable(dossier: Dossier) -> None:
    with empty_state("This file could not be read", "Add another copy of the paper in its place."):
        if st.button("Add another file", type="primary"):
            st.query_params.clear()
            go_to("papers")
        st.button("Try again", on_click=running.start, args=(dossier,))


def _unsaved_error(dossier: Dossier) -> str:
    job = paper_jobs.last(dossier.id)
    return job.error if job else ""


def _standing(dossier: Dossier) -> None:
    policy, submitted = dossier.choices.policy, dossier.submitted
    shown = []
    if paper_jobs.running(dossier.id):
        shown.append(badge("In progress", "accent"))
    elif dossier.error or not assessing.why_out_of_date(dossier):  # Else the notice has said it.
        shown.append(marks.state_badge(dossier.state))
    shown += [
        badge(_sharing(policy.sharing)),
        badge(
            marks.submission_label(submitted),
            "neutral" if submitted.known else "caution",
            submitted.explanation,
        ),
    ]
    searches = dossier.found.searches if dossier.found else ()
    if age := next((s.detail for s in searches if s.state == "searched" and s.detail), None):
        shown.append(badge("Newer than the library", "caution", age))
    shown += [badge("Evidence only")] if policy.evidence_only else []
    shown += [badge("From a colleague")] if dossier.choices.colleagues else []
    shown += [marks.example_badge()] if dossier.example else []
    badges(*shown)


def _sharing(sharing: Sharing) -> str:
    shared = [
        what for what, on in (("queries", sharing.services), ("text", sharing.llm_endpoint)) if on
    ]
    return f"May send {' and '.join(shared)}" if shared else "Offline"


def _tools(dossier: Dossier) -> None:
    button = partial(dialog_button, type="tertiary", size="small")
    if dossier.as_read:
        label = "Details" if dossier.submitted.known else "Details and date"
        button(label, "Title, abstract and date", correction_form, icon=":material/edit:")
    button("Confidentiality", "Confidentiality", confidentiality_form, icon=":material/lock:")
    button(
        "Export",
        "Export",
        _downloads,
        icon=":material/download:",
        disabled=dossier.as_read is None,
    )


def _downloads() -> None:
    for kind in exporting.formats():
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            html('<strong>{}</strong><p class="gm-muted">{}</p>', kind.name, kind.description)
            download_button(
                "Download",
                partial(exporting.export, drawn().id, kind),
                kind.file_name_for(drawn()),
                kind.mime,
                key=f"export-{kind.file_name}",
            )
