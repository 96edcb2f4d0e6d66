"""The Experiments view: methods by data sets, and then any one table in full."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.navigation import page_link
from graphmind.components.open_paper import running
from graphmind.components.structure import results_grid
from graphmind.components.structure.results_grid import table_name
from graphmind.components.text import prose
from graphmind.components.widgets import empty_state, section
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.experiments.results import Comparison, read_results
from graphmind.core.experiments.results.overview import by_dataset, in_full
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import experiments


def experiments_view(dossier: Dossier) -> None:
    tables = dossier.paper.tables
    if dossier.experiments is None:
        with empty_state(
            "The experiments have not been read", "Assess the paper again to read them."
        ):
            running.assess_button(dossier)
        return
    if not tables:
        _no_tables(dossier.experiments.empirical, bool(dossier.paper.sections))
        return
    comparisons = read_results(tables, dossier.experiments)
    if comparisons:
        _overview(tables, comparisons)
    else:
        section(
            "No comparison with baselines was found",
            "No table that was read sets the paper's method beside a known baseline. "
            "If one does, correct the names in an experiment of the Graph view.",
        )
    _one_table(dossier, comparisons)


def _no_tables(is_empirical: bool, has_text: bool) -> None:
    if not has_text:
        with empty_state("Only an abstract was given", "Add the whole paper to see its results."):
            page_link("papers", "Go to Papers")
        return
    title = "No tables were found" if is_empirical else "No experiments were found"
    why = "Its results may be in figures." if is_empirical else "It may be theory, or a survey."
    with empty_state(title, f"{why} Check that in the paper itself."):
        page_link("read", "Read the paper", ":material/menu_book:")


def _overview(tables: Sequence[PaperTable], comparisons: Sequence[Comparison]) -> None:
    unread = sum(not table.rows for table in tables)
    section(
        "Methods by data sets",
        "Click a number to see it in the paper. The best baseline is bold, and a hatched cell has "
        "no result." + (f" {count(unread, 'table')} could not be read." if unread else ""),
    )
    grid = results_grid.results(by_dataset(comparisons), tables, "Method", by_dataset=True)
    results_grid.draw("overview", [grid])


def _one_table(dossier: Dossier, comparisons: Sequence[Comparison]) -> None:
    tables = dossier.paper.tables
    names = {_choice(table, tables[:i]): i for i, table in enumerate(tables)}
    first = tables.index(comparisons[0].table) if comparisons else 0
    section("Each table in full")
    with st.container(horizontal=True, vertical_alignment="center"):
        chosen = st.selectbox(
            "Table",
            list(names),
            first,
            key="shown",
            bind="query-params",
            label_visibility="collapsed",
            width=520,
        )
        page_link("read", "Open in the paper", ":material/menu_book:", table=str(names[chosen] + 1))
    table = tables[names[chosen]]
    prose(table.caption, muted=True)
    grids = [
        results_grid.results(in_full(c), tables, c.condition or "Method", by_dataset=False)
        for c in comparisons
        if c.table == table
    ]
    if table.rows:
        results_grid.draw("in-full", grids or [results_grid.as_printed(table)])
        return
    prose("This table could not be read, so nothing is concluded from it.")
    if picture := experiments.picture(dossier, table):
        st.image(picture, width=760)


def _choice(table: PaperTable, before: Sequence[PaperTable]) -> str:
    """A table's line in the list. The panels of one table are numbered."""
    panel = sum(other.label == table.label for other in before)
    notes = f", part {panel + 1}" * bool(panel) + " (not read)" * (not table.rows)
    return f"{table_name(table)}{notes}: {shorten(table.caption, 50)}".rstrip(": ")
