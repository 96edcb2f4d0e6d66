"""Finding a language model, trying it out, and saying how long it will take."""

from graphmind.core.engines import llm as engine
from graphmind.core.engines.llm import discovery, speed
from graphmind.core.engines.llm.discovery import LocalModel, LocalServer
from graphmind.core.engines.llm.endpoint import connect as open_endpoint
from graphmind.core.records.paper import Paper
from graphmind.core.support.errors import BadInput
from graphmind.core.support.settings import LlmSettings, load_key, load_settings
from graphmind.core.support.text import count
from graphmind.core.workflows import preferences

__all__ = ["LocalModel", "LocalServer"]


def find_servers() -> list[LocalServer]:
    return discovery.find_servers(load_settings())


def connect(model: LocalModel) -> list[str]:
    """Try a model that was found and, if it answers, save it. Returns what to tell the user."""
    outcome = check_endpoint(model.applied_to(load_settings().llm))
    # A server may tell a model's context only once it is loaded, as it now is.
    listed = (found for server in find_servers() for found in server.models)
    loaded = next((m for m in listed if m.but(context_tokens=model.context_tokens) == model), model)
    return [outcome, *preferences.save(llm=loaded.applied_to(load_settings().llm))]


def list_models(llm: LlmSettings, key: str = "") -> list[str]:
    """The endpoint's own list."""
    if not llm.base_url:
        raise BadInput("Enter the base URL first.")
    if not (names := open_endpoint(llm, _key_for(llm, key)).models()):
        raise BadInput(f"{llm.base_url} lists no models.")
    return names


def check_endpoint(llm: LlmSettings, key: str = "") -> str:
    """Ask fixed questions, and measure the model's speed."""
    return engine.check_endpoint(llm, _key_for(llm, key))


def run_forecast(paper: Paper) -> str:
    """A sentence on how long an assessment will take."""
    llm = load_settings().llm
    run = f"A {llm.method} assessment with {llm.assessment_model}"
    if not (known := speed.known_speed(llm)):
        return f"{run} has no time estimate yet. Test the endpoint in Settings to get one."
    time = _roughly(speed.assessment_seconds(llm, known, paper))
    return f"{run} should take {time}, going by its measured speed."


def explanation_time(works: int = 1) -> str | None:
    """As in "about 3 minutes". None until the model's speed has been measured."""
    llm = load_settings().llm
    known = speed.known_speed(llm)
    return _roughly(works * speed.difference_seconds(llm, known)) if known else None


def _key_for(llm: LlmSettings, typed: str) -> str | None:
    """The saved key goes only to the saved endpoint."""
    return typed or (load_key("llm") if llm.base_url == load_settings().llm.base_url else None)


def _roughly(seconds: float) -> str:
    if seconds < 5:
        return "a few seconds"
    if seconds < 55:
        return f"about {5 * round(seconds / 5)} seconds"
    minutes = round(seconds / 60)
    return f"about {count(minutes, 'minute') if minutes < 120 else count(minutes // 60, 'hour')}"
