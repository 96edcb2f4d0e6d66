"""A paper's pages or text beside the outline of its graph. The browser fetches each page."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from graphmind.components.dialogs import open_dialog
from graphmind.components.navigation import go_to
from graphmind.components.notices import action
from graphmind.components.open_paper import marks
from graphmind.components.open_paper.editing import select, selected
from graphmind.components.open_paper.session import drawn
from graphmind.components.read.quoted_node import new_node_form
from graphmind.components.structure.views import node_tags, outline
from graphmind.components.tab import entered
from graphmind.components.theme import style_sheet
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.graph import TYPE_NAMES, PaperGraph
from graphmind.core.support.jobs import explain
from graphmind.core.support.record import fingerprint
from graphmind.core.workflows import viewing

_KEY = "reader"
_SCRIPTS = ("reader.js", "reader_pages.js")


def draw(dossier: Dossier) -> None:
    component = st.components.v2.component(
        "graphmind_reader",
        css=style_sheet("read/reader"),
        js="".join(Path(__file__).with_name(name).read_text("utf-8") for name in _SCRIPTS),
        isolate_styles=False,  # Browsers differ on selecting text inside a shadow root.
    )
    nodes = _nodes(dossier)
    data = {
        "paper": dossier.id,
        "text": None if viewing.is_pdf(dossier) else _text(dossier),
        "nodes": nodes,
        "version": fingerprint(nodes, dossier.paper.abstract),
        "selected": selected("node"),
        "editable": dossier.graph is not None,
    }
    event = component(key=_KEY, data=data, on_event_change=_apply).get("event")
    if event and event["type"] == "open":
        go_to("structure", node=event["node"])


@action
def _apply() -> None:
    match entered(_KEY)["event"]:
        case {"type": "select", "node": node}:
            select("node", node)
        case {"type": "add", "kind": kind, "text": text, "page": page}:
            quote = viewing.quote_selection(drawn(), text, page)
            open_dialog(f"Add to the graph as {_a(kind)}", partial(new_node_form, kind, quote))


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _nodes(dossier: Dossier) -> list[dict[str, Any]]:
    """In the outline's order. Claims are numbered as on the Assessment page."""
    graph = dossier.graph or PaperGraph()
    shown = [node for node, _ in outline(graph) if node.type in viewing.HIGHLIGHTED]
    seen: Counter[str] = Counter()
    nodes = []
    for node in shown:
        seen[node.type] += 1
        quote = node.quote if node.quote and node.quote.verified else None
        nodes.append(
            {
                "id": node.id,
                "kind": node.type,
                "name": f"{TYPE_NAMES[node.type]} {seen[node.type]}",
                "label": node.label,
                "tags": node_tags(dossier, node),
                "quote": quote and quote.text,
                "page": quote and quote.page,
                "place": marks.place_of(quote) if quote else "No quote from the paper",
            }
        )
    return nodes


def _text(dossier: Dossier) -> dict[str, Any]:
    sections = [
        {"heading": section.heading, "level": section.level, "stretches": stretches}
        for section, stretches in viewing.text(dossier)
    ]
    references = [reference.raw or reference.title for reference in dossier.paper.references]
    return {"title": dossier.paper.title, "sections": sections, "references": references}


def _page(request: Request) -> JSONResponse:
    headers = {"Cache-Control": "no-store"}  # The browser's cache would outlive the paper.
    try:
        view, highlights = viewing.page(request.path_params["paper"], request.path_params["page"])
    except Exception as error:
        return JSONResponse({"error": explain(error)}, 404, headers)
    return JSONResponse({**view.model_dump(), "highlights": highlights}, headers=headers)


PAGE_ROUTE = Route("/paper-pages/{paper}/{page:int}", _page)
