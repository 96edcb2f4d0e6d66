import pytest

from graphmind.core.engines.llm.client import Ask, LlmClient
from graphmind.core.engines.llm.engine import Echo
from graphmind.core.engines.llm.replies import parse
from graphmind.core.support.errors import EngineFailed
from helpers.llm import rejection, serve_llm
from helpers.model_servers import as_lm_studio, as_ollama

pytestmark = pytest.mark.slow


@pytest.fixture
def llm():
    with serve_llm() as server:
        yield server


def client_of(llm, **changes):
    return LlmClient(llm.settings.but(**changes), llm.gate, None)


def question(text="text"):
    return Ask("check", {"text": text}, Echo)


def of_tokens(tokens):
    used = sum(len(message["content"]) for message in question("").messages())
    return question("x" * (4 * tokens - used))


@pytest.mark.parametrize("on_text", [None, print])
def test_an_answer_that_arrives_as_reasoning_is_read(llm, on_text):
    llm.script["*"] = as_lm_studio
    assert parse(client_of(llm).send(question(), (), on_text).text, Echo, "small").label == 1


def test_only_the_quick_setting_turns_thinking_off(llm):
    client_of(llm, method="quick").send(question())
    client_of(llm).send(question())
    assert [call.body.get("reasoning_effort") for call in llm.calls] == ["none", None]


def test_a_model_that_must_think_is_asked_again_with_its_schema(llm):
    llm.script["*"] = [rejection('invalid think value: "none"')]
    assert client_of(llm, method="quick").ask(question()).value.label == 1
    assert "reasoning_effort" not in llm.calls[1].body
    assert llm.calls[1].body["response_format"]["type"] == "json_schema"


def test_waiting_in_the_queue_of_a_local_server_is_no_timeout(llm):
    client = client_of(llm, timeout_seconds=1)
    client.send(question())
    llm.script["*"] = as_ollama(seconds=0.15)
    assert len(client.ask_all([question(f"number {n}") for n in range(16)])) == 16
    assert len(llm.calls) == 17


@pytest.mark.parametrize(
    ("context", "kept"), [(4096, 4096), (4096, 4095), (4096, 2050), (5000, 5000), (6000, 3002)]
)
def test_a_prompt_that_loses_only_a_little_is_noticed(llm, context, kept):
    llm.script["*"] = as_ollama(context, kept)
    with pytest.raises(EngineFailed, match=f"read only {kept:,} tokens"):
        client_of(llm).ask(of_tokens(context + 30))


@pytest.mark.parametrize(("tokens", "requests"), [(2048, 2), (3000, 2), (2300, 1)])
def test_a_whole_prompt_passes_even_if_its_size_is_round(llm, tokens, requests):
    llm.script["*"] = as_ollama()
    assert client_of(llm).ask(of_tokens(tokens)).value.label == 1
    assert len(llm.calls) == requests
