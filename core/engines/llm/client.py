"""Asks a model for a record, checks consent, caches the replies and counts the tokens."""

import json
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from string import Template
from typing import Any, Generic, Literal

from graphmind.core.engines.llm.endpoint import Endpoint, Message, connect
from graphmind.core.engines.llm.replies import Completion, OnText, Reply, Schema, parse
from graphmind.core.engines.llm.truncation import was_cut
from graphmind.core.privacy.gate import Gate
from graphmind.core.records.assessment import Usage
from graphmind.core.support.cache import Cache
from graphmind.core.support.errors import BadInput, EngineFailed
from graphmind.core.support.jobs import threads
from graphmind.core.support.record import fingerprint
from graphmind.core.support.settings import LlmSettings

Role = Literal["extraction", "assessment"]


@dataclass(frozen=True)
class Ask(Generic[Schema]):
    """One question. Whatever a paper, a review or a model wrote belongs in `data`."""

    prompt: str  # The name of a file in prompts/.
    data: Mapping[str, Any]  # Sent as one JSON document, apart from the instructions.
    schema: type[Schema]
    role: Role = "extraction"
    values: Mapping[str, str] = field(default_factory=dict)  # Our own words, for $names.
    options: Mapping[str, Any] = field(default_factory=dict)  # More fields of the request.
    review: Callable[[Schema], list[str]] | None = None  # Problems earn one repair round.
    by_example: bool = False  # The prompt itself shows the reply's form, in fewer tokens.

    def messages(self) -> list[Message]:
        """The instructions come first, so that a server can reuse them between requests."""
        if self.by_example:
            data = json.dumps(self.data, ensure_ascii=False, separators=(",", ":"))
            system = prompt(self.prompt, **self.values)
            return [{"role": "system", "content": system}, {"role": "user", "content": data}]
        # The schema is spelled out too, for servers that ignore or reject `response_format`.
        schema = json.dumps(self.schema.model_json_schema(), separators=(",", ":"))
        instructions = [prompt(self.prompt, **self.values), prompt("format", schema=schema)]
        return [
            {"role": "system", "content": "\n\n".join(instructions)},
            {"role": "user", "content": json.dumps(self.data, ensure_ascii=False)},
        ]

    def problems(self, value: Schema) -> list[str]:
        return self.review(value) if self.review else []


@dataclass(frozen=True)
class Answer(Generic[Schema]):
    value: Schema
    label_probability: float | None = None  # From logprobs, where the schema has a `label`.


class LlmClient:
    """Safe to share between threads. Every failure is an EngineFailed that says what to do."""

    def __init__(self, settings: LlmSettings, gate: Gate, key: str | None) -> None:
        needed = ("base_url", "extraction_model", "assessment_model")
        if missing := [name for name in needed if not getattr(settings, name).strip()]:
            variables = ", ".join(f"GRAPHMIND_LLM_{name.upper()}" for name in missing)
            raise BadInput(
                "The llm engine needs a base URL, an extraction model and an assessment model. "
                f"Enter them in Settings, or set {variables}."
            )
        self.settings, self.gate, self._key = settings, gate, key
        self.cache = Cache.named("llm", gate.owner)
        self.usage = Usage()
        self._lock = threading.Lock()

    def model(self, role: Role) -> str:
        settings = self.settings
        return settings.extraction_model if role == "extraction" else settings.assessment_model

    @property
    def models(self) -> str:
        first, second = self.model("extraction"), self.model("assessment")
        return first if first == second else f"{first} (extraction), {second} (assessment)"

    def ask(self, ask: Ask[Schema]) -> Answer[Schema]:
        """The cached answer, else the model's. A reply with a problem is never cached."""
        self.gate.check_text(self.settings)
        model, key = self.model(ask.role), self.cache_key(ask)
        if cached := self.cache.get(key):
            reply = Reply.model_validate_json(cached)
            return Answer(parse(reply.text, ask.schema, model), reply.label_probability)
        reply = self.send(ask)
        value = parse(reply.text, ask.schema, model)
        if problems := ask.problems(value):
            repair = prompt("repair", problems=json.dumps(problems, ensure_ascii=False))
            said = {"role": "assistant", "content": value.model_dump_json()}
            reply = self.send(ask, [said, {"role": "user", "content": repair}])
            value = parse(reply.text, ask.schema, model)
            problems = ask.problems(value)
        if not problems:
            self.cache.put(key, reply.model_dump_json().encode())
        return Answer(value, reply.label_probability)

    def ask_all(self, asks: Sequence[Ask[Schema]]) -> list[Answer[Schema]]:
        """Concurrently. One failure stops those not yet sent; the finished ones stay cached."""
        failed = threading.Event()

        def attempt(ask: Ask[Schema]) -> Answer[Schema] | None:
            try:
                return None if failed.is_set() else self.ask(ask)
            except BaseException:
                failed.set()
                raise

        with threads(self.settings.concurrency) as pool:
            return [answer for answer in pool.map(attempt, asks) if answer]

    def cache_key(self, ask: Ask[Any]) -> str:
        model = self.model(ask.role)
        return fingerprint(self.settings.base_url, model, ask.messages(), dict(ask.options))

    def send(
        self, ask: Ask[Any], follow_up: Sequence[Message] = (), on_text: OnText | None = None
    ) -> Reply:
        """One request, whatever the cache holds. With `on_text`, the reply is streamed."""
        model, messages = self.model(ask.role), [*ask.messages(), *follow_up]
        options = _options(ask)
        if self.settings.method == "quick":  # Ollama lets a model think unless it is told not to.
            options["reasoning_effort"] = "none"

        def count_longer() -> int:
            last = messages[-1] | {"content": messages[-1]["content"] + " ." * 20}
            longer = self._complete(model, [*messages[:-1], last], {"max_tokens": 1})
            return longer.spent.prompt_tokens

        completion = self._complete(model, messages, options, on_text)
        read = completion.spent.prompt_tokens
        probe = count_longer if self._endpoint.self_hosted else None
        if was_cut(len(_text(messages)), read, probe):
            raise EngineFailed(
                f"The server truncated the prompt, and {model} read only {read:,} tokens of it. "
                "Give the model a larger context, or lower the context size in Settings."
            )
        return completion.reply(model)

    @property
    def _endpoint(self) -> Endpoint:
        with self._lock:
            return connect(self.settings, self._key)

    def _complete(
        self,
        model: str,
        messages: Sequence[Message],
        options: Mapping[str, Any],
        on_text: OnText | None = None,
    ) -> Completion:
        """Sends a request through the gate, and adds its tokens to the bill."""
        log = partial(self.gate.send_text, self.settings, _text(messages))
        completion = self._endpoint.complete(model, messages, options, log, on_text)
        with self._lock:
            totals = {name: n + getattr(self.usage, name) for name, n in completion.spent}
            self.usage = Usage(**totals)
        return completion


def prompt(name: str, **values: str) -> str:
    return _template(name).substitute(values)


@cache
def _template(name: str) -> Template:
    path = files(__package__) / "prompts" / f"{name}.txt"
    return Template(path.read_text(encoding="utf-8").strip())


def _text(messages: Sequence[Message]) -> str:
    return "\n\n".join(message["content"] for message in messages)


def _options(ask: Ask[Any]) -> dict[str, Any]:
    from openai import pydantic_function_tool

    strict = pydantic_function_tool(ask.schema)["function"]["parameters"]
    strict = json.loads(json.dumps(strict), object_hook=_without_default)
    schema = {"name": ask.prompt, "strict": True, "schema": strict}
    odds = {"logprobs": True, "top_logprobs": 5} if "label" in ask.schema.model_fields else {}
    response_format = {"type": "json_schema", "json_schema": schema}
    # Without `store`, OpenAI may keep the completion.
    common = {"temperature": 0, "store": False, "response_format": response_format}
    return {**common, **odds, **ask.options}


def _without_default(schema: dict[str, Any]) -> dict[str, Any]:
    """A strict schema requires every field, and some servers reject one that has defaults."""
    return {keyword: value for keyword, value in schema.items() if keyword != "default"}
