"""The interactive graph that both the Structure and the Related work page draw on.

pyvis builds the network, and the vis-network that it bundles draws the links and follows the
pointer. Each node's face is an HTML card, so labels wrap, stay text and can take the focus.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from graphmind.components.tab import entered, this_tab
from graphmind.components.theme import COLORS, style_sheet, tint

Port = Literal["left", "right", "top", "bottom"]
Event = dict[str, Any]  # Its "type" is select, move, connect, disconnect, delete or step.

_INVISIBLE = "rgba(0, 0, 0, 0)"
_OPTIONS = {
    "autoResize": False,
    "physics": False,
    "nodes": {"borderWidth": 0, "chosen": False, "margin": 0.1, "font": {"size": 1}},
    "edges": {
        "color": {"color": COLORS["accent"], "highlight": COLORS["accent"]},
        "arrowStrikethrough": False,
        "selectionWidth": 2,
        "hoverWidth": 1,
    },
    "interaction": {
        "dragView": False,
        "zoomView": False,
        "hover": True,
        "hoverConnectedEdges": False,
        "selectConnectedEdges": False,
    },
}


@dataclass(frozen=True)
class Zone:
    name: str  # A grid area of canvas.css.
    heading: str = ""
    if_empty: str = ""


@dataclass(frozen=True)
class Card:
    id: str
    zone: str
    label: str
    kind: str = ""  # Classes of canvas.css.
    prefix: str = ""
    tags: Sequence[tuple[str, str]] = ()  # Each with its tone, or "" for plain text.
    meter: float | None = None
    offset: tuple[float, float] = (0, 0)  # From where the layout puts it.
    dimmed: bool = False


@dataclass(frozen=True)
class Link:
    source: str
    target: str
    ports: tuple[Port, Port] = ("right", "left")
    width: float = 1.2
    dashed: bool = False
    arrow: bool = False
    lit: bool = False
    dimmed: bool = False
    arc: int = 0  # Between two cards of one column: how many rows down it leads.


def draw(
    layout: Literal["structure", "related", "claims"],
    zones: Sequence[Zone],
    cards: Sequence[Card],
    links: Sequence[Link],
    selected: str | None,
    on_event: Callable[[Event], None],
) -> None:
    key = f"{layout}-canvas"
    component = st.components.v2.component(
        "graphmind_canvas",
        css=style_sheet("badge", "canvas/canvas"),
        js=Path(__file__).with_name("canvas.js").read_text(encoding="utf-8"),
    )
    data = {
        "layout": layout,
        "scope": f"{layout} {st.query_params.get('paper', '')}",
        "handled": this_tab().canvas_events,
        "editable": layout == "structure",
        "zones": [vars(zone) for zone in zones],
        "cards": [vars(card) for card in cards],
        "selected": selected,
        **_network(cards, links),
    }

    def report() -> None:
        tab = this_tab()
        for event in entered(key).get("events") or ():
            if event["number"] > tab.canvas_events:
                tab.canvas_events = event["number"]
                on_event(event)

    component(key=key, data=data, on_events_change=report)


def _network(cards: Sequence[Card], links: Sequence[Link]) -> dict[str, Any]:
    """A box under each card, and a point on its rim wherever a link ends."""
    from pyvis.network import Network  # Half a second, which the first page should not wait for.

    network = Network(directed=True)
    for card in cards:
        network.add_node(card.id, " ", "box", _INVISIBLE, card=card.id)
    for link in links:
        ends = list(zip((link.source, link.target), link.ports, strict=True))
        for card_id, port in ends:
            network.add_node(f"{card_id}|{port}", " ", "dot", _INVISIBLE, card=card_id, port=port)
        network.add_edge(*map("|".join, ends), **_edge(link))
    network.set_options(json.dumps(_OPTIONS))
    nodes, edges, *_, options = network.get_network_data()
    return {"nodes": nodes, "edges": edges, "options": json.loads(options)}


def _edge(link: Link) -> dict[str, Any]:
    color = COLORS["accent"] if link.lit else tint("neutral", 0.18 if link.dimmed else 0.6)
    sideways = {"type": "cubicBezier", "forceDirection": "horizontal", "roundness": 0.55}
    downwards = {"type": "vertical", "roundness": 1}
    smooth = downwards if link.ports[0] == "bottom" else sideways
    if link.arc:  # It swings out to the right, and a long one only a little further.
        roundness = 0.14 + 0.55 / abs(link.arc)
        smooth = {"type": "curvedCW" if link.arc > 0 else "curvedCCW", "roundness": roundness}
    return {
        "id": f"{link.source}>{link.target}",
        "ends": {"source": link.source, "target": link.target},
        "width": link.width + 0.6 * link.lit,
        "dashes": [5, 4] if link.dashed else False,
        "arrows": {"to": {"enabled": link.arrow, "scaleFactor": 0.6 if link.arc else 0.4}},
        "color": {"color": color, "highlight": COLORS["accent"], "hover": COLORS["accent"]},
        "smooth": smooth,
    }


def _library(_: Request) -> FileResponse:
    script = files("pyvis") / "lib" / "vis-9.1.2" / "vis-network.min.js"
    return FileResponse(str(script), media_type="text/javascript")


LIBRARY_ROUTE = Route("/vis-network.js", _library)
