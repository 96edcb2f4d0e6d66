"""The bar at the top, and links between pages. The open paper travels in the URL."""

from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

import streamlit as st
from streamlit.navigation.page import Page

from graphmind.components.text import html, plain

# Each name is a module of graphmind.pages that defines `show()`, and is that page's URL path.
GROUPS = {
    "Review": {
        "papers": "Papers",
        "assessment": "Assessment",
        "read": "Read",
        "structure": "Structure",
        "related": "Related work",
    },
    "Chair": {"compare": "Reviews"},
    "Research": {"benchmark": "Benchmark", "leaderboard": "Leaderboard"},
    "": {"settings": "Settings"},
}
_SCRIPTS = ("history.js", "scroll.js")
_LOGO = "data:image/svg+xml," + quote(Path(__file__).with_name("logo.svg").read_bytes())
TITLES = {name: title for pages in GROUPS.values() for name, title in pages.items()}
TITLES["side_by_side"] = "Side by side"  # Reached from a work, and not from the bar.


def current_page() -> str:
    """Draw the bar, and return the name of the page to show under it."""
    root = st.Page(lambda: None, title="Papers", url_path="home", default=True)
    name = st.navigation([root, *map(_page, TITLES)], position="hidden").url_path or "papers"
    name = name.replace("-", "_")
    st.set_page_config(page_title=f"{TITLES[name]} · GraphMind")
    with st.container(key="navigation", horizontal=True, wrap=False, gap="medium"):
        with st.container(width="content"):
            html('<div class="gm-brand"><img src="{}" alt="">GraphMind</div>', _LOGO)
        for group, pages in GROUPS.items():
            with st.container(width="content", gap=None):
                html('<div class="gm-group">{}</div>', group)
                with st.container(horizontal=True, wrap=False, width="content", gap=None):
                    for page in pages:
                        key = "current-page" if page == name else f"page-{page}"
                        with st.container(key=key, width="content"):
                            page_link(page, TITLES[page])
    script = "".join(Path(__file__).with_name(file).read_text("utf-8") for file in _SCRIPTS)
    scroll = st.components.v2.component("graphmind_scroll", js=script)
    scroll(key="scroll", data=f"{name} {st.query_params.get('paper', '')}")
    return name


def page_link(page: str, label: str, icon: str | None = None, **params: str) -> None:
    """A link that keeps the open paper, unless `paper=` names another."""
    st.page_link(_page(page), label=plain(label), icon=icon, query_params=_with_paper(params))


def go_to(page: str, **params: str) -> NoReturn:
    """Not for use in a callback."""
    st.switch_page(_page(page), query_params=_with_paper(params))


def _with_paper(params: dict[str, str]) -> dict[str, str]:
    paper = st.query_params.get("paper")
    return {"paper": paper, **params} if paper else params


def _page(name: str) -> Page:
    return st.Page(lambda: None, title=TITLES[name], url_path=name.replace("_", "-"))
