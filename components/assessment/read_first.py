"""The earlier works to read first, each with how the paper treats it."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.open_paper import marks
from graphmind.components.open_paper.difference import explain_all, explain_difference
from graphmind.components.open_paper.work_buttons import (
    dismiss_button,
    pin_button,
    request_boxes,
    restore_button,
)
from graphmind.components.open_paper.works import work_heading
from graphmind.components.text import html, joined, markup, prose
from graphmind.components.widgets import section
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.assessment import Assessment, Suggestion
from graphmind.core.support.text import count

SHOWN = 5


def read_first_section(dossier: Dossier, run: Assessment) -> None:
    suggestions = dossier.read_first(run)
    numbers = {ruling.claim.id: n for n, ruling in enumerate(dossier.rulings.claims, 1)}
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        section(
            "Read these first",
            "Open a work to see it beside the paper. Tick what your review should ask for.",
        )
        with st.container(width="content"):
            explain_all(dossier, [suggestion.candidate.work for suggestion in suggestions])
    if not suggestions:
        prose(_why_none(dossier), muted=True)
    else:
        chosen = {candidate.work.id for candidate in dossier.rulings.works}
        places = (n for n, s in enumerate(suggestions, 1) if s.candidate.work.id in chosen)
        shown = max([SHOWN, *places])
        with st.container(border=True, gap=None, key="read-first"):
            _rows(dossier, suggestions[:shown], numbers)
            if others := suggestions[shown:]:
                more = st.expander(
                    f"{len(others)} more", type="compact", key="more-to-read", on_change="rerun"
                )
                with more:
                    _rows(dossier, others if more.open else (), numbers)
    _dismissed(dossier)


def _rows(dossier: Dossier, suggestions: Sequence[Suggestion], numbers: dict[str, int]) -> None:
    for suggestion in suggestions:
        candidate, key = suggestion.candidate, suggestion.candidate.work.id
        bears_on = sorted(numbers[id_] for id_ in suggestion.claims if id_ in numbers)
        links = [markup('<a href="#claim-{0}">{0}</a>', number) for number in bears_on]
        claims = links and markup("Claim{} {}", "s" * (len(links) > 1), joined(links, ", "))
        tags = [marks.pinned_badge()] if dossier.rulings.pins(candidate.work) else []
        with st.container(horizontal=True, wrap=False, key=f"suggestion-{key}"):
            with st.container(gap="xxsmall"):
                work_heading(candidate, tags=tags, after=claims or "")
                html('<p class="gm-small gm-reason" dir="auto">{}</p>', suggestion.reason)
                request_boxes(candidate, key)
                explain_difference(dossier, candidate.work, key="read-first", in_list=True)
            with st.container(width=84, gap=None):
                pin_button(candidate, key)
                dismiss_button(candidate.work, key)


def _why_none(dossier: Dossier) -> str:
    if dossier.neighbourhood and not dossier.neighbourhood.searched:
        return "There was no earlier work to choose from. The library is under Settings."
    return "The search found nothing close. Try your own words under a claim."


def _dismissed(dossier: Dossier) -> None:
    if not (works := dossier.choices.neighbour_edits.now.excluded):
        return
    with st.expander(count(len(works), "dismissed work"), type="compact", key="dismissed"):
        for work in works:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                prose(work.titled, muted=True)
                restore_button(work, work.id)
