"""What stands beside a point: what the paper has, the works named, and the authors' reply."""

from functools import partial

import streamlit as st
from markdown_it import MarkdownIt
from markupsafe import Markup

from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.forms.field import saved_field
from graphmind.components.navigation import page_link
from graphmind.components.open_paper.difference import explain_difference
from graphmind.components.open_paper.marks import place_of
from graphmind.components.reviews.parts import headed, work_badges
from graphmind.components.text import html, joined, markup, plain
from graphmind.components.widgets import link, quotation
from graphmind.core.chair.objections.checks import Check
from graphmind.core.chair.objections.detection import without_markup
from graphmind.core.chair.objections.evidence import (
    Row,
    WorkEvidence,
    citation_in_context,
    comparable_id,
)
from graphmind.core.chair.objections.replies import Answer
from graphmind.core.experiments.search import search_of
from graphmind.core.records.experiments import Mention
from graphmind.core.records.paper import Citation, Paper
from graphmind.core.records.reviews import Review
from graphmind.core.records.tables import PaperTable
from graphmind.core.support.text import count, listing, shorten
from graphmind.core.workflows.objections import ReplyField

WORKS_SHOWN = 2
CHECKS_WITH_PLACES = 3
QUOTED = 320  # Characters.
TABLE_ROWS = 8


def paper_side(row: Row) -> None:
    if row.checks:
        _checks(row)
    if row.point.kind == "novelty" or row.works:
        _earlier_work(row)
    accounts = [
        quotation(shorten(account.quote.text, 2 * QUOTED), place_of(account.quote), "accent")
        for account in row.own_accounts[:2]
    ]
    if row.claim:
        claim = quotation(shorten(row.claim.statement, QUOTED), "", "accent")
        html("{}", headed("Closest claim" if row.attacked else "Main claim", claim))
    if accounts:
        html("{}", headed("The paper's own account", joined(accounts)))


def authors_side(row: Row) -> None:
    reviews = list({voice.review.reviewer: voice.review for voice in row.point.voices}.values())
    replies = dict.fromkeys(reply.text for review in reviews for reply in review.replies)
    parts = [_answer(*found) for found in row.answers]
    if not parts:
        none = "No passage clearly answers this." if replies else "None yet."
        if naming := row.named_in_reply:
            names, answer, review = naming
            none, parts = f"{none} This one names {listing(names)}:", [_answer(answer, review)]
        parts.insert(0, markup('<p class="gm-muted gm-small">{}</p>', none))
    if replies:
        whole = joined([_formatted(reply) for reply in replies], Markup("<hr>"))
        template = '<details><summary>Whole reply</summary><div class="gm-reply" tabindex="0">{}'
        parts.append(markup(f"{template}</div></details>", whole))
    html("{}", headed("The authors' reply", joined(parts)))
    for i, review in enumerate(reviews):
        label = "Edit the pasted reply" if review.pasted_replies else "Paste a reply"
        dialog_button(
            plain(label + f" to {review.reviewer}" * (len(reviews) > 1)),
            "The authors' reply",
            partial(_paste_reply, row.dossier.id, review),
            key=f"reply-{row.point.key}-{i}",
            type="tertiary",
            icon=":material/content_paste:",
        )


def _checks(row: Row) -> None:
    paper, seen, parts = row.dossier.paper, set[object](), []
    subjects = [check.subject for check in row.checks if check.subject]
    works = row.works[:WORKS_SHOWN] if row.point.kind == "novelty" else []
    quoted = {citation.sentence for work in works for citation in work.citations}  # Below.
    for i, check in enumerate(row.checks):
        parts.append(markup('<p class="gm-finding {}">{}.</p>', check.state, check.text))
        for place in check.places[: 2 if len(row.checks) == 1 else i < CHECKS_WITH_PLACES]:
            if place.text not in quoted and (table := _table_at(paper, place)) not in seen:
                parts.append(_table(table, subjects, place) if table else _passage(place, check))
                seen.add(table or place)
    if paper.sections:
        parts.append(markup('<p class="gm-muted gm-small">{}</p>', search_of(paper).scope))
    html("{}", headed("In the paper", joined(parts)))


def _table_at(paper: Paper, place: Mention) -> PaperTable | None:
    """Of the panels under one caption, the one that has the cell."""
    panels = [table for table in paper.tables if table.label == place.table and table.rows]
    having = (t for t in panels if any(place.text in row for row in (*t.header, *t.rows)))
    return next(having, panels[0] if panels else None)


def _table(table: PaperTable, subjects: list[str], place: Mention) -> Markup:
    """A long table shows the rows that name a subject, and its last, which is often the paper's."""

    def is_marked(cell: str) -> bool:
        return cell == place.text or any(subject in cell for subject in subjects)

    def line(cells: tuple[str, ...], tag: str) -> Markup:
        cell = f"<{tag}>{{}}</{tag}>"
        shown = [markup("<mark>{}</mark>", c) if is_marked(c) else c for c in cells]
        return markup("<tr>{}</tr>", joined([markup(cell, text) for text in shown]))

    rows = list(table.rows)
    if len(rows) > TABLE_ROWS:
        marked = [row for row in rows[:-1] if any(map(is_marked, row))]
        rows = [*(marked or rows)[: TABLE_ROWS - 1], rows[-1]]
    part = f", {len(rows)} of {len(table.rows)} rows" * (len(rows) < len(table.rows))
    page = f", p. {table.page}" * (table.page is not None)
    return markup(
        '<figure class="gm-excerpt"><div tabindex="0"><table>{}</table></div>'
        "<figcaption>Table {}: {}</figcaption></figure>",
        joined([*(line(row, "th") for row in table.header), *(line(row, "td") for row in rows)]),
        f"{table.label}{page}{part}",
        shorten(table.caption, 160),
    )


def _passage(place: Mention, check: Check) -> Markup:
    before, name, after = place.text.partition(check.subject or "\n")
    words = markup("{}<mark>{}</mark>{}", before, name, after) if name else before
    source = [f"Table {place.table}" if place.table else place.section]
    return quotation(words, ", ".join(source + [f"p. {place.page}"] * bool(place.page)), "accent")


def _earlier_work(row: Row) -> None:
    """For other kinds than novelty the works are folded, since the checks speak of them."""
    shown = WORKS_SHOWN if row.point.kind == "novelty" else 0
    if shown:
        html('<h4 class="gm-eyebrow">{}</h4>', "Works named" if row.works[1:] else "Work named")
    for evidence in row.works[:shown]:
        _work(row, evidence)
    if more := row.works[shown:]:
        with st.expander(count(len(more), "more work" if shown else "named work"), type="compact"):
            for evidence in more:
                _work(row, evidence)
    if row.works:
        return
    titles = [f"“{shorten(named.work.title, 70)}”" for named in row.named_elsewhere[:3]]
    elsewhere = f" Elsewhere the review names {listing(titles)}." if titles else ""
    html('<p class="gm-muted gm-small">None was found in these words.{}</p>', elsewhere)
    if closest := row.closest:
        html('<h4 class="gm-eyebrow">Closest work that GraphMind found</h4>')
        _work(row, closest)


def _work(row: Row, evidence: WorkEvidence) -> None:
    dossier = row.dossier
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
        explain_difference(dossier, work, row.claim, row.point.key)


def _citing(citation: Citation) -> Markup:
    before, marker, after = citation_in_context(citation, QUOTED)
    words = markup("{}<cite>{}</cite>{}", before, marker, after)
    return quotation(words, f"This paper: {citation.section}".removesuffix(": "), "accent")


def _answer(answer: Answer, review: Review) -> Markup:
    part, reply = answer
    title = "" if part.quotes else shorten(without_markup(part.heading), 160) * part.is_whole
    words = markup(
        '<div class="gm-reply" tabindex="0">{}{}</div>',
        title and markup("<p><strong>{}</strong></p>", title),
        _formatted(part.text.strip()),
    )
    source = "To all reviewers" if reply.to_all else f"To {review.reviewer}"
    return quotation(words, source + ", pasted by you" * reply.pasted, "accent")


def _formatted(reply: str) -> Markup:
    """Its Markdown lists and tables. Tags and links stay text: a click could tell who chairs."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
    return Markup(parser.disable(["image", "link", "autolink", "reference", "code"]).render(reply))


def _paste_reply(paper_id: str, review: Review) -> None:
    html("<p>To {}. Each objection shows the part that answers it.</p>", review.reviewer)
    field = ReplyField(paper_id=paper_id, reviewer=review.reviewer)
    saved_field("Reply", field, field.read(), lines=14, placeholder="It is saved as you type.")
    st.button("Done", type="primary", on_click=close_dialog)
