"""Beside the graph: a node with its source, or what the graph as a whole lacks."""

import streamlit as st

from graphmind.components.navigation import page_link
from graphmind.components.open_paper import marks
from graphmind.components.open_paper.editing import panel_heading
from graphmind.components.open_paper.session import drawn
from graphmind.components.open_paper.works import passage_quotation, work_heading
from graphmind.components.structure.names import names
from graphmind.components.structure.node_forms import edit_node_form
from graphmind.components.structure.node_tables import node_tables
from graphmind.components.text import html, markup, prose
from graphmind.components.widgets import badge, bullets, eyebrow, quotation, subheading
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import ClaimRuling
from graphmind.core.records.assessment import Finding
from graphmind.core.records.graph import TYPE_NAMES, Node, PaperGraph
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.support.text import count, fold
from graphmind.core.workflows.viewing import HIGHLIGHTED

CONTEXT_CHARACTERS = 170


def graph_panel(paper: Paper, graph: PaperGraph) -> None:
    sizes = [count(len(graph.of_type(kind)), kind) for kind in ("claim", "method", "experiment")]
    subheading(", ".join(sizes))
    prose(
        "Select a node to light its path, see where the paper says it, and correct it.", muted=True
    )
    if graph.notices:
        eyebrow("Notes on this graph")
        bullets(graph.notices)
    if gaps := graph.gaps():
        eyebrow("Gaps")
        bullets(gaps)
        prose("A graph with gaps can still be assessed.", muted=True)
    if graph.experiments and graph.experiments.empirical:
        names(drawn(), graph)
    if paper.abstract:
        eyebrow("Abstract")
        html("{}", quotation(paper.abstract))


def gaps_button(graph: PaperGraph) -> None:
    if gaps := graph.gaps():
        with st.popover(
            count(len(gaps), "gap"), icon=":material/warning:", type="tertiary", size="medium"
        ):
            bullets(gaps)


def node_panel(dossier: Dossier, graph: PaperGraph, node: Node) -> None:
    shown = [badge(TYPE_NAMES[node.type]), *([badge("Edited", "accent")] if node.edited else [])]
    claim = dossier.claim(node.id)
    panel_heading("node", *shown, *([marks.claim_badge(*claim)] if claim else []))
    subheading(node.label)
    source, edit = st.tabs(["Source", "Edit"], key="node-tab", on_change="rerun")
    if edit.open:
        with edit:
            edit_node_form(graph, node)
        return
    with source:
        if fold(node.detail) not in fold(node.quote.text if node.quote else ""):
            prose(node.detail)
        if node.type == "experiment":
            _experiment(dossier, graph, node)
        elif node.quote:
            _in_context(dossier.paper, node.quote)
            if node.quote.verified and node.type in HIGHLIGHTED:
                page_link("read", "Read it in the paper", ":material/menu_book:", node=node.id)
        else:
            prose("This node has no quote from the paper.", muted=True)
        if claim:
            _evidence(*claim)


def _experiment(dossier: Dossier, graph: PaperGraph, node: Node) -> None:
    if quote := node.quote:
        eyebrow("Main result")
        if quote.verified:
            html("{}", quotation(quote.text))
            place = marks.place_of(quote) or "Read it in the paper"
            page_link("read", place, ":material/menu_book:", node=node.id)
        else:
            _in_context(dossier.paper, quote)
    names(dossier, graph, node)
    node_tables(dossier, graph, node)


def _evidence(ruling: ClaimRuling, finding: Finding | None) -> None:
    if passages := ruling.evidence or (finding.matches if finding else ()):
        eyebrow("Your evidence" if ruling.evidence else "Closest earlier work")
        work_heading(passages[0].candidate, ruling.claim)
        html("{}", passage_quotation(passages[0]))


def _in_context(paper: Paper, quote: Quote) -> None:
    if not (parts := paper.surroundings(quote, CONTEXT_CHARACTERS)):
        html("{}", quotation(quote.text, marks.unverified_badge(), "not_novel"))
        return
    before, text, after = parts
    if len(before) == CONTEXT_CHARACTERS:
        before = "…" + before.partition(" ")[2]
    if len(after) == CONTEXT_CHARACTERS:
        after = after.rpartition(" ")[0].rstrip(".,") + "…"
    template = '<span class="gm-muted">{}</span><mark>{}</mark><span class="gm-muted">{}</span>'
    html("{}", quotation(markup(template, before, text, after), marks.place_of(quote)))
