"""Starting a tournament from the dashboard."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.benchmark.parts import KEPT
from graphmind.components.navigation import page_link
from graphmind.components.notices import errors_shown
from graphmind.components.text import prose
from graphmind.components.widgets import note, warning
from graphmind.core.benchmark import installed_sets, launching
from graphmind.core.benchmark.conditions import nothing_to_search
from graphmind.core.benchmark.methods import Setup
from graphmind.core.benchmark.selection import select
from graphmind.core.benchmark.tournament import cases
from graphmind.core.benchmark.tournament.play import Judge, match_count
from graphmind.core.records.matches import JUDGE_NAMES, PROXY_WARNING, YOUR_PAPERS, Board
from graphmind.core.support.text import count


def show() -> None:
    form, _ = st.columns([3, 2])
    with form, errors_shown():
        prose(
            "Every pair of rationales is judged in both orders on five metrics. A tournament that "
            "is stopped resumes where it was. To judge them yourself, vote on the Reviews page.",
            muted=True,
        )
        source = st.selectbox("Papers", [YOUR_PAPERS, *installed_sets.names()], key="among", **KEPT)
        kind = st.radio("Judge", ["proxy", "llm"], format_func=JUDGE_NAMES.get, horizontal=True)
        judge, endpoint = launching.make_judge(kind)
        if source == YOUR_PAPERS:
            _offer_workspace(judge, endpoint)
        else:
            _offer_set(source, judge, endpoint)


def _offer_workspace(judge: Judge, endpoint: str | None) -> None:
    found = cases.workspace_cases()
    field = cases.permitted(found, endpoint) if endpoint else found
    if not found:
        note("None of your papers has both a review and an assessment yet.")
        page_link("compare", "Add reviews on the Reviews page", ":material/arrow_forward:")
    elif left_out := len(found) - len(field):
        note(f"Left out, as their text may not be sent to this LLM: {count(left_out, 'paper')}.")
    if field and _confirmed([len(case.entries) for case in field], endpoint):
        _go_to_ratings(launching.start_on_workspace(judge, field))


def _offer_set(source: str, judge: Judge, endpoint: str | None) -> None:
    hint = "The local Basic, SciMON and GraphMind first write their rationales for these."
    size = st.number_input("Test papers", 1, value=20, help=hint, key="test-papers", **KEPT)
    selection = select(source, "test", size)
    if problem := nothing_to_search([Setup(method=method) for method in cases.METHODS]):
        warning(problem)
    if _confirmed([len(cases.METHODS) + 1] * len(selection.papers), endpoint):
        _go_to_ratings(launching.start_on_data_set(selection, judge, endpoint))


def _confirmed(players: Sequence[int], endpoint: str | None) -> bool:
    size = f"{count(len(players), 'paper')}, up to {sum(map(match_count, players)):,} matches"
    if endpoint:
        note(f"{size}. Each sends a title, an abstract and two rationales to {endpoint}.")
    else:
        warning(PROXY_WARNING)
        prose(f"{size}. Nothing leaves this machine.")
    return st.button("Start the tournament", type="primary")


def _go_to_ratings(board: Board) -> None:
    st.query_params.update(board=board.name, view="Ratings")
    st.rerun()
