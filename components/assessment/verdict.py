"""The verdict with how far to trust it, and the rationale with where to check it."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.navigation import page_link
from graphmind.components.open_paper import marks
from graphmind.components.related.work_panel import coverage
from graphmind.components.text import html, joined, markup, prose
from graphmind.components.widgets import eyebrow, section
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.assessment import Assessment, Statement
from graphmind.core.records.verdict import FACTORS_NOTE, Standing, Verdict
from graphmind.core.support.text import count


def verdict_section(dossier: Dossier, run: Assessment) -> None:
    hint = "An estimate of what a reviewer would say. It is a weak signal, and not evidence."
    section("Verdict", hint if run.verdict else "")
    with st.container(border=True):
        if run.verdict:
            _estimate(run.verdict)
        elif run.no_verdict:
            prose(run.no_verdict)
        elif dossier.choices.policy.evidence_only:
            prose("This paper is set to evidence only, so GraphMind gives no verdict.")
        else:
            prose("This run was made for evidence only. Assess again for a verdict.")


def coverage_section(dossier: Dossier, run: Assessment) -> None:
    section("What was and was not searched")
    coverage(run.coverage, searched=bool(dossier.found and dossier.found.searched))


def rationale_section(run: Assessment) -> None:
    rationale = run.rationale
    with (details := st.expander("Rationale", key="rationale", on_change="rerun")):
        if not details.open:  # It is a third of the page, which every click draws again.
            return
        prose(rationale.summary)
        _statements("Evidence for novelty", rationale.evidence_for, "novel", rationale.when_empty)
        _statements(
            "Evidence against novelty",
            rationale.evidence_against,
            "not_novel",
            rationale.when_empty,
        )
        if rationale.conclusion:
            eyebrow("Conclusion")
            prose(rationale.conclusion)


def provenance_line(run: Assessment) -> None:
    made = run.provenance
    engine = "the local engine" if made.engine == "local" else "a language model"
    text = (
        f"Made on {made.created.astimezone():%Y-%m-%d at %H:%M} by {engine} ({made.model}) in "
        f"{made.seconds:.1f} s, against work from before {made.submitted.day}."
    )
    if made.usage.requests:
        tokens = count(made.usage.prompt_tokens + made.usage.completion_tokens, "token")
        text += f" It took {count(made.usage.requests, 'request')} and {tokens}."
    html('<p class="gm-muted gm-small">{}</p>', text)


def _estimate(verdict: Verdict) -> None:
    html(
        '<p class="gm-verdict {}"><strong>{}</strong> <span class="gm-muted">{}</span></p>',
        marks.verdict_tone(verdict),
        verdict.headline,
        verdict.caption,
    )
    if verdict.standing:
        _scale(verdict.standing)
    prose(verdict.standing.track_record if verdict.standing else verdict.reliability, muted=True)
    if verdict.factors:
        with st.expander("What moved the estimate", type="compact"):
            _factors(verdict)


def _scale(standing: Standing) -> None:
    """Five fifths of the submissions, each with its share called novel, and the paper's place."""
    fifths = [
        markup('<span class="{}">{:.0%}</span>', "own" if n == standing.fifth else "", tally.share)
        for n, tally in enumerate(standing.fifths)
    ]
    html(
        '<div class="gm-fifths" style="--at: {}%">{}<i role="img" aria-label="{}"></i></div>'
        '<div class="gm-fifths-ends"><span>Lowest estimates</span>'
        "<span>Share called novel in each fifth</span><span>Highest estimates</span></div>",
        standing.percentile,
        joined(fifths),
        standing.name,
    )


def _factors(verdict: Verdict) -> None:
    row = '<span class="gm-effect">{}</span><span>{}</span>'
    rows = [
        markup(row, factor.direction, factor.description[:1].upper() + factor.description[1:])
        for factor in verdict.factors
    ]
    html('<div class="gm-factors">{}</div>', joined(rows))
    prose(f"{verdict.chance} {FACTORS_NOTE}" if verdict.standing else FACTORS_NOTE, muted=True)


def _statements(heading: str, statements: Sequence[Statement], tone: str, when_empty: str) -> None:
    html('<h3 class="gm-eyebrow gm-ruled {}">{}</h3>', tone, heading)
    if not statements:
        prose(when_empty, muted=True)
    for statement in statements:
        with st.container(gap="xxsmall"):
            prose(statement.text)
            with st.container(horizontal=True):
                if statement.node_id:
                    page_link("structure", "In the paper →", node=statement.node_id)
                if statement.work_id:
                    page_link("related", "The earlier work →", work=statement.work_id)
