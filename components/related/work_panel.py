"""Beside the neighbours: one work with its evidence, or what was searched."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from graphmind.components.navigation import page_link
from graphmind.components.notices import action
from graphmind.components.open_paper import marks
from graphmind.components.open_paper.editing import offer_undo, panel_heading
from graphmind.components.open_paper.session import edit_neighbours
from graphmind.components.open_paper.work_buttons import pin_button, request_boxes
from graphmind.components.open_paper.works import passage_quotation
from graphmind.components.related.treatment import treatment_field
from graphmind.components.related.work_forms import edit_work_form
from graphmind.components.tab import entered, mirrored
from graphmind.components.text import html, joined, prose
from graphmind.components.widgets import (
    badge,
    bullets,
    eyebrow,
    link,
    quotation,
    subheading,
)
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.neighbour_edits import NeighbourEdits
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import (
    GROUP_NAMES,
    MAX_K,
    Candidate,
    Neighbour,
    Neighbourhood,
    Work,
)
from graphmind.core.support.text import count, shorten
from graphmind.core.workflows import assessing
from graphmind.core.works import dates

AUTHORS_SHOWN = 4
_edit = action(edit_neighbours)


def find_candidate(dossier: Dossier, work_id: str | None) -> Candidate | None:
    """The work with this id: as a neighbour if it is one, else as any run or ruling has it."""
    if (candidate := dossier.candidate(work_id or "")) is None:
        return None
    return (dossier.neighbourhood and dossier.neighbourhood.find(candidate.work.id)) or candidate


def size_field(dossier: Dossier) -> None:
    k = dossier.choices.neighbour_edits.now.k
    key = mirrored("group-size", k)
    st.html('<p class="gm-label gm-muted">Per group (K)</p>', width="content")
    st.number_input(
        "Works in each group (K)",
        label_visibility="collapsed",
        width=122,
        min_value=1,
        max_value=MAX_K,
        value=k,
        key=key,
        on_change=_edit,
        args=(lambda edits: edits.but(k=entered(key)),),
    )


def search_panel(dossier: Dossier, neighbourhood: Neighbourhood) -> None:
    uncited = sum(neighbour.cited is False for neighbour in neighbourhood.neighbours)
    total = count(len(neighbourhood.neighbours), "related work")
    subheading(f"{total}, {uncited} not cited" if uncited else total)
    prose("Select one to check the evidence.", muted=True)
    eyebrow("What was searched")
    coverage(neighbourhood.coverage(), searched=neighbourhood.searched)
    if excluded := dossier.choices.neighbour_edits.now.excluded:
        eyebrow("Dismissed")
        for work in excluded:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                prose(work.titled)
                _button("Restore", work, partial(NeighbourEdits.restore, work=work))


def coverage(lines: Sequence[str], *, searched: bool) -> None:
    current = assessing.current_coverage(lines)
    bullets([line.replace("`", "") for line in current])  # They mark a command, for the terminal.
    if not searched and current == list(lines):
        page_link("settings", "Set up the library", ":material/local_library:")


def work_panel(dossier: Dossier, candidate: Candidate) -> None:
    work = candidate.work
    excluded = dossier.choices.neighbour_edits.now.excludes(work)
    state = [badge("Dismissed", "accent")] if excluded else []
    panel_heading("work", *state, *marks.work_badges(candidate))
    subheading(work.title)
    html('<p class="gm-muted gm-small">{}</p>', _byline(work))
    page_link("side_by_side", "Open side by side", ":material/compare:", work=work.id)
    _actions(dossier, candidate)
    treatment_field(dossier, candidate)
    if isinstance(candidate, Neighbour) and candidate.added:
        with st.expander("Edit", icon=":material/edit:"):
            edit_work_form(candidate)
    if candidate.timing == "later":
        prose(
            "It appeared after the submission, so it counts in no finding or verdict.", muted=True
        )
    elif isinstance(candidate, Neighbour):
        eyebrow(f"{GROUP_NAMES[candidate.group]} · similarity {candidate.closeness:.2f}")
        waiting = "Its summary will be written by the next assessment."
        prose(candidate.summary or waiting, muted=not candidate.summary)
    if matches := list(_matches(dossier, work)):
        eyebrow("Matching passages")
        for claim, match, mark in matches:
            _passage(claim, match, mark)
    if candidate.citations:
        eyebrow("Where the paper cites it")
        sentences = [quotation(c.sentence, c.section) for c in candidate.citations]
        html('<div class="gm-stack">{}</div>', joined(sentences))
    if work.abstract:
        with st.expander("Abstract", expanded=not matches and not candidate.citations):
            prose(work.abstract)


def _actions(dossier: Dossier, candidate: Candidate) -> None:
    work = candidate.work
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if dossier.choices.neighbour_edits.now.excludes(work):
            _button("Restore", work, lambda edits: edits.restore(work))
            return
        if isinstance(candidate, Neighbour):
            other = "contrasting" if candidate.stance == "supporting" else "supporting"
            _button(f"Flip to {other}", work, lambda edits: edits.flip(candidate))
        else:
            _button("Add to the graph", work, lambda edits: edits.add(work, "contrasting"))
        label = "Remove" if candidate.added else "Dismiss"
        st.button(label, f"{label}-{work.id}", size="medium", on_click=_drop, args=(candidate,))
        pin_button(candidate, work.id)
    request_boxes(candidate, work.id)


@action
def _drop(candidate: Candidate) -> None:
    work, added = candidate.work, candidate.added
    edit_neighbours(lambda edits: edits.remove(work) if added else edits.exclude(work))
    offer_undo(
        "neighbour_edits", f"{'Removed' if added else 'Dismissed'} {shorten(work.titled, 70)}"
    )


def _button(label: str, work: Work, edit: Callable[[NeighbourEdits], NeighbourEdits]) -> None:
    st.button(label, f"{label}-{work.id}", size="medium", on_click=_edit, args=(edit,))


def _matches(dossier: Dossier, work: Work) -> Iterator[tuple[Node, Passage, Markup]]:
    """Each with the ruling or the finding that rests on it, if one does."""
    for ruling, finding in dossier.claims_in(dossier.assessment) if dossier.assessment else ():
        found = finding.matches if finding else ()
        rests_on = ruling.evidence if ruling.novelty else found[:1]
        for passage in (*ruling.evidence, *(m for m in found if not ruling.rests_on(m))):
            if passage.candidate.work.id == work.id:
                mark = marks.claim_badge(ruling, finding) if passage in rests_on else Markup()
                yield ruling.claim, passage, mark


def _passage(claim: Node, passage: Passage, mark: Markup) -> None:
    with st.container(gap="xxsmall"):
        page_link("structure", f"Claim: {claim.label}", node=claim.id)
        html("{}{}", passage_quotation(passage), mark)


def _byline(work: Work) -> Markup:
    authors = ", ".join(work.authors[:AUTHORS_SHOWN])
    more = " and others" if len(work.authors) > AUTHORS_SHOWN else ""
    outside = link("Open\u00a0the\u00a0paper\u00a0↗", work.link) if work.link else ""
    venue = "" if dates.edition_of(work) else marks.venue_name(work.venue)
    return joined([authors + more, venue, dates.when(work), outside], " · ")
