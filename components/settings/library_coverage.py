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
HOLES_LISTED = 12  # Of the largest venues. The table has them all.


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
    _heatmap(venues[:VENUES_CHARTED])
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
        eyebrow("Holes")
        bullets(holes)


def _heatmap(venues: list[Venue]) -> None:
    """Papers by venue and year, with a cross where an edition is missing."""
    import plotly.graph_objects as go

    named = sorted({year for v in venues for year in (*v.years, *v.missing) if year})
    if not (years := named[-YEARS_CHARTED:]):
        return
    published = (n for venue in venues if venue.name != "arXiv" for n in venue.years.values())
    heatmap = go.Heatmap(
        x=years,
        y=[chart_text(shorten(venue_name(venue.name) or "No venue", 24)) for venue in venues],
        z=[[venue.years.get(year) for year in years] for venue in venues],
        zmin=0,
        zmax=max(published, default=None),  # A year of arXiv would make all others look empty.
        colorscale=[tint("accent", 0.14), tint("accent", 1)],
        colorbar={"title": "Papers", "thickness": 8, "outlinewidth": 0},
        hovertemplate="%{y} %{x}: %{z:,}<extra></extra>",
        hoverongaps=False,
        xgap=2,
        ygap=2,
    )
    holes = [
        (year, row)
        for venue, row in zip(venues, heatmap.y, strict=True)
        for year in venue.missing
        if year in years
    ]
    crosses = go.Scatter(
        x=[year for year, _ in holes],
        y=[row for _, row in holes],
        mode="markers",
        marker={"symbol": "x-thin", "size": 7, "line": {"width": 1.5, "color": "gray"}},
        hovertemplate="%{y} %{x}: missing<extra></extra>",
    )
    figure = go.Figure([heatmap, crosses]).update_xaxes(tickformat="d", dtick=2, showgrid=False)
    figure.update_xaxes(range=[years[0] - 0.5, years[-1] + 0.5])
    figure.update_yaxes(type="category", range=[len(venues) - 0.5, -0.5], showgrid=False)
    chart(figure, height=90 + 22 * len(venues))
