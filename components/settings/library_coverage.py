"""What the library covers, by venue and year, and its holes."""

import streamlit as st

from graphmind.components.open_paper.marks import venue_name
from graphmind.components.text import chart_text, prose
from graphmind.components.theme import chart, tint
from graphmind.components.widgets import bullets, eyebrow, subheading
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import library_coverage
from graphmind.core.workflows.library_coverage import Venue

VENUES_CHARTED = 18
YEARS_CHARTED = 20
HOLES_LISTED = 8  # Of the largest venues. The table has them all.


def show_coverage() -> None:
    if not (venues := library_coverage.venues()):
        subheading("The library is empty")
        prose(
            "Until it holds something, an offline paper is compared only with its own "
            "bibliography. Download it, or import your own list.",
            muted=True,
        )
        return
    total, newest = sum(venue.papers for venue in venues), library_coverage.newest()
    subheading(f"{count(total, 'paper')} from {count(len(venues), 'venue')}")
    reach = f"It reaches to about {newest:%B %Y}. " if newest else ""
    prose(f"{reach}Work that is not here can be found only by an online search.", muted=True)
    _heatmap(dict(list(library_coverage.counts().items())[:VENUES_CHARTED]))
    _holes(venues)
    if (table := st.expander("Every venue", key="every-venue", on_change="rerun")).open:
        rows = [
            {
                "Venue": venue_name(venue.name) or "No venue",
                "Papers": venue.papers,
                "Years": venue.span,
                "Holes": venue.holes,
            }
            for venue in venues
        ]
        papers = st.column_config.NumberColumn(format="localized")
        table.dataframe(rows, column_config={"Papers": papers}, placeholder="")


def _holes(venues: list[Venue]) -> None:
    holes = [f"{venue_name(venue.name)}: {venue.holes}." for venue in venues if venue.holes]
    if unlisted := holes[HOLES_LISTED:]:
        holes[HOLES_LISTED:] = [f"{len(unlisted)} more under “Every venue”."]
    if holes := [*holes, *library_coverage.other_holes()]:
        eyebrow("What it lacks")
        bullets(holes)


def _heatmap(coverage: dict[str, dict[int | None, int]]) -> None:
    import plotly.graph_objects as go

    years = sorted({year for counts in coverage.values() for year in counts if year})
    if not (years := years[-YEARS_CHARTED:]):
        return
    heatmap = go.Heatmap(
        x=years,
        y=[chart_text(shorten(venue_name(venue) or "No venue", 24)) for venue in coverage],
        z=[[counts.get(year) for year in years] for counts in coverage.values()],
        colorscale=[tint("accent", 0.14), tint("accent", 1)],
        colorbar={"title": "Papers", "thickness": 8, "outlinewidth": 0},
        hovertemplate="%{y} %{x}: %{z:,}<extra></extra>",
        hoverongaps=False,
        xgap=2,
        ygap=2,
    )
    figure = go.Figure(heatmap).update_xaxes(tickformat="d", dtick=2, showgrid=False)
    figure.update_yaxes(type="category", autorange="reversed", showgrid=False)
    chart(figure, height=90 + 22 * len(coverage))
