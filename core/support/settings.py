"""The user's configuration: a file in GraphMind's home, overridden by the environment."""

import json
import logging
import os
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, ValidationError

from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import read_text, write_atomically
from graphmind.core.support.record import Record, first_problem

EngineName = Literal["local", "llm"]
LlmMethod = Literal["full", "quick"]
KeyName = Literal["llm", "semantic_scholar", "openalex", "openreview"]


def home_path() -> Path:
    return Path(os.environ.get("GRAPHMIND_HOME") or user_data_path("graphmind")).expanduser()


def home() -> Path:
    """The folder of all that is stored. A new one is its owner's alone."""
    with suppress(OSError):  # It is there, or whatever writes to it next will name the cause.
        home_path().mkdir(mode=0o700, parents=True)
    return home_path()


def _plain_address(url: str) -> str:
    parts = urlsplit(url := url.strip().rstrip("/"))
    if url and (parts.scheme not in ("http", "https") or not parts.hostname):
        raise ValueError("must start with http:// or https://")
    if parts.username is not None or parts.query:  # It is logged, and these could hold a key.
        raise ValueError("must not hold a user name, password or query")
    return url


Address = Annotated[str, AfterValidator(_plain_address)]


class LlmSettings(Record):
    base_url: Address = ""
    extraction_model: str = ""
    assessment_model: str = ""
    method: LlmMethod = "full"  # "quick" leaves the mechanical stages to the local engine.
    context_tokens: int = Field(default=100_000, ge=1024)
    timeout_seconds: float = Field(default=600, gt=0)
    concurrency: int = Field(default=16, ge=1)
    demonstrations: str = ""  # Path of a JSON Lines file of worked examples.


class Settings(Record):
    engine: EngineName = "local"
    llm: LlmSettings = LlmSettings()
    semantic_scholar_url: Address = "https://api.semanticscholar.org"
    openalex_url: Address = "https://api.openalex.org"
    arxiv_url: Address = "https://export.arxiv.org"
    # Where Settings looks for a language model.
    ollama_url: Address = "http://127.0.0.1:11434"
    lm_studio_url: Address = "http://127.0.0.1:1234"
    llama_cpp_url: Address = "http://127.0.0.1:8080"
    # What a newly added paper starts with.
    window_months: int = Field(default=3, ge=0, le=24)
    evidence_only: bool = False
    share_queries: bool = False  # With Semantic Scholar.
    share_openalex: bool = False
    share_text: bool = False
    share_text_with: str | None = None  # The destination that `share_text` was given for.


def load_settings() -> Settings:
    """GRAPHMIND_ARXIV_URL overrides `arxiv_url`, GRAPHMIND_LLM_BASE_URL `llm.base_url`, etc."""
    try:
        settings = _bound(_overridden(_saved_settings()))
    except ValidationError as error:
        path, problem = home() / "settings.json", first_problem(error)
        raise BadInput(f"A setting in {path} or the environment is wrong: {problem}.") from None
    for warning in settings_warnings():
        warn_once(warning)
    return settings


def settings_warnings() -> list[str]:
    """One for each key of settings.json that is no setting, such as a misspelt one."""
    path = home_path() / "settings.json"
    try:
        saved = json.loads(read_text(path)) if path.exists() else {}
        keys = [*saved, *(f"llm.{key}" for key in saved.get("llm", {}))]
    except (ValueError, TypeError, AttributeError):
        return []  # Loading the settings says what is wrong.
    known = [*Settings.model_fields, *(f"llm.{name}" for name in LlmSettings.model_fields)]
    return [
        f"“{key}” in {path} is not a setting, and is ignored."
        + "".join(f" Did you mean “{name}”?" for name in get_close_matches(key, known, 1))
        for key in keys
        if key not in known
    ]


@cache
def warn_once(message: str) -> None:
    logging.getLogger(__name__).warning("Warning: %s", message)


def save_settings(settings: Settings) -> None:
    """Only what differs from today's is saved, so that no override outlives its variable."""
    active, saved = load_settings(), _saved_settings()
    llm = saved.llm.but(**_changes(active.llm, settings.llm))
    wanted = saved.but(**{**_changes(active, settings), "llm": llm})
    if wanted.share_text:
        wanted = wanted.but(share_text_with=_bound(settings).share_text_with)
    write_atomically(home() / "settings.json", wanted.model_dump_json(indent=2).encode())


def load_key(name: KeyName) -> str | None:
    """Keys stay out of Settings, so that no record, log or export can carry one."""
    variable = f"GRAPHMIND_{name.upper()}_{'TOKEN' if name == 'openreview' else 'API_KEY'}"
    return os.environ.get(variable) or _saved_keys().get(name) or None


def save_key(name: KeyName, key: str) -> None:
    keys = {**_saved_keys(), name: key.strip()}
    write_atomically(home() / "keys.json", json.dumps(keys).encode(), mode=0o600)


def forget_key(name: KeyName) -> bool:
    """Whether one was saved."""
    if saved := bool(_saved_keys().get(name)):
        save_key(name, "")
    return saved


def _saved_settings() -> Settings:
    path = home_path() / "settings.json"
    return _bound(Settings.model_validate_json(read_text(path))) if path.exists() else Settings()


def _bound(settings: Settings) -> Settings:
    """A `share_text` that names no destination is for the endpoint that stands beside it."""
    if settings.share_text and settings.share_text_with is None:
        return settings.but(share_text_with=settings.llm.base_url)
    return settings


def _overridden(saved: Settings) -> Settings:
    llm = saved.llm.but(**_overrides(LlmSettings, "GRAPHMIND_LLM_"))
    return saved.but(**{**_overrides(Settings, "GRAPHMIND_"), "llm": llm})


def _changes(old: Record, new: Record) -> dict[str, object]:
    return {field: value for field, value in new if value != getattr(old, field)}


def _saved_keys() -> dict[str, str]:
    path = home() / "keys.json"
    try:
        return dict(json.loads(read_text(path))) if path.exists() else {}
    except (ValueError, TypeError):
        raise BadInput(f"{path} is damaged. Delete it and enter the keys again.") from None


def _overrides(record: type[Record], prefix: str) -> dict[str, str]:
    variables = {field: prefix + field.upper() for field in record.model_fields}
    return {field: os.environ[name] for field, name in variables.items() if os.environ.get(name)}
