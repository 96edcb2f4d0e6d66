"""A scripted OpenAI-compatible server on loopback.

Left alone, it answers every prompt validly: the engine's own from the text that it was sent, and
any other from its schema.

    with serve_llm() as llm:
        llm.script["judge"] = lambda call: {"winner": "A"}  # By the name of the prompt file.
        llm.script["graph"] = [Reply(status=401), completion("not JSON")]  # In turn, then default.
        LlmEngine(llm.settings, llm.gate, None)
"""

import json
import math
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.resources import files

from graphmind.core.privacy.gate import Gate
from graphmind.core.records.policy import Sharing
from graphmind.core.support.settings import LlmSettings
from helpers.canned import canned_answer
from helpers.server import Drip, Reply, serve


@dataclass
class Call:
    body: dict
    headers: dict

    @property
    def instructions(self):
        return self.body["messages"][0]["content"]

    @property
    def prompt(self):
        """The prompt file's name. Without structured output, its first line gives it away."""
        if named := self.body.get("response_format", {}).get("json_schema"):
            return named["name"]
        prompts = (files("graphmind.core.engines.llm") / "prompts").iterdir()
        openings = {p.name[:-4]: re.split(r"[$\n]", p.read_text("utf-8"))[0] for p in prompts}
        fitting = [name for name, start in openings.items() if self.instructions.startswith(start)]
        return max(fitting, key=lambda name: len(openings[name]))

    @property
    def data(self):
        return json.loads(self.body["messages"][1]["content"])

    @property
    def schema(self):
        if named := self.body.get("response_format", {}).get("json_schema"):
            return named["schema"]
        return json.loads(self.instructions.rpartition("\n")[2])


def completion(content, *, finish_reason="stop", refusal=None, odds=None, prompt_tokens=100):
    """A chat completion. `odds` gives the chance of each token where the label stands."""
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": text, "refusal": refusal},
        "finish_reason": finish_reason,
        "logprobs": {"content": _tokens(text, odds)} if odds else None,
    }
    usage = {"prompt_tokens": prompt_tokens, "completion_tokens": 10}
    return Reply({"object": "chat.completion", "choices": [choice], "usage": usage})


def streamed(content, pause=lambda written: None):
    """A chat completion in chunks. `pause` sees the text so far before each one."""
    text = json.dumps(content)

    def events():
        for start in range(0, len(text), 8):
            pause(text[:start])
            yield {"choices": [{"index": 0, "delta": {"content": text[start : start + 8]}}]}
        yield {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}
        yield {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}
        yield "[DONE]"

    return events()


def rejection(message, status=400):
    return Reply({"error": {"message": message}}, status, {"retry-after-ms": 1})


@dataclass
class FakeLlm:
    url: str = ""
    latency: float = 0
    script: dict = field(default_factory=dict)  # "*" stands for every prompt.
    pages: dict = field(default_factory=dict)  # What a GET of each path gives.
    calls: list = field(default_factory=list)
    most_at_once: int = 0
    _active: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def settings(self):
        return LlmSettings(base_url=self.url, extraction_model="small", assessment_model="large")

    @property
    def gate(self):
        return Gate(Sharing(llm_endpoint=self.url))

    @property
    def environment(self):
        """The variables that point GraphMind at this server."""
        names = ("base_url", "extraction_model", "assessment_model")
        return {f"GRAPHMIND_LLM_{name.upper()}": getattr(self.settings, name) for name in names}

    def calls_to(self, prompt):
        return [call for call in self.calls if call.prompt == prompt]

    def answer(self, request):
        if request.method == "GET":
            model = f"?model={request.query['model']}" if "model" in request.query else ""
            return self.pages.get(request.path + model) or Reply("Not found", 404)
        call = Call(request.json, request.headers)
        with self._lock:
            self.calls.append(call)
            self._active += 1
            self.most_at_once = max(self.most_at_once, self._active)
            step = self.script.get(call.prompt) or self.script.get("*")
            step = step.pop(0) if isinstance(step, list) and step else step
        time.sleep(self.latency)
        reply = (step(call) if callable(step) else step) or default_answer(call)
        with self._lock:
            self._active -= 1
        if isinstance(reply, Reply | Drip | Iterator):
            return reply
        return streamed(reply) if call.body.get("stream") else completion(reply)


@contextmanager
def serve_llm(latency=0):
    llm = FakeLlm(latency=latency)
    with serve(llm.answer) as server:
        llm.url = f"{server.url}/v1"
        yield llm


def default_answer(call):
    return canned_answer(call.prompt, call.schema, call.data)


def _tokens(text, odds):
    before, digit, after = re.fullmatch(r'(.*"label": )([01])(.*)', text, re.DOTALL).groups()
    top = [{"token": token, "logprob": math.log(chance)} for token, chance in odds.items()]
    chosen = {"token": digit, "logprob": math.log(odds[digit]), "top_logprobs": top}
    return [{"token": before, "logprob": 0}, chosen, {"token": after, "logprob": 0}]
