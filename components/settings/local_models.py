"""Finding a language model on this machine, and connecting to it."""

import streamlit as st

from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.text import html, prose
from graphmind.components.widgets import badge, badges, link, note
from graphmind.core.support.settings import LlmSettings
from graphmind.core.workflows import language_models
from graphmind.core.workflows.language_models import LocalModel, LocalServer

_FOUND = "local-servers"


def local_models(llm: LlmSettings) -> None:
    @action
    def look() -> None:
        st.session_state[_FOUND] = language_models.find_servers()

    st.button(
        "Find a model on this machine",
        icon=":material/search:",
        type="secondary" if llm.base_url else "primary",
        help="Looks for Ollama, LM Studio and llama.cpp at their usual ports.",
        on_click=look,
    )
    servers: list[LocalServer] | None = st.session_state.get(_FOUND)
    if servers is None:
        return
    models = [model for server in servers for model in server.models]
    for model in models:
        _model(model, llm)
    if not models:
        _how_to_get_one(servers)


def _model(model: LocalModel, llm: LlmSettings) -> None:
    in_use = (llm.base_url, llm.assessment_model) == (model.base_url, model.name)
    tokens = llm.context_tokens if in_use else model.context_tokens
    context = f", context of {tokens:,} tokens" if tokens else ""
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        html('<b>{}</b> <span class="gm-muted">{}{}</span>', model.name, model.server, context)
        if in_use:
            with st.container(width="content"):
                badges(badge("Connected"))
            return
        chosen = st.button("Connect", f"connect-{model.base_url}-{model.name}", type="primary")
    if chosen:
        with errors_shown():
            with st.spinner("Loading the model and timing it. Nothing about a paper is sent."):
                outcome, *cautions = language_models.connect(model)
            notify(" ".join(["Connected.", outcome, *cautions]), failed=bool(cautions))
            st.rerun()


def _how_to_get_one(servers: list[LocalServer]) -> None:
    if servers:
        note(f"{servers[0].name} is running, but has no language model on this machine yet.")
    else:
        note("No model server answered on this machine.")
    html(
        '<p class="gm-prose">To get one, install {} and run the command below, or start the server '
        "in {} or {}. Then look again.</p>",
        link("Ollama", "https://ollama.com/download"),
        link("LM Studio", "https://lmstudio.ai"),
        link("llama.cpp", "https://github.com/ggml-org/llama.cpp"),
    )
    st.code("ollama pull llama3.2:3b", language=None)
    prose("A server on another port, or one that needs a key, can be entered below.", muted=True)
