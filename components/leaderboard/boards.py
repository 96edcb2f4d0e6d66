"""Choosing a leaderboard, and bringing votes in and out."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from graphmind.components.choosing import url_select
from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.notices import errors_shown, notify
from graphmind.components.text import prose
from graphmind.components.widgets import download_button, warning
from graphmind.core.benchmark.launching import tournament_jobs
from graphmind.core.benchmark.tournament.boards import (
    boards,
    delete_board,
    import_votes,
    matches_on,
)
from graphmind.core.benchmark.tournament.published import shipped_commit, shipped_matches
from graphmind.core.benchmark.tournament.vote_files import CorrectedOrMore
from graphmind.core.benchmark.tournament.votes import MAX_BYTES, write_matches
from graphmind.core.records.matches import Board, Match


class Chosen(NamedTuple):
    name: str
    matches: Sequence[Match]
    board: Board | None  # None for the matches that ship, and for a tournament without any yet.
    commit: str = ""  # The commit that made the matches that ship.


def choose_board() -> Chosen:
    """A tournament that is running or has failed is listed, whether or not it has matches."""
    shipped, stored = shipped_matches(), {board.name: board for board in boards()}
    shipped_name = f"{shipped[0].board.name} (shipped)"
    unfinished = [name for name, job in tournament_jobs().items() if job.running or job.error]
    wanted = st.query_params.get("board", "")
    names = {name: name for name in filter(None, [*unfinished, *stored, shipped_name, wanted])}
    name = wanted or next(iter(names))
    url_select("Tournament and judge", "board", names, name)
    if board := stored.get(name):
        return Chosen(name, matches_on(board), board)
    if name == shipped_name:
        return Chosen(name, shipped, None, shipped_commit())
    return Chosen(name, (), None)


def votes_button(matches: Sequence[Match], board: Board | None) -> None:
    body = partial(_dialog, matches, board)
    dialog_button("Import or export", "Votes as CSV", body, icon=":material/swap_vert:")


def _dialog(matches: Sequence[Match], board: Board | None) -> None:
    importing, exporting = st.tabs(["Import", "Export or delete"])
    with importing, errors_shown():
        _import()
    with exporting:
        if not matches:
            prose("This tournament has no matches to export.", muted=True)
            return
        prose(f"Matches in “{matches[0].board.name}”: {len(matches):,}.")
        csv = partial(write_matches, matches)
        download_button("Export CSV", csv, "matches.csv", "text/csv", type="primary")
        if board and st.checkbox("I want to delete them for good") and st.button("Delete"):
            delete_board(board)
            st.query_params.pop("board", None)
            close_dialog()
            st.rerun()


def _import() -> None:
    prose(
        "A CSV with the columns left, right and winner (left, right or tie), and if you have them "
        "metric, paper and judge. An export from GraphMind joins its own tournament. Any other "
        "file becomes a tournament of its name, with a board for each judge. No row counts twice.",
        muted=True,
    )
    file = st.file_uploader(
        "Votes", label_visibility="collapsed", max_upload_size=MAX_BYTES // 2**20
    )
    if file and (question := st.session_state.get(f"votes-question-{file.file_id}")):
        warning(question)
        with st.container(horizontal=True):
            corrected = st.button("A correction: replace the earlier votes")
            more = st.button("Further votes: keep both")
        if corrected or more:
            _store(file, is_correction=corrected)
    elif st.button("Import votes", type="primary", disabled=not file) and file:
        try:
            _store(file, is_correction=None)
        except CorrectedOrMore as asked:
            st.session_state[f"votes-question-{file.file_id}"] = str(asked)
            st.rerun()


def _store(file: UploadedFile, *, is_correction: bool | None) -> None:
    matches, new, withdrawn = import_votes(file.getvalue(), file.name, is_correction)
    places = len({(match.tournament, match.judge_name) for match in matches})
    apart = f" They are on {places} boards, as judges and tournaments are never pooled."
    counts = f"Matches imported: {new:,}. Already there: {len(matches) - new:,}."
    notify(counts + f" Replaced: {withdrawn:,}." * bool(withdrawn) + apart * (places > 1))
    st.query_params["board"] = matches[0].board.name
    close_dialog()
    st.rerun()
