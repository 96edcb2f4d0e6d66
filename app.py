"""The dashboard. Start it with `graphmind`, or with `streamlit run app.py`."""

from importlib import import_module

import streamlit as st
from starlette.middleware import Middleware

from graphmind.components import canvas, dialogs, forms, login, navigation, notices, theme
from graphmind.components.forms.route import FIELD_ROUTE
from graphmind.components.open_paper import running
from graphmind.components.read import reader


def main() -> None:
    theme.apply()
    forms.apply_style()
    name = navigation.current_page()
    notices.show_pending()
    notices.show_settings_warnings()
    with notices.errors_shown():
        running.resume_once()
        import_module(f"graphmind.pages.{name}").show()
    forms.guard(name)
    dialogs.show_open(name)


app = st.App(
    main,
    routes=[canvas.LIBRARY_ROUTE, reader.PAGE_ROUTE, FIELD_ROUTE],
    middleware=[Middleware(login.Guard)],
    lifespan=login.refuse_open_network,
    on_script_error=notices.show_error,
)
