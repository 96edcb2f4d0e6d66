"""The library, the services that GraphMind may use, and confidentiality."""

import streamlit as st

from graphmind.components.preferences import library, privacy, services
from graphmind.components.widgets import page_title
from graphmind.core.support.settings import load_settings


def show() -> None:
    page_title("Settings")
    settings = load_settings()
    shelf, engines, confidentiality = st.tabs(
        ["Library", "Services", "Confidentiality"],
        key="tab",
        on_change="rerun",
        bind="query-params",
    )
    if shelf.open:
        with shelf:
            library.library_settings()
    if engines.open:
        main, side = engines.columns([2.05, 1])
        with main.container(border=True):
            services.language_model_settings(settings)
        with side.container(border=True):
            services.search_settings()
        with side.container(border=True):
            services.openreview_settings()
    if confidentiality.open:
        main, side = confidentiality.columns([2.05, 1])
        with main.container(border=True):
            privacy.default_settings(settings)
        with main.container(border=True):
            privacy.sent_requests()
        with side.container(border=True):
            privacy.storage_settings()
