"""The reviewer's own verdict, the novelty section of their review, and their notes."""

import streamlit as st

from graphmind.components.copy_button import copy_button
from graphmind.components.notices import action, notify
from graphmind.components.open_paper.marks import own_verdict_badge
from graphmind.components.open_paper.session import choose, drawn, remember
from graphmind.components.tab import entered, mirrored
from graphmind.components.text import html, prose
from graphmind.components.widgets import badges, eyebrow
from graphmind.core.dossier.choices import OWN_VERDICT_NAMES
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.support.text import count
from graphmind.core.workflows import review_text


def own_view(dossier: Dossier) -> None:
    claims = dossier.rulings.claims
    ruled = f"{sum(bool(r.novelty) for r in claims)} of {count(len(claims), 'claim')} ruled on"
    heading = '<h2 class="gm-subheading">Your review</h2><p class="gm-muted gm-small">{}</p>'
    html(f'<div class="gm-spread">{heading}</div>', ruled if claims else "")
    _verdict(dossier)
    _novelty_section(dossier)
    _notes(dossier)
    for view in dossier.choices.colleagues:
        eyebrow("Your colleague's, from the bundle")
        badges(own_verdict_badge("Colleague", view.verdict))
        written = "\n\n".join(filter(None, [view.novelty_section, view.notes]))
        prose(written or "They left no notes.", muted=not written)


def _verdict(dossier: Dossier) -> None:
    key = mirrored(f"own-verdict-{dossier.id}", dossier.choices.own_verdict)
    st.segmented_control(
        "Your verdict",
        list(OWN_VERDICT_NAMES),
        default=dossier.choices.own_verdict,
        required=True,
        format_func=OWN_VERDICT_NAMES.__getitem__,
        label_visibility="collapsed",
        width="stretch",
        key=key,
        on_change=action(lambda: choose(own_verdict=entered(key))),
    )


def _novelty_section(dossier: Dossier) -> None:
    section = review_text.novelty_section(dossier)
    key = mirrored(f"novelty-section-{dossier.id}", section.text)
    with st.container(key="novelty-section"):
        st.text_area(
            "Novelty section",
            section.text,
            placeholder="Rule on a claim or pin a work, and the text for your review appears here.",
            key=key,
            on_change=action(lambda: remember(review_text.rewrite_section(drawn(), entered(key)))),
        )
    if section.outdated:
        html('<p class="gm-small gm-caution">Your rulings have changed since you edited this.</p>')
    if section.text or section.edited:
        with st.container(horizontal=True, vertical_alignment="center"):
            copy_button("Copy as Markdown", "novelty-section")
            if section.edited:
                st.button("Compose again", type="tertiary", size="small", on_click=_compose_again)
            else:
                html('<p class="gm-muted gm-small">{}</p>', count(section.words, "word"))


@action
def _compose_again() -> None:
    remember(review_text.compose_again(drawn()))
    notify("Composed from your rulings. Your edited version is at the end of your notes.")


def _notes(dossier: Dossier) -> None:
    key = mirrored(f"notes-{dossier.id}", dossier.choices.notes)
    st.text_area(
        "Your notes",
        dossier.choices.notes,
        height=90,
        placeholder="For yourself. Reports and bundles include them.",
        key=key,
        on_change=action(lambda: choose(notes=entered(key))),
    )
