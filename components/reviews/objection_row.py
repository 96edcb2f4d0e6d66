"""One point: its kind and its gist in a line, which unfolds to the evidence and the ruling."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import streamlit as st
from markupsafe import Markup

from graphmind.components.forms.field import RulingButtons, saved_field
from graphmind.components.notices import action
from graphmind.components.reviews import objection_evidence
from graphmind.components.reviews.parts import DECISION_TONES, score_badge
from graphmind.components.reviews.review_text import marked_text
from graphmind.components.text import html, joined, markup, plain
from graphmind.components.widgets import badge, quotation
from graphmind.core.chair.objections.analysis import FLAG_NAMES
from graphmind.core.chair.objections.checks import Check
from graphmind.core.chair.objections.evidence import Row
from graphmind.core.chair.objections.kinds import KIND_NAMES
from graphmind.core.chair.objections.points import Point
from graphmind.core.chair.objections.voices import Voice
from graphmind.core.records.reviews import DECISION_NAMES
from graphmind.core.support.text import listing, shorten
from graphmind.core.workflows import objections
from graphmind.core.workflows.objections import ObjectionField
from graphmind.core.workflows.saving import Entry

UNFOLDED = "point"  # The parameter of the URL that names the row whose evidence is shown.


def show(row: Row, *, alone: bool) -> None:
    """A row that is `alone` on the page starts unfolded."""
    key = row.point.key
    wanted = st.query_params.get(UNFOLDED)
    unfolded = wanted in row.point.keys or (alone and wanted != "none")
    with st.container(key=f"point-{key}", gap=None):
        with st.container(key=f"line-{key}", horizontal=True, wrap=False, gap=None):
            html("{}", _line(row))
            st.button(
                plain(f"{'Fold' if unfolded else 'Unfold'}: {shorten(row.point.line, 80)}"),
                f"unfold-{key}",
                type="tertiary",
                icon=":material/expand_less:" if unfolded else ":material/expand_more:",
                on_click=st.query_params.update,
                args=({UNFOLDED: "none" if unfolded else key},),
            )
        if unfolded:
            _unfolded(row)


def _line(row: Row) -> Markup:
    point = row.point
    facts = [markup("<span>{}</span>", listing(point.reviewers))]
    if point.kind == "novelty" and row.named:
        more = f" and {len(row.named) - 1} more" * (len(row.named) > 1)
        title = shorten(row.named[0].work.title, 60)
        facts.append(markup("<span>Names “{}”{}</span>", title, more))
    facts += _findings([c for c in row.checks if c.is_settled or point.kind != "novelty"])
    facts += [markup("<span>⚑ {}</span>", FLAG_NAMES[flag]) for flag in row.flags]
    return markup(
        '<div class="gm-point"><span class="gm-kind">{}</span><div><h3 dir="auto">{}</h3>'
        '<p class="gm-gist">{}</p></div><div class="gm-badges">{}{}</div></div>',
        joined([KIND_NAMES[kind] for kind in point.kinds[:2]], Markup("<br>")),
        point.line,
        joined(facts),
        badge("Reply", hint="A passage of the reply seems to answer it.") if row.answers else "",
        _state(point),
    )


def _findings(checks: Sequence[Check]) -> Iterator[Markup]:
    """The first of each sort that settles something, or else the paper's closest words."""
    settled = groupby((check for check in checks if check.is_settled), lambda check: check.state)
    for first, *rest in [list(same) for _, same in settled] or [[check] for check in checks[:1]]:
        more = f" (+{len(rest)} more)" * bool(rest)
        text = f"Closest in the paper: “{first.places[0].text}”" if first.is_pointer else first.text
        yield markup('<span class="gm-finding {}">{}<i>{}</i></span>', first.state, text, more)


def _state(point: Point) -> Markup:
    if point.decision:
        return badge(DECISION_NAMES[point.decision], DECISION_TONES[point.decision])
    if point.is_withdrawn:
        return badge("Withdrawn")
    return badge("Open again" if point.is_reopened else "Open", "accent")


def _unfolded(row: Row) -> None:
    point, paper_id = row.point, row.dossier.id
    with st.container(key=f"objection-{point.key}"):
        said, paper, authors = st.columns([10, 10, 8], gap="medium")
    with said:
        for i, voice in enumerate(point.voices):
            html("{}", _words(voice, is_one_of_several=len(point.voices) > 1))
            if i:
                apart = f"apart-{point.key}-{i}"
                label, where = "This is another point", (paper_id, voice)
                st.button(label, apart, type="tertiary", on_click=_set_apart, args=where)
        facts = [f"{check.text}." for check in row.checks if check.is_settled]
        saved_field(
            "Note",
            ObjectionField.of(paper_id, point),
            Entry(choice=point.decision, text=point.note),
            key=point.key,
            lines=2,
            placeholder="Your note for the meta-review",
            ruling=RulingButtons("Ruling", DECISION_NAMES, undo="Reopen", aside="dismissed"),
            suggestions={} if point.note or not facts else {" ".join(facts): "Use as the note"},
        )
    with paper:
        objection_evidence.paper_side(row)
    with authors:
        objection_evidence.authors_side(row)


def _words(voice: Voice, *, is_one_of_several: bool) -> Markup:
    objection, reading, old = voice.objection, voice.reading, voice.outdated_ruling
    flag = reading.flag_on(objection)
    marks = [
        score_badge(voice.review) if voice.kind == "novelty" else "",
        badge(f"⚑ {FLAG_NAMES[flag]}", "caution") if flag else "",
        badge("Reworded since your ruling", "caution") if old else "",
        "" if objection.remarks else badge("No longer in the review"),
    ]
    words = marked_text(voice.review.text, objection.remarks, reading.mentions_for(objection))
    ruled = old and old.decision and f"You ruled “{DECISION_NAMES[old.decision]}” on these words"
    return markup(
        '<div class="gm-stack"><div class="gm-badges"><h4 class="gm-who" dir="auto">{}</h4>{}</div>'
        '<div class="gm-words {}" tabindex="0" dir="auto">{}</div>{}</div>',
        voice.review.reviewer,
        joined(marks),
        "gm-brief" * is_one_of_several,
        words or voice.text,
        quotation(old.words, ruled) if old and ruled else "",
    )


_set_apart = action(objections.set_apart)
