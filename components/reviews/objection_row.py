"""One objection: its words and the ruling, the earlier work, and the authors' side."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.forms.field import RulingButtons, saved_field
from graphmind.components.navigation import page_link
from graphmind.components.open_paper.difference import explain_difference
from graphmind.components.open_paper.marks import place_of
from graphmind.components.reviews.parts import DECISION_TONES, score_badge, work_badges
from graphmind.components.reviews.review_text import marked_text
from graphmind.components.text import html, joined, markup
from graphmind.components.widgets import badge, link, quotation
from graphmind.core.chair.objections.analysis import FLAG_NAMES
from graphmind.core.chair.objections.evidence import (
    ObjectionRow,
    WorkEvidence,
    citation_in_context,
    comparable_id,
)
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.records.paper import Citation
from graphmind.core.records.reviews import DECISION_NAMES, Review
from graphmind.core.support.text import count, listing, shorten
from graphmind.core.workflows.objections import ObjectionField, ReplyField
from graphmind.core.workflows.saving import Entry

WORKS_SHOWN = 2
QUOTED = 320  # Characters.


def show(dossier: Dossier, row: ObjectionRow) -> None:
    with st.container(key=f"objection-{row.key}"):
        objection, earlier, authors = st.columns([10, 9, 8], gap="medium")
    with objection:
        _words(row)
        _ruling(dossier.id, row)
    with earlier:
        _earlier_work(dossier, row)
    with authors:
        _authors(dossier.id, row)


def _words(row: ObjectionRow) -> None:
    objection, decision = row.objection, row.objection.decision
    marks = [
        score_badge(row.review),
        badge(DECISION_NAMES[decision], DECISION_TONES[decision])
        if decision
        else badge("Open", "accent"),
        badge(f"⚑ {FLAG_NAMES[row.flag]}", "caution") if row.flag else "",
        badge("Reworded since your ruling", "caution") if objection.is_reworded else "",
        "" if objection.remarks else badge("No longer in the review"),
    ]
    words = marked_text(row.review.text, objection.remarks, row.mentions) or objection.text
    heading = "Closest claim" if row.attacks_claim else "Main claim"
    html(
        '<div class="gm-stack"><div class="gm-badges"><h3 class="gm-who" dir="auto">{}</h3>{}</div>'
        '<div class="gm-words" tabindex="0" dir="auto">{}</div>{}</div>',
        row.review.reviewer,
        joined(marks),
        words,
        _part(heading, quotation(shorten(row.claim.statement, QUOTED), "", "accent"))
        if row.claim
        else "",
    )


def _ruling(paper_id: str, row: ObjectionRow) -> None:
    objection = row.objection
    saved_field(
        "Note",
        ObjectionField(paper_id=paper_id, reviewer=row.review.reviewer, words=objection.text),
        Entry(choice=objection.decision, text=objection.note),
        key=row.key,
        lines=2,
        placeholder="Your note for the meta-review",
        ruling=RulingButtons("Ruling", DECISION_NAMES, undo="Reopen", aside="dismissed"),
    )


def _earlier_work(dossier: Dossier, row: ObjectionRow) -> None:
    html('<h4 class="gm-eyebrow">{}</h4>', "Works named" if len(row.works) > 1 else "Work named")
    for evidence in row.works[:WORKS_SHOWN]:
        _work(dossier, row, evidence)
    if more := row.works[WORKS_SHOWN:]:
        with st.expander(count(len(more), "more work"), type="compact"):
            for evidence in more:
                _work(dossier, row, evidence)
    if row.works:
        return
    titles = [f"“{shorten(named.work.title, 70)}”" for named in row.named_elsewhere[:3]]
    elsewhere = f" Elsewhere the review names {listing(titles)}." if titles else ""
    html('<p class="gm-muted gm-small">None was found in these words.{}</p>', elsewhere)
    if row.closest:
        html('<h4 class="gm-eyebrow">Closest work that GraphMind found</h4>')
        _work(dossier, row, row.closest)


def _work(dossier: Dossier, row: ObjectionRow, evidence: WorkEvidence) -> None:
    work, passage = evidence.named.work, evidence.passage
    citing, shown = [_citing(citation) for citation in evidence.citations], 1 if passage else 2
    quotes = citing[:shown]
    if more := citing[shown:]:
        template = '<details><summary>{} about it</summary><div class="gm-more">{}</div></details>'
        quotes.append(markup(template, count(len(more), "more sentence"), joined(more)))
    if passage:
        source = f"That work: {place_of(passage)}"
        quotes.insert(0, quotation(shorten(passage.text, QUOTED), source))
    html(
        '<div class="gm-stack gm-work"><div><p class="gm-work-title">{}</p>{}</div>{}</div>',
        link(shorten(work.title, 140), work.link),
        work_badges(evidence.named, evidence.candidate.treatment),
        joined(quotes),
    )
    if work_id := comparable_id(dossier, work):
        claim = {"claim": row.claim.id} if row.claim else {}
        where = {"work": work_id, "back": "compare", **claim}
        page_link("side_by_side", "Open side by side", ":material/compare:", **where)
    if work.abstract:
        explain_difference(dossier, work, row.claim, row.key)


def _citing(citation: Citation) -> Markup:
    before, marker, after = citation_in_context(citation, QUOTED)
    words = markup("{}<cite>{}</cite>{}", before, marker, after)
    return quotation(words, f"This paper: {citation.section}".removesuffix(": "), "accent")


def _authors(paper_id: str, row: ObjectionRow) -> None:
    html("{}", _part("The authors' reply", _reply(row)))
    dialog_button(
        "Edit the pasted reply" if row.review.pasted_replies else "Paste a reply",
        "The authors' reply",
        partial(_paste_reply, paper_id, row.review),
        key=f"reply-{row.key}",
        type="tertiary",
        icon=":material/content_paste:",
    )
    accounts = [
        quotation(shorten(account.quote.text, 2 * QUOTED), place_of(account.quote), "accent")
        for account in row.own_accounts[:2]
    ]
    if accounts:
        html("{}", _part("The paper's own account", joined(accounts)))


def _reply(row: ObjectionRow) -> Markup:
    replies = row.review.replies
    if not replies:
        return markup('<p class="gm-muted gm-small">None yet.</p>')
    passage = markup('<p class="gm-muted gm-small">No passage seems to answer this.</p>')
    if row.answer:
        text, reply = row.answer
        source = "To all reviewers" if reply.to_all else f"To {row.review.reviewer}"
        shown = markup('<div class="gm-reply" tabindex="0">{}</div>', text)
        passage = quotation(shown, source + ", pasted by you" * reply.pasted, "accent")
        if len(replies) == 1 and reply.text == text:
            return passage
    whole = "\n\n".join(reply.text for reply in replies)
    template = (
        '{}<details><summary>Whole reply</summary><div class="gm-reply" tabindex="0">{}</div>'
    )
    return markup(f"{template}</details>", passage, whole)


def _part(heading: str, content: Markup) -> Markup:
    return markup('<div class="gm-stack"><h4 class="gm-eyebrow">{}</h4>{}</div>', heading, content)


def _paste_reply(paper_id: str, review: Review) -> None:
    html("<p>To {}. Each objection shows the part that answers it.</p>", review.reviewer)
    field = ReplyField(paper_id=paper_id, reviewer=review.reviewer)
    saved_field("Reply", field, field.read(), lines=14, placeholder="It is saved as you type.")
    st.button("Done", type="primary", on_click=close_dialog)
