"""The policy under which one paper is assessed, and what has left the machine about it."""

import streamlit as st

from graphmind.components.dialogs import close_dialog
from graphmind.components.notices import action
from graphmind.components.open_paper.session import choose, drawn
from graphmind.components.open_paper.submission import entered_policy, submission_fields
from graphmind.components.policy import FIELDS, policy_fields
from graphmind.components.request_log import request_log
from graphmind.components.tab import entered, versioned
from graphmind.components.widgets import eyebrow
from graphmind.core.privacy.consent import destination
from graphmind.core.records.policy import Sharing
from graphmind.core.support.settings import load_settings
from graphmind.core.workflows import papers


def confidentiality_form() -> None:
    dossier, endpoint = drawn(), destination(load_settings().llm)
    policy = dossier.choices.policy
    key = versioned("policy", dossier.id, policy, endpoint)

    @action
    def save() -> None:
        typed = {name: entered(f"{key}-{name}") for name in FIELDS}
        sharing = Sharing(
            queries=typed.pop("share_queries"),
            openalex=typed.pop("share_openalex"),
            llm_endpoint=endpoint if typed.pop("share_text") else None,
        )
        if typed["window_months"] == policy.window_months:  # Then a new venue may set it.
            del typed["window_months"]
        choose(policy=entered_policy(key).but(**typed, sharing=sharing))
        close_dialog()

    with st.form(key, border=False):
        submission_fields(key)
        policy_fields(key, policy, endpoint)
        st.form_submit_button("Save", type="primary", on_click=save)
    eyebrow("What has left this machine")
    request_log(papers.requests(dossier.id))
