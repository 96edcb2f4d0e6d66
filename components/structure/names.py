"""The baselines, data sets, metrics and backbones of one experiment, or of the whole paper."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from graphmind.components.dialogs import dialog_button
from graphmind.components.navigation import page_link
from graphmind.components.structure.name_forms import (
    add_name_form,
    correct_name_form,
    undo_buttons,
)
from graphmind.components.structure.places import link_to
from graphmind.components.tab import entered, mirrored
from graphmind.components.text import html, plain, prose
from graphmind.components.widgets import badge, badges, eyebrow, quotation
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.experiments import Entry, Kind
from graphmind.core.records.graph import SETUP_NAMES, Node, PaperGraph
from graphmind.core.records.questions import place_name
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import shorten

PLACES_SHOWN = 2


def names(dossier: Dossier, graph: PaperGraph, node: Node | None = None) -> None:
    """Selecting a name shows where the paper has it, and the work behind it."""
    if (found := graph.experiments) is None:
        prose("Assess the paper again to see its baselines, data sets and tables.", muted=True)
        return
    entries: Mapping[Kind, Sequence[Entry]] = (
        graph.named_in(node) if node else {kind: found.entries(kind) for kind in SETUP_NAMES}
    )
    node_id = node.id if node else ""
    for kind, listed in entries.items():
        if listed and (entry := _choice(kind, listed)):
            with st.container(border=True, gap="xsmall"):
                _details(dossier, kind, entry, node_id)
    with st.container(horizontal=True):
        dialog_button(
            "Add a name",
            "Add a baseline, data set, metric or backbone",
            partial(add_name_form, node_id),
            icon=":material/add:",
            type="tertiary",
            size="small",
        )
        undo_buttons()


def _choice(kind: Kind, entries: Sequence[Entry]) -> Entry | None:
    """The selection is in the URL. An old spelling still finds a name that was corrected."""
    chosen = next((entry for entry in entries if st.query_params.get("entry") in entry.names), None)
    options = list(dict.fromkeys(entry.name for entry in entries))
    key = mirrored(f"{kind}-{fingerprint(options)}", chosen and chosen.name)

    def select() -> None:
        st.query_params.pop("entry", None)
        st.query_params.update({"entry": entered(key)} if entered(key) else {})

    with st.container(gap="xsmall"):
        eyebrow(SETUP_NAMES[kind])
        st.pills(
            SETUP_NAMES[kind],
            options,
            default=chosen.name if chosen else None,
            format_func=plain,
            label_visibility="collapsed",
            key=key,
            on_change=select,
        )
    return chosen


def _details(dossier: Dossier, kind: Kind, entry: Entry, node_id: str) -> None:
    if dossier.choices.experiment_edits.now.has_put(entry):
        badges(badge("Corrected by you", "accent"))
    for place in entry.places[:PLACES_SHOWN]:
        html("{}", quotation(place.text))
        at = link_to(dossier.paper, place)
        page_link("read", place_name(place), ":material/menu_book:", **at)
    if not entry.places:
        prose("The text of the paper does not have this name.", muted=True)
    if entry.reference_id:
        _work(dossier, entry.reference_id)
    form = partial(correct_name_form, kind, entry, node_id)
    dialog_button("Correct", "Correct a name", form, icon=":material/edit:", size="small")


def _work(dossier: Dossier, reference_id: str) -> None:
    """A reference that the run did not list as a work is given as the paper cites it."""
    cited = (c for c in dossier.works.found.candidates if c.reference_id == reference_id)
    if candidate := next(cited, None):
        work = candidate.work
        page_link("related", shorten(work.titled, 90), ":material/article:", work=work.id)
        return
    for reference in dossier.paper.references:
        if reference.id == reference_id:
            prose(shorten(reference.title or reference.raw, 200), muted=True)
