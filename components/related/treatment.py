"""Correcting how the paper treats a work that it cites."""

import streamlit as st

from graphmind.components.notices import action
from graphmind.components.structure.name_forms import edit_experiments, undo_buttons
from graphmind.components.tab import entered, mirrored
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.neighbours import TREATMENT_NAMES, Candidate, Treatment

_CHOICES: list[Treatment] = ["compared", "uses", "discussed", "mentioned"]


def treatment_field(dossier: Dossier, candidate: Candidate) -> None:
    reference = next((r for r in dossier.paper.references if r.id == candidate.reference_id), None)
    if reference is None or candidate.treatment not in _CHOICES:
        return
    key = mirrored(f"treatment-{reference.id}", candidate.treatment)
    is_chosen = dossier.choices.experiment_edits.now.has_chosen(reference)
    st.selectbox(
        "How the paper treats it" + " (corrected by you)" * is_chosen,
        _CHOICES,
        _CHOICES.index(candidate.treatment),
        TREATMENT_NAMES.__getitem__,
        help="“Used” is for a data set, backbone, metric or tool. A change holds on every page.",
        key=key,
        on_change=action(edit_experiments),
        args=(lambda edits: edits.treat(reference, entered(key)),),
    )
    if is_chosen:
        with st.container(horizontal=True, gap="xsmall"):
            undo_buttons()
