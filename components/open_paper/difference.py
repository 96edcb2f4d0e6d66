"""Explain the difference: the button, the answer as it is written, and the stored answer."""

from collections.abc import Sequence

import streamlit as st
from markupsafe import Markup

from graphmind.components.navigation import page_link
from graphmind.components.notices import action, show_failure
from graphmind.components.open_paper.marks import place_of
from graphmind.components.text import html, joined, markup, plain, prose
from graphmind.components.widgets import badge, badges, quotation
from graphmind.core.dossier.differences import Contrast, Difference
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.assessment import OVERLAP_NAMES
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Work
from graphmind.core.records.paper import Quote
from graphmind.core.support.text import count
from graphmind.core.workflows import assessing, explaining, language_models
from graphmind.core.workflows.explaining import Explanation

_POLL_SECONDS = 0.5
_ICON = ":material/difference:"


def explain_difference(
    dossier: Dossier, work: Work, claim: Node | None = None, key: str = "", *, in_list: bool = False
) -> None:
    """`key` tells apart two places on one page that show the same claim and work.

    The rows of a list get no button until a language model is set up, and fold the quotes away.
    """
    explanation = Explanation(dossier, work, claim)
    key = f"{key}-{explanation.id}"
    if explanation.running:
        st.fragment(_follow, run_every=_POLL_SECONDS)(explanation, key)
        return
    if explanation.error:
        show_failure(explanation.error)
    if stored := explanation.stored:
        _answer(stored, explanation, key, in_list)
    elif not in_list or explaining.text_destination():
        _start_button("Explain the difference", [explanation], key)


def explain_all(dossier: Dossier, works: Sequence[Work]) -> None:
    """One button for many. Each answer appears where `explain_difference` draws its work."""
    explanations = [Explanation(dossier, work) for work in works]
    if any(one.running for one in explanations):
        st.fragment(_follow_all, run_every=_POLL_SECONDS)(explanations)
    elif missing := [one for one in explanations if not one.stored]:
        _start_button("Explain all" if missing == explanations else "Explain the rest", missing, "")


def _start_button(label: str, explanations: Sequence[Explanation], key: str) -> None:
    dossier, destination = explanations[0].dossier, explaining.text_destination()
    time = language_models.explanation_time(len(explanations))
    hint = f"Asks the language model. Expect {time}." if time else "Asks the language model."

    @action
    def start() -> None:
        if not assessing.may_send_text(dossier):
            explaining.allow_text(dossier, destination)
        for explanation in explanations:
            explanation.start()

    if destination and assessing.may_send_text(dossier):
        st.button(label, f"explain{key}", hint, on_click=start, icon=_ICON, type="tertiary")
        return
    with st.popover(label, icon=_ICON, type="tertiary", key=f"before-explaining{key}"):
        if destination:
            prose(f"This sends sentences of the paper to {destination}.")
            prose("Your permission then holds for all of this paper's text.", muted=True)
            st.button("Allow and explain", f"allow{key}", hint, on_click=start, type="primary")
        else:
            prose("This needs a language model. One on this machine will do.")
            page_link("settings", "Set one up", ":material/settings:", tab="Services")


def _follow_all(explanations: Sequence[Explanation]) -> None:
    if not (running := [one for one in explanations if one.running]):
        st.rerun()

    def cancel() -> None:
        for one in running:
            one.cancel()

    label = f"Cancel {count(len(running), 'explanation')}"
    st.button(label, "cancel-explanations", on_click=cancel, type="tertiary")


def _follow(explanation: Explanation, key: str) -> None:
    if not explanation.running:
        st.rerun()
    draft = explanation.draft
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            prose("The model is writing…" if draft else "Waiting for the model…", muted=True)
            st.button("Cancel", f"cancel{key}", on_click=explanation.cancel, type="tertiary")
        if draft:
            prose(draft)


def _answer(difference: Difference, explanation: Explanation, key: str, folded: bool) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            label = [badge(OVERLAP_NAMES[difference.overlap])] if difference.overlap else []
            badges(badge("A model's reading", "caution"), *label)
            st.button(
                "Discard",
                f"discard{key}",
                plain("Removes it from the paper and its reports. You can then ask again."),
                on_click=action(explanation.discard),
                type="tertiary",
            )
        points = [_point(kind, point, folded) for kind, point in difference.points]
        html('<div class="gm-stack">{}</div>', joined(points))
        if not difference.shared:
            prose("No shared point passed the check. They may still share much.")
        if not difference.differs:
            prose("No difference passed the check. There may still be one.")
        html('<p class="gm-muted gm-small">{}</p>', difference.caveat)


def _point(kind: str, point: Contrast, folded: bool) -> Markup:
    quotes = _quote("This paper", point.paper), _quote("Earlier work", point.earlier)
    template = (
        '<details class="gm-point" {}><summary dir="auto"><b>{}.</b> {}</summary>'
        '<div class="gm-sentence-pair">{}{}</div></details>'
    )
    return markup(template, "" if folded else "open", kind, point.text, *quotes)


def _quote(whose: str, quote: Quote) -> Markup:
    return quotation(quote.text, f"{whose}, {place_of(quote)}")
