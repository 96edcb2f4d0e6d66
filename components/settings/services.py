"""The language model and the web services: their addresses and keys."""

from typing import Any

import streamlit as st
from pydantic import ValidationError

from graphmind.components.notices import action, errors_shown, notify
from graphmind.components.open_paper.running import ENGINE_NAMES
from graphmind.components.settings.local_models import local_models
from graphmind.components.settings.saving import save
from graphmind.components.tab import entered, versioned
from graphmind.components.text import plain, prose
from graphmind.components.widgets import eyebrow, subheading
from graphmind.core.support.errors import BadInput
from graphmind.core.support.record import first_problem
from graphmind.core.support.settings import KeyName, LlmMethod, LlmSettings, Settings
from graphmind.core.support.text import count
from graphmind.core.workflows import language_models, preferences

_METHODS: dict[LlmMethod, tuple[str, str]] = {
    "quick": ("Quick", "For a small model: three short questions. The local engine does the rest."),
    "full": ("Full", "For a large model: it reads the whole paper, and does every stage."),
}
_LISTED = "listed-models"  # A base URL, and the models that it lists.


def language_model_settings(settings: Settings) -> None:
    llm = settings.llm
    subheading("Language model")
    prose(
        "It explains how a paper differs from an earlier work, and can assess a paper. It is "
        "optional, and gets a paper's text only where you allow that for the paper.",
        muted=True,
    )
    local_models(llm)
    eyebrow("Or any OpenAI-compatible endpoint, such as OpenAI, Gemini or vLLM")
    with st.form("llm", border=False):
        left, right = st.columns(2)
        left.text_input(
            "Base URL", llm.base_url, key=versioned("base_url", llm), placeholder="https://…/v1"
        )
        with right:
            _key_field("llm", "API key")
        with left:
            _model_field(llm, "extraction_model")
        with right:
            _model_field(llm, "assessment_model")
        st.radio(
            "How it assesses a paper",
            list(_METHODS),
            index=list(_METHODS).index(llm.method),
            format_func=lambda method: _METHODS[method][0],
            captions=[caption for _, caption in _METHODS.values()],
            key=versioned("method", llm),
        )
        with st.expander("Limits and worked examples"):
            _limits(llm)
        st.radio(
            "Engine for new papers. A paper whose text may not be sent gets the local engine.",
            list(ENGINE_NAMES),
            index=list(ENGINE_NAMES).index(settings.engine),
            format_func=ENGINE_NAMES.__getitem__,
            horizontal=True,
            key="default-engine",
        )
        with st.container(horizontal=True):
            st.form_submit_button("Save", type="primary", on_click=_save_llm, args=(llm,))
            st.form_submit_button("List its models", on_click=_list_models, args=(llm,))
            testing = st.form_submit_button("Test the endpoint")
    if testing:
        with errors_shown():
            _test(llm)
    _forget_button("llm")


def openalex_settings() -> None:
    subheading("OpenAlex")
    prose(
        "It is asked only about papers that allow it. Without a key it answers for about 20 papers "
        "a day. A free key from openalex.org/settings/api gives ten times that.",
        muted=True,
    )
    _key_form("openalex", "API key (optional)")


def semantic_scholar_settings() -> None:
    subheading("Semantic Scholar")
    prose(
        "It is asked only about papers that allow it. Without a key it is often busy.", muted=True
    )
    _key_form("semantic_scholar", "API key (optional)")


def openreview_settings() -> None:
    subheading("OpenReview")
    prose(
        "The Benchmark page fetches reviews from it, which needs a token. Log in at "
        "openreview.net, and copy the cookie openreview.accessToken from your browser's developer "
        "tools. It lasts about an hour.",
        muted=True,
    )
    _key_form("openreview", "Access token")


def _key_form(name: KeyName, label: str) -> None:
    @action
    def save_typed() -> None:
        if key := _typed_key(name):
            _keep_key(name, key)

    with st.form(name.replace("_", "-"), border=False):
        _key_field(name, label)
        st.form_submit_button(f"Save the {_noun(name)}", on_click=save_typed)
    _forget_button(name)


def _noun(name: KeyName) -> str:
    return "token" if name == "openreview" else "key"


def _model_field(llm: LlmSettings, field: str) -> None:
    """A text field, until the endpoint has listed its models."""
    label, key = field.replace("_", " ").capitalize(), versioned(field, llm)
    saved = getattr(llm, field)
    url, names = st.session_state.get(_LISTED, ("", []))
    if names and url == st.session_state.get(versioned("base_url", llm)):
        typed = st.session_state.get(key) or saved
        st.session_state[key] = typed if typed in names else None
        st.selectbox(label, names, index=None, key=key, placeholder="Choose a model")
    else:
        st.text_input(label, saved, key=key)


def _limits(llm: LlmSettings) -> None:
    context, timeout, calls = st.columns(3)
    context.number_input(
        "Context, in tokens", 1024, None, llm.context_tokens, key=versioned("context_tokens", llm)
    )
    timeout.number_input(
        "Timeout, in seconds",
        value=float(llm.timeout_seconds),
        step=10.0,
        key=versioned("timeout_seconds", llm),
    )
    calls.number_input("Calls at once", 1, None, llm.concurrency, key=versioned("concurrency", llm))
    st.text_input(
        "Path of worked examples (JSON Lines)",
        llm.demonstrations,
        key=versioned("demonstrations", llm),
    )


def _typed_llm(llm: LlmSettings) -> LlmSettings:
    """What the form that was drawn for `llm` holds now."""
    typed: dict[str, Any] = {
        name: entered(versioned(name, llm)) for name in LlmSettings.model_fields
    }
    typed = {name: "" if value is None else value for name, value in typed.items()}
    try:
        return LlmSettings(**{k: v.strip() if isinstance(v, str) else v for k, v in typed.items()})
    except ValidationError as error:
        field, _, problem = first_problem(error).partition(": ")
        name = "base URL" if field == "base_url" else "timeout"
        cause = problem.removeprefix("Value error, ").removeprefix("Input ")
        raise BadInput(f"The {name} {cause}.") from None


@action
def _save_llm(llm: LlmSettings) -> None:
    save(llm=_typed_llm(llm), llm_key=_typed_key("llm"), engine=entered("default-engine"))
    st.session_state["llm-key"] = ""


@action
def _list_models(llm: LlmSettings) -> None:
    names = language_models.list_models(_typed_llm(llm), _typed_key("llm"))
    st.session_state[_LISTED] = entered(versioned("base_url", llm)), names
    notify(f"The endpoint lists {count(len(names), 'model')}. Choose in the two model fields.")


def _test(llm: LlmSettings) -> None:
    with st.spinner("Asking fixed questions. Nothing about a paper is sent."):
        outcome = language_models.check_endpoint(_typed_llm(llm), _typed_key("llm"))
    st.success(plain(outcome), icon=":material/check_circle:")


def _key_field(name: KeyName, label: str) -> None:
    """A saved key is never sent to the browser."""
    hint = f"A {_noun(name)} is set. Type another to replace it."
    hint = hint if preferences.has_key(name) else ""
    st.text_input(label, type="password", autocomplete="off", placeholder=hint, key=f"{name}-key")


def _typed_key(name: KeyName) -> str:
    return str(entered(f"{name}-key")).strip()


def _keep_key(name: KeyName, key: str) -> None:
    preferences.set_key(name, key)
    st.session_state[f"{name}-key"] = ""


def _forget_button(name: KeyName) -> None:
    if preferences.has_key(name):
        forget = action(preferences.set_key)
        label = f"Forget the {_noun(name)}"
        st.button(label, f"forget-{name}", on_click=forget, args=(name, ""), type="tertiary")
