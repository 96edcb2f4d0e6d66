"""Choosing a leaderboard, and bringing votes in and out."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from graphmind.components.chair.parts import in_url
from graphmind.components.dialogs import close_dialog, dialog_button
from graphmind.components.notices import errors_shown, notify
from graphmind.components.text import prose
from graphmind.core.evaluation.ratings import strengths_of
from graphmind.core.evaluation.tournament.published import shipped_matches
from graphmind.core.evaluation.tournament.votes import read_matches, write_matches
from graphmind.core.matches import Board, Match
from graphmind.core.store.matches import boards, delete_board, matches_on, save_matches
from graphmind.core.store.workspace import Workspace


def choose_board() -> tuple[Sequence[Match], Board | None]:
    """The matches to show, and their board unless they are the ones that ship."""
    workspace, shipped = Workspace(), shipped_matches()
    choices: dict[str, Board | None] = {board.name: board for board in boards(workspace)}
    choices[f"{shipped[0].name} (shipped)"] = None
    name = (
        wanted if (wanted := st.query_params.get("board", "")) in choices else next(iter(choices))
    )
    st.selectbox(
        "Tournament and judge",
        list(choices),
        label_visibility="collapsed",
        width=380,
        **in_url("board", name),
    )
    board = choices[name]
    return matches_on(workspace, board) if board else shipped, board


def votes_menu(matches: Sequence[Match], board: Board | None) -> None:
    with st.popover("Votes", icon=":material/swap_vert:"):
        st.download_button(
            "Export CSV",
            lambda: write_matches(matches),
            "matches.csv",
            "text/csv",
            icon=":material/download:",
            type="tertiary",
        )
        dialog_button(
            "Import CSV", "Import votes", _import, icon=":material/upload:", type="tertiary"
        )
        if board:
            confirm, icon = partial(_delete, board, len(matches)), ":material/delete:"
            dialog_button(
                "Delete these", "Delete these matches?", confirm, icon=icon, type="tertiary"
            )


def _import() -> None:
    prose(
        "A CSV with the columns left, right and winner (left, right or tie), and if you have them "
        "metric and paper. An export from GraphMind joins its own tournament and judge. Any other "
        "file becomes a new tournament, judged by people.",
        muted=True,
    )
    file = st.file_uploader("Votes", label_visibility="collapsed")
    if st.button("Import", type="primary", disabled=not file) and file:
        with errors_shown():
            matches = read_matches(file.getvalue(), file.name)
            strengths_of(matches)  # Votes that cannot be rated are refused before they are stored.
            new = save_matches(Workspace(), matches)
            notify(f"Matches imported: {new:,}. Already there: {len(matches) - new:,}.")
            st.query_params["board"] = matches[0].name
            close_dialog()
            st.rerun()


def _delete(board: Board, size: int) -> None:
    prose(f"All {size:,} of “{board.name}” will be gone for good. Export them first to keep them.")
    if st.button("Delete", type="primary"):
        delete_board(Workspace(), board)
        close_dialog()
        st.rerun()
