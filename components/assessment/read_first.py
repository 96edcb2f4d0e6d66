"""The works to read first: the closest that the paper cites, and close ones that it does not."""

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
from graphmind.components.widgets import eyebrow, section
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.assessment import Assessment, Suggestion
from graphmind.core.records.neighbours import Work
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import reading_list

_CITED, _UNCITED, _ALIKE, _MORE = "cited", "uncited", "alike", "more"
Places = dict[str, tuple[str, Suggestion]]  # By a work's id, in the order shown: its list and row.


def first_list(dossier: Dossier) -> None:
    """The closest cited works, while the first run goes on. They keep their order after it."""
    if suggestions := reading_list.closest_cited(dossier):
        section("Read these first", "The work that it does not cite follows in a moment.")
        _list(dossier, "The closest work that it cites", _CITED, suggestions)


def read_first_section(dossier: Dossier, run: Assessment) -> None:
    first, further = dossier.read_first(run), dossier.read_next(run)
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        section(
            "Read these first",
            "Open a work to see it beside the paper. Tick what your review should ask for.",
        )
        with st.container(width="content"):
            explain_all(dossier, [suggestion.candidate.work for suggestion in first])
    places = _places(dossier, run, first, further)
    if dossier.paper.references:
        _list(dossier, "The closest work that it cites", _CITED, _in(places, _CITED))
    heading = "Close work that it does not cite" if dossier.paper.references else "Close work"
    _list(dossier, heading, _UNCITED, _in(places, _UNCITED), _why_none(dossier, further))
    if alike := _in(places, _ALIKE):
        _list(dossier, "Like the works that you chose", _ALIKE, alike)
    _more(dossier, places, further)
    _dismissed(dossier)


def _places(
    dossier: Dossier, run: Assessment, first: Sequence[Suggestion], further: Sequence[Suggestion]
) -> Places:
    """Gives each work a place that it keeps in this tab, so no list moves under the cursor."""
    places: Places = st.session_state.setdefault(
        f"places-{dossier.id}-{run.provenance.created}", {}
    )
    current = {suggestion.candidate.work.id: suggestion for suggestion in (*first, *further)}
    for id_, (name, shown) in list(places.items()):
        offered = dossier.counting(shown.candidate) if name == _ALIKE else None
        if suggestion := current.get(id_) or (offered and shown.but(candidate=offered)):
            places[id_] = name, suggestion
        else:
            del places[id_]
    for suggestion in first:
        name = _CITED if suggestion.candidate.cited else _UNCITED
        places.setdefault(suggestion.candidate.work.id, (name, suggestion))
    chosen = [candidate.work for candidate in dossier.rulings.works]
    listed = [id_ for id_, (name, _) in places.items() if name != _ALIKE]
    for suggestion in reading_list.more_like(dossier, chosen, listed):
        places.setdefault(suggestion.candidate.work.id, (_ALIKE, suggestion))
    return places


def _in(places: Places, wanted: str) -> list[Suggestion]:
    return [suggestion for name, suggestion in places.values() if name == wanted]


def _list(
    dossier: Dossier, heading: str, name: str, rows: Sequence[Suggestion], why_none: str = ""
) -> None:
    with st.container(gap="xsmall"):
        eyebrow(heading)
        if not rows:
            prose(why_none or "None stands out.", muted=True)
            return
        with st.container(border=True, gap=None, key=f"read-first-{name}"):
            _rows(dossier, rows)


def _more(dossier: Dossier, places: Places, further: Sequence[Suggestion]) -> None:
    unplaced = {s.candidate.work.id: s for s in further if s.candidate.work.id not in places}
    if not (total := len(unplaced) + len(_in(places, _MORE))):
        return
    more = st.expander(f"{total} more", type="compact", key="more-to-read", on_change="rerun")
    if more.open:
        places |= {id_: (_MORE, suggestion) for id_, suggestion in unplaced.items()}
        with more, st.container(gap=None, key="read-first-more"):
            _rows(dossier, _in(places, _MORE))


def _rows(dossier: Dossier, suggestions: Sequence[Suggestion], under: str = "") -> None:
    """`under` is the id of the work beneath which these stand, as more like it."""
    numbers = {ruling.claim.id: n for n, ruling in enumerate(dossier.rulings.claims, 1)}
    for suggestion in suggestions:
        candidate, work = suggestion.candidate, suggestion.candidate.work
        key = f"{under}{work.id}"
        bears_on = sorted(numbers[id_] for id_ in suggestion.claims if id_ in numbers)
        links = [markup('<a href="#claim-{0}">{0}</a>', number) for number in bears_on]
        claims = links and markup("Claim{} {}", "s" * (len(links) > 1), joined(links, ", "))
        tags = [marks.pinned_badge()] if dossier.rulings.pins(work) else []
        with st.container(horizontal=True, wrap=False, key=f"suggestion-{key}"):
            with st.container(gap="xxsmall"):
                work_heading(candidate, tags=tags, after=claims or "")
                html('<p class="gm-small gm-reason" dir="auto">{}</p>', suggestion.reason)
                request_boxes(candidate, key)
                explain_difference(dossier, work, key=f"read-first{under}", in_list=True)
                if not under:
                    _more_like(dossier, work)
            with st.container(width=84, gap=None):
                pin_button(candidate, key)
                dismiss_button(work, key)


def _more_like(dossier: Dossier, work: Work) -> None:
    more = st.expander("More like this", type="compact", key=f"like-{work.id}", on_change="rerun")
    if not more.open:
        return
    shown = (
        [s.candidate.work.id for s in dossier.assessment.read_first] if dossier.assessment else []
    )
    with more:
        if alike := reading_list.more_like(dossier, [work], shown):
            _rows(dossier, alike, under=work.id)
        else:
            prose(f"The library has nothing else like {shorten(work.titled, 80)}.", muted=True)


def _why_none(dossier: Dossier, further: Sequence[Suggestion]) -> str:
    if dossier.neighbourhood and not dossier.neighbourhood.searched:
        return "This run had no library to search."
    if any(not suggestion.candidate.cited for suggestion in further):
        return "No find stands out. The nearest are under “more”."
    return "The search found nothing close enough. Try your own words under a claim."


def _dismissed(dossier: Dossier) -> None:
    if not (works := dossier.choices.neighbour_edits.now.excluded):
        return
    with st.expander(count(len(works), "dismissed work"), type="compact", key="dismissed"):
        for work in works:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                prose(work.titled, muted=True)
                restore_button(work, work.id)
