"""Finds the model servers that run on this machine, and the models that they hold."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlencode

import httpx2

from graphmind.core.support import network
from graphmind.core.support.record import Record
from graphmind.core.support.settings import LlmSettings, Settings

_USUAL_CONTEXT = 4096  # What Ollama and LM Studio give a model unless they are told otherwise.
_TIMEOUT_SECONDS = 3

Get = Callable[[str], Any]
Listed = tuple[str, int | None]  # A model's name, and its context size if the server tells it.


class LocalModel(Record):
    server: str
    base_url: str
    name: str
    context_tokens: int | None = None

    def applied_to(self, llm: LlmSettings) -> LlmSettings:
        """Settings that suit a model on a laptop, which answers slowly and one call at a time."""
        return llm.but(
            base_url=self.base_url,
            extraction_model=self.name,
            assessment_model=self.name,
            method="quick",
            context_tokens=max(self.context_tokens or _USUAL_CONTEXT, 1024),
            concurrency=1,
            timeout_seconds=max(llm.timeout_seconds, 900),
        )


class LocalServer(Record):
    name: str
    models: tuple[LocalModel, ...]


def find_servers(settings: Settings) -> list[LocalServer]:
    """Those that answer, with or without a model."""
    places = [
        ("Ollama", settings.ollama_url, _ollama),
        ("LM Studio", settings.lm_studio_url, _lm_studio),
        ("llama.cpp", settings.llama_cpp_url, _llama_cpp),
    ]
    with ThreadPoolExecutor() as pool:
        return [server for server in pool.map(lambda place: _ask(*place), places) if server]


def _ask(server: str, url: str, listing: Callable[[Get], Iterator[Listed]]) -> LocalServer | None:
    http = httpx2.AsyncClient(base_url=url, trust_env=False)

    def get(path: str) -> Any:
        return network.finish(http.get(path), _TIMEOUT_SECONDS).raise_for_status().json()

    try:
        models = [
            LocalModel(server=server, base_url=f"{url}/v1", name=name, context_tokens=context)
            for name, context in listing(get)
        ]
    except (*network.FAILURES, TimeoutError, ValueError, LookupError, TypeError, AttributeError):
        return None  # Nothing listens there, or some other program does.
    finally:
        network.finish(http.aclose(), _TIMEOUT_SECONDS)
    return LocalServer(name=server, models=tuple(models))


def _ollama(get: Get) -> Iterator[Listed]:
    """Lists the models that can chat. Cloud models are left out, as they run elsewhere."""
    models = get("/api/tags")["models"] or ()
    loaded = {m["name"]: m.get("context_length") for m in get("/api/ps")["models"] or ()}
    for model in models:
        name, family = model["name"], model.get("details", {}).get("family", "")
        embeds = "embed" in name or "bert" in family  # An older Ollama lists no capabilities.
        chats = "completion" in model["capabilities"] if "capabilities" in model else not embeds
        if chats and not model.get("remote_host"):
            yield name, loaded.get(name)


def _lm_studio(get: Get) -> Iterator[Listed]:
    for model in get("/api/v0/models")["data"]:
        if model["type"] != "embeddings":
            yield model["id"], model.get("loaded_context_length")


def _llama_cpp(get: Get) -> Iterator[Listed]:
    """Lists the models with the context of one slot. A router tells it for a loaded model only."""
    server = get("/props")
    for model in get("/v1/models")["data"]:
        props = server
        if model.get("status", {}).get("value") == "loaded":
            props = get(f"/props?{urlencode({'model': model['id']})}")
        yield model["id"], props["default_generation_settings"].get("n_ctx") or None
