"""The scores of every method on one set of papers, and the charts that explain them."""

import math

import streamlit as st
from markupsafe import Markup

from graphmind.components.benchmark import charts
from graphmind.components.benchmark.choice import choose_entry
from graphmind.components.benchmark.matrix import confusion_matrix
from graphmind.components.benchmark.parts import frame_table, hint, table, table_row, with_interval
from graphmind.components.choosing import chosen_in_url
from graphmind.components.text import html, joined, markup
from graphmind.components.widgets import download_button, section
from graphmind.core.benchmark import reporting
from graphmind.core.benchmark.comparison import Comparison, Entry, ablation_finding
from graphmind.core.benchmark.metrics import METRIC_NAMES
from graphmind.core.support.files import to_csv
from graphmind.core.support.text import listing


def show(comparison: Comparison) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        # The page opens on the one measure that sets a method beside a human on equal terms.
        has_human = any(entry.setup.method == "reviewer" for entry in comparison.entries)
        opening = "spearman_others" if has_human else comparison.main_metric
        metric = chosen_in_url("Measure", "measure", METRIC_NAMES, opening, width=240)
        html("<p>{}</p>", reporting.summary(comparison))
    _overview(comparison, metric)
    with st.expander("Every measure as a table"):
        _scores(comparison)
    section("A closer look")
    entry = choose_entry(comparison)
    left, right = st.columns(2, border=True)
    with left:
        _differences(comparison, entry, metric)
    with right:
        _calibration(entry)
    left, right = st.columns(2, border=True)
    with left:
        section("Confusion matrix", "Click a cell to read its papers.")
        confusion_matrix(entry.rows)
    with right:
        _statistics(comparison)
    with st.container(border=True):
        _ablations(comparison, metric)
    with st.container(border=True):
        _breakdown(comparison, entry, metric)


def _overview(comparison: Comparison, metric: str) -> None:
    scores = {entry.title: entry.estimates[metric] for entry in comparison.entries}
    if defined := {title: score for title, score in scores.items() if not math.isnan(score.value)}:
        charts.scores(defined, METRIC_NAMES[metric], {e.title for e in comparison.methods})
    notes = ["Lines are 95% intervals."] if defined else []
    if undefined := [title for title in scores if title not in defined]:
        notes.append(f"This measure is not defined for {listing(undefined)}.")
    hint(" ".join([*notes, reporting.engine_note(comparison)]))


def _scores(comparison: Comparison) -> None:
    headings = ["Method", *METRIC_NAMES.values(), "Calibration error", "Papers"]
    table(headings, [_score_row(entry) for entry in comparison.entries])
    hint(
        "Small figures are 95% bootstrap intervals. The label is the most confident reviewer's, "
        "and Spearman is against the reviewers' mean score. “Other reviewers” leaves one reviewer "
        "out of that mean, so that the methods and that reviewer face the same test. A paper that "
        "failed counts as a wrong answer."
    )
    rows = [reporting.numbers(entry) for entry in comparison.entries]
    with st.container(horizontal=True):
        download_button("Export scores", to_csv(list(rows[0]), rows), "scores.csv", "text/csv")
        with st.popover("How these runs were made"):
            _settings(comparison)


def _score_row(entry: Entry) -> Markup:
    error = entry.calibration_error
    failed = f"{entry.failures} failed" if entry.failures else ""
    cells = [
        entry.title,
        *(with_interval(entry.estimates[metric]) for metric in METRIC_NAMES),
        "–" if error is None else f"{error:.3f}",
        markup("{}<small>{}</small>", f"{len(entry.rows):,}", failed),
    ]
    return table_row(cells, "" if entry.runs else "trivial")


def _settings(comparison: Comparison) -> None:
    for run in (run for entry in comparison.methods for run in entry.runs):
        header = run.header
        origin = f"{'Shipped' if run.shipped else 'Your'} run on {header.scope.dataset}"
        origin += f", made at commit {header.commit}" if header.commit else ""
        facts = [origin, *(f"{name}: {value}" for name, value in header.conditions.items())]
        html("<p><strong>{}</strong></p>", header.setup.title)
        hint(" · ".join(facts))


def _differences(comparison: Comparison, entry: Entry, metric: str) -> None:
    section(
        "Paired differences",
        f"How far {entry.title} is ahead of each other row, on the same papers. "
        "A hollow dot's interval includes zero.",
    )
    others = (other for other in comparison.entries if other is not entry)
    changes = {other.title: entry.against(other)[metric] for other in others}
    defined = {title: change for title, change in changes.items() if not math.isnan(change.value)}
    if defined:
        charts.differences(defined, f"Lead in {METRIC_NAMES[metric]}", "differences-chart")
    if undefined := [title for title in changes if title not in defined]:
        hint(f"On this measure, it cannot be compared with {listing(undefined)}.")


def _calibration(entry: Entry) -> None:
    section("Calibration", "Papers grouped by predicted chance. A larger dot holds more papers.")
    if entry.calibration_error is None:
        hint(f"{entry.title} gave no probabilities.")
    else:
        charts.calibration(entry)


def _ablations(comparison: Comparison, metric: str) -> None:
    section("Ablations", "What GraphMind gains or loses when a part is taken away.")
    changes = {part.title: part.against(whole)[metric] for part, whole in comparison.ablations()}
    if not changes:
        hint("None was run on these papers. The shipped ones are on the sets that have full text.")
        return
    charts.differences(changes, f"Change in {METRIC_NAMES[metric]}", "ablation-chart")
    findings = [
        markup("<li>{}</li>", ablation_finding(ablated, changes[ablated.title]))
        for ablated, _ in comparison.ablations()
    ]
    html('<ul class="gm-bullets gm-small">{}</ul>', joined(findings))


def _statistics(comparison: Comparison) -> None:
    section(
        "The data set",
        "Over all its splits, or over the pooled papers. The correlation is between being "
        "accepted and being labelled novel.",
    )
    frame_table(reporting.statistics_table(comparison.statistics))


def _breakdown(comparison: Comparison, entry: Entry, metric: str) -> None:
    section(
        "Breakdown",
        "The number of papers is in brackets. An area is the authors' own choice where the set "
        "has it, and otherwise the one in the paper's graph.",
    )
    by = st.segmented_control(
        "Break down by",
        ("area", "year", "venue"),
        default="area",
        required=True,
        format_func=str.capitalize,
        key="breakdown",
        label_visibility="collapsed",
    )
    groups = reporting.breakdown(comparison, entry, by, metric)
    charts.breakdown(groups, entry.title, METRIC_NAMES[metric])
