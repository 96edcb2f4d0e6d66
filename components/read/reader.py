"""A paper's pages or text beside the outline of its graph. The browser fetches each page."""

from collections import Counter
from functools import partial
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from graphmind.components.dialogs import open_dialog
from graphmind.components.navigation import go_to
from graphmind.components.open_paper import marks
from graphmind.components.open_paper.editing import select, selected
from graphmind.components.open_paper.session import drawn
from graphmind.components.read import component
from graphmind.components.read.quoted_node import new_node_form
from graphmind.components.structure.places import linked_place
from graphmind.components.structure.views import node_tags, outline
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.graph import TYPE_NAMES, PaperGraph
from graphmind.core.support.jobs import explain
from graphmind.core.workflows import viewing


def draw(dossier: Dossier) -> None:
    editable, as_pdf = dossier.graph is not None, viewing.is_pdf(dossier)
    event = component.mount(
        "reader",
        _apply,
        paper=dossier.id,
        text=None if as_pdf else component.text_of(dossier.paper, viewing.quotes_of(dossier)),
        nodes=_nodes(dossier),
        selected=selected("node"),
        place=linked_place(dossier.paper, st.query_params),
        panel={
            "heading": "Outline",
            "hint": "Select a sentence in the paper to add it."
            if editable
            else "Claims, methods and experiments appear here once the paper is assessed.",
            "action": "Open in Structure",
        },
        offer={"lead": "Add as", "kinds": {kind: TYPE_NAMES[kind] for kind in viewing.HIGHLIGHTED}}
        if editable
        else None,
    )
    if event and event["type"] == "act":
        go_to("structure", node=event["node"])


def _apply(event: component.Event) -> None:
    match event:
        case {"type": "select", "node": node}:
            select("node", node)
        case {"type": "add", "kind": kind, "text": text, "page": page, "heading": heading}:
            quote = viewing.quote_selection(drawn(), text, page, heading)
            open_dialog(f"Add to the graph as {_a(kind)}", partial(new_node_form, kind, quote))


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _nodes(dossier: Dossier) -> list[dict[str, Any]]:
    """In the outline's order. Claims are numbered as on the Assessment page."""
    graph = dossier.graph or PaperGraph()
    shown = [node for node, _ in outline(graph) if node.type in viewing.HIGHLIGHTED]
    seen: Counter[str] = Counter()
    nodes, tags_of = [], node_tags(dossier)
    for node in shown:
        seen[node.type] += 1
        quote = node.quote if node.quote and node.quote.verified else None
        nodes.append(
            {
                "id": node.id,
                "kind": node.type,
                "name": f"{TYPE_NAMES[node.type]} {seen[node.type]}",
                "tag": f"{node.type[0].upper()}{seen[node.type]}",
                "label": node.label,
                "tags": tags_of(node),
                "quote": quote and quote.text,
                "page": quote and quote.page,
                "place": marks.place_of(quote) if quote else "No quote from the paper",
            }
        )
    return nodes


def _page(request: Request) -> JSONResponse:
    headers = {"Cache-Control": "no-store"}  # The browser's cache would outlive the paper.
    try:
        view, highlights = viewing.page(request.path_params["paper"], request.path_params["page"])
    except Exception as error:
        return JSONResponse({"error": explain(error)}, 404, headers)
    return JSONResponse({**view.model_dump(), "highlights": highlights}, headers=headers)


PAGE_ROUTE = Route("/paper-pages/{paper}/{page:int}", _page)
