"""The paper's reference list: first the entries that need a look, then a table of the others."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import streamlit as st

from graphmind.components.dialogs import dialog_button
from graphmind.components.navigation import page_link
from graphmind.components.open_paper.confidentiality import confidentiality_form
from graphmind.components.open_paper.editing import select, selected
from graphmind.components.open_paper.work_buttons import saved
from graphmind.components.related.two_records import two_records
from graphmind.components.tab import entered, versioned
from graphmind.components.text import html, prose
from graphmind.components.theme import style_sheet
from graphmind.components.widgets import badge, badges, section
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import CheckedEntry
from graphmind.core.export.reference_checks import explanation
from graphmind.core.records.neighbours import REFERENCE_STATE_NAMES, TREATMENT_NAMES
from graphmind.core.support.record import fingerprint
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import references

_ORDER = ("mismatch", "unchecked", "not_found", "found")
_CARDS = 30  # Any further entries that need a look head the table.


def references_view(dossier: Dossier) -> None:
    entries = sorted(
        dossier.checked_references,
        key=lambda entry: (not entry.check.needs_a_look, _ORDER.index(entry.check.state)),
    )
    queried = {entry.key: entry for entry in dossier.queried_references}
    if not (entries or queried):
        prose("No references were read from this paper.", muted=True)
        return
    st.html(f"<style>{style_sheet('related/references')}</style>")
    _counts(dossier, entries)
    flagged = {entry.key: entry for entry in entries[:_CARDS] if entry.check.needs_a_look}
    if flagged:
        section("Worth a look", "A record can be wrong too. Open it before you ask the authors.")
    elif any(entry.check.was_compared and explanation(entry.check) for entry in entries):
        section("Nothing stands out", "No entry contradicts a record that we have.")
    else:
        section("Not checked yet", "Assess again, with a library or with search queries allowed.")
        page_link("settings", "Get the library", ":material/download:")
    for entry in flagged.values():
        _card(entry, entry.key in queried, "flagged")
    if others := [entry for key, entry in queried.items() if key not in flagged]:
        section("Also added to your review")
        for entry in others:
            _card(entry, True, "added")
    if rest := [entry for entry in entries if entry.key not in flagged]:
        _rest(rest, set(queried))


def references_link(dossier: Dossier) -> None:
    """A link to the view, for another page, if any entry needs a look."""
    checks = dossier.found.references if dossier.found else ()
    if flagged := sum(check.needs_a_look for check in checks):
        section("The reference list", "Compared with the records of the sources below.")
        label = f"{count(flagged, 'reference')} worth a look"
        page_link("related", label, ":material/rule:", view="References")


def _counts(dossier: Dossier, entries: Sequence[CheckedEntry]) -> None:
    states = Counter(entry.check.state for entry in entries)
    marks = (
        badge(f"{name}: {states[state]}", "caution" if state == "mismatch" else "neutral")
        for state, name in REFERENCE_STATE_NAMES.items()
        if states[state]
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        badges(*marks)
        if states["found"] < len(entries) and not dossier.choices.policy.sharing.services:
            dialog_button(
                "Look up the rest online",
                "Confidentiality",
                confidentiality_form,
                icon=":material/public:",
                type="tertiary",
                size="small",
                help="Allow search queries for this paper, and then assess it again.",
            )


def _card(entry: CheckedEntry, is_queried: bool, place: str) -> None:
    check, key = entry.check, f"{place}-{fingerprint(entry.key)}"
    state = REFERENCE_STATE_NAMES[check.state]
    marks = [badge(state, "caution" if check.needs_a_look else "neutral")]
    if check.doubtful:
        marks.append(badge("May be misread"))
    if is_queried:
        standing = "Found since, so left out" if check.state == "found" else "In your review"
        marks.append(badge(standing, "accent"))
    change = references.take_out if is_queried else references.add_to_review
    with st.container(border=True, gap="xsmall", key=f"reference-{key}"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            badges(*marks)
            if is_queried or (check.was_compared and check.state != "found"):
                st.button(
                    "Take out" if is_queried else "Add to review",
                    f"query-{key}",
                    icon=":material/close:" if is_queried else ":material/add:",
                    type="tertiary",
                    size="small",
                    on_click=saved(partial(change, entry=entry)),
                )
        html(
            '<h3 class="gm-entry" dir="auto">{}</h3><p dir="auto">{}</p>',
            check.title,
            explanation(check),
        )
        if check.known:
            html("{}", two_records(entry.reference, check, check.known))
        if printed := shorten(entry.reference.raw, 600):
            html('<p class="gm-muted gm-small" dir="auto">In the paper: {}</p>', printed)


def _rest(entries: Sequence[CheckedEntry], queried: set[tuple[str, int | None]]) -> None:
    section("The other entries", "“Not found” does not make an entry wrong. Click one for more.")
    ids, chosen = [entry.reference.id for entry in entries], selected("reference")
    with st.container():  # Always there, so that the table keeps its place and its scroll.
        if chosen in ids:
            entry = entries[ids.index(chosen)]
            _card(entry, entry.key in queried, "chosen")
    key = versioned("references", ids)

    def clicked() -> None:
        cells = entered(key).selection.cells
        select("reference", ids[cells[0][0]] if cells else None)

    rows = [
        {
            "Reference": check.title,
            "Year": check.year,
            "State": REFERENCE_STATE_NAMES[check.state],
            "Treatment": TREATMENT_NAMES[check.treatment] if check.treatment else None,
            "Why": explanation(check),
        }
        for check in (entry.check for entry in entries)
    ]
    columns = {
        "Reference": st.column_config.TextColumn(width=350),
        "Year": st.column_config.NumberColumn(format="%d", alignment="left", width=55),
        "State": st.column_config.TextColumn(width=85),
        "Treatment": st.column_config.TextColumn(width=160),
        "Why": st.column_config.TextColumn(width=300),
    }
    st.dataframe(
        rows,
        column_config=columns,
        placeholder="",
        key=key,
        on_select=clicked,
        selection_mode="single-cell",
    )
