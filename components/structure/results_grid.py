"""A grid of results as an HTML table. Each number leads to its table in the paper."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from graphmind.components.navigation import go_to
from graphmind.components.text import joined, markup
from graphmind.components.theme import style_sheet
from graphmind.components.widgets import badge
from graphmind.core.experiments.results import Margin
from graphmind.core.experiments.results.overview import Cell, Column, ResultGrid, Row
from graphmind.core.records.tables import PaperTable

_ROLE_BADGES = {
    "own": badge("This paper", "accent"),
    "variant": badge("Variant"),
    "reference": badge("No rival", hint="An oracle, an upper bound or a much larger model."),
}
_ARROWS = {1: ("↑", "Higher is better"), -1: ("↓", "Lower is better"), None: ("", "")}


def draw(key: str, parts: Sequence[Markup]) -> None:
    component = st.components.v2.component(
        "graphmind_results",
        css=style_sheet("structure/results_grid"),
        js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"),
        isolate_styles=False,
    )
    clicked = component(key=key, data=str(joined(parts)), on_table_change=lambda: None).get("table")
    if clicked:
        go_to("read", table=clicked)


def table_name(table: PaperTable) -> str:
    return f"Table {table.label}" if table.label else "Unnumbered table"


def results(grid: ResultGrid, tables: Sequence[PaperTable], title: str, by_dataset: bool) -> Markup:
    """The paper's rows, its margin over the best baseline, and then the other methods."""
    ours = [row for row in grid.rows if row.method.role in ("own", "variant")]
    head = joined([_heading(column, by_dataset) for column in grid.columns])
    margins = [column.margin for column in grid.columns]
    lines = [_row(row, grid.columns, tables) for row in grid.rows]
    if any(margins):
        template = '<tr class="margins"><th scope="row">Margin over best baseline</th>{}</tr>'
        lines.insert(len(ours), markup(template, joined([_margin(m) for m in margins])))
    return markup(
        '<div class="gm-results" tabindex="0"><table><thead><tr><th scope="col">{}</th>{}</tr>'
        "</thead><tbody>{}</tbody></table></div>",
        title,
        head,
        joined(lines),
    )


def as_printed(table: PaperTable) -> Markup:
    def rows(cells: Sequence[Sequence[str]], template: str) -> Markup:
        lines = (joined([markup(template, cell) for cell in row]) for row in cells)
        return joined([markup("<tr>{}</tr>", line) for line in lines])

    body = [row[:1] if len(set(row)) == 1 else row for row in table.rows]
    return markup(
        '<div class="gm-results printed" tabindex="0"><table><thead>{}</thead><tbody>{}</tbody>'
        "</table></div>",
        rows([table.columns], '<th scope="col">{}</th>'),
        rows(body, "<td>{}</td>"),
    )


def _heading(column: Column, by_dataset: bool) -> Markup:
    measure, comparison = column.measure, column.comparison
    name, details = measure.name, []
    if by_dataset:
        name = measure.dataset or measure.name
        what = measure.name.removeprefix(name).strip(" /") or measure.metric
        details = [what, comparison.condition, table_name(comparison.table)]
    arrow, meaning = _ARROWS[measure.direction]
    return markup(
        '<th scope="col">{}&nbsp;<span title="{}">{}</span><small>{}</small></th>',
        name,
        meaning,
        arrow,
        joined(details, " · "),
    )


def _row(row: Row, columns: Sequence[Column], tables: Sequence[PaperTable]) -> Markup:
    cells = [_cell(cell, column, tables) for cell, column in zip(row.cells, columns, strict=True)]
    role = row.method.role
    template = '<tr class="{}"><th scope="row" dir="auto">{} {}</th>{}</tr>'
    return markup(template, role, row.method.name, _ROLE_BADGES.get(role, ""), joined(cells))


def _cell(cell: Cell | None, column: Column, tables: Sequence[PaperTable]) -> Markup:
    if cell is None:
        return markup('<td class="gap" title="No result in the tables that were read">{}</td>', "–")
    name = table_name(cell.table)
    is_rival = column.margin and cell.score is column.margin.rival.score
    return markup(
        '<td class="{}"><button data-table="{}" title="Open {} in the paper">{}</button></td>',
        "rival" if is_rival else "" if cell.text else "elsewhere",
        tables.index(cell.table) + 1,
        name,
        cell.text or f"See {name}",
    )


def _margin(margin: Margin | None) -> Markup:
    if margin is None:
        why = "No baseline has a like result here, or it is not clear which way is better."
        return markup('<td title="{}"><small>Not worked out</small></td>', why)
    size, rival = f"{abs(margin.lead):f}", margin.rival.method.name
    words = "Level" if not margin.lead else f"{size} {'ahead' if margin.lead > 0 else 'behind'}"
    within = " · within ±" if margin.lead and margin.is_within_deviation else ""
    tone = "close" if within or not margin.lead else "behind" if margin.lead < 0 else ""
    return markup('<td class="{}"><b>{}</b><small>{}{}</small></td>', tone, words, rival, within)
