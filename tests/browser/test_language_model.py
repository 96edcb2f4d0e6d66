import threading

import pytest
from playwright.sync_api import expect

from graphmind.core.support.settings import load_settings
from helpers.browser import click, navigate, visit
from helpers.llm import streamed
from helpers.model_servers import serve_models
from helpers.records import CLAIM, store_assessed

pytestmark = pytest.mark.slow
SHARED = "Both involve examples."
DIFFERS = {
    "paper_works_by": "we prune <b>noisy</b> examples",
    "earlier_works_by": "we drop *bad* examples",
}


@pytest.fixture
def ollama(monkeypatch):
    """Before the dashboard starts, so that it looks at the stand-ins' ports."""
    with serve_models(monkeypatch, "ollama") as servers:
        yield servers["ollama"]


@pytest.mark.usefixtures("no_model")
def test_connect_to_a_found_model_explain_a_difference_and_restart(ollama, dashboard, page):
    go_on = threading.Event()

    def answer(call):
        ours = next(int(n) for n, text in call.data["paper"].items() if text == CLAIM)
        numbers = {"paper": ours, "earlier": int(max(call.data["earlier"]))}
        reply = {
            "shared": [numbers | {"both_involve": "examples"}],
            "differs": [numbers | DIFFERS],
            "overlap": "anticipated",
        }
        return streamed(reply, lambda written: "differs" in written and go_on.wait(120))

    ollama.script["difference"] = answer
    paper = store_assessed()
    visit(page, f"{dashboard.url}/settings?tab=Services&paper={paper}")
    click(page, "Find a model on this machine")
    click(page, "Connect")
    expect(page.get_by_text("Connected", exact=True)).to_be_visible()
    expect(page.get_by_label("Base URL")).to_have_value(ollama.url)
    assert load_settings().llm.method == "quick"

    navigate(page, "Assessment")
    card = page.locator(".st-key-finding-1")
    card.get_by_role("button", name="Explain the difference").click()
    assert not ollama.calls_to("difference")
    click(page, "Allow and explain")
    expect(card).to_contain_text(SHARED)  # While the model is still writing.
    card.get_by_role("button", name="Cancel").click()
    expect(card).not_to_contain_text(SHARED)

    go_on.set()
    card.get_by_role("button", name="Explain the difference").click()
    expect(card).to_contain_text("A model's reading")

    dashboard.restart()
    visit(page, f"{dashboard.url}/assessment?paper={paper}")
    expect(card).to_contain_text("<b>noisy</b> examples. The earlier work: we drop *bad* examples.")
    expect(card.locator(".gm-sentence-pair").first).to_contain_text(CLAIM)
    expect(card).to_contain_text("Written by smollm3:3b, a language model")
    assert len(ollama.calls_to("difference")) == 2
