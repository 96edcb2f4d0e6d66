"""One prediction and its reasons, beside what the reviewers said."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from graphmind.components.benchmark.parts import hint, table, table_row
from graphmind.components.forms.field import saved_field
from graphmind.components.navigation import go_to
from graphmind.components.notices import errors_shown, show_failure
from graphmind.components.text import html, joined, markup, prose
from graphmind.components.widgets import badge, badges, eyebrow, link, quotation
from graphmind.core.benchmark import cases, installed_sets, tags
from graphmind.core.benchmark.comparison import Comparison, Entry
from graphmind.core.benchmark.datasets import ScoredPaper
from graphmind.core.benchmark.methods.base import Claim, EarlierWork, Prediction
from graphmind.core.benchmark.runs import PaperPrediction
from graphmind.core.records.assessment import OVERLAP_NAMES
from graphmind.core.records.neighbours import TIMING_NAMES
from graphmind.core.records.reviews import NOVEL_FROM
from graphmind.core.records.verdict import Factor
from graphmind.core.workflows import assessing


def show(comparison: Comparison, entry: Entry, row: PaperPrediction) -> None:
    scope = comparison.scope_of(row.paper.id)
    whole = installed_sets.look_up(row.paper, *filter(None, [scope.source, scope.dataset]))
    with st.container(border=True):
        _heading(row.paper)
        _actions(comparison.datasets[row.paper.id], row.paper, whole)
        left, right = st.columns(2, gap="medium")
        with left:
            _prediction(entry.title, row.prediction)
            _closest(row.prediction)
        with right:
            _reviewers(row.paper)
        if whole:
            with st.expander("Abstract", expanded=True):
                prose(whole.abstract)
        else:
            hint(
                f"The abstract, quotes and reviews appear once you install {scope.dataset} "
                "under Run, or fetch this paper."
            )
        _claims(row.prediction.claims, whole)
        _texts(row.prediction, whole)


def _heading(paper: ScoredPaper) -> None:
    decision = {True: "Accepted", False: "Not accepted", None: ""}[paper.accepted]
    forum = cases.forum_link(paper)
    facts = [
        f"{paper.venue} {paper.year or ''}".strip(),
        decision,
        link("OpenReview", forum) if forum else "",
    ]
    html(
        '<h2 class="gm-section" dir="auto">{}</h2><p class="gm-muted gm-small">{}</p>',
        paper.title,
        joined(facts, " · "),
    )


def _cause(dataset: str, paper: ScoredPaper) -> None:
    field = tags.CauseField(dataset=dataset, case_id=paper.id, title=paper.title)
    stored = field.read()
    known = [cause for cause in tags.known_causes() if cause in tags.CAUSES or cause != stored.text]
    saved_field(
        "Cause",
        field,
        stored,
        placeholder="Choose one below, or type your own",
        caption=True,
        suggestions={cause: tags.CAUSES.get(cause, "") for cause in known},
    )


def _actions(dataset: str, paper: ScoredPaper, whole: ScoredPaper | None) -> None:
    _cause(dataset, paper)
    with st.container(horizontal=True):
        opening = st.button("Open in the workspace", disabled=whole is None)
        lacks_text = whole is None or not any(review.text for review in whole.reviews)
        fetching = (
            lacks_text
            and cases.forum_link(paper)
            and st.button(
                "Fetch from OpenReview",
                help="Sends this paper's id to OpenReview, which may want your login.",
            )
        )
    with errors_shown():
        if fetching:
            with st.spinner("Asking OpenReview…"):
                installed_sets.fetch(paper)
            st.rerun()
        if opening and whole:
            _open(whole)


def _open(paper: ScoredPaper) -> None:
    paper_id = cases.add_to_workspace(paper)
    assessing.start_if_unassessed(paper_id)
    go_to("assessment", paper=paper_id)


def _prediction(method: str, prediction: Prediction) -> None:
    eyebrow(method)
    if prediction.label is None:
        show_failure(prediction.error)
        return
    badges(
        _label(prediction.label == 1),
        markup("<span>{}</span>", prediction.chance),
    )
    if prediction.factors:
        hint("What moved the verdict, in log-odds:")
        html(
            '<div class="gm-effects gm-small">{}</div>',
            joined(list(map(_factor, prediction.factors))),
        )


def _factor(factor: Factor) -> Markup:
    effect = badge(
        f"{factor.effect:+.2f}".replace("-", "−"), "novel" if factor.effect > 0 else "not_novel"
    )
    return markup(
        "{}<span>{}</span>", effect, factor.description[:1].upper() + factor.description[1:]
    )


def _reviewers(paper: ScoredPaper) -> None:
    eyebrow("The reviewers")
    split = badge("Reviewers split", "caution") if paper.reviewers_split else markup("")
    badges(_label(paper.label == 1), split)
    rows = [
        table_row(
            [
                f"{place + 1}{' (sets the label)' if place == paper.deciding else ''}",
                badge(f"{score:g}", "novel" if score >= NOVEL_FROM else "not_novel"),
                "–" if review.confidence is None else f"{review.confidence:g}",
            ]
        )
        for place, (review, score) in enumerate(
            zip(paper.scored_reviews, paper.scores, strict=True)
        )
    ]
    if rows:
        table(["Reviewer", "Score", "Confidence"], rows)


def _closest(prediction: Prediction) -> None:
    if prediction.closest:
        eyebrow("Closest earlier work")
        html(
            '<ul class="gm-bullets gm-small">{}</ul>', joined(list(map(_work, prediction.closest)))
        )


def _work(work: EarlierWork) -> Markup:
    timing = "" if work.timing == "earlier" else TIMING_NAMES[work.timing].lower()
    facts = joined([str(work.year or ""), timing], ", ")
    return markup(
        '<li>{} <span class="gm-muted">{}</span></li>', link(work.title, work.link), facts
    )


def _claims(claims: Sequence[Claim], whole: ScoredPaper | None) -> None:
    paper = whole.paper() if whole and not all(claim.quote for claim in claims) else None
    quoted = [(claim.quote or (paper and claim.quote_in(paper)), claim) for claim in claims]
    if any(quote for quote, _ in quoted):
        eyebrow("Its claims")
    for quote, claim in quoted:
        if quote:
            closest = f" · closest: {claim.closest}" if claim.closest else ""
            html("{}", quotation(quote, OVERLAP_NAMES[claim.overlap] + closest))


def _texts(prediction: Prediction, whole: ScoredPaper | None) -> None:
    reviews = enumerate(whole.scored_reviews if whole else (), start=1)
    written = {f"Review {number} · score {r.score:g}": r.text for number, r in reviews}
    written["Meta-review"] = whole.meta_review if whole else ""
    sides = [
        side
        for side in ({"The method's rationale": prediction.rationale}, written)
        if any(side.values())
    ]
    for column, side in zip(st.columns(len(sides)) if sides else (), sides, strict=True):
        for label, text in side.items():
            if text:
                with column.expander(label, expanded=len(side) == 1):
                    prose(text)


def _label(novel: bool) -> Markup:
    return badge("Novel", "novel") if novel else badge("Not novel", "not_novel")
