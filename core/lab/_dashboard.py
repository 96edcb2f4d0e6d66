"""A real dashboard in a real browser, for the measurements of speed."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

import psutil

from graphmind.core.lab._usage import cpu_seconds
from graphmind.core.support.errors import BadInput, ServiceUnavailable
from graphmind.core.support.settings import home

if TYPE_CHECKING:
    from playwright.sync_api import Page

GRAPHMIND = (sys.executable, "-c", "from graphmind.core.cli import main; main()")
PATIENCE_SECONDS = 120
# Playwright's own waits poll too seldom. The canvas is a shadow tree.
_DRAWN = """selector => {
  const shadows = [...document.querySelectorAll("div")].flatMap(div => div.shadowRoot ?? []);
  return document.querySelector("[data-test-script-state=notRunning]")
    && [document, ...shadows].some(root => root.querySelector(selector));
}"""


@dataclass(frozen=True)
class Dashboard:
    page: "Page"
    url: str
    server: psutil.Process
    started: float  # By `time.perf_counter`.

    def open(self, path: str, showing: str = ".st-key-navigation") -> None:
        self.page.goto(f"{self.url}/{path}", wait_until="commit")
        self.wait_for(showing)

    def wait_for(self, selector: str, every_ms: int | None = None) -> None:
        """It looks at every frame by default, which takes a core from the server."""
        self.page.wait_for_function(_DRAWN, arg=selector, polling=every_ms or "raf")

    def wait_until_idle(self) -> None:
        """After its first page, the dashboard loads the embedding models in the background."""
        while self.server.cpu_percent(interval=0.4) > 3:
            pass

    def server_seconds(self, action: Callable[[], object]) -> float:
        """The CPU time that the server spends on what is done in the browser."""
        self.wait_until_idle()
        before = cpu_seconds(self.server)
        action()
        self.wait_until_idle()
        return cpu_seconds(self.server) - before


@contextmanager
def running_dashboard() -> Iterator[Dashboard]:
    with _browser() as page:
        started = time.perf_counter()
        with _server() as (url, server):
            yield Dashboard(page, url, server, started)


@contextmanager
def _browser() -> Iterator["Page"]:
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise BadInput("This measurement needs Playwright: pip install playwright.") from None
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        raise BadInput("This measurement needs Chromium on the PATH.")
    with sync_playwright() as driver, driver.chromium.launch(executable_path=chromium) as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield page


@contextmanager
def _server() -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    environment = {**os.environ, "GRAPHMIND_PASSWORD": ""}
    with subprocess.Popen(
        [*GRAPHMIND, f"--port={port}"], cwd=home(), env=environment, stdout=subprocess.DEVNULL
    ) as server:
        try:
            while not _listening(port):
                if server.poll() is not None:
                    raise ServiceUnavailable("The dashboard stopped before it drew a page.")
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}", psutil.Process(server.pid)
        finally:
            server.kill()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
