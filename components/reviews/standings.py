"""The chair's papers, with what is still open and how much their reviewers disagree."""

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from graphmind.components.choosing import page_of
from graphmind.components.reviews.parts import DECISION_TONES, export_menu, open_next
from graphmind.components.text import html, joined, markup, plain
from graphmind.components.widgets import badge, download_button
from graphmind.core.chair.objections.analysis import FLAG_NAMES
from graphmind.core.chair.overview import PanelSummary, ReviewSummary
from graphmind.core.records.reviews import DECISION_NAMES
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import reviews

PAGE_SIZE = 20
_WIDTHS = (2, 3)
_HEADINGS = ("Objections", "Novelty scores", "Disagreement")
_MEANING = (
    "Disagreement runs from 0 to 1 over all pairs of reviewers: half for being on opposite sides, "
    "half for the distance between their scores. A review without a score counts by its wording. "
    "Papers whose form has no novelty score are ordered by the gap between their overall scores."
)


def show(controls: DeltaGenerator) -> None:
    with st.spinner("Reading the reviews"):
        rows = reviews.standings()
    with controls:
        menu = export_menu([row.paper_id for row in rows])
    with menu:
        download_button(
            "This table as CSV", reviews.standings_csv, "overview.csv", "text/csv", width="stretch"
        )
    table = st.container(key="standings", gap=None)
    shown = page_of(rows, PAGE_SIZE, "standings-page")
    html('<p class="gm-muted gm-small">{}</p>', _MEANING)
    with table:
        name, facts = st.columns(_WIDTHS)
        with name:
            still_open = count(sum(row.open for row in rows), "open objection")
            html('<h3 class="gm-eyebrow">{}, {}</h3>', count(len(rows), "paper"), still_open)
        with facts:
            headings = [markup('<h3 class="gm-eyebrow">{}</h3>', text) for text in _HEADINGS]
            html('<div class="gm-overview-row">{}</div>', joined(headings))
        cells = [_row(row) for row in shown]
    for cell, row, flagged in zip(cells, shown, reviews.with_flags(shown), strict=True):
        if flagged != row:
            _facts(cell, flagged)


def _row(row: PanelSummary) -> DeltaGenerator:
    """Gives the place of the facts, which are drawn again once the flags are known."""
    name, facts = st.columns(_WIDTHS, vertical_alignment="center")
    label = plain(shorten(row.name, 140) + " (example)" * row.example)
    name.button(
        label, f"open-{row.paper_id}", type="tertiary", on_click=open_next, args=(row.paper_id,)
    )
    _facts(cell := facts.empty(), row)
    return cell


def _facts(cell: DeltaGenerator, row: PanelSummary) -> None:
    with cell:
        html(
            '<div class="gm-overview-row"><div>{}</div><div><div class="gm-badges">{}</div></div>'
            "<div>{}</div></div>",
            _objections(row),
            _scores(row),
            _disagreement(row),
        )


def _objections(row: PanelSummary) -> Markup:
    if not row.decisions:
        return markup('<span class="gm-muted gm-small">None found</span>')
    tally = [badge(f"{row.open} open", "accent")] if row.open else []
    tally += [
        badge(
            f"{number} {'to ask' if decision == 'ask' else DECISION_NAMES[decision].lower()}", tone
        )
        for decision, tone in DECISION_TONES.items()
        if (number := row.decisions.count(decision))
    ]
    flags = [
        markup('<p class="gm-muted gm-small" title="{}">⚑ {}</p>', ", ".join(who), FLAG_NAMES[flag])
        for flag, who in row.flagged.items()
    ]
    return markup('<div class="gm-badges">{}</div>{}', joined(tally), joined(flags))


def _disagreement(row: PanelSummary) -> Markup:
    sides = f"{row.novel} novel, {row.not_novel} not"
    if row.disagreement is None:
        return markup('<span class="gm-muted gm-small">Too few opinions</span>')
    return markup(
        '<div class="gm-meter"><span>{}</span><i style="--share: {}"></i></div>'
        '<p class="gm-muted gm-small">{}</p>',
        f"{row.disagreement:.2f}",
        row.disagreement,
        sides,
    )


def _scores(row: PanelSummary) -> Markup:
    if row.goes_by_ratings:
        ratings = [badge(f"{rating:g}", hint="An overall score.") for rating in row.ratings]
        return markup('{}<span class="gm-muted gm-small">overall</span>', joined(ratings))
    return joined([_score(r) for r in sorted(row.reviews, key=lambda r: r.novelty or 0)])


def _score(review: ReviewSummary) -> Markup:
    if review.novelty is None:
        return badge("–", hint="This review has no novelty score.")
    if review.is_novel is None:
        return badge(f"{review.novelty:g}?", hint="The scale of this score has not been given.")
    return badge(f"{review.novelty:g}", "novel" if review.is_novel else "not_novel")
