"""What a server's rejection means, and what the user can do about it."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import httpx2
    import openai

_TOO_LONG = re.compile(r"context.(length|size|window)|too long|too many tokens", re.IGNORECASE)
_BAD_KEY = re.compile(r"api.key", re.IGNORECASE)  # Some servers say so with a 400.
# Two kinds of 429 that waiting does not mend, in OpenAI's words and in Gemini's.
_NO_CREDIT = re.compile(r"insufficient_quota")
_DAILY_QUOTA = re.compile(r'"quotaId":\s*"[^"]*PerDay')

# What a server may lack, in the order of giving it up, and the words of its complaint.
_OPTIONAL = {
    "store": r"\bstore\b",
    "reasoning_effort": r"reasoning|think",
    "stream_options": r"stream.?options",
    "logprobs": r"logprob|log prob",
    "temperature": r"temperature",
    "json_schema": r"response.?format|schema|structured|grammar|json",
    "json_object": r"response.?format|json",
}


def may_pass(response: "httpx2.Response") -> bool:
    """Whether the same request could succeed later."""
    if response.status_code == 429:
        return not (_NO_CREDIT.search(response.text) or _DAILY_QUOTA.search(response.text))
    passing = response.status_code in (408, 409) or response.status_code >= 500
    return passing and not _TOO_LONG.search(response.text)


def rejected_option(error: "openai.APIStatusError", options: Mapping[str, Any]) -> str | None:
    """The option that a rejection names. A bare 400 is blamed on each in turn, `store` last."""
    said, status = complaint(error), error.status_code
    if status not in (400, 403, 422, 500, 501) or _TOO_LONG.search(said) or _BAD_KEY.search(said):
        return None
    sent = {*options, options.get("response_format", {}).get("type")}
    suspects = [name for name in _OPTIONAL if name in sent]
    named = [name for name in suspects if re.search(_OPTIONAL[name], said, re.IGNORECASE)]
    guessed = sorted(suspects, key="store".__eq__) if status in (400, 422) else []
    return next(iter(named or guessed), None)


def complaint(error: "openai.APIStatusError") -> str:
    """The server's own words. Gemini wraps its error in a list."""
    body = error.body[0] if isinstance(error.body, list) and error.body else error.body
    body = body.get("error", body) if isinstance(body, dict) else body
    message = body.get("message") if isinstance(body, dict) else None
    return str(message or body or "no reason given")


def describe_status(error: "openai.APIStatusError", model: str, said: str) -> str:
    """The end of a sentence that starts with the server's address."""
    status = error.status_code
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(said)):
        return f"refused the API key (HTTP {status}). Enter a valid key in Settings."
    if status in (402, 429):
        return _describe_limit(error.response)
    if status == 404:
        unknown = f"does not know the model {model}" if model else "has no list of models"
        return f"{unknown} (HTTP 404). Check the base URL and the model's name in Settings."
    if status < 400:
        return (
            f"redirects to another address (HTTP {status}), where nothing was sent. "
            "If you trust that address, make it the base URL."
        )
    if status == 413 or _TOO_LONG.search(said):
        return (
            f"says that the request is too long for {model}. Set the context size in Settings "
            "to the model's own, or give the model a larger one."
        )
    return f"failed with HTTP {status}: {said}. Check the server and try again."


def _describe_limit(response: "httpx2.Response") -> str:
    if response.status_code == 402 or _NO_CREDIT.search(response.text):
        return (
            f"says that the account has no credit left (HTTP {response.status_code}). "
            "Waiting will not help: add credit with the provider, or use another key."
        )
    if _DAILY_QUOTA.search(response.text):
        return (
            "says that today's quota is used up (HTTP 429). "
            "Try again tomorrow, or choose another model."
        )
    return (
        "says that a rate limit was reached (HTTP 429). "
        "Wait and try again, or lower the concurrency in Settings."
    )
