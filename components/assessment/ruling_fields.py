"""The ruling on a claim, and the reviewer's reason for it."""

import streamlit as st

from graphmind.components.forms.field import RulingButtons, saved_field
from graphmind.components.open_paper.session import drawn
from graphmind.core.dossier.rulings import NOVELTY_NAMES, ClaimRuling
from graphmind.core.workflows.review_text import RulingField


def ruling_fields(ruling: ClaimRuling) -> None:
    field = RulingField(paper_id=drawn().id, claim=ruling.claim)
    with st.container(key=f"ruling-{ruling.claim.id}"):
        saved_field(
            "Your reason",
            field,
            field.entry_in(drawn()),
            placeholder="Your reason, for the review",
            ruling=RulingButtons("Your ruling", NOVELTY_NAMES, undo="Clear"),
        )
