"""The confidentiality fields, for one paper and for the defaults in Settings."""

import streamlit as st

from graphmind.components.text import plain
from graphmind.core.records.policy import Policy

_MODES = {False: "Full assessment", True: "Evidence only"}
FIELDS = ("window_months", "evidence_only", "share_queries", "share_openalex", "share_text")


def policy_fields(key: str, policy: Policy, endpoint: str) -> None:
    """The value of each of FIELDS is kept in the session as `{key}-{field}`."""
    st.number_input(
        "Concurrent window, in months. Work this recent is marked as concurrent.",
        min_value=0,
        max_value=24,
        value=policy.window_months,
        key=f"{key}-window_months",
        width=440,
    )
    st.radio(
        "What GraphMind gives",
        list(_MODES),
        index=int(policy.evidence_only),
        format_func=_MODES.__getitem__,
        captions=["Findings, a rationale and a verdict", "No verdict, on screen or in exports"],
        horizontal=True,
        key=f"{key}-evidence_only",
    )
    with st.container(gap="xsmall"):
        st.html('<p class="gm-label">What may leave this machine. Tick none to stay offline.</p>')
        st.checkbox(
            "Search queries, to Semantic Scholar: key words and the titles of references",
            value=policy.sharing.queries,
            key=f"{key}-share_queries",
        )
        st.checkbox(
            "The same, to OpenAlex, which covers all fields and needs no key",
            value=policy.sharing.openalex,
            key=f"{key}-share_openalex",
        )
        st.checkbox(
            plain(f"The paper's text, to {endpoint or 'a language model (none is set up)'}"),
            value=policy.sharing.llm_endpoint == endpoint,
            disabled=not endpoint,
            key=f"{key}-share_text",
        )
