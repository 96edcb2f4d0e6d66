"""The Reviews view: every review and assessment in columns, the dissenters first."""

from collections.abc import Iterator, Sequence

import streamlit as st
from markupsafe import Markup

from graphmind.components.open_paper.marks import verdict_tone
from graphmind.components.open_paper.running import out_of_date_notice
from graphmind.components.progress import job_progress
from graphmind.components.reviews.parts import assess_button, author_badge, work_badges
from graphmind.components.reviews.review_text import MARKS, marked_text
from graphmind.components.text import html, joined, markup, plain
from graphmind.components.theme import Tone
from graphmind.components.widgets import badge, link
from graphmind.core.chair.objections.analysis import (
    FLAG_NAMES,
    ReviewAnalysis,
    dissenters,
    resolver_for,
)
from graphmind.core.chair.opinions import Opinion
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.support.jobs import paper_jobs
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import shorten
from graphmind.core.workflows import assessing, objections

LONG_REVIEW_WORDS = 150


def show(dossier: Dossier, entries: Sequence[Opinion]) -> None:
    running = job_progress(paper_jobs.running(dossier.id), "assessment")
    reviews = objections.readings_of(dossier)
    resolver = reviews[0].resolver if reviews else resolver_for(dossier)
    runs = [ReviewAnalysis(entry, resolver) for entry in entries if entry.assessment]
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        chosen = _choose(dossier, reviews, runs)
        st.space("stretch")
        long = any(entry.review and entry.words > LONG_REVIEW_WORDS for entry in entries)
        brief = st.toggle("Only passages on novelty", long, key=f"brief-{dossier.id}-{long}")
        out_of_date_notice(dossier)
        if not dossier.assessment and not running:
            assess_button(dossier)
    minority = dissenters(reviews)
    cards = [_card(r, brief, r.entry.name in minority) for r in chosen]
    html('<div class="gm-sides gm-wrapping">{}</div>', joined(cards))
    html(
        '<p class="gm-legend gm-muted gm-small">{} <cite>Named work</cite> <span>Marks and flags '
        "are automatic, so read before you act. {}</span></p>",
        joined([markup('<mark class="{}">{}</mark>', *mark) for mark in MARKS.values()], " "),
        dossier.submitted.explanation,
    )


def _choose(
    dossier: Dossier, reviews: list[ReviewAnalysis], runs: list[ReviewAnalysis]
) -> list[ReviewAnalysis]:
    """At first every review, and the latest assessment."""
    names = [reading.entry.name for reading in reviews + runs]
    if len(names) <= 2:
        return reviews + runs
    chosen = st.pills(
        "Shown",
        names,
        selection_mode="multi",
        default=names[: max(len(reviews) + 1, 2)],
        format_func=plain,
        key=f"entries-{dossier.id}-{fingerprint(names)}",
        label_visibility="collapsed",
        persist_state="session",
    )
    return [reading for reading in reviews + runs if reading.entry.name in chosen]


def _card(reading: ReviewAnalysis, brief: bool, dissents: bool) -> Markup:
    entry = reading.entry
    badges = [author_badge(entry), _verdict_badge(entry)]
    badges += [badge("Dissents", "caution")] * dissents
    badges += [badge(f"⚑ {FLAG_NAMES[flag]}", "caution") for flag in reading.flags]
    works = [
        markup("<li>{}{}</li>", link(shorten(n.work.title, 120), n.work.link), work_badges(n))
        for n in reading.works
    ]
    return markup(
        '<article class="gm-side {}"><header><h2>{}</h2><div class="gm-badges">{}</div>'
        '<p class="gm-muted gm-small">{}</p></header>'
        '<div class="gm-side-text" tabindex="0" dir="auto">{}</div>'
        '<footer><h3 class="gm-eyebrow">Works named</h3><ul class="gm-named">{}</ul></footer>'
        "</article>",
        entry.author,
        entry.name,
        joined(badges),
        " · ".join(_facts(entry)),
        _review(reading, brief) if entry.review else _assessment(entry),
        joined(works) or markup('<li class="gm-muted">None</li>'),
    )


def _verdict_badge(entry: Opinion) -> Markup:
    if entry.label is None:
        return Markup()
    tone: Tone = "novel" if entry.label else "not_novel"
    if verdict := entry.assessment and entry.assessment.verdict:
        return badge(verdict.headline, verdict_tone(verdict), verdict.reliability)
    return badge(entry.verdict, tone, "A score in the top third of its scale counts as novel.")


def _facts(entry: Opinion) -> Iterator[str]:
    if review := entry.review:
        overall = review.scores.get("overall")
        scores = {"Novelty": review.novelty, "Confidence": review.confidence, "Overall": overall}
        given = [f"{name} {score:g}" for name, score in scores.items() if score is not None]
        given += [f"{name} {score:g}" for name, score in review.other_scores.items()]
        yield from given or ["No scores"]
        if review.earlier_novelty is not None:
            yield f"Novelty was {review.earlier_novelty:g}"
    if assessment := entry.assessment:
        yield f"Run {assessment.provenance.created.astimezone():%d %b %Y, %H:%M}"


def _review(reading: ReviewAnalysis, brief: bool) -> Markup:
    review = reading.review
    marked = {remark for objection in reading.novelty_objections for remark in objection.remarks}
    marked |= set(reading.around([remark for remark in reading.remarks if remark.about_novelty]))
    remarks = sorted(marked, key=lambda r: r.start) if brief and marked else reading.remarks
    parts = [
        "" if marked else markup('<p class="gm-muted">No sentence about novelty was found.</p>'),
        marked_text(review.text, remarks, reading.mentions),
    ]
    if review.previous and review.previous.text != review.text:
        template = '<details><summary>Before it was revised</summary><p class="gm-prose">{}</p>'
        parts.append(markup(f"{template}</details>", review.previous.text))
    return joined(parts)


def _assessment(entry: Opinion) -> Markup:
    assert entry.assessment
    rationale = entry.assessment.rationale
    parts = {
        "Conclusion": [rationale.conclusion],
        "Evidence against novelty": [point.text for point in rationale.evidence_against],
        "Evidence for novelty": [point.text for point in rationale.evidence_for],
        "Summary": [rationale.summary],
        "What was searched": assessing.current_coverage(entry.assessment.coverage),
    }
    section = '<h3 class="gm-eyebrow">{}</h3>{}'
    return joined(
        [
            markup(section, heading, joined([markup("<p>{}</p>", text) for text in texts]))
            for heading, texts in parts.items()
            if any(texts)
        ]
    )
