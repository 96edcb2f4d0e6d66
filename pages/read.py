"""The paper itself, with its claims, methods and experiments highlighted."""

import streamlit as st

from graphmind.components.open_paper import running
from graphmind.components.open_paper.header import not_ready, paper_with_header
from graphmind.components.read import reader


def show() -> None:
    if (dossier := paper_with_header()) is None:
        return
    if dossier.as_read is None:
        not_ready(dossier, "text")
        return
    with st.container():  # Always there, so that the paper below keeps its place.
        if dossier.graph is None:
            running.assess_button(dossier)
    reader.draw(dossier)
