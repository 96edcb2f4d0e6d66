"""What went wrong in reading a paper, and the reviewer's corrections."""

import streamlit as st

from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.notices import action
from graphmind.components.open_paper.session import choose, drawn
from graphmind.components.open_paper.submission import entered_policy, submission_fields
from graphmind.components.tab import entered, versioned
from graphmind.components.text import html, joined, plain, prose
from graphmind.components.widgets import bullets, quotation
from graphmind.core.records.paper import HiddenText, Paper
from graphmind.core.support.errors import BadInput
from graphmind.core.support.text import count, squeeze

_CORRECTABLE = ("title", "abstract")


def reading_problems(paper: Paper) -> None:
    if paper.problems:
        first, *others = paper.problems
        label = f"{first} (and {count(len(others), 'other warning')})" if others else first
        with st.expander(plain(label), icon=":material/warning:", key="reading-warnings"):
            bullets(others)
            dialog_button(
                "Correct the title, abstract or date", "Title, abstract and date", correction_form
            )
    if paper.hidden_text:
        label = f"Hidden text was found in {count(len(paper.hidden_text), 'place')}, and left out"
        with st.expander(label, icon=":material/visibility_off:", key="hidden-text"):
            prose(
                "A reader of the page cannot see this text, and it took no part in the analysis. "
                "Its origin is unknown: authors, venues and PDF tools all add such text.",
                muted=True,
            )
            passages = [quotation(hidden.text, _where(hidden)) for hidden in paper.hidden_text]
            html('<div class="gm-stack">{}</div>', joined(passages))


def correction_form() -> None:
    dossier = drawn()
    paper, policy = dossier.paper, dossier.choices.policy
    keys = {name: versioned(f"paper-{name}", getattr(paper, name)) for name in _CORRECTABLE}
    dating = versioned("submitted", dossier.id, policy.date, policy.venue)
    with st.form("correction", border=False):
        st.text_input("Title", paper.title, key=keys["title"])
        st.text_area("Abstract", paper.abstract, height=240, key=keys["abstract"])
        submission_fields(dating)
        st.form_submit_button("Save", type="primary", on_click=_correct, args=(keys, dating))
    parts = [count(len(paper.sections), "section"), count(len(paper.references), "reference")]
    prose(f"Read from {dossier.file_name}: {' and '.join(parts)}.", muted=True)


@action
def _correct(keys: dict[str, str], dating: str) -> None:
    dossier = drawn()
    typed = {name: squeeze(entered(key)) for name, key in keys.items()}
    if not typed["title"]:
        raise BadInput("A paper needs a title.")
    corrections = {
        name: None if text == squeeze(getattr(dossier.as_read, name)) else text
        for name, text in typed.items()
    }
    choose(**corrections, policy=entered_policy(dating))
    close_dialog()


def _where(hidden: HiddenText) -> str:
    how = f"How it was hidden: {hidden.reason}"
    return f"Page {hidden.page}. {how}" if hidden.page else how
