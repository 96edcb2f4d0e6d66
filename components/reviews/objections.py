"""The Objections view: who objects to what, the evidence, and the chair's rulings."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.navigation import page_link
from graphmind.components.notices import action, notify
from graphmind.components.open_paper.running import out_of_date_notice
from graphmind.components.progress import job_progress
from graphmind.components.reviews import objection_row
from graphmind.components.reviews.parts import assess_button, export_menu, score_badge
from graphmind.components.text import html, joined, markup, plain, prose, rendered
from graphmind.components.widgets import badge, empty_state, quotation
from graphmind.core.chair.objections.analysis import ReviewAnalysis, dissenters
from graphmind.core.chair.objections.detection import Objection, passed_over, without_markup
from graphmind.core.chair.objections.evidence import Row
from graphmind.core.chair.objections.misplaced import Doubt
from graphmind.core.chair.opinions import Opinion
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.reviews import Review
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import count, listing, shorten
from graphmind.core.workflows import objections


def show(dossier: Dossier, _entries: Sequence[Opinion]) -> None:
    running = job_progress(paper_jobs.running(dossier.id), "assessment")
    readings, rows, dismissed, doubts = objections.panel_of(dossier)
    minority = dissenters(readings)
    cards = [_reviewer(reading, reading.entry.name in minority) for reading in readings]
    html('<ul class="gm-panel">{}</ul>', joined(cards))
    for review, doubt in doubts:
        _ask_about(dossier.id, review, doubt)
    with st.container(horizontal=True, vertical_alignment="center"):
        html('<h2 class="gm-subheading">{}</h2>', _progress(rows))
        if not running:
            _offer_assessment(dossier)
        missed = partial(_add_missed, dossier.id, readings)
        dialog_button("Add an objection", "Add an objection", missed, icon=":material/add_comment:")
        notes = partial(_notes, dossier.id)
        dialog_button("Read the notes", "Your notes", notes, icon=":material/notes:")
        export_menu([dossier.id])
    if rows and dossier.as_read and not dossier.paper.sections:
        with st.container(horizontal=True, vertical_alignment="center"):
            prose("Without its full text, what the paper has and cites is not known.", muted=True)
            page_link("papers", "Add its PDF", ":material/upload:")
    if not rows:
        with empty_state("No objection was found", "If one was missed, add it above."):
            pass
    with st.container(key="points", gap=None):
        for row in rows:
            objection_row.show(row, alone=len(rows) == 1)
    _set_aside(dossier.id, dismissed, [r.review for r in readings if r.review.misplaced])
    html(
        '<p class="gm-muted gm-small">Objections, claims and passages are found automatically, so '
        "read before you rule. A revised PDF may hold what the reviewers did not see. {}</p>",
        f"Works are dated against {dossier.submitted.day}." * dossier.submitted.known,
    )


def _offer_assessment(dossier: Dossier) -> None:
    out_of_date_notice(dossier)
    if not dossier.assessment and (dossier.paper.abstract or dossier.paper.sections):
        assess_button(dossier, hint="Adds the claim under attack, and the authors' account of it.")


def _reviewer(reading: ReviewAnalysis, dissents: bool) -> Markup:
    standing = [objection for objection in reading.objections if objection.stands]
    credit = without_markup(next((r.text for r in reading.remarks if r.tone == "for"), ""))
    said = count(len(standing), "objection") if standing else "No objection found"
    if reading.review.misplaced:
        said, credit = "Set aside: about another paper", ""
    return markup(
        '<li><div class="gm-badges"><strong dir="auto">{}</strong>{}{}</div>'
        '<p class="gm-muted gm-small">{}</p>{}</li>',
        reading.entry.name,
        score_badge(reading.review),
        badge("Dissents", "caution", "On the other side of “novel” from most.") if dissents else "",
        said,
        markup('<p class="gm-credit" title="{0}" dir="auto">“{0}”</p>', credit) if credit else "",
    )


def _progress(rows: Sequence[Row]) -> str:
    standing = [row.point for row in rows if not row.point.is_withdrawn]
    still_open = sum(point.is_open for point in standing)
    asked = sum(point.decision == "ask" for point in standing)
    parts = [count(len(standing), "point")]
    if standing:
        parts.append(f"{still_open} open" if still_open else "all ruled on")
    return ", ".join([*parts, f"{asked} to ask"] if asked else parts)


def _ask_about(paper_id: str, review: Review, doubt: Doubt) -> None:
    foreign = f" The paper does not mention {listing(doubt.foreign_names, 'or')}."
    with st.container(border=True, key=f"doubt-{fingerprint(review.reviewer)}"):
        html(
            '<div class="gm-stack"><h2 class="gm-subheading">Is the review by {} about this paper?'
            "</h2>{}</div>",
            review.reviewer,
            quotation(
                shorten(doubt.opening, 420),
                "It has little in common with the paper." + foreign * bool(doubt.foreign_names),
                "caution",
            ),
        )
        with st.container(horizontal=True):
            for label, misplaced in (("Yes, it is", False), ("No, set it aside", True)):
                answer, key = (paper_id, review.reviewer, misplaced), f"{label}-{review.reviewer}"
                st.button(label, key, on_click=_set_misplaced, args=answer)


def _set_aside(paper_id: str, rows: Sequence[Row], reviews: Sequence[Review]) -> None:
    voices = [voice for row in rows for voice in row.point.voices]
    if not (voices or reviews):
        return
    with st.expander(f"Set aside ({len(voices) + len(reviews)})"):
        for review in reviews:
            restore = partial(_set_misplaced, paper_id, review.reviewer, False)
            _restorable(review.reviewer, "The review is about another paper.", restore)
        for voice in voices:
            restore = partial(_decide, paper_id, voice.review.reviewer, voice.objection, None)
            _restorable(voice.review.reviewer, voice.text, restore)


def _restorable(reviewer: str, text: str, restore: Callable[[], None]) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        html("<p><strong>{}</strong> {}</p>", reviewer, shorten(text, 240))
        st.button("Restore", f"restore-{fingerprint(reviewer, text)}", on_click=restore)


def _notes(paper_id: str) -> None:
    notes = objections.export([paper_id], "md").decode()
    with st.container(height=480, border=False):
        html('<div class="gm-notes" dir="auto">{}</div>', rendered(notes))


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
_set_misplaced = action(objections.set_misplaced)
