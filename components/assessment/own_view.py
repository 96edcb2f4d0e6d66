"""The reviewer's own verdict, the novelty section of their review, and their notes."""

import streamlit as st
from markupsafe import Markup

from graphmind.components.copy_button import copy_button
from graphmind.components.forms.field import saved_field
from graphmind.components.notices import action, notify
from graphmind.components.open_paper.marks import own_verdict_badge
from graphmind.components.open_paper.session import choose, drawn, remember
from graphmind.components.tab import entered, mirrored
from graphmind.components.text import html, markup, prose, rendered
from graphmind.components.widgets import badges, eyebrow
from graphmind.core.dossier.choices import OWN_VERDICT_NAMES
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.support.text import count, listing
from graphmind.core.workflows import review_text, saving
from graphmind.core.workflows.review_text import NotesField, NoveltySection, SectionField

_BEFORE_ANY_RULING = "Rule on a claim, and the text for your review appears here."
_OUTDATED = "Your rulings have changed since you pressed Edit, and this text has not."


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
        _rendered("Your colleague's section", view.novelty_section, "They wrote no section.")
        if view.notes:
            prose(view.notes)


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
    section, field = review_text.novelty_section(dossier), SectionField(paper_id=dossier.id)
    entry = field.entry_in(dossier)
    editing = section.edited or bool(saving.state_of(field, entry).rivals)
    with st.container(key="novelty-section"):
        if editing:
            saved_field("Novelty section", field, entry, lines=6)
        else:
            _rendered("Novelty section", section.text, _BEFORE_ANY_RULING)
    # Streamlit knows an element by its place, so each of these is there even when it is empty.
    with st.container(key="section-status"):
        html("{}", _status(dossier, section))
    with st.container(horizontal=True, wrap=False, key="section-buttons"):
        caution = "What you copied lacks your later rulings." if section.outdated else ""
        edited_in = field.key if editing else ""
        copy_button("Copy as Markdown", section.text, "copy-section", caution, edited_in)
        if section.edited:
            st.button("Compose again", type="tertiary", on_click=_compose_again)
        else:
            st.button("Edit", icon=":material/edit:", type="tertiary", on_click=_edit)


def _rendered(label: str, markdown: str, if_empty: str) -> None:
    body = rendered(markdown) or markup('<p class="gm-muted">{}</p>', if_empty)
    template = '<section class="gm-rendered" aria-label="{}" tabindex="0" dir="auto">{}</section>'
    html(template, label, body)


def _status(dossier: Dossier, section: NoveltySection) -> Markup:
    if section.outdated:
        return markup('<p class="gm-small gm-caution">{}</p>', _OUTDATED)
    if section.edited:
        return markup('<p class="gm-muted gm-small">Your own text. Rulings do not change it.</p>')
    unruled = [str(n) for n, ruling in enumerate(dossier.rulings.claims, 1) if not ruling.novelty]
    left_out = f" Left out until you rule: claim{'s' * (len(unruled) > 1)} {listing(unruled)}."
    said = f"{count(section.words, 'word')}.{left_out if unruled else ''}" if section.text else ""
    return markup('<p class="gm-muted gm-small">{}</p>', said)


@action
def _edit() -> None:
    remember(review_text.begin_editing(drawn().id))


@action
def _compose_again() -> None:
    notes = drawn().choices.notes
    if remember(review_text.compose_again(drawn().id)).choices.notes != notes:
        notify("Composed from your rulings. Your edited version is at the end of your notes.")


def _notes(dossier: Dossier) -> None:
    field = NotesField(paper_id=dossier.id)
    hint = "For yourself. Reports and bundles include them."
    saved_field(
        "Your notes", field, field.entry_in(dossier), lines=2, placeholder=hint, caption=True
    )
