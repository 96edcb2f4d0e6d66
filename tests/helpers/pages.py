"""Running a page without a browser."""

import json
import uuid

from streamlit.testing.v1 import AppTest

from graphmind.components.forms.route import Message
from graphmind.core.support.jobs import long_jobs

_DRIVER = """
import streamlit as st
from graphmind.components import dialogs, navigation, notices
from graphmind.pages import {name}

navigation.current_page()
notices.show_pending()
notices.show_settings_warnings()
{name}.show()
dialogs.show_open()
"""


def open_page(name, **query_params):
    page = AppTest.from_string(_DRIVER.format(name=name), default_timeout=180)
    page.query_params.update(query_params)
    page.session_state["rationale"] = True  # It is drawn only while it is open.
    return page.run()


def shown(page):
    """All the text of a page: its HTML, Markdown, alerts and toasts."""
    assert not page.exception
    kinds = ("markdown", "caption", "error", "warning", "info", "success", "toast")
    texts = [element.value for kind in kinds for element in page.get(kind)]
    as_typed = [text.replace(":small[]", "").replace("\\", "") for text in texts]
    return "\n".join([*as_typed, *(element.proto.body for element in page.get("html"))])


def field(page, label):
    kinds = ("text_input", "text_area", "number_input", "date_input", "selectbox", "multiselect")
    widgets = (w for kind in (*kinds, "radio", "checkbox", "button_group") for w in page.get(kind))
    return next(widget for widget in widgets if widget.label.startswith(label))


def saved_field(page, label):
    """What the browser is given for a field that saves as it is typed."""
    components = (c.proto for c in page.get("bidi_component"))
    fields = (json.loads(c.json) for c in components if c.component_name == "graphmind_field")
    return next(data for data in fields if data["label"] == label)


def type_into(page, label, **entry):
    """Save a `text` or a `choice` in such a field as the browser would, and draw the page again."""
    data = saved_field(page, label)
    shown = data["state"]["stored"]
    write = {"writer": uuid.uuid4().hex, "number": 1, "base": shown["version"]}
    Message(field=data["field"], write=write | {"entry": shown | entry}).answer()
    return page.run()


def press(page, label):
    return next(button for button in page.button if button.label == label).click().run()


def finish(page, job_key):
    """Wait for a long job, and draw the page again."""
    long_jobs.last(job_key).done.wait()
    return page.run()
