"""The aligned passages: a row for each pair, the paper on the left."""

import re
from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from graphmind.components.open_paper import marks
from graphmind.components.open_paper.work_buttons import evidence_button
from graphmind.components.text import html, joined, markup, prose
from graphmind.components.widgets import quotation
from graphmind.core.records.alignment import ASPECT_NAMES, Aspect, Pair
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.paper import Paper, Quote
from graphmind.core.workflows.comparing import SideBySide

_MISSING: dict[Aspect, str] = {
    "problem": "states the problem",
    "method": "describes a method",
    "result": "reports a result",
}


def claim_rows(view: SideBySide, claim: Node) -> None:
    pairs = view.closest_to(claim)
    shared = [word for pair in pairs for word in pair.shared]
    own, earlier = st.columns(2, gap="medium")
    with own:
        whose = "As you edited it" if claim.edited else claim.quote and marks.place_of(claim.quote)
        html("{}", quotation(_marked(claim.statement, shared), whose or "", "accent"))
    with earlier:
        if not pairs:
            _nothing(view.text, "method")
        elif not any(pair.alike for pair in pairs):
            prose(
                f"Nothing in its {_extent(view.text)} is close in wording. The nearest:", muted=True
            )
        shown = [pair for pair in pairs if pair.alike] or pairs[:1]
        for number, pair in enumerate(shown):
            if pair.earlier:
                _earlier(view, pair.earlier, pair.shared, claim, f"claim-{number}")


def aspect_rows(view: SideBySide, aspect: Aspect, claim: Node | None) -> None:
    pairs = view.aligned(aspect)
    with st.container(border=True, key=f"aspect-{aspect}"):
        unlike = not pairs[0].alike and pairs[0].own and pairs[0].earlier
        hint = "No two sentences are alike. These are each paper's own statement." if unlike else ""
        template = (
            '<div class="gm-aspect"><h2>{}</h2><span class="gm-muted gm-small">{}</span></div>'
        )
        html(template, ASPECT_NAMES[aspect], hint)
        for number, pair in enumerate(pairs):
            with st.container(key=f"pair-{aspect}-{number}"):
                _row(view, pair, aspect, claim, f"{aspect}-{number}")


def _row(view: SideBySide, pair: Pair, aspect: Aspect, claim: Node | None, key: str) -> None:
    own, earlier = st.columns(2, gap="medium")
    with own:
        if pair.own:
            html("{}", _quoted(pair.own, marks.place_of(pair.own), view.dossier.paper, pair.shared))
        else:
            _nothing(view.dossier.paper, aspect)
    with earlier:
        if pair.earlier:
            _earlier(view, pair.earlier, pair.shared, claim, key)
        else:
            _nothing(view.text, aspect)


def _earlier(
    view: SideBySide, passage: Passage, shared: Sequence[str], claim: Node | None, key: str
) -> None:
    with st.container(key=f"passage-{key}", gap=None):
        html("{}", _quoted(Quote(text=passage.sentence), passage.place, view.text, shared))
        if claim and view.candidate.timing != "later":
            evidence_button(claim, passage, key)


def _quoted(quote: Quote, place: str, paper: Paper, shared: Sequence[str]) -> Markup:
    """Its place opens on the text around it."""
    before, exact, after = paper.surroundings(quote) or ("", quote.text, "")
    if not (before or after):
        return quotation(_marked(quote.text, shared), place)
    cut = [re.sub(r"^\S* ", "… ", before) if len(before) >= 300 else before]
    cut += [re.sub(r" \S*$", " …", after) if len(after) >= 300 else after]
    template = "<details><summary>{}</summary><p>{}<b>{}</b>{}</p></details>"
    return quotation(_marked(quote.text, shared), markup(template, place, cut[0], exact, cut[1]))


def _marked(text: str, words: Sequence[str]) -> Markup:
    parts = re.split(r"([^\W_]+)", text)
    return joined([markup("<mark>{}</mark>", part) if part in words else part for part in parts])


def _nothing(paper: Paper, aspect: Aspect) -> None:
    prose(f"No sentence was found in its {_extent(paper)} that {_MISSING[aspect]}.", muted=True)


def _extent(paper: Paper) -> str:
    return "text" if paper.sections else "abstract" if paper.abstract else "title"
