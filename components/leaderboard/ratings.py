"""One leaderboard: its ratings across the metrics, and for one of them in detail."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go
import streamlit as st
from markupsafe import Markup

from graphmind.components.benchmark.parts import hint, table, table_row
from graphmind.components.leaderboard import head_to_head
from graphmind.components.text import chart_text, markup, plain
from graphmind.components.theme import COLORS, chart
from graphmind.components.widgets import note, section, warning
from graphmind.core.benchmark.ratings import Ratings, rate, strengths_of
from graphmind.core.benchmark.tournament.proxy import MEASURES, is_outdated
from graphmind.core.benchmark.tournament.published import REPORTED
from graphmind.core.benchmark.tournament.summary import by_metric
from graphmind.core.records.matches import METRICS, PROXY_WARNING, Match
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import count, shorten

ALL = "All metrics"
_OUTDATED = (
    " These matches were judged by an earlier proxy, which padding could win. Run the tournament"
    " again for today's measures."
)
_PROXY_LIMITS = (
    "Contributions counts the related works named, and not whether the comparison is right, so it "
    "favours any method that searches. Factuality and specificity give nothing for quotes, so they "
    "favour whoever writes in their own words."
)
_ROW_HEIGHT = 36


def show(matches: Sequence[Match]) -> None:
    judge = matches[0].judge
    if judge == "proxy":
        warning(PROXY_WARNING + _OUTDATED * is_outdated(matches))
    named = {name.capitalize(): group for name, group in by_metric(matches).items() if name}
    groups = {**named, ALL: matches} if len(named) != 1 else {next(iter(named)): matches}
    papers = len({match.paper for match in matches} - {""})
    facts = [f"Judge: {matches[0].judge_name}", f"Matches: {len(matches):,}"]
    facts += [count(papers, "paper")] if papers else []
    metric = next(iter(groups))
    if len(groups) > 1:
        scale = "Bradley-Terry strengths. Each column adds up to 1."
        section("Across the metrics", f"{scale} {' · '.join(facts)}")
        _across({name: strengths_of(group) for name, group in groups.items()})
        if judge == "proxy" and not is_outdated(matches):
            hint(_PROXY_LIMITS)
        section("One metric in detail")
        metric = st.segmented_control(
            "Metric",
            list(groups),
            default=ALL,
            required=True,
            format_func=plain,
            label_visibility="collapsed",
        )
    else:
        section(metric if named else "Ratings", " · ".join(facts))
    if question := METRICS.get(metric.lower()):
        measure = f" The proxy's measure: {MEASURES[metric.lower()].description}"
        hint(question + measure * (judge == "proxy" and not is_outdated(matches)))
    outcomes = [(match.paper, match.left, match.right, match.winner) for match in groups[metric]]
    result = _rated(fingerprint(outcomes), groups[metric])
    _in_detail(result, matches[0].judge_name)
    head_to_head.show(groups[metric], [rating.name for rating in result.ratings])


def show_reported() -> None:
    section(
        "Table 8, as reported in the paper",
        "Not measured here. The paper's authors had GPT-4o judge rationales that an LLM wrote, on "
        "their own data, so these figures cannot be set against a tournament of the local engine.",
    )
    _across({m.capitalize(): {p: row[m] for p, row in REPORTED.items()} for m in METRICS}, digits=2)
    hint("Here each column averages 1. The paper gives no intervals.")


@st.cache_data(max_entries=64, show_spinner="Resampling the matches")
def _rated(key: str, _matches: Sequence[Match]) -> Ratings:
    return rate(_matches)


def _across(columns: Mapping[str, Mapping[str, float]], digits: int = 3) -> None:
    players = list(columns[ALL] if ALL in columns else next(iter(columns.values())))
    players.sort(key=lambda player: -columns.get(ALL, {}).get(player, 0))
    rows = [
        table_row([player, *(_bar(column, player, digits) for column in columns.values())])
        for player in players
    ]
    with st.container(key="across"):
        table(["Player", *columns], rows)


def _bar(column: Mapping[str, float], player: str, digits: int) -> Markup:
    if player not in column:
        return markup('<span class="gm-muted">No matches</span>')
    strength = column[player]
    return markup(
        '<div class="gm-meter {}"><span>{}</span><i style="--share: {}"></i></div>',
        "best" if round(strength - max(column.values()), digits) == 0 else "",
        _figure(strength, digits),
        round(strength / sum(column.values()), 3),
    )


def _figure(strength: float, digits: int = 3) -> str:
    return f"{strength:.{digits}f}" if round(strength, digits) else f"<{10**-digits}"


def _in_detail(result: Ratings, judge_name: str) -> None:
    if result.notes:
        note(" ".join(result.notes))
    numbers, plot = st.columns(2, gap="large")
    with numbers, st.container(key="ratings"):
        rows = [
            [
                r.name,
                _figure(r.strength),
                f"{_figure(r.low)} to {_figure(r.high)}",
                r.wins,
                r.ties,
                r.losses,
            ]
            for r in result.ratings
        ]
        table(
            ["Player", "Strength", "95% interval", "Won", "Tied", "Lost"], [*map(table_row, rows)]
        )
        hint(f"The intervals come from resampling {result.resampled}. A tie counts half to each.")
    with plot:
        _interval_plot(result, judge_name)


def _interval_plot(result: Ratings, judge_name: str) -> None:
    ratings, places = result.ratings, list(range(len(result.ratings)))
    figure = go.Figure()
    figure.add_scatter(
        x=[rating.strength for rating in ratings],
        y=places,
        mode="markers",
        marker={"color": COLORS["accent"], "size": 10},
        error_x={
            "array": [rating.high - rating.strength for rating in ratings],
            "arrayminus": [rating.strength - rating.low for rating in ratings],
            "color": COLORS["accent"],
        },
        hovertemplate="%{x:.3f}<extra></extra>",
    )
    figure.add_vline(1 / len(ratings), line={"color": COLORS["neutral"], "width": 1, "dash": "dot"})
    names = [chart_text(shorten(rating.name, 32)) for rating in ratings]
    figure.update_yaxes(tickvals=places, ticktext=names, range=[len(places) - 0.5, -0.5])
    figure.update_yaxes(zeroline=False)
    title = f"Strength (judge: {chart_text(judge_name)}; dotted: an even field)"
    figure.update_xaxes(title=title, rangemode="tozero", showgrid=True)
    chart(figure, height=90 + _ROW_HEIGHT * len(ratings), key="intervals")
