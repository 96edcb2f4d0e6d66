"""The library, the services that GraphMind may use, confidentiality, and the doctor."""

import streamlit as st

from graphmind.components.settings import doctor, library, privacy, services
from graphmind.components.widgets import page_title
from graphmind.core.support.settings import load_settings


def show() -> None:
    page_title("Settings")
    works, engines, confidentiality, checks = st.tabs(
        ["Library", "Services", "Confidentiality", "Doctor"],
        key="tab",
        on_change="rerun",
        bind="query-params",
    )
    if works.open:
        with works:
            library.library_settings()
    if engines.open:
        main, side = engines.columns([2.05, 1])
        with main.container(border=True):
            services.language_model_settings(load_settings())
        with side.container(border=True):
            services.openalex_settings()
        with side.container(border=True):
            services.semantic_scholar_settings()
        with side.container(border=True):
            services.openreview_settings()
    if confidentiality.open:
        main, side = confidentiality.columns([2.05, 1])
        with main.container(border=True):
            privacy.default_settings(load_settings())
        with main.container(border=True):
            privacy.sent_requests()
        with side.container(border=True):
            privacy.storage_settings()
    if checks.open:
        with checks.container(border=True):
            doctor.doctor_form()
