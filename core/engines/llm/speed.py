"""How fast a model reads and writes, and so how long its work will take."""

import random
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import Literal, NamedTuple

from pydantic import Field

from graphmind.core.engines.llm.client import Ask, LlmClient
from graphmind.core.privacy.consent import stays_on_this_machine
from graphmind.core.records.paper import Paper
from graphmind.core.support.files import write_atomically
from graphmind.core.support.record import Record, fingerprint
from graphmind.core.support.settings import LlmSettings, home

_CHARACTERS_A_TOKEN = 4
_FEW_NUMBERS, _MANY_NUMBERS = 60, 1500  # A number and its space are two tokens.


class Tokens(NamedTuple):
    read: float
    written: float


# Typical sizes, from docs/maintainers/language-models.md.
_QUICK_RUN = Tokens(1700, 280)
_DIFFERENCE = {"quick": Tokens(220, 100), "full": Tokens(1600, 350)}
_FULL_GRAPH_AND_VERDICT = Tokens(6000, 2500)  # Without the paper's own text.
_FULL_RELATED_WORK = Tokens(45_000, 4000)  # Many requests, which a hosted model takes at once.


class Speed(Record):
    """In tokens a second."""

    reading: float = Field(gt=0)
    writing: float = Field(gt=0)

    def seconds(self, tokens: Tokens) -> float:
        return tokens.read / self.reading + tokens.written / self.writing


class Counting(Record):
    numbers: Literal["1 2 3 4 5 6 7 8 9 10 11 12"]  # Left free, a small model counts on and on.


def measure_speed(client: LlmClient) -> Speed:
    """Time one streamed reply, and save the result. Until its first token, the model reads."""
    llm = client.settings
    # A hosted model reads so fast that a short prompt would measure only the network.
    size = (
        _FEW_NUMBERS if stays_on_this_machine(llm) else min(_MANY_NUMBERS, llm.context_tokens // 4)
    )
    noise = " ".join(str(random.randrange(100)) for _ in range(size))  # No cache has seen it.
    ask = Ask("speed", {"noise": noise}, Counting, "assessment", by_example=True)
    before, arrivals = client.usage, []
    start = perf_counter()
    reply = client.send(ask, (), lambda text: arrivals.append(perf_counter()) if text else None)
    end = perf_counter()
    first = arrivals[0] if len(arrivals) > 1 else (start + end) / 2  # The server did not stream.
    read = client.usage.prompt_tokens - before.prompt_tokens or 2 * size
    written = client.usage.completion_tokens - before.completion_tokens or len(reply.text) or 1
    speed = Speed(reading=read / (first - start), writing=written / (end - first))
    write_atomically(_file(llm), speed.model_dump_json().encode())
    return speed


def known_speed(llm: LlmSettings) -> Speed | None:
    with suppress(OSError, ValueError):
        return Speed.model_validate_json(_file(llm).read_bytes())
    return None


def assessment_seconds(llm: LlmSettings, speed: Speed, paper: Paper) -> float:
    if llm.method == "quick":
        return speed.seconds(_QUICK_RUN)
    text = sum(len(section.text) for section in paper.body) / _CHARACTERS_A_TOKEN
    at_once = 1 if stays_on_this_machine(llm) else llm.concurrency
    return (
        speed.seconds(Tokens(min(text, llm.context_tokens), 0))
        + speed.seconds(_FULL_GRAPH_AND_VERDICT)
        + speed.seconds(_FULL_RELATED_WORK) / at_once
    )


def difference_seconds(llm: LlmSettings, speed: Speed) -> float:
    return speed.seconds(_DIFFERENCE[llm.method])


def _file(llm: LlmSettings) -> Path:
    return home() / "speeds" / f"{fingerprint(llm.base_url, llm.assessment_model)}.json"
