"""Stand-ins for Ollama, LM Studio and llama.cpp, each on a port of its own."""

import json
import threading
import time
from contextlib import ExitStack, contextmanager

from helpers.llm import completion, default_answer, serve_llm
from helpers.server import Reply

PAGES = {
    "ollama": {
        "/api/tags": {
            "models": [
                {"name": "smollm3:3b", "capabilities": ["completion", "thinking"]},
                {"name": "flux:latest", "capabilities": ["image"]},
                {"name": "all-minilm:latest", "details": {"family": "bert"}},
                {"name": "large:cloud", "remote_host": "https://ollama.com:443"},
            ]
        },
        "/api/ps": {"models": []},
    },
    "lm_studio": {
        "/api/v0/models": {
            "data": [
                {"id": "loaded", "type": "llm", "loaded_context_length": 8192},
                {"id": "on-disk", "type": "vlm", "max_context_length": 131072},
                {"id": "vectors", "type": "embeddings"},
            ]
        }
    },
    "llama_cpp": {
        "/props": {"default_generation_settings": {"n_ctx": 2048}},
        "/v1/models": {"data": [{"id": "model.gguf", "meta": {"n_ctx_train": 65536}}]},
    },
}

ROUTER = {  # llama.cpp, started without a model.
    "/props": {"role": "router", "default_generation_settings": {"params": None, "n_ctx": 0}},
    "/props?model=org/tiny:Q8": {"default_generation_settings": {"n_ctx": 3072}},
    "/v1/models": {
        "data": [
            {"id": "org/tiny:Q8", "status": {"value": "loaded"}},
            {"id": "idle", "status": {"value": "unloaded"}},
        ]
    },
}


def as_lm_studio(call):
    """Under a schema, a reasoning model's answer arrives as its reasoning."""
    message = {"content": "", "reasoning_content": json.dumps(default_answer(call))}
    choice = {"delta" if call.body.get("stream") else "message": message, "finish_reason": "stop"}
    reply = {"choices": [choice]}
    return iter([reply]) if call.body.get("stream") else Reply(reply)


def as_ollama(context=4096, kept=4096, seconds=0):
    """It answers one request at a time, and cuts a prompt that is over its context to `kept`."""
    turn = threading.Lock()

    def answer(call):
        tokens = sum(len(message["content"]) for message in call.body["messages"]) // 4
        with turn:
            time.sleep(seconds)
        content = "" if call.body.get("max_tokens") == 1 else default_answer(call)
        return completion(content, prompt_tokens=tokens if tokens <= context else kept)

    return answer


@contextmanager
def serve_models(monkeypatch, *running):
    """Yields all three by name. One that is not `running` is some other program, with no pages."""
    with ExitStack() as stack:
        servers = {name: stack.enter_context(serve_llm()) for name in PAGES}
        for name, server in servers.items():
            monkeypatch.setenv(f"GRAPHMIND_{name.upper()}_URL", server.url.removesuffix("/v1"))
            server.pages |= PAGES[name] if name in running else {}
        yield servers
