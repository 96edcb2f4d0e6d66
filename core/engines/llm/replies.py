"""Reading a chat completion: its faults, its JSON, and the probability behind its label."""

import json
import math
import re
from collections.abc import AsyncIterable, Callable, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ValidationError

from graphmind.core.records.assessment import Usage
from graphmind.core.support.errors import EngineFailed
from graphmind.core.support.record import Record, first_problem

Schema = TypeVar("Schema", bound=BaseModel)
OnText = Callable[[str], None]  # Called with all of the reply so far. It may raise Cancelled.

_LABEL = re.compile(r'"label"\s*:\s*"?([01])')


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    return text


Prose = Annotated[str, AfterValidator(_not_blank)]  # Some servers reject `minLength` in a schema.


class Alternative(Record):
    token: str
    logprob: float


class Token(Alternative):
    top_logprobs: list[Alternative] | None = None


class _Logprobs(Record):
    content: list[Token] | None = None


class _Message(Record):
    content: str | None = None
    refusal: str | None = None
    # Under a schema, LM Studio can put a reasoning model's whole answer here.
    reasoning_content: str | None = None


class _Choice(Record):
    message: _Message = _Message()
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Tokens(Record):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Step(Record):
    delta: _Message = _Message()
    finish_reason: str | None = None


class _Chunk(Record):
    choices: list[_Step] | None = None
    usage: _Tokens | None = None


class Reply(Record):
    """What is kept of a completion."""

    text: str
    label_probability: float | None = None  # That "label" is 1, where the server gave logprobs.


class Completion(Record):
    """The parts of a chat completion that every compatible server agrees on."""

    choices: list[_Choice]
    usage: _Tokens | None = None

    @classmethod
    def read(cls, body: bytes, url: str) -> "Completion":
        try:
            completion = cls.model_validate_json(body)
        except ValidationError:
            completion = None
        if completion is None or not completion.choices:
            raise EngineFailed(
                f"{url} sent a malformed reply that is not a chat completion. "
                "Check the base URL, which usually ends in /v1."
            )
        return completion

    @classmethod
    async def from_stream(
        cls, events: AsyncIterable[Any], url: str, on_text: OnText
    ) -> "Completion":
        text, thought, refusal, finish_reason, usage = "", "", "", None, None
        async for event in events:
            chunk = _Chunk.model_validate(event)
            usage = chunk.usage or usage
            for step in chunk.choices or ():
                text += step.delta.content or ""
                thought += step.delta.reasoning_content or ""
                refusal += step.delta.refusal or ""
                finish_reason = step.finish_reason or finish_reason
                on_text(text or thought)
        if finish_reason is None:
            raise EngineFailed(f"The reply from {url} broke off. Check the server and try again.")
        message = _Message(content=text, refusal=refusal, reasoning_content=thought)
        return cls(choices=[_Choice(message=message, finish_reason=finish_reason)], usage=usage)

    @property
    def spent(self) -> Usage:
        tokens = self.usage or _Tokens()
        return Usage(
            requests=1,
            prompt_tokens=tokens.prompt_tokens or 0,
            completion_tokens=tokens.completion_tokens or 0,
        )

    def reply(self, model: str) -> Reply:
        """The answer. Raises EngineFailed if the model refused, or was stopped before its end."""
        choice = self.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise EngineFailed(f"{model} refused to answer. Try again, or choose another model.")
        if choice.finish_reason == "length":
            raise EngineFailed(
                f"The reply of {model} was truncated at its length limit. Give the model a larger "
                "context or output limit, or lower the context size in Settings."
            )
        tokens = choice.logprobs.content if choice.logprobs else None
        text = (choice.message.content or "").strip() or choice.message.reasoning_content or ""
        return Reply(text=text, label_probability=label_probability(tokens or []))


def parse(text: str, schema: type[Schema], model: str) -> Schema:
    """The JSON object in a reply, which may follow some thinking or stand in a code fence."""
    if not text.lstrip().startswith("{"):
        text = text.rpartition("</think>")[2]
    try:
        found, _ = json.JSONDecoder(strict=False).raw_decode(text, max(text.find("{"), 0))
        return schema.model_validate_json(json.dumps(found))
    except ValidationError as error:
        problem = first_problem(error)
    except (ValueError, RecursionError):
        problem = "it is not JSON" if text.strip() else "it is empty"
    raise EngineFailed(
        f"{model} gave a malformed reply ({problem}). Try again, or choose a more capable model."
    )


def label_probability(tokens: Sequence[Token]) -> float | None:
    """The chance of 1 against 0 where the label was written.

    Servers report the odds before the schema's constraint, so other tokens are left out.
    """
    labels = list(_LABEL.finditer("".join(token.token for token in tokens)))
    if not labels:
        return None
    token = _token_at(labels[-1].start(1), tokens)
    chances = {t.token: math.exp(min(t.logprob, 0)) for t in token.top_logprobs or [token]}
    if token.token not in chances:  # The constraint forced it, so its rival's odds are unknown.
        return None
    # A digit that is not listed is no likelier than any that is, nor than all that is left.
    unlisted = max(0.0, min(1 - sum(chances.values()), *chances.values()))
    zero, one = (
        sum(chance for text, chance in chances.items() if text.strip(' \n":,}') == digit)
        or unlisted
        for digit in "01"
    )
    return one / (zero + one) if zero + one else None


def _token_at(offset: int, tokens: Sequence[Token]) -> Token:
    for token in tokens:
        if (offset := offset - len(token.token)) < 0:
            break
    return token
