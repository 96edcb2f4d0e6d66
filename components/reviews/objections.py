"""The Objections view: who objects to the novelty, on what evidence, and the chair's rulings."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.navigation import page_link
from graphmind.components.notices import action, notify
from graphmind.components.open_paper.running import out_of_date_notice
from graphmind.components.progress import job_progress
from graphmind.components.reviews import objection_row
from graphmind.components.reviews.parts import assess_button, dating_note, export_menu, score_badge
from graphmind.components.text import html, joined, markup, plain, prose
from graphmind.components.widgets import badge, empty_state
from graphmind.core.chair.objections.analysis import ReviewAnalysis, dissenters
from graphmind.core.chair.objections.detection import Objection, passed_over, without_markup
from graphmind.core.chair.objections.evidence import ObjectionGroup, ObjectionRow
from graphmind.core.chair.opinions import Opinion
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import objections


def show(dossier: Dossier, _entries: Sequence[Opinion]) -> None:
    running = job_progress(paper_jobs.running(dossier.id), "assessment")
    readings, groups, dismissed = objections.panel_of(dossier)
    minority = dissenters(readings)
    cards = [_reviewer(reading, reading.entry.name in minority) for reading in readings]
    html('<ul class="gm-panel">{}</ul>', joined(cards))
    with st.container(horizontal=True, vertical_alignment="center"):
        html('<h2 class="gm-subheading">{}</h2>', _progress(groups))
        if not running:
            _offer_assessment(dossier)
        missed = partial(_add_missed, dossier.id, readings)
        dialog_button("Add an objection", "Add an objection", missed, icon=":material/add_comment:")
        export_menu([dossier.id])
    if groups and dossier.as_read and not dossier.paper.sections:
        with st.container(horizontal=True, vertical_alignment="center"):
            prose("Without its full text, what the paper cites is not known.", muted=True)
            page_link("papers", "Add its PDF", ":material/upload:")
    if not groups:
        with empty_state("Nobody objects to the novelty", "If one was missed, add it above."):
            pass
    for group in groups:
        with st.container(border=True, key=f"group-{group.rows[0].key}"):
            if group.shared:
                html('<p class="gm-shared">{}</p>', group.shared)
            for row in group.rows:
                objection_row.show(dossier, row)
    _dismissed(dossier.id, dismissed)
    html(
        '<p class="gm-muted gm-small">Objections, claims and passages are found automatically, so '
        "read before you rule. {}</p>",
        dating_note(dossier),
    )


def _offer_assessment(dossier: Dossier) -> None:
    out_of_date_notice(dossier)
    if not dossier.assessment and (dossier.paper.abstract or dossier.paper.sections):
        assess_button(dossier, hint="Adds the claim under attack, and the authors' account of it.")


def _reviewer(reading: ReviewAnalysis, dissents: bool) -> Markup:
    standing = [objection for objection in reading.objections if objection.stands]
    credit = without_markup(next((r.text for r in reading.remarks if r.tone == "for"), ""))
    said = count(len(standing), "objection") if standing else "No objection found"
    return markup(
        '<li><div class="gm-badges"><strong dir="auto">{}</strong>{}{}</div>'
        '<p class="gm-muted gm-small">{}</p>{}</li>',
        reading.entry.name,
        score_badge(reading.review),
        badge("Dissents", "caution", "On the other side of “novel” from most.") if dissents else "",
        said,
        markup('<p class="gm-credit" title="{0}" dir="auto">“{0}”</p>', credit) if credit else "",
    )


def _progress(groups: Sequence[ObjectionGroup]) -> str:
    standing = [row.objection for group in groups for row in group.rows if row.objection.stands]
    still_open = sum(objection.is_open for objection in standing)
    asked = sum(objection.decision == "ask" for objection in standing)
    parts = [count(len(standing), "objection")]
    if standing:
        parts.append(f"{still_open} open" if still_open else "all ruled on")
    return ", ".join([*parts, f"{asked} to ask"] if asked else parts)


def _dismissed(paper_id: str, rows: Sequence[ObjectionRow]) -> None:
    if not rows:
        return
    with st.expander(f"Not objections ({len(rows)})"):
        for row in rows:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                text = shorten(row.objection.text, 240)
                html("<p><strong>{}</strong> {}</p>", row.review.reviewer, text)
                reopen = paper_id, row.review.reviewer, row.objection, None
                st.button("Restore", f"restore-{row.key}", on_click=_decide, args=reopen)


def _add_missed(paper_id: str, readings: Sequence[ReviewAnalysis]) -> None:
    prose("Choose a paragraph that was not read as an objection. The likeliest come first.")
    for tab, reading in zip(
        st.tabs([plain(r.entry.name) for r in readings]), readings, strict=True
    ):
        with tab, st.container(height=420, border=False):
            name = reading.entry.name
            for paragraph in passed_over(reading.entry.text, reading.objections):
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    html('<p class="gm-small" dir="auto">{}</p>', shorten(paragraph.text, 400))
                    key = f"add-{name}-{paragraph.span.start}"
                    st.button("Add", key, on_click=_add, args=(paper_id, name, paragraph))


@action
def _add(paper_id: str, reviewer: str, paragraph: Objection) -> None:
    objections.add_objection(paper_id, reviewer, paragraph)
    close_dialog()
    notify(f"Added an objection by {reviewer}.")


_decide = action(objections.decide)
