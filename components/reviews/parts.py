"""Pieces that the chair's views share."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from graphmind.components.notices import action
from graphmind.components.progress import job_progress
from graphmind.components.text import joined, markup
from graphmind.components.theme import Tone, style_sheet
from graphmind.components.widgets import badge, download_button, empty_state
from graphmind.core.chair.objections.named_works import NamedWork
from graphmind.core.chair.opinions import AUTHOR_NAMES, Author, Opinion
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.neighbours import TREATMENT_NAMES, Timing, Treatment
from graphmind.core.records.reviews import Decision, Review
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.workflows import assessing, reviews
from graphmind.core.works.dates import when

DECISION_TONES: dict[Decision, Tone] = {
    "upheld": "not_novel",
    "answered": "novel",
    "not_upheld": "neutral",
    "ask": "caution",
}
_AUTHOR_TONES: dict[Author, Tone] = {"human": "neutral", "machine": "accent", "example": "neutral"}
_WHEN_HINTS: dict[Timing, str] = {
    "earlier": "From well before the submission.",
    "concurrent": "From shortly before the submission.",
    "later": "From after the submission. A preprint may be older.",
    "uncertain": "Its date, or the submission's, is not known well enough to tell.",
}


def apply_style() -> None:
    st.html(f"<style>{style_sheet('benchmark/benchmark', 'reviews/reviews')}</style>")


def open_next(paper_id: str, view: str = "Objections") -> None:
    """For the next time that the page is drawn."""
    st.query_params.update(paper=paper_id, view=view)


def author_badge(entry: Opinion) -> Markup:
    return badge(AUTHOR_NAMES[entry.author], _AUTHOR_TONES[entry.author])


def score_badge(review: Review) -> Markup:
    if review.novelty is None:
        return badge("No score", hint="This review has no novelty score.")
    was = "" if review.earlier_novelty is None else f", was {review.earlier_novelty:g}"
    top = "" if review.scale.assumed else f" of {review.scale.high}"
    label = f"{review.novelty:g}{top}{', 1 is best' * review.scale.top_first}{was}"
    if review.label is None:
        return badge(label, hint="A novelty score whose scale is not known.")
    hint = f"A novelty score that counts as {'novel' if review.label else 'not novel'}."
    return badge(label, "novel" if review.label else "not_novel", hint)


def work_badges(named: NamedWork, treatment: Treatment | None = None) -> Markup:
    is_recent = named.when in ("concurrent", "later")
    timing = badge(named.when_name, "caution" if is_recent else "neutral", _WHEN_HINTS[named.when])
    facts = [
        markup('<span class="gm-muted">{}</span>{}', when(named.work), timing)
    ] * named.is_dated
    if not named.found:
        facts.append(badge("Not found", hint="Neither the references nor the library has it."))
    elif named.cited is False:
        facts.append(badge("Not cited", "uncited"))
    elif named.cited:
        facts.append(badge(TREATMENT_NAMES[treatment] if treatment else "Cited"))
    return markup('<div class="gm-badges gm-facts">{}</div>', joined(facts))


def headed(heading: str, content: Markup) -> Markup:
    return markup('<div class="gm-stack"><h4 class="gm-eyebrow">{}</h4>{}</div>', heading, content)


def export_menu(paper_ids: Sequence[str]) -> DeltaGenerator:
    """The files are made only when they are asked for."""
    menu = st.popover("Export", icon=":material/download:")
    notes, table = (partial(reviews.notes, paper_ids, kind) for kind in ("md", "csv"))
    label = "Notes for the meta-review"
    with menu:
        download_button(label, notes, "rulings.md", "text/markdown", width="stretch")
        download_button("Rulings as CSV", table, "rulings.csv", "text/csv", width="stretch")
    return menu


def ask_for_assessment(dossier: Dossier, title: str, why: str) -> None:
    if not job_progress(paper_jobs.running(dossier.id), "assessment"):
        with empty_state(title, f"{why} {dossier.error}"):
            assess_button(dossier, primary=True)


def assess_button(dossier: Dossier, *, primary: bool = False, hint: str | None = None) -> None:
    """With the local engine. The Assessment page offers the choice of engine."""
    st.button(
        "Run the assessment",
        type="primary" if primary else "secondary",
        help=hint,
        on_click=action(assessing.start),
        args=(dossier.id, "local"),
    )
