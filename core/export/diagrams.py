"""The two graphs as SVG: columns of boxes, joined by curves."""

import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from graphmind.core.records.graph import TYPE_NAMES, Node, NodeType, PaperGraph
from graphmind.core.records.neighbours import GROUP_NAMES, Group, Neighbour, Neighbourhood

WIDTH, COLUMN_GAP, ROW_GAP, LINE, PADDING = 900, 44, 10, 17, 9
LETTER_WIDTH, MAX_LINES = 7.2, 5


class Box(NamedTuple):
    id: str
    caption: str
    text: str
    style: str = ""


class Placed(NamedTuple):
    left: float
    right: float
    middle: float


def structure_diagram(graph: PaperGraph) -> str:
    def column(*types: NodeType) -> list[Box]:
        return [_node_box(node) for node in graph.in_order() if node.type in types]

    # Area and keywords are listed beneath the diagram, where they take less room.
    columns = [column("tldr"), column("claim"), column("method"), column("experiment")]
    return _draw(
        columns, ((edge.source, edge.target) for edge in graph.edges), "The paper's structure"
    )


def related_diagram(title: str, neighbourhood: Neighbourhood) -> str:
    def column(*groups: Group) -> list[Box]:
        return [_neighbour_box(n) for group in groups for n in neighbourhood.in_group(group)]

    left, right = column("supporting", "same_method"), column("contrasting", "same_problem")
    links = [*((box.id, "") for box in left), *(("", box.id) for box in right)]
    return _draw([left, [Box("", "This paper", title, "main")], right], links, "Related work")


def _node_box(node: Node) -> Box:
    caption = TYPE_NAMES[node.type] + (" · edited" if node.edited else "")
    return Box(node.id, caption, node.label, "main" if node.type == "claim" else "")


def _neighbour_box(neighbour: Neighbour) -> Box:
    uncited = neighbour.cited is False
    caption = f"{GROUP_NAMES[neighbour.group]} · {neighbour.closeness:.2f}"
    caption += " · not cited" if uncited else ""
    return Box(neighbour.work.id, caption, neighbour.work.titled, "uncited" if uncited else "")


def _draw(columns: Sequence[Sequence[Box]], links: Iterable[tuple[str, str]], name: str) -> str:
    columns = [column for column in columns if column]
    width = (WIDTH + COLUMN_GAP) / max(len(columns), 3) - COLUMN_GAP
    lines = {
        box.id: textwrap.wrap(
            box.text,
            int((width - 2 * PADDING) / LETTER_WIDTH),
            max_lines=MAX_LINES,
            placeholder="…",
        )
        for column in columns
        for box in column
    }
    heights = {id_: LINE * (len(wrapped) + 1) + 2 * PADDING for id_, wrapped in lines.items()}
    totals = [sum(heights[box.id] + ROW_GAP for box in column) for column in columns]
    tallest = max(totals, default=0)

    shapes, placed = [], {}
    for index, (column, total) in enumerate(zip(columns, totals, strict=True)):
        x, y = index * (width + COLUMN_GAP), (tallest - total) / 2
        for box in column:
            shapes.append(_box(box, lines[box.id], x, y, width, heights[box.id]))
            placed[box.id] = Placed(x, x + width, y + heights[box.id] / 2)
            y += heights[box.id] + ROW_GAP
    curves = [_curve(placed[a], placed[b]) for a, b in links if a in placed and b in placed]
    frame = f'role="img" aria-label="{escape(name)}" viewBox="-2 -2 {WIDTH + 4} {tallest}"'
    return f"<svg {frame}>{''.join(curves + shapes)}</svg>"


def _box(box: Box, lines: Sequence[str], x: float, y: float, width: float, height: float) -> str:
    text = "".join(f'<tspan x="{PADDING}" dy="{LINE}">{escape(line)} </tspan>' for line in lines)
    return (
        f'<g class="{box.style}" transform="translate({x:.0f} {y:.0f})">'
        f'<title>{escape(box.text)}</title><rect width="{width:.0f}" height="{height}" rx="7"/>'
        f'<text x="{PADDING}" y="{PADDING + 11}">'
        f'<tspan class="caption">{escape(box.caption)}</tspan>'
        f"{text}</text></g>"
    )


def _curve(start: Placed, end: Placed) -> str:
    bend = (start.right + end.left) / 2
    points = [
        (start.right, start.middle),
        (bend, start.middle),
        (bend, end.middle),
        (end.left, end.middle),
    ]
    return '<path d="M{} C{} {} {}"/>'.format(*(f"{x:.0f},{y:.0f}" for x, y in points))
