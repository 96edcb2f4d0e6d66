"""The ruling on a claim, and the reviewer's reason for it."""

import streamlit as st

from graphmind.components.notices import action
from graphmind.components.open_paper.session import choose, drawn
from graphmind.components.open_paper.work_buttons import saved
from graphmind.components.tab import entered, mirrored
from graphmind.core.dossier.rulings import NOVELTY_NAMES, ClaimRuling
from graphmind.core.workflows import rulings


def ruling_fields(ruling: ClaimRuling) -> None:
    claim, name = ruling.claim, f"{drawn().id}-{ruling.claim.id}"
    novelty, note = (
        mirrored(f"novelty-{name}", ruling.novelty),
        mirrored(f"note-{name}", ruling.note),
    )
    with st.container(horizontal=True, vertical_alignment="center", key=f"ruling-{claim.id}"):
        st.segmented_control(
            "Your ruling",
            list(NOVELTY_NAMES),
            default=ruling.novelty,
            format_func=NOVELTY_NAMES.__getitem__,
            label_visibility="collapsed",
            key=novelty,
            on_change=saved(lambda id_: rulings.rule(id_, claim, entered(novelty))),
        )
        st.text_input(
            "Your reason",
            ruling.note,
            placeholder="Your reason, for the review",
            label_visibility="collapsed",
            key=note,
            on_change=action(
                lambda: choose(rulings=drawn().choices.rulings.annotate(claim, entered(note)))
            ),
        )
