"""What new papers start with, what has been sent, and what is kept on disk."""

import streamlit as st

from graphmind.components.notices import action, notify
from graphmind.components.policy import FIELDS, policy_fields
from graphmind.components.request_log import request_log
from graphmind.components.settings.saving import save
from graphmind.components.tab import entered
from graphmind.components.text import prose
from graphmind.components.widgets import subheading
from graphmind.core.privacy.consent import destination
from graphmind.core.support.settings import Settings, home
from graphmind.core.workflows import papers, preferences
from graphmind.core.workflows.setup import default_policy


def default_settings(settings: Settings) -> None:
    @action
    def save_entered() -> None:
        save(**{name: entered(f"defaults-{name}") for name in FIELDS})

    subheading("Defaults for new papers")
    prose(
        "Each paper keeps its own policy, under Confidentiality. Venues differ and change their "
        "rules, so check yours.",
        muted=True,
    )
    with st.form("defaults", border=False):
        policy_fields("defaults", default_policy(settings), destination(settings.llm))
        st.form_submit_button("Save", type="primary", on_click=save_entered)


def sent_requests() -> None:
    subheading("What has left this machine")
    request_log(papers.requests())


def storage_settings() -> None:
    @action
    def clear() -> None:
        preferences.clear_caches()
        notify("The caches are empty.")

    subheading("Storage")
    prose(f"Papers, the library, settings and keys are kept in {home()}.", muted=True)
    prose(
        "Caches hold model replies and search results. Deleting a paper removes it from them. "
        "Clearing them all loses nothing but time.",
        muted=True,
    )
    st.button("Clear the caches", on_click=clear)
