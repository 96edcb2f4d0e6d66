"""The buttons on a work or a passage: pin, dismiss, ask about, and use as evidence."""

from collections.abc import Callable

import streamlit as st

from graphmind.components.notices import action, notify
from graphmind.components.open_paper.session import drawn, remember
from graphmind.components.tab import entered, mirrored
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.dossier.rulings import REQUEST_NAMES, Request
from graphmind.core.records.assessment import Passage
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Candidate, Work
from graphmind.core.workflows import rulings


def evidence_button(claim: Node, passage: Passage, key: str) -> None:
    if drawn().rulings.on(claim).rests_on(passage):
        _button("Remove", "close", f"detach-{key}", lambda id_: rulings.detach(id_, claim, passage))
    else:
        attach = lambda id_: rulings.attach(id_, claim, passage)  # noqa: E731
        _button("Use as evidence", "add", f"attach-{key}", attach, disabled=not passage.verified)


def pin_button(candidate: Candidate, key: str) -> None:
    if drawn().rulings.pins(candidate.work):
        _button("Unpin", "keep_off", f"unpin-{key}", lambda id_: rulings.unpin(id_, candidate.work))
    else:
        _button("Pin", "keep", f"pin-{key}", lambda id_: rulings.pin(id_, candidate))


def request_boxes(candidate: Candidate, key: str) -> None:
    """The boxes that have the review ask for a citation of a work, or a comparison with it."""
    with st.container(horizontal=True, gap="small", key=f"requests-{key}"):
        if not candidate.cited or drawn().rulings.asks("cite", candidate.work):
            _request_box("cite", candidate, key)
        if candidate.treatment != "compared" or drawn().rulings.asks("compare", candidate.work):
            _request_box("compare", candidate, key)


def dismiss_button(work: Work, key: str) -> None:
    def dismiss(paper_id: str) -> Dossier:
        dossier = rulings.dismiss(paper_id, work)
        notify(f"Dismissed {work.titled}. You can restore it under Read these first.")
        return dossier

    _button("Dismiss", "visibility_off", f"dismiss-{key}", dismiss)


def restore_button(work: Work, key: str) -> None:
    _button("Restore", "undo", f"restore-{key}", lambda id_: rulings.restore(id_, work))


def saved(change: Callable[[str], Dossier]) -> Callable[[], None]:
    """A callback that makes a change to the open paper."""
    return action(lambda: remember(change(drawn().id)))


def _request_box(request: Request, candidate: Candidate, key: str) -> None:
    asked = drawn().rulings.asks(request, candidate.work)
    key = mirrored(f"{request}-{drawn().id}-{key}", asked)

    def change(paper_id: str) -> Dossier:
        if entered(key):
            return rulings.ask(paper_id, request, candidate)
        return rulings.withdraw(paper_id, request, candidate.work)

    st.checkbox(REQUEST_NAMES[request], asked, key, on_change=saved(change))


def _button(
    label: str, icon: str, key: str, change: Callable[[str], Dossier], disabled: bool = False
) -> None:
    st.button(
        label,
        key,
        icon=f":material/{icon}:",
        type="tertiary",
        size="small",
        disabled=disabled,
        on_click=saved(change),
    )
