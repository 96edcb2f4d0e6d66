"""Adding, correcting and removing a baseline, data set, metric or backbone."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from graphmind.components.dialogs import close_dialog
from graphmind.components.notices import action
from graphmind.components.open_paper.session import choose, drawn
from graphmind.components.tab import entered, versioned
from graphmind.components.text import prose
from graphmind.core.dossier.experiment_edits import ExperimentEdits
from graphmind.core.records.experiments import Entry, Kind
from graphmind.core.records.graph import PaperGraph
from graphmind.core.records.paper import Reference
from graphmind.core.support.text import shorten

_KINDS: dict[Kind, str] = {
    "baselines": "Baseline",
    "datasets": "Data set",
    "metrics": "Metric",
    "backbones": "Backbone",
    "own": "The paper's own method",
}


def edit_experiments(edit: Callable[[ExperimentEdits], ExperimentEdits]) -> None:
    history = drawn().choices.experiment_edits
    choose(experiment_edits=history.then(edit(history.now)))


def undo_buttons() -> None:
    """For corrections to names and treatments, which have a history of their own."""
    history = drawn().choices.experiment_edits
    steps = [("Undo", history.past, history.undo()), ("Redo", history.future, history.redo())]
    for name, is_possible, stepped in steps:
        if is_possible:
            step = action(partial(choose, experiment_edits=stepped))
            icon = f":material/{name.lower()}:"
            st.button(f"{name} correction", icon=icon, type="tertiary", size="small", on_click=step)


def add_name_form(node_id: str) -> None:
    """Without a node, the name is added to the paper's lists alone."""

    def add(edits: ExperimentEdits) -> ExperimentEdits:
        dossier = drawn()
        return edits.add(dossier.graph or PaperGraph(), dossier.paper, node_id, *_typed("new-name"))

    with st.form("new-name", border=False):
        _fields("new-name", "baselines", Entry(name=""), "The one that the paper cites for it")
        st.form_submit_button("Add", type="primary", on_click=_save, args=(add,))


def correct_name_form(kind: Kind, entry: Entry, node_id: str) -> None:
    key = versioned("name", kind, entry)

    def change(edits: ExperimentEdits) -> ExperimentEdits:
        return edits.change(drawn().paper, entry.name, *_typed(key))

    removals = {"Remove from this experiment": node_id} if node_id else {}
    with st.form(key, border=False):
        _fields(key, kind, entry, "None")
        prose("A change holds wherever the name stands.", muted=True)
        with st.container(horizontal=True):
            st.form_submit_button("Save", type="primary", on_click=_save, args=(change,))
            st.space("stretch")
            for label, where in (removals | {"Remove everywhere": ""}).items():
                remove = partial(ExperimentEdits.remove, name=entry.name, node_id=where)
                st.form_submit_button(label, on_click=_save, args=(remove,))


@action
def _save(edit: Callable[[ExperimentEdits], ExperimentEdits]) -> None:
    edit_experiments(edit)
    close_dialog()


def _fields(key: str, kind: Kind, entry: Entry, no_reference: str) -> None:
    references = {reference.id: _cited(reference) for reference in drawn().paper.references}
    ids, kinds = list(references), list(_KINDS)
    st.text_input("Name", entry.name, key=f"{key}-name")
    st.selectbox("Kind", kinds, kinds.index(kind), _KINDS.__getitem__, key=f"{key}-kind")
    # Only a list that starts empty can be cleared, so the stored choice is put in the state.
    if entry.reference_id in references:
        st.session_state.setdefault(f"{key}-cites", entry.reference_id)
    st.selectbox(
        "Reference",
        ids,
        None,
        references.__getitem__,
        placeholder=no_reference,
        help="The work behind a baseline reads “Compared with”, and behind any other name “Used”.",
        key=f"{key}-cites",
    )


def _typed(key: str) -> tuple[Kind, str, str]:
    return entered(f"{key}-kind"), entered(f"{key}-name"), entered(f"{key}-cites") or ""


def _cited(reference: Reference) -> str:
    facts = ", ".join(filter(None, [*reference.authors[:1], str(reference.year or "")]))
    title = shorten(reference.title or reference.raw, 110)
    return f"{title} ({facts})" if facts else title
