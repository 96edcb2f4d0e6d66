"""Requests to the configured endpoint, and to no other."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from contextlib import aclosing
from functools import lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

import httpx2

from graphmind.core.engines.llm import faults
from graphmind.core.engines.llm.replies import Completion, OnText
from graphmind.core.engines.llm.slots import Slots
from graphmind.core.support import network
from graphmind.core.support.addresses import is_local
from graphmind.core.support.errors import BadInput, EngineFailed, ServiceUnavailable
from graphmind.core.support.jobs import current_job
from graphmind.core.support.record import Record
from graphmind.core.support.retrying import Retry, TryAgain, wait_asked
from graphmind.core.support.settings import LlmSettings
from graphmind.core.support.text import shorten

if TYPE_CHECKING:
    import openai

Message = dict[str, str]
Result = TypeVar("Result")

_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}

_RETRY = Retry(patience=180)  # Gemini's limit asks for about 40 seconds, often twice.


class _Model(Record):
    id: str


class _Models(Record):
    data: list[_Model] | None  # Ollama sends null for an empty list.


class Endpoint:
    """Shared by all threads: the connections, the concurrency limit, and what each model lacks."""

    def __init__(self, settings: LlmSettings, key: str | None) -> None:
        self._settings, self._key = settings, key
        self._slots = Slots(settings.concurrency)
        self._lacking: dict[str, frozenset[str]] = {}
        self._sdk = _sdk_client(settings, key)
        # Such a server has one computer: it queues requests, and may cut a long prompt in silence.
        self.self_hosted = is_local(settings.base_url) or settings.base_url.startswith("http:")

    def complete(
        self,
        model: str,
        messages: Sequence[Message],
        options: Mapping[str, Any],
        before_sending: Callable[[], None],
        on_text: OnText | None = None,
    ) -> Completion:
        """An option that the server rejects is given up for this model."""
        import openai

        if on_text:
            options = {**options, "stream_options": {"include_usage": True}}
        lacking: frozenset[str] = frozenset()

        def attempt() -> Completion:
            nonlocal lacking
            lacking |= self._lacking.get(model, frozenset())
            while True:
                usable = _without(options, lacking)
                current_job().check()
                before_sending()
                try:
                    return self._finish(self._post(model, messages, usable, on_text))
                except openai.APIStatusError as error:
                    if not (culprit := faults.rejected_option(error, usable)):
                        raise
                    lacking |= {culprit}

        with self._slots.take():
            completion = _RETRY.run(model, partial(self._explained, attempt, model))
        self._lacking[model] = lacking | self._lacking.get(model, frozenset())
        return completion

    def models(self) -> list[str]:
        """The names on the endpoint's own list."""

        async def listing() -> bytes:
            return (await self._sdk.models.with_raw_response.list()).content

        attempt = partial(self._explained, lambda: self._finish(listing()), "")
        body = _RETRY.run(self._settings.base_url, attempt)
        try:
            return sorted(model.id for model in _Models.model_validate_json(body).data or ())
        except ValueError:
            raise EngineFailed(
                f"{self._settings.base_url} sent no list of models. "
                "Check the base URL, which usually ends in /v1."
            ) from None

    def redact(self, text: str) -> str:
        """A server's own words, made fit for an error message."""
        return shorten(text.replace(self._key, "[key]") if self._key else text, 200).rstrip(".")

    def _finish(self, request: Coroutine[Any, Any, Result]) -> Result:
        """Time in the queue of a self-hosted server does not count towards the timeout."""
        seconds = self._settings.timeout_seconds
        if self.self_hosted:
            return network.finish(request, seconds, lambda: max(self._slots.peak, 1))
        return network.finish(request, seconds)

    async def _post(
        self,
        model: str,
        messages: Sequence[Any],
        options: Mapping[str, Any],
        on_text: OnText | None,
    ) -> Completion:
        import openai

        url, create = self._settings.base_url, self._sdk.chat.completions.with_raw_response.create
        if on_text is None:
            reply = await create(model=model, messages=messages, extra_body=options)
            return Completion.read(reply.content, url)
        stream = await create(model=model, messages=messages, extra_body=options, stream=True)
        async with aclosing(stream.http_response) as response:  # Closing it stops the model.
            try:
                if "event-stream" not in response.headers.get("content-type", ""):
                    return Completion.read(await response.aread(), url)
                events = openai.AsyncStream(cast_to=object, response=response, client=self._sdk)
                return await Completion.from_stream(events, url, on_text)
            except (httpx2.HTTPError, openai.APIError, ValueError) as error:
                raise EngineFailed(
                    f"The reply from {url} broke off: {self.redact(str(error))}. Try again."
                ) from None

    def _explained(self, attempt: Callable[[], Result], model: str) -> Result:
        """A failure becomes a message, and asks for another attempt if that may help."""
        import openai

        url = self._settings.base_url
        try:
            return attempt()
        except openai.APIStatusError as error:
            said, reply = self.redact(faults.complaint(error)), error.response
            refusal = EngineFailed(f"{url} {faults.describe_status(error, model, said)}")
            if not faults.may_pass(reply):
                raise refusal from None
            wait = wait_asked(reply.headers, reply.text)
            raise TryAgain(refusal, reply.status_code == 429, wait) from None
        except TimeoutError:
            late = EngineFailed(
                f"The request to {url} timed out after {self._settings.timeout_seconds:g} seconds. "
                "Try again, or raise the timeout in Settings."
            )
            raise TryAgain(late) from None
        except (openai.OpenAIError, *network.FAILURES) as error:
            if network.broke_off(error):
                lost = EngineFailed(f"The reply from {url} broke off. Check the server.")
                raise TryAgain(lost) from None
            advice = "Check the base URL, and that the server is up."
            advice = network.obstacle(error, url) or advice
            raise EngineFailed(f"Cannot reach {url}. {advice}") from None


@lru_cache(maxsize=8)
def connect(settings: LlmSettings, key: str | None) -> Endpoint:
    return Endpoint(settings, key)


def _sdk_client(settings: LlmSettings, key: str | None) -> "openai.AsyncOpenAI":
    import openai

    # The SDK looks into the old httpx if that is in sys.modules, and fails on a half-imported one,
    # as when another thread is loading Semantic Scholar's package.
    import_module("httpx")
    if key and not (key.isascii() and key.isprintable() and key == key.strip()):
        raise BadInput("The LLM API key holds a character that no key has. Paste it again.")

    async def only_our_headers(request: httpx2.Request) -> None:
        """The SDK adds keys and headers from OPENAI_* variables, meant for another server."""
        for name in set(request.headers) - _HEADERS - {"x-stainless-raw-response"}:
            del request.headers[name]
        if key:
            request.headers["Authorization"] = f"Bearer {key}"

    try:
        http = network.client(settings.base_url, event_hooks={"request": [only_our_headers]})
    except ServiceUnavailable as error:
        raise EngineFailed(str(error)) from None
    return openai.AsyncOpenAI(
        base_url=settings.base_url,
        api_key="set-by-the-hook",
        timeout=http.timeout,
        max_retries=0,
        http_client=http,
    )


def _without(options: Mapping[str, Any], lacking: frozenset[str]) -> dict[str, Any]:
    usable = {name: value for name, value in options.items() if name not in lacking}
    if "logprobs" in lacking:
        usable.pop("top_logprobs", None)
    if "json_schema" in lacking:
        usable["response_format"] = {"type": "json_object"}
    if "json_object" in lacking:
        del usable["response_format"]
    return usable
