"""A real dashboard on a free port, and a browser that may talk to nothing else."""

import os
import socket
import subprocess
import sys
import time
from functools import partialmethod
from urllib.parse import urlsplit

from playwright.sync_api import Locator, Mouse, expect

PATIENCE_SECONDS = 180  # The first assessment loads the embedding model.
HOLD_MS = 100

# Every click holds the button down as a person does. An instant one hides what a redraw does to it.
for _clicker in (Locator, Mouse):
    _clicker.click = partialmethod(_clicker.click, delay=HOLD_MS)
    _clicker.dblclick = partialmethod(_clicker.dblclick, delay=HOLD_MS)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Dashboard:
    """`graphmind --port N`, started from a folder outside the checkout."""

    def __init__(self, home):
        self.home, self.port, self.process = home, free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = home.parent / "dashboard.log"

    def start(self, **environment):
        self.home.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-c", "from graphmind.core.cli import main; main()"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port)],
                cwd=self.home.parent,
                env={**os.environ, "GRAPHMIND_HOME": str(self.home), **environment},
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self._listening():
            assert self.process.poll() is None, self.log.read_text()
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.1)
        return self

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def restart(self):
        self.stop()
        return self.start()

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def new_context(browser, outside_requests, size=(1440, 900), theme="light"):
    """Requests to any other machine are blocked, and added to `outside_requests`."""

    def block(route):
        outside_requests.append(route.request.url)
        route.abort()

    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]}, color_scheme=theme
    )
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), block)
    return context


def settle(page):
    """Wait until every field is saved, and Streamlit has drawn the page."""
    expect(page.locator(".st-key-navigation")).to_be_visible()
    page.wait_for_timeout(300)  # A click takes a moment to start a run.
    expect(page.locator(".gm-field[aria-busy=true], body[data-gm-behind]")).to_have_count(0)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)


def eventually(page, check):
    """Wait until `check()` holds, as for something that the server stores."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not check():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def copied(page):
    """Press Copy, and return what it put on the clipboard."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator(".gm-copy").click()
    expect(page.locator(".gm-copy")).not_to_have_text("Copying…")
    assert "Not copied" not in (said := page.locator(".gm-copier").inner_text()), said
    return page.evaluate("navigator.clipboard.readText()")


def visit(page, url):
    page.goto(url)
    settle(page)


def navigate(page, title):
    page.locator(".st-key-navigation").get_by_role("link", name=title).click()
    expect(page.locator(".st-key-current-page")).to_have_text([title])  # Two, for a moment.
    settle(page)


def click(page, name):
    """Press the button with this label. In a dialog or a popover, that is the last one."""
    page.get_by_role("button").filter(has=page.get_by_text(name, exact=True)).last.click()
    settle(page)


def close_dialog(page):
    """Escape does nothing while the focus is lost to a redraw, so use the button."""
    settle(page)
    page.get_by_role("dialog").get_by_role("button", name="Close").first.click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).first.click()
    settle(page)
