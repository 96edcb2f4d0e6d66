"""Importing files of reviews: what was found, the user's corrections, and the questions."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.choosing import page_of
from graphmind.components.dialogs import close_dialog
from graphmind.components.notices import action, notify
from graphmind.components.reviews.parts import open_next, score_badge
from graphmind.components.tab import entered
from graphmind.components.text import html, joined, markup, plain, prose
from graphmind.components.widgets import badge, eyebrow, warning
from graphmind.core.chair.importing.headings import ROLE_NAMES
from graphmind.core.chair.importing.preview import NEW, SKIP, Corrections, PlannedPaper, Preview
from graphmind.core.chair.importing.review_files import MAX_BYTES, File
from graphmind.core.records.reviews import Scale
from graphmind.core.support.text import count, listing, shorten
from graphmind.core.workflows import papers, review_import

PAGE_SIZE = 5
SCALES = [Scale(low=low, high=high) for high in (3, 4, 5, 6, 7, 10, 100) for low in (1, 0)]
SCALES += [Scale(high=high, top_first=True) for high in (3, 4, 5)]


class PendingImport:
    """The chosen files, the corrections so far, and their preview. Large files are slow to read."""

    def __init__(
        self, id_: str, files: Sequence[File], corrections: Corrections = Corrections()
    ) -> None:
        self.id, self.files, self.corrections = id_, files, corrections
        self.preview = review_import.preview(files, corrections)

    def correct(self, **changes: object) -> None:
        corrections = self.corrections.but(**changes)
        self.preview = review_import.preview(self.files, corrections)
        self.corrections = corrections


def show() -> None:
    uploads = st.file_uploader(
        "Reviews from OpenReview, CMT, HotCRP or EasyChair, or a spreadsheet with one review a row",
        accept_multiple_files=True,
        max_upload_size=MAX_BYTES // 2**20,
    )
    if not uploads:
        st.session_state.pop("import-draft", None)
        prose("You see what was found before anything is stored.", muted=True)
        return
    id_, draft = "".join(file.file_id for file in uploads), st.session_state.get("import-draft")
    if draft is None or draft.id != id_:
        with st.spinner("Reading"):
            files = [(file.name, file.getvalue()) for file in uploads]
            draft = st.session_state["import-draft"] = PendingImport(id_, files)
    show_preview(draft)


def show_preview(draft: PendingImport) -> None:
    preview = draft.preview
    with st.container():
        for question in preview.questions:
            if question.topic != "scale":
                warning(question.text)
    _papers(draft)
    _columns(draft)
    with st.container():
        if preview.open_scale:
            warning(preview.open_scale.question)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _scale(draft)
        st.date_input(
            "Submission deadline (optional)",
            None,
            "2000-01-01",
            key=(key := f"deadline-{draft.id}"),
            help="Tells earlier work from concurrent work. A paper's own date stays.",
            on_change=_set,
            args=(draft, "deadline", key),
        )
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        html('<p class="gm-muted gm-small">{}</p>', preview.scale_note)
        is_asking = bool(preview.questions or preview.open_scale)
        blocked = is_asking or not any(paper.reviews for paper in preview.papers)
        key = f"import-{draft.id}"
        st.button("Import", key, type="primary", disabled=blocked, on_click=_import, args=(draft,))


def _papers(draft: PendingImport) -> None:
    preview = draft.preview
    found = sum(len(paper.submission.reviews) for paper in preview.papers)
    eyebrow(f"{count(found, 'review')} of {count(len(preview.papers), 'paper')}")
    places = {NEW: "A new paper", SKIP: "Do not import"}
    places |= {id_: f"{shorten(name, 70)} ({id_[:4]})" for id_, name in papers.names().items()}
    rows = st.container()
    for paper in page_of(preview.papers, PAGE_SIZE, f"found-{draft.id}"):
        with rows, st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            _paper(paper, places.get(paper.destination or "", ""))
            label = "Change" if paper.destination else "Choose the paper"
            with st.popover(label, key=f"change-{draft.id}-{paper.key}"):
                _correct_paper(draft, paper, places)


def _paper(paper: PlannedPaper, place: str) -> None:
    changes = [
        markup(
            "<li>{} {} {}</li>",
            shorten(change.after.reviewer, 40),
            score_badge(change.after) if change.after.novelty is not None else "",
            badge(str(change), "caution" if change.is_revision else "neutral")
            if change.before
            else "",
        )
        for change in paper.changes
    ]
    where = {NEW: "New paper", SKIP: "Not imported", None: "Which paper?"}
    facts = [where.get(paper.destination, "Already in the workspace")]
    if replies := {reply for review in paper.reviews for reply in review.replies}:
        facts.append(f"Replies from the authors: {len(replies)}")
    if paper.similar_title:
        facts.append(f"Kept apart from “{shorten(paper.similar_title, 120)}”")
    html(
        '<p class="gm-work-title" dir="auto">{}</p><p class="gm-muted gm-small">{}</p>'
        '<ul class="gm-found">{}</ul>',
        shorten(paper.submission.title, 140) or place or f"No title {paper.submission.id}",
        " · ".join(facts),
        joined(changes),
    )


def _correct_paper(draft: PendingImport, paper: PlannedPaper, places: dict[str, str]) -> None:
    st.selectbox(
        "These reviews go to",
        list(places),
        list(places).index(paper.destination if paper.destination in places else NEW),
        places.__getitem__,
        key := f"place-{draft.id}-{paper.key}-{paper.destination}",
        on_change=_set_for,
        args=(draft, "papers", paper.key, key),
        width=440,
    )
    if paper.destination in (NEW, None):
        key = f"title-{draft.id}-{paper.key}"
        arguments = draft, "titles", paper.key, key
        st.text_input("Title", paper.submission.title, key=key, on_change=_set_for, args=arguments)
    for place, review in enumerate(paper.submission.reviews):
        st.checkbox(
            plain(f"{review.reviewer or 'Unnamed'}: {shorten(review.text, 50)}"),
            (paper.key, place) not in draft.corrections.skipped_reviews,
            f"review-{draft.id}-{paper.key}-{place}",
            on_change=_toggle_review,
            args=(draft, (paper.key, place)),
        )


def _columns(draft: PendingImport) -> None:
    preview = draft.preview
    used = [column.label for column in preview.columns if column.role != "left"]
    left = [column.label for column in preview.columns if column.role == "left"]
    left += [f"the sheet “{title}”" for title in preview.unread_sheets]
    eyebrow("Columns")
    html(
        '<p class="gm-small"><strong>Used:</strong> {}<br><strong>Left out:</strong> {}</p>',
        listing(used) if used else "none",
        listing(left) if left else "none",
    )
    with st.expander("Change what the columns hold", _asks(preview, "columns")):
        for column in preview.columns:
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                example = column.example or "Confidential, and never kept."
                html('<p>{}</p><p class="gm-muted gm-small">{}</p>', column.heading, example)
                st.selectbox(
                    plain(column.heading),
                    column.choices,
                    column.choices.index(column.role),
                    ROLE_NAMES.__getitem__,
                    key := f"role-{draft.id}-{column.key}-{column.role}",
                    on_change=_set_for,
                    args=(draft, "roles", column.key, key),
                    label_visibility="collapsed",
                    width=180,
                )


def _scale(draft: PendingImport) -> None:
    if not (forms := draft.preview.scales):
        return
    asked = draft.preview.open_scale
    scale = (asked or forms[0]).scale.but(assumed=False)
    scales = list(dict.fromkeys([*SCALES, scale]))
    st.selectbox(
        "Novelty scale",
        scales,
        None if asked else scales.index(scale),
        key=(key := f"scale-{draft.id}-{scale}-{bool(asked)}"),
        placeholder=f"Choose. It may be {scale}",
        on_change=_set,
        args=(draft, "scale", key),
    )


def _asks(preview: Preview, topic: str) -> bool:
    return any(question.topic == topic for question in preview.questions)


@action
def _set(draft: PendingImport, field: str, key: str) -> None:
    draft.correct(**{field: entered(key)})


@action
def _set_for(draft: PendingImport, field: str, item: str, key: str) -> None:
    draft.correct(**{field: getattr(draft.corrections, field) | {item: entered(key)}})


@action
def _toggle_review(draft: PendingImport, review: tuple[str, int]) -> None:
    draft.correct(skipped_reviews=draft.corrections.skipped_reviews ^ {review})


@action
def _import(draft: PendingImport) -> None:
    # The workspace may have changed since the preview, if only by a first click on this button.
    imported = review_import.store(review_import.preview(draft.files, draft.corrections))
    first, *others = imported.changes
    open_next(first, "All papers" if others else "Objections")
    st.session_state.pop("paste-draft", None)
    close_dialog()
    notify(f"{imported} You can undo this under Add reviews.")
