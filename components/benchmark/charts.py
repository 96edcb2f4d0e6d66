"""The page's plotly figures."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import cycle
from typing import Any

import plotly.graph_objects as go

from graphmind.components.text import chart_text
from graphmind.components.theme import COLORS, Tone, chart, tint
from graphmind.core.benchmark import metrics
from graphmind.core.benchmark.comparison import Entry
from graphmind.core.benchmark.metrics import Estimate
from graphmind.core.benchmark.reporting import Group
from graphmind.core.support.text import shorten

_ROW_HEIGHT = 34
_LONGEST_LABEL = 44


def scores(estimates: Mapping[str, Estimate], axis: str, methods: Collection[str]) -> None:
    """The trivial baselines, which are not among `methods`, get hollow dots."""
    figure = _intervals(list(estimates), list(estimates.values()), axis)
    figure.update_traces(marker_symbol=["circle" + "-open" * (n not in methods) for n in estimates])
    figure.update_xaxes(rangemode="tozero")
    chart(figure, height=_height(len(estimates)), key="scores-chart")


def recall_curves(
    curves: Mapping[str, Sequence[Estimate]], depths: Sequence[int]
) -> tuple[str, int] | None:
    """A line and a band for each system. Returns the system and depth of a clicked point."""
    figure = go.Figure()
    for (name, curve), (tone, symbol) in zip(curves.items(), _series(), strict=False):
        figure.add_scatter(
            x=[*depths, *reversed(depths)],
            y=[*(point.high for point in curve), *(point.low for point in reversed(curve))],
            mode="none",
            fill="toself",
            fillcolor=tint(tone, 0.14),
            hoverinfo="skip",
            showlegend=False,
        )
        figure.add_scatter(
            x=list(depths),
            y=[point.value for point in curve],
            name=chart_text(name),
            line_color=COLORS[tone],
            marker={"symbol": symbol, "size": 10},
            text=[point.text() for point in curve],
            hovertemplate="First %{x}: %{text}",
        )
    figure.update_xaxes(title="Results read", type="log", tickvals=list(depths))
    figure.update_yaxes(title="Share of named works found", tickformat=".0%", rangemode="tozero")
    event = chart(
        figure, height=420, key="recall-chart", on_select="rerun", selection_mode="points"
    )
    clicked = ((list(curves)[p["curve_number"] // 2], int(p["x"])) for p in event.selection.points)
    return next(clicked, None)


def recall_by_group(groups: Sequence[str], scores: Mapping[str, Sequence[Estimate]]) -> None:
    """A row for each group, with a dot and its interval for each system."""
    figure = _intervals(groups, [], "Share of named works found")
    for place, (name, (tone, symbol)) in enumerate(zip(scores, _series(), strict=False)):
        shift = 0.6 * ((place + 0.5) / len(scores) - 0.5)
        dots = _dots(scores[name], [row + shift for row in range(len(groups))], tone)
        figure.add_trace(dots.update(name=chart_text(name), showlegend=True, marker_symbol=symbol))
    figure.update_traces(marker_size=7).update_xaxes(tickformat=".0%", rangemode="tozero")
    for row in range(0, len(groups), 2):
        figure.add_hrect(row - 0.5, row + 0.5, fillcolor=tint("neutral", 0.08), line_width=0)
    figure.update_yaxes(showgrid=False)
    chart(figure, height=110 + 16 * len(scores) * len(groups), key="recall-groups")


def differences(changes: Mapping[str, Estimate], axis: str, key: str) -> None:
    """A dot and its interval for each name. A filled dot's interval leaves out zero."""
    clear = [change.excludes_zero for change in changes.values()]
    figure = _intervals(list(changes), list(changes.values()), axis)
    figure.update_traces(marker_symbol=["circle" if yes else "circle-open" for yes in clear])
    figure.add_vline(0, line={"color": COLORS["neutral"], "width": 1})
    chart(figure, height=_height(len(changes)), key=key)


def breakdown(groups: Sequence[Group], method: str, axis: str) -> None:
    names = [f"{shorten(group.name, _LONGEST_LABEL)} ({group.papers:,})" for group in groups]
    figure = _intervals(names, [group.score for group in groups], axis)
    figure.update_traces(name=chart_text(method), showlegend=True)
    if not all(math.isnan(group.always_novel) for group in groups):
        figure.add_scatter(
            x=[group.always_novel for group in groups],
            y=list(range(len(names))),
            name="Always novel (rule)",
            mode="markers",
            marker={"symbol": "x-thin-open", "size": 9, "color": COLORS["neutral"]},
            hovertemplate="%{x:.3f}",
        )
    chart(figure, height=_height(len(names)), key="breakdown-chart")


def calibration(entry: Entry) -> None:
    bins = metrics.calibration(entry.cases[~entry.cases["failed"]])
    figure = go.Figure()
    figure.add_scatter(
        x=[0, 1],
        y=[0, 1],
        name="Perfectly calibrated",
        mode="lines",
        line={"color": COLORS["neutral"], "dash": "dot", "width": 1},
        hoverinfo="skip",
    )
    figure.add_scatter(
        x=bins["probability"],
        y=bins["novel"],
        name=chart_text(entry.title),
        mode="lines+markers",
        line={"color": tint("accent", 0.5)},
        marker={
            "color": COLORS["accent"],
            "size": 6 + 22 * (bins["papers"] / bins["papers"].sum()) ** 0.5,
        },
        customdata=bins["papers"],
        hovertemplate="%{customdata} papers put at %{x:.0%}: %{y:.0%} were novel<extra></extra>",
    )
    share = {"range": [-0.03, 1.03], "tickformat": ".0%"}
    figure.update_xaxes(title="Predicted chance of “novel”", **share)
    figure.update_yaxes(title="Share that the reviewer called novel", **share)
    chart(figure, height=360, key="calibration-chart")


def _series() -> Iterator[tuple[Tone, str]]:
    """The first system is the main series. The others are grey, and told apart by shape."""
    yield "accent", "circle"
    for symbol in cycle(["square", "triangle-up", "diamond", "x", "star"]):
        yield "neutral", symbol


def _dots(estimates: Sequence[Estimate], places: Sequence[float], tone: Tone) -> Any:
    return go.Scatter(
        x=[estimate.value for estimate in estimates],
        y=places,
        error_x={
            "array": [estimate.high - estimate.value for estimate in estimates],
            "arrayminus": [estimate.value - estimate.low for estimate in estimates],
            "color": tint(tone, 0.6),
            "width": 0,
        },
        mode="markers",
        marker={"color": COLORS[tone], "size": 11, "line": {"width": 2, "color": COLORS[tone]}},
        text=[estimate.text() for estimate in estimates],
        hovertemplate="%{text}<extra></extra>",
        showlegend=False,
    )


def _intervals(names: Sequence[str], estimates: Sequence[Estimate], axis: str) -> Any:
    places = list(range(len(names)))
    figure = go.Figure(_dots(estimates, places, "accent"))
    figure.update_xaxes(title=chart_text(axis), showgrid=True, zeroline=False)
    labels = list(map(chart_text, names))
    return figure.update_yaxes(
        tickvals=places, ticktext=labels, range=[len(names) - 0.5, -0.5], zeroline=False
    )


def _height(rows: int) -> int:
    return 110 + _ROW_HEIGHT * rows
